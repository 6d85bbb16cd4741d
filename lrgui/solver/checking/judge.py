"""From a scene and a history to a verdict. No verdict is given that the numbers do not bear out."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from heapq import nlargest
from itertools import takewhile
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.data.labels import listed
from lrgui.data.scene import Scene
from lrgui.solver.checking import runs
from lrgui.solver.checking.findings import Difference
from lrgui.solver.checking.frames import Frame, Layout, frames, layouts, without_feature
from lrgui.solver.checking.history import History, Record, records
from lrgui.solver.checking.matches import Match, longest_start, match, nearest
from lrgui.solver.checking.rules import Rule, right_rules, wrong_rules
from lrgui.solver.checking.strides import Search, strided_matches
from lrgui.solver.checking.verdict import Verdict
from lrgui.solver.checking.words import is_near
from lrgui.solver.interruption import Check
from lrgui.solver.problem import Problem

DECISIVE = 1e7  # a signal with which nothing else can fit by chance
# Numbers that one of these fits as well as the right rule show next to nothing.
GROSS = {"sign", "sigmoid-sign", "swapped", "labels", "no-sigmoid", "broadcast", "stale"}
LARGE = 2_000_000  # numbers in a design
NEAR_MISS = 3  # times the tolerance; a hand that rounds as it goes, or cuts digits off, may be out by this much


def check_history(scene: Scene, history: Any, check: Check = lambda: None) -> Verdict:
    """`history` is whatever `History.of` takes. A single row is read too, and its verdict is "undecided".

    Of the settings only the degree, the loss, the balance and the held-out rows count. The rest is worked out.
    """
    with np.errstate(all="ignore"):
        return _Trial(scene, History.of(history), check).verdict()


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
    return replace(verdict, summed=summed, meant_rate=rate, meant_l2=l2)


def follows_a_rule(scene: Scene, history: History, check: Check) -> bool:
    """Whether its rows are the steps of a descent, right or wrong in a known way. It is quicker than a verdict."""
    if not layouts(scene.data, scene.settings.degree, history.rows.shape[1]):
        return False
    with np.errstate(all="ignore"):
        trial = _Trial(scene, history, check)
        return len(trial.rows) > 2 and any(each.convincing for each in trial.matches(trial.records[-1]))


class _Trial:
    def __init__(self, scene: Scene, history: History, check: Check, *, flipped: bool = False) -> None:
        self.scene, self.check, self.flipped, given = scene, check, flipped, scene.settings
        self.problem = Problem(
            Scene(scene.data, Settings(holdout=given.holdout, seed=given.seed, balance=given.balance))
        )
        data = self.problem.data
        if len(data.classes) > 2:
            message = tr("Only a descent on two classes can be checked, and these are {count}: {classes}. Choose two.")
            raise InputError(message.format(count=len(data.classes), classes=listed(data.classes)))
        if history.spread_to not in (None, data.total):
            message = tr("Each row of the history must be one vector of weights, not a table of {rows} × {columns}.")
            raise InputError(message.format(rows=history.rows.shape[1], columns=history.spread_to))
        if history.rows.shape[1] == 1 and len(history.rows) == len(data.basis(given.degree).rows):
            history = replace(history, rows=history.rows.T)  # one vector, as a column
        self.history, self.layouts = history, layouts(data, given.degree, history.rows.shape[1])
        if not self.layouts:
            raise self._wrong_width()
        self.rows = history.rows[: history.finite_rows()]
        self.records = records(self.rows)
        self.search = Search(check, history.stride)

    def verdict(self) -> Verdict:
        if len(self.rows) == 1:
            return self._of_one_row([each for each in self.layouts if each.bias != "none"], "undecided", lack="one row")
        if (self.rows == self.rows[0]).all():
            return self._unchanged()
        matches = next(filter(None, map(self.matches, self.records)), [])
        matches += self._strided(matches)
        if self.history.spread_to:  # no other mistake gives the weights that shape
            matches = [each for each in matches if each.fault == "broadcast"]
        if right := [each for each in matches if each.fault is None]:
            return self._of_right(min(right, key=_simplicity), matches)
        if not any(each.signal > DECISIVE for each in matches) and (near := self._near_miss(vague=not matches)):
            return self._verdict(near, "undecided", lack="digits", doubts=_faults(matches))
        return self._of_wrong(matches) if matches else self._of_none()

    def matches(self, whole: Record) -> list[Match]:
        """Of the rules for a row at every step. The right ones come first, and have every chance."""
        loss, found = self.scene.settings.loss, list[Match]()
        for frame in frames(self.problem, self.layouts):
            found += self._fitting(frame, right_rules(loss), whole)
            if any(each.convincing and each.signal > (DECISIVE if each.penalised else 1e4) for each in found):
                break
        # On large data, rivals that could only agree to seven digits are not worth their time.
        sure = any(each.fault is None and each.signal > DECISIVE and _is_large(each.frame) for each in found)
        return found if sure and len(self.rows) > 3 else self._with_wrong(found, whole)

    def _with_wrong(self, found: list[Match], whole: Record) -> list[Match]:
        """The wrong rules are tried as rivals of the best match, or else until a frame has one that clearly fits."""
        loss = self.scene.settings.loss
        rivalled = [(best.frame, best.rule.optimizer) for best in sorted(found, key=_simplicity) if best.convincing]
        every = ((frame, name) for name in ("gd", "sgd", "newton") for frame in frames(self.problem, self.layouts))
        for frame, optimizer in rivalled[:1] or every:
            wrong = self._fitting(
                frame, [each for each in wrong_rules(frame, loss) if each.optimizer == optimizer], whole
            )
            found += wrong
            if any(each.convincing and each.signal > 1e3 for each in wrong):
                break
        return found

    def _fitting(self, frame: Frame, rules: list[Rule], whole: Record) -> list[Match]:
        record, has_start = frame.record(whole), not self.rows[0].any()
        rules = [rule for rule in rules if not (has_start and (rule.phase or rule.stale == "first row"))]
        found = (match(frame, rule, record, self.check) for rule in rules)
        return [each for each in found if each and not each.vague]

    def _strided(self, matches: list[Match]) -> list[Match]:
        """Several right steps at a time can look like one step with a penalty or a slight mistake."""
        if len(self.rows) < 3 or any(each.signal > DECISIVE or not (each.fault or each.penalised) for each in matches):
            return []
        loss = self.scene.settings.loss
        if matches:
            alike = dict.fromkeys(each.frame for each in matches if each.rule.optimizer == "gd")
            every = [(frame, [Rule()]) for frame in alike]
        else:
            small = takewhile(lambda frame: not _is_large(frame), frames(self.problem, self.layouts))
            every = [(frame, right_rules(loss) + wrong_rules(frame, loss)) for frame in small]
        return strided_matches(every, self.records[0], self.search)

    def _near_miss(self, *, vague: bool) -> Match | None:
        found = (
            match(frame, rule, frame.record(self.records[-1]), self.check, NEAR_MISS)
            for frame in frames(self.problem, self.layouts)
            for rule in right_rules(self.scene.settings.loss)
        )
        return next((each for each in found if each and each.fault is None and (vague or not each.vague)), None)

    def _of_right(self, best: Match, matches: list[Match]) -> Verdict:
        # With a penalty of its own choosing, many a wrong rule can imitate a run that needs none.
        doubts = _faults(
            [each for each in matches if best.penalised or best.stride > each.stride or not each.penalised]
        )
        if not best.sure_of_stride:
            doubts = tuple(dict.fromkeys([*doubts, "one-at-a-time"]))
        single_steps = any(each.fault and each.stride < best.stride for each in matches)
        if not best.convincing or single_steps or GROSS.intersection(doubts) or (doubts and len(self.rows) < 4):
            return self._verdict(best, "undecided", lack="steps" if len(self.rows) < 4 else "digits", doubts=doubts)
        overshoot = runs.overshoot(best := runs.with_start(best, self.check))
        if len(self.rows) == len(self.history.rows) or (overshoot and runs.overflows(best, self.check)):
            return self._verdict(best, None, doubts=doubts, overshoot=overshoot)
        return self._verdict(best, "overflow" if runs.overflows(best, self.check) else "unknown", row=len(best.record))

    def _of_wrong(self, matches: list[Match]) -> Verdict:
        best, faults, data = min(matches, key=_simplicity), _faults(matches), self.scene.data
        either_way = not self.flipped and set(self.problem.data.classes) not in ({"0", "1"}, {"-1", "1"})
        if "swapped" in faults and either_way:  # nothing says which of two words is y = 1
            scene = replace(self.scene, data=data.with_classes(list(range(len(data.classes)))[::-1]))
            return _Trial(scene, self.history, self.check, flipped=True).verdict()
        if not all(each.convincing for each in matches):
            return self._verdict(best, "undecided", lack="steps" if len(self.rows) < 4 else "digits", doubts=faults)
        row, expected = runs.first_difference(best := runs.with_start(best, self.check), self.check)
        fault, doubts = (faults[0], ()) if len(faults) == 1 else ("unknown", faults)
        return self._verdict(best, fault, row=row, expected=expected, doubts=doubts)

    def _of_none(self) -> Verdict:
        """No rule fits it all, so the one that fits the longest is the one to compare with."""
        starts, guesses, optimal = [], [], []
        for frame in frames(self.problem, self.layouts):
            record = frame.record(self.records[-1])
            found = (longest_start(frame, rule, record, self.check) for rule in right_rules(self.scene.settings.loss))
            starts += [each for each in found if each and (frame.layout.usual or each.convincing)]
            guesses += [nearest(frame, record, self.check)] if frame.layout.usual else []
            optimal += [frame] if runs.is_optimum(frame, record) else []
            # Only the best are kept, as each frame holds a design matrix.
            starts = nlargest(1, starts, key=lambda each: len(each.record))
            guesses = nlargest(1, guesses, key=lambda guess: (guess[1].frame in optimal, round(guess[0], 3)))
        if not starts and not guesses:
            raise self._wrong_width()
        if len(self.rows) > 3 and (self.rows[1:] == self.rows[1]).all() and not optimal:
            return self._unchanged()
        best = starts[0] if starts else guesses[0][1]
        row, rate = len(best.record), float(best.rounded[0][0]) if starts else None
        whole = best.frame.record(self.records[-1])
        best = replace(best, record=whole, steps=best.steps[0] + np.arange(len(whole)))
        moving = np.count_nonzero((np.abs(np.diff(whole.values, axis=0)) > 1e3 * whole.doubt[1:]).any(axis=1))
        if row < 3 and (self.search.gave_up or (optimal and moving < 4)):
            return self._verdict(best, "undecided", rate=None, lack="gaps", at_optimum=bool(optimal))
        fault = "broadcast" if self.history.spread_to else "unknown"
        return self._verdict(best, fault, row=min(row, len(whole) - 1), rate=rate, at_optimum=bool(optimal))

    def _unchanged(self) -> Verdict:
        usual = [each for each in self.layouts if each.usual]
        verdict = self._of_one_row(usual, "unchanged")
        # From zeros, on data with no trend, a correct run stays where it is.
        still = verdict.at_optimum and not self.rows.any()
        return replace(verdict, fault="undecided", lack="steps") if still else verdict

    def _of_one_row(self, possible: list[Layout], fault: str, **more: Any) -> Verdict:
        """With no step to go by, the weights are read in the way that gives them the lowest loss."""
        plain = (each for each in frames(self.problem, possible) if each.scaling in ("raw", "standard"))
        frame = min(plain, key=lambda each: each.objective.value(each.arranged(self.rows[-1:])), default=None)
        if frame is None:
            raise self._wrong_width()
        record = frame.record(self.records[-1])
        _, guess = nearest(frame, record[[0, -1]], self.check)
        safe = float(f"{min(1, 1 / frame.objective.bounds(frame.objective.total)[0]):.1g}")
        guess = replace(guess, record=record, found=np.array([safe, 0]), steps=np.arange(len(record)))
        return self._verdict(guess, fault, rate=None, at_optimum=runs.is_optimum(frame, record), **more)

    def _verdict(
        self, best: Match, fault: str | None, row: int | None = None, expected: Floats | None = None, **more: Any
    ) -> Verdict:
        """`row` is the first that is wrong, and may be the one after the last that is finite."""
        frame, rule, given = best.frame, best.rule.corrected(), self.scene.settings
        (rate, decay), cases = runs.right_rates(best).tolist(), frame.objective.total
        rate, l2 = (float(f"{min(each, 1e12):.15g}") for each in (rate, decay / rate))
        settings = replace(self.problem.scene.settings, optimizer=rule.optimizer, rate=max(rate, 1e-300), l2=l2)
        settings = replace(settings, loss=rule.loss, degree=frame.layout.degree, threshold=given.threshold)
        settings = replace(settings, standardize=frame.scaling != "raw", shuffle=rule.optimizer != "sgd")
        lost = int(best.steps[-1]) + best.stride if len(self.rows) < len(self.history.rows) else None
        if row is not None:
            more |= {"step": int(best.steps[row]) if row < len(best.steps) else lost}
            more |= {"difference": self._difference(best, row, expected)}
        more.setdefault("rate", rate)
        whole_steps = rule.optimizer != "newton" or rate == 1
        return Verdict(
            **more,
            fault=fault,
            summed=rule.optimizer == "gd" and _is_summed(rate, cases),
            bias=frame.layout.bias,
            scaling=frame.scaling,
            coordinates=frame.coordinates,
            cases=cases,
            flipped=self.flipped,
            stride=best.stride,
            sure_of_stride=best.sure_of_stride,
            weights=frame.in_data_units(best.record.values),
            steps=best.steps,
            start_added=len(best.record) > len(self.rows),
            scene=Scene(without_feature(self.scene.data, frame.layout.ones), settings),
            reproducible=frame.scaling in ("raw", "standard")
            and frame.layout.bias != "none"
            and whole_steps
            and not best.steps[0] % cases,
            overflow=lost,
            _replay=partial(runs.right_run, best),
        )

    def _difference(self, best: Match, row: int, expected: Floats | None) -> Difference:
        frame, values = best.frame, best.record.values
        if expected is None:
            further = replace(best, steps=np.r_[best.steps, best.steps[-1] + best.stride])
            expected = next(runs.right_rows(further, row - 1, self.check))
        model = Model(frame.data.features, frame.data.classes, frame.data.basis(frame.layout.degree), values[:1])
        names, order = ["b", *(f"w({name})" for name in model.names)], np.argsort(frame.columns)[: self.rows.shape[1]]
        actual = self.history.rows[row - (len(values) - len(self.rows))]
        return Difference(row, tuple(names[j] for j in order), expected[order], actual)

    def _wrong_width(self) -> InputError:
        data = self.problem.data
        ones = any((data.x[:, j] == 1).all() for j in data.basis(1).numbers)
        message = tr(
            "Each row of the history has {count} numbers, but these data need {wanted}: a bias, and a weight for each "
            "term of {features}. Choose the same features as your program, and leave out any step number or loss."
        )
        wanted = len(data.basis(self.scene.settings.degree).rows) - (ones and self.scene.settings.degree == 1)
        return InputError(
            message.format(count=self.history.rows.shape[1], wanted=wanted, features=listed(data.features))
        )


def _is_large(frame: Frame) -> bool:
    return frame.objective.design.size > LARGE


def _faults(matches: list[Match]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.fault for each in matches if each.fault))


def _simplicity(each: Match) -> tuple[bool, int, int]:
    return not each.convincing, each.penalised + (each.stride > 1), each.rounded[1]


def _is_summed(rate: float, cases: int) -> bool:
    """Whether α is the likelier number for a sum: it has fewer digits, or as few where the mean's would be huge."""
    mean, summed = (len(f"{each:.11e}".partition("e")[0].rstrip("0")) for each in (rate, rate / cases))
    return summed < mean or (summed == mean and rate > 10)
