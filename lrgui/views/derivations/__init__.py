"""Derivations, line by line, each with its live numbers and its picture."""
