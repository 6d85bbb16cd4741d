"""Opening, saving, keeping and exporting, from the window."""
