"""The correct weights and a student's, side by side."""

from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats
from lrgui.solver.checking.findings import Difference
from lrgui.training.both_runs import BothRuns, Yours

FEWEST_DECIMALS, MOST_DECIMALS = 5, 10
NOTICEABLE = 0.02  # of the largest relative difference; a smaller one may be rounding


class SideBySide(NamedTuple):
    """With the bias first."""

    correct: Floats
    yours: Floats
    wrong: Flags
    scaled: bool  # they are not in the data's units


def side_by_side(yours: Yours) -> SideBySide:
    """In whatever units the student's program had."""
    runs, step = yours.runs, int(yours.runs.steps[yours.row])
    verdict, correct = runs.verdict, runs.correct[yours.row, 0] @ runs.to_own
    own = np.full(len(correct), np.nan) if yours.theta is None else yours.theta[0] @ runs.to_own
    if verdict.difference and step == verdict.step:
        correct, own = _bias_first(verdict.difference)
    gaps, parted = _relative_gaps(correct, own), verdict.step is not None and step >= verdict.step
    return SideBySide(correct, own, (gaps > NOTICEABLE * gaps.max()) & parted, verdict.scaling != "raw")


def worst_weight(runs: BothRuns) -> int | None:
    """The one that shows the first difference best."""
    difference = runs.verdict.difference
    return int(_relative_gaps(*_bias_first(difference)).round(6).argmax()) if difference else None


def decimals_for(runs: BothRuns) -> int:
    """Enough for two digits of the first difference."""
    if not (difference := runs.verdict.difference):
        return FEWEST_DECIMALS
    gap = np.nan_to_num(np.abs(difference.expected - difference.actual), nan=1).max()
    return int(np.clip(1 - np.floor(np.log10(gap.clip(1e-99, 1))), FEWEST_DECIMALS, MOST_DECIMALS))


@np.errstate(all="ignore")
def _relative_gaps(correct: Floats, own: Floats) -> Floats:
    gaps = np.abs(own - correct) / (np.abs(correct) + 1e-6 * np.abs(correct).max() + 1e-300)
    return np.asarray(np.nan_to_num(gaps, nan=1e9).clip(0, 1e9))


def _bias_first(difference: Difference) -> tuple[Floats, Floats]:
    """A program without one has a bias of 0."""
    names = difference.names
    order = [names.index("b") if "b" in names else len(names), *(k for k, name in enumerate(names) if name != "b")]
    return np.r_[difference.expected, 0][order], np.r_[difference.actual, 0][order]
