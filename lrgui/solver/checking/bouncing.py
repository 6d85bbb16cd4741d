"""Right descent on raw features whose rows are several steps apart, and whose α is so large that the steps zigzag.

The gradients at two rows then say little about the steps between them. But people type round numbers, so each is tried.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.typed_numbers import to_digits
from lrgui.solver.checking.frames import Frame
from lrgui.solver.checking.history import Record
from lrgui.solver.checking.matches import Match
from lrgui.solver.checking.rules import Rule, walk
from lrgui.solver.checking.strides import EFFORT, Attempt, Search, TooLong

LONGEST_STRIDE = 1000
BOLDEST = 300  # times the safe α


def bouncing_match(frames: Iterable[Frame], whole: Record, search: Search) -> Match | None:
    search = Search(search.check, search.hint, EFFORT / 2)  # its own, so that the other searches lose nothing
    with suppress(TooLong):
        attempts = (Attempt(each, Rule(), each.record(whole), search) for each in frames if each.scaling == "raw")
        return next(filter(None, map(_with_a_round_rate, attempts)), None)
    return None


def _with_a_round_rate(attempt: Attempt) -> Match | None:
    frame, search, rates = attempt.frame, attempt.search, _round_rates(attempt.frame)
    pair = min(1, len(attempt.record) - 3)  # the first two rows and the last two may be fewer steps apart
    start, goal = attempt.record.values[pair : pair + 2]
    search.spend(frame, attempt.rule, len(rates), steps := search.hint or LONGEST_STRIDE)
    starts, ages = np.tile(start, (len(rates), 1)), np.zeros(len(rates), np.intp)
    run = walk(frame, attempt.rule, starts, np.outer(rates, [1, 0]), ages, search.check)
    distances = np.nan_to_num([np.abs(w - goal).max(axis=1) for w in islice(run, steps)], nan=np.inf)
    stride, best = np.add(np.unravel_index(distances.argmin(), distances.shape), (1, 0)).tolist()
    if stride == 1 or distances.min() > np.abs(goal - start).max() / 100:
        return None
    found = attempt.of_batches(np.array([pair]), np.array([rates[best] * stride, 0]), stride)
    return found if found and found.fault is None else None


def _round_rates(frame: Frame) -> Floats:
    """Each α of one digit, for a mean or for a sum, from the safe one upwards."""
    cases = frame.objective.total
    safe = 1 / frame.objective.bounds(cases)[0]
    powers = 10.0 ** np.arange(np.floor(np.log10(safe / cases)), np.log10(safe * BOLDEST))
    typed = np.array([to_digits(each, 1) for each in np.outer(powers, range(1, 10)).flat])
    rates = np.union1d(typed, typed * cases)
    return rates[(safe <= rates) & (rates <= safe * BOLDEST)]
