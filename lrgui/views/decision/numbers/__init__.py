"""The numbers that these pages show, with no Qt."""
