"""One update, with all its numbers."""
