"""What makes a fit fast and certain. `core/textbook.py` is the same method without it."""
