"""Plots as pictures for slides: still, or as a film of the run."""
