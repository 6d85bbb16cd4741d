"""The numbers beside the lines. No Qt."""
