"""From a scene and a history to a verdict. No verdict is given that the numbers do not bear out."""

from collections.abc import Mapping
from dataclasses import replace
from heapq import nlargest
from typing import Any

import numpy as np

from lrgui.core.messages import InputError, tr
from lrgui.core.typed_numbers import to_digits
from lrgui.data.scene import Scene
from lrgui.solver.checking import runs
from lrgui.solver.checking.assembly import verdict_of
from lrgui.solver.checking.findings import Lack
from lrgui.solver.checking.frames import Layout, frames, layouts
from lrgui.solver.checking.history import History
from lrgui.solver.checking.matches import Match, longest_start, nearest
from lrgui.solver.checking.trial import DECISIVE, Trial, simplicity
from lrgui.solver.checking.verdict import Verdict
from lrgui.solver.checking.words import is_near
from lrgui.solver.interruption import Check

# Numbers that one of these fits as well as the right rule show next to nothing.
GROSS = {"sign", "sigmoid-sign", "swapped", "labels", "no-sigmoid", "broadcast", "stale"}
ORDERED = ({"0", "1"}, {"-1", "1"}, {"False", "True"})  # classes of which everybody takes the same for y = 1


def check_history(scene: Scene, history: Any, check: Check = lambda: None) -> Verdict:
    """`history` is whatever `History.of` takes. A single row is read too, and its verdict is "undecided".

    Of the settings only the degree, the loss, the balance and the held-out rows count. The rest is worked out.
    """
    with np.errstate(all="ignore"):
        return _judged(Trial(scene, History.of(history), check))


def check_steps(scene: Scene, history: Any, meant: Mapping[str, Any], check: Check = lambda: None) -> Verdict:
    """The same, but a single row is an error. `meant` has the settings that the user gave, to compare with."""
    if meant.get("l1") or meant.get("l1_ratio"):
        raise InputError(tr("A descent with an L1 penalty cannot be checked."))
    verdict = check_history(scene, history, check)
    if verdict.lack == "one row":
        raise InputError(verdict.headline)
    given, summed = scene.settings, verdict.summed
    rate, l2 = given.rate if "rate" in meant else None, given.l2 if meant.keys() & {"l2", "C"} else None
    if rate and verdict.rate and verdict.settings.optimizer == "gd":
        summed = is_near(rate, verdict.rate / verdict.cases) or (summed and not is_near(rate, verdict.rate))
    return replace(verdict, summed=summed, meant_rate=rate, meant_l2=l2, meant_summed_l2=given.book.summed_penalty)


def follows_a_rule(scene: Scene, history: History, check: Check) -> bool:
    """Whether its rows are the steps of a descent, right or wrong in a known way. It is quicker than a verdict."""
    if not layouts(scene.data, scene.settings.degree, history.rows.shape[1]):
        return False
    with np.errstate(all="ignore"):
        trial = Trial(scene, history, check)
        return len(trial.rows) > 2 and any(each.convincing for each in trial.matches(trial.records[-1]))


def _judged(trial: Trial) -> Verdict:
    if len(trial.rows) == 1:
        return _of_one_row(trial, [each for each in trial.layouts if each.bias != "none"], "undecided", lack="one row")
    if (trial.rows == trial.rows[0]).all():
        return _unchanged(trial)
    matches = trial.all_matches()
    if right := [each for each in matches if each.fault is None]:
        return _of_right(trial, min(right, key=simplicity), matches)
    if not any(each.signal > DECISIVE for each in matches) and (near := trial.near_miss(vague=not matches)):
        return verdict_of(trial, near, "undecided", lack="digits", doubts=_faults(matches))
    return _of_wrong(trial, matches) if matches else _of_none(trial)


def _of_right(trial: Trial, best: Match, matches: list[Match]) -> Verdict:
    # With a penalty of its own choosing, many a wrong rule can imitate a run that needs none.
    doubts = _faults([each for each in matches if best.penalised or best.stride > each.stride or not each.penalised])
    if not best.sure_of_stride:
        doubts = tuple(dict.fromkeys([*doubts, "one-at-a-time"]))
    gross = GROSS.intersection(doubts) and best.signal < DECISIVE
    single_steps = any(each.fault and each.stride < best.stride for each in matches)
    if not best.convincing or single_steps or gross or (doubts and len(trial.rows) < 4):
        return verdict_of(trial, best, "undecided", lack=_lack(trial), doubts=doubts, overshoot=runs.overshoot(best))
    overshoot = runs.overshoot(best := runs.with_start(best, trial.check))
    if not trial.overflowed or (overshoot and runs.overflows(best, trial.check)):
        return verdict_of(trial, best, None, doubts=doubts, overshoot=overshoot)
    return verdict_of(trial, best, "overflow" if runs.overflows(best, trial.check) else "unknown", row=len(best.record))


def _of_wrong(trial: Trial, matches: list[Match]) -> Verdict:
    best, faults, data = min(matches, key=simplicity), _faults(matches), trial.scene.data
    either_way = not trial.flipped and set(trial.problem.data.classes) not in ORDERED
    if "swapped" in faults and either_way:  # nothing says which of two words is y = 1
        scene = replace(trial.scene, data=data.with_classes(list(range(len(data.classes)))[::-1]))
        return _judged(Trial(scene, trial.history, trial.check, flipped=True))
    if not all(each.convincing for each in matches):
        return verdict_of(trial, best, "undecided", lack=_lack(trial), doubts=faults)
    row, expected = runs.first_difference(best := runs.with_start(best, trial.check), trial.check)
    fault, doubts = (faults[0], ()) if len(faults) == 1 else ("unknown", faults)
    return verdict_of(trial, best, fault, row=row, expected=expected, doubts=doubts)


def _of_none(trial: Trial) -> Verdict:
    """No rule fits it all, so the one that fits the longest is the one to compare with."""
    starts, guesses, optimal = [], [], []
    for frame in trial.frames():
        record = frame.record(trial.records[-1])
        found = (longest_start(frame, rule, record, trial.check) for rule in trial.right_rules)
        starts += [each for each in found if each and (frame.layout.usual or each.convincing)]
        guesses += [nearest(frame, record, trial.check)] if frame.layout.usual else []
        optimal += [frame] if runs.is_optimum(frame, record) else []
        # Only the best are kept, as each frame holds a design matrix.
        starts = nlargest(1, starts, key=lambda each: len(each.record))
        guesses = nlargest(1, guesses, key=lambda guess: (guess[1].frame in optimal, round(guess[0], 3)))
    if not starts and not guesses:
        raise trial.wrong_width()
    if len(trial.rows) > 3 and (trial.rows[1:] == trial.rows[1]).all() and not optimal:
        return _unchanged(trial)
    best = starts[0] if starts else guesses[0][1]
    row, rate = len(best.record), float(best.rounded[0][0]) if starts else None
    whole = best.frame.record(trial.records[-1])
    best = replace(best, record=whole, steps=best.steps[0] + np.arange(len(whole)))
    moving = np.count_nonzero((np.abs(np.diff(whole.values, axis=0)) > 1e3 * whole.doubt[1:]).any(axis=1))
    if row < 3 and (trial.search.gave_up or (optimal and moving < 4)):
        return verdict_of(trial, best, "undecided", rate=None, lack="gaps", at_optimum=bool(optimal))
    fault = "broadcast" if trial.history.spread_to else "unknown"
    return verdict_of(trial, best, fault, row=min(row, len(whole) - 1), rate=rate, at_optimum=bool(optimal))


def _unchanged(trial: Trial) -> Verdict:
    usual = [each for each in trial.layouts if each.usual]
    verdict = _of_one_row(trial, usual, "unchanged")
    # From zeros, on data with no trend, a correct run stays where it is.
    still = verdict.at_optimum and not trial.rows.any()
    return replace(verdict, fault="undecided", lack="steps") if still else verdict


def _of_one_row(trial: Trial, possible: list[Layout], fault: str, **more: Any) -> Verdict:
    """With no step to go by, the weights are read in the way that gives them the lowest loss."""
    plain = (each for each in frames(trial.problem, possible) if each.scaling in ("raw", "standard"))
    frame = min(plain, key=lambda each: each.objective.value(each.arranged(trial.rows[-1:])), default=None)
    if frame is None:
        raise trial.wrong_width()
    record = frame.record(trial.records[-1])
    _, guess = nearest(frame, record[[0, -1]], trial.check)
    safe = to_digits(min(1, 1 / frame.objective.bounds(frame.objective.total)[0]), 1)
    guess = replace(guess, record=record, found=np.array([safe, 0]), steps=np.arange(len(record)))
    return verdict_of(trial, guess, fault, rate=None, at_optimum=runs.is_optimum(frame, record), **more)


def _lack(trial: Trial) -> Lack:
    return "digits" if len(trial.rows) > 3 else "overflow" if trial.overflowed else "steps"


def _faults(matches: list[Match]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.fault for each in matches if each.fault))
