"""One file per group of controls or tab."""
