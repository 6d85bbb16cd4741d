"""Random programs on random data. LRGUI_HOMEWORKS=100 runs a hundred times as many."""

import os

import numpy as np
import pytest
from homework_cases import FAULTS, ROUNDINGS, STRANGE, homework
from sweep import sweep

import lrgui

TIMES = int(os.environ.get("LRGUI_HOMEWORKS", "1"))
FINE = ["exact", "float32", "8 decimals"]


def cases(names, usual):
    """Each with the number that seeds it."""
    return sweep(enumerate(names), *(case for case in enumerate(names) if case[1] in usual))


def verdicts(first, count, mistake, rounding, **more):
    for seed in range(first * 100_000, first * 100_000 + count * TIMES):
        work = homework(seed, mistake, rounding, **more)
        if (work.history != work.history[0]).any():  # rounding may leave nothing, and a broadcast may never move
            yield work, lrgui.check(work.X, work.y, work.history)


def shows(work, times):
    """Whether the mistake changes the history by so many thousandths."""
    rows = min(len(work.history), len(work.right))
    with np.errstate(all="ignore"):
        return not np.abs(work.history[:rows] - work.right[:rows]).max() < times / 1000 * np.abs(work.right).max()


@pytest.mark.parametrize(("first", "rounding"), cases(ROUNDINGS, ["exact", "float32", "4 decimals"]))
def test_a_correct_program_raises_no_alarm(first, rounding):
    for work, verdict in verdicts(first, 6, None, rounding):
        assert verdict.fault in ((None,) if rounding == "exact" else (None, "undecided")), work.about
        if rounding == "exact":
            found = verdict.settings
            assert (found.optimizer, found.l2) == (work.program.optimizer, pytest.approx(work.program.l2)), work.about
            assert verdict.rate == pytest.approx(work.rate), work.about


@pytest.mark.parametrize(("first", "rounding"), cases(FINE, ["exact"]))
def test_nor_does_one_that_skips_steps(first, rounding):
    for work, verdict in verdicts(10 + first, 2, None, rounding, sparse=True):
        assert verdict.fault in (None, "undecided"), work.about


@pytest.mark.parametrize(("seed", "rounding"), [(1_000_004, "exact"), (5089, "float32")])
def test_a_stride_is_found_though_many_others_come_nearer_at_first(seed, rounding):
    work = homework(seed, rounding=rounding, sparse=True)
    verdict = lrgui.check(work.X, work.y, work.history)
    assert (verdict.fault, verdict.stride, verdict.rate) == (None, 10, pytest.approx(work.rate))


@pytest.mark.parametrize(("first", "mistake"), list(enumerate(FAULTS)))
def test_each_mistake_is_named_at_its_first_step(first, mistake):
    for work, verdict in verdicts(20 + first, 2, mistake, "exact"):
        assert verdict.fault == mistake, work.about
        if not work.history[0].any():
            rows = min(len(work.history), len(work.right))
            differs = ~np.isclose(work.history[:rows], work.right[:rows], rtol=1e-7, atol=1e-14).all(axis=1)
            assert 1 <= verdict.step <= differs.argmax() or not differs.any(), work.about


@pytest.mark.parametrize(("first", "mistake"), cases(FAULTS, FAULTS[:4]))
def test_rounding_may_hide_a_mistake_but_never_renames_it(first, mistake):
    for work, verdict in verdicts(40 + first, 1, mistake, list(ROUNDINGS)[1 + first % 4]):
        unproven = verdict.fault == "undecided" or mistake in verdict.doubts
        assert verdict.fault == mistake or unproven or (verdict.fault is None and not shows(work, 5)), work.about


@pytest.mark.parametrize(("first", "mistake"), cases(STRANGE, ["decay"]))
def test_a_mistake_with_no_name_is_unknown(first, mistake):
    for work, verdict in verdicts(60 + first, 1, mistake, "exact"):
        assert verdict.fault == "unknown", work.about
