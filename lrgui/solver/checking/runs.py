"""What follows from a match: where it started, where it first goes wrong, and whether its α is too large."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.losses import LOSSES
from lrgui.core.penalties import Penalty
from lrgui.solver.checking.equations import MARGIN, equations
from lrgui.solver.checking.findings import Overshoot
from lrgui.solver.checking.frames import Frame
from lrgui.solver.checking.history import Record
from lrgui.solver.checking.matches import CLEAR, Match
from lrgui.solver.checking.rules import walk
from lrgui.solver.interruption import Check

LOSSES_SEEN = 10_000_000  # points times rows, at each end of a history


def right_rates(match: Match) -> Floats:
    return np.abs(match.rounded[0])


def right_rows(match: Match, row: int, check: Check) -> Iterator[Floats]:
    """The rows that should follow this one."""
    rule, steps = match.rule.corrected(), match.steps
    run = walk(match.frame, rule, match.record.values[[row]], right_rates(match), steps[[row]], check)
    for gap in np.diff(steps[row:]).tolist():
        yield next(islice(run, gap - 1, None))[0]


@np.errstate(all="ignore")
def right_run(match: Match, check: Check) -> Floats:
    rows = np.array([match.record.values[0], *right_rows(match, 0, check)])
    return match.frame.in_data_units(rows[np.logical_and.accumulate(np.abs(rows).max(axis=1) <= MAX_MAGNITUDE)])


def with_start(match: Match, check: Check) -> Match:
    """With zeros or ones before the first row, if the history has left them out."""
    frame, record, rule, rates = match.frame, match.record, replace(match.rule, carry=0, phase=0), match.rounded[0]
    for start in (np.zeros((1, frame.size)), np.ones((1, frame.size))):
        start[:, 0] *= frame.layout.bias != "none"
        if (np.abs(record.values[0] - start) <= record.doubt[0]).all():
            break
        longer = Record(np.vstack([start, record.values]), np.vstack([0 * start, record.rounding]), record.noise)
        if match.stride == 1:
            fits = equations(frame, rule, longer[:2], check).misfit(rates).max() <= 2 * MARGIN
            gaps = [1] * int(fits and rule.stale != "first row")
        else:
            path = np.vstack(list(islice(walk(frame, rule, start, rates, np.zeros(1, np.intp), check), match.stride)))
            near = np.abs(path - record.values[0]).max(axis=1) <= 3 * match.lines.tolerance(rates)[0].max()
            gaps = [gap for gap in (1, match.stride) if near[gap - 1]]
        if gaps:
            steps = np.r_[0, match.steps - match.steps[0] + gaps[0]]
            return replace(match, record=longer, rule=replace(match.rule, phase=0), steps=steps)
    return match


def first_difference(match: Match, check: Check) -> tuple[int, Floats]:
    """The first row that a correct run would not have, and what it would have instead."""
    record, rates = match.record, right_rates(match)
    if match.stride > 1:
        tolerance = MARGIN * match.lines.tolerance(rates)
        pairs = ((row, next(right_rows(match, row - 1, check))) for row in range(1, len(record)))
        gaps = ((row, right, np.abs(right - record.values[row]).max()) for row, right in pairs)
        wrong = ((row, right) for row, right, gap in gaps if gap > tolerance[min(row, len(tolerance)) - 1].max())
        return next(wrong, (1, next(right_rows(match, 0, check))))
    count = 4
    while True:
        lines = equations(match.frame, match.rule.corrected(), record[:count], check)
        misfit, count = lines.misfit(rates).max(axis=1), count * 16
        if misfit.max() > MARGIN or count >= 16 * len(record):
            break
    first, last = lines.spans[:, ~(misfit < min(MARGIN, misfit.max()))]
    line = np.lexsort((-first, last))[0]
    return int(last[line]), next(islice(right_rows(match, first[line], check), last[line] - first[line] - 1, None))


def overshoot(match: Match) -> Overshoot | None:
    """Of a correct run."""
    frame, record, (rate, decay), optimizer = match.frame, match.record, right_rates(match), match.rule.optimizer
    objective = replace(frame.objective, loss=LOSSES[match.rule.loss], penalty=Penalty(decay / rate))
    safe = 1 / objective.bounds(1 if optimizer == "sgd" else objective.total)[0]
    if rate <= 2 * safe and optimizer != "newton":
        return None
    seen = max(8, LOSSES_SEEN // objective.size)
    rows = np.unique(np.r_[: min(seen, len(record)), max(0, len(record) - seen) : len(record)])
    w, doubt, steps = record.values[rows], record.doubt[rows], match.steps[rows]
    losses = objective.values(w[:, None])
    unsure = (doubt * (frame.typical + decay / rate * np.abs(w))).sum(axis=1) + record.noise * losses
    if optimizer == "sgd":  # its loss rises all the time, but should not stay above that of a coin toss
        high = losses - unsure > max(losses[0], np.log(2))
        return Overshoot(int(steps[high.argmax()]), False, safe) if high[len(high) // 2 :].mean() > 0.5 else None
    rises = np.diff(losses) > unsure[1:] + unsure[:-1]
    before, last = np.diff(w[-3:], axis=0)[[0, -1]]
    rises[-1] |= before @ last < -0.999 * before @ before and np.abs(last).max() > CLEAR * doubt[-1].max()  # a cycle
    if not rises.any():
        return None
    return Overshoot(int(steps[1 + rises.argmax()]), len(rises) > 8 and not rises[-len(rises) // 3 :].any(), safe)


def overflows(match: Match, check: Check) -> bool:
    """Whether even a correct program might lose its weights in the step after the last row."""
    w, single = match.record.values[-1], match.record.noise > 1e-9
    following = walk(match.frame, match.rule, w[None], right_rates(match), match.steps[-1:], check)
    path = np.vstack([w, *islice(following, match.stride)])
    # Past these scores p rounds to exactly 1.
    return not np.abs(path @ match.frame.objective.design).max() < (16 if single else 36)


def is_optimum(frame: Frame, record: Record) -> bool:
    """Whether the gradient vanishes at the last row, with some L2 penalty or none."""
    w = record.values[-1]
    doubt = np.minimum(record.doubt[-1], np.abs(w).max() / 300)  # whole numbers would prove nothing
    if doubt @ frame.typical > 0.1:
        return False
    gradient, pull = frame.objective.gradient(w[None])[0], Penalty(1).gradient(w)
    l2 = max(0, -np.nan_to_num(gradient @ pull / (pull @ pull)))
    return bool((np.abs(gradient + l2 * pull) <= frame.coupling @ doubt + l2 * doubt + 1e-6 * frame.typical).all())
