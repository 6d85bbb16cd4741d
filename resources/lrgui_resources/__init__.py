"""Icons, translations, examples and lessons, read with `importlib.resources`."""
