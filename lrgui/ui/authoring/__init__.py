"""Making a lesson in the window."""
