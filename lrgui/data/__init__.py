"""Data sets, their labels, edits and examples."""
