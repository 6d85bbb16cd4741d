"""Checks the weights that somebody else's descent produced. `judge.check_history` is the way in."""
