"""Lessons: their files, their player and its panel."""
