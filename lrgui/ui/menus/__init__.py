"""One file per menu. Each has `fill(menu)`, which adds its actions."""
