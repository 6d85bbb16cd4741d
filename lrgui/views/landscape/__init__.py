"""The loss over the weights, and races across it."""
