"""One file per menu. Each has `fill`, which adds its actions and is handed what they act on."""
