"""What the window shows, as small models with no Qt."""
