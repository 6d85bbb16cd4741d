"""Surfaces in three dimensions, drawn with NumPy and QPainter alone."""
