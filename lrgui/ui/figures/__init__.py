"""Plots as pictures for slides: still, or as a film of the run. Its modules are imported at their first use."""

from collections.abc import Sequence

Names = Sequence[str] | None  # object names of plots, or PAGE, which outlive a rebuild of the window; None is all
PAGE = "page"
