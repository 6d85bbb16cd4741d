"""A history set against a scene, and the search for the rules that it fits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from lrgui.core.messages import InputError, tr
from lrgui.core.settings import Settings
from lrgui.data.labels import listed
from lrgui.data.scene import Scene
from lrgui.solver.checking.bouncing import bouncing_match
from lrgui.solver.checking.frames import Frame, frames, layouts
from lrgui.solver.checking.history import History, Record, records
from lrgui.solver.checking.matches import Match, match
from lrgui.solver.checking.rules import Rule, right_rules, wrong_rules
from lrgui.solver.checking.strides import Search, strided_matches
from lrgui.solver.interruption import Check
from lrgui.solver.problem import Problem

DECISIVE = 1e7  # a signal with which nothing else can fit by chance
LARGE = 2_000_000  # numbers in a design
NEAR_MISS = 3  # times the tolerance; a hand that rounds as it goes, or cuts digits off, may be out by this much


class Trial:
    def __init__(self, scene: Scene, history: History, check: Check, *, flipped: bool = False) -> None:
        """`flipped` says that the scene's classes have been turned round."""
        self.scene, self.check, self.flipped, given = scene, check, flipped, scene.settings
        self.settings = Settings(holdout=given.holdout, seed=given.seed, balance=given.balance)
        self.problem = Problem(Scene(scene.data, self.settings))
        data = self.problem.data
        if len(data.classes) > 2:
            message = tr("Only a descent on two classes can be checked, and these are {count}: {classes}. Choose two.")
            raise InputError(message.format(count=len(data.classes), classes=listed(data.classes)))
        if history.spread_to not in (None, data.total):
            message = tr("Each row of the history must be one vector of weights, not a table of {rows} × {columns}.")
            raise InputError(message.format(rows=history.rows.shape[1], columns=history.spread_to))
        if history.rows.shape[1] == 1 and len(history.rows) == len(data.basis(given.degree).rows):
            history = replace(history, rows=history.rows.T)  # one vector, as a column
        self.history, self.layouts = history, layouts(data, given.degree, history.rows.shape[1], history.bias_at)
        if not self.layouts:
            raise self.wrong_width()
        self.rows = history.rows[: history.finite_rows()]
        self.records = records(self.rows)
        self.right_rules = right_rules(given.loss)
        self.search = Search(check, history.stride)

    @property
    def overflowed(self) -> bool:
        return len(self.rows) < len(self.history.rows)

    def frames(self) -> Iterator[Frame]:
        return frames(self.problem, self.layouts)

    def all_matches(self) -> list[Match]:
        found = next(filter(None, map(self.matches, self.records)), [])
        bouncing = self._bouncing(found)
        if bouncing and bouncing.signal > DECISIVE:
            found = [bouncing]
        else:
            found += self._strided(found)
            found += [bouncing] if bouncing and all(each.fault for each in found) else []
        # No other mistake spreads the weights out.
        return [each for each in found if each.fault == "broadcast" or not self.history.spread_to]

    def matches(self, whole: Record) -> list[Match]:
        """Of the rules for a row at every step. The right ones come first, and have every chance."""
        found: list[Match] = []
        for frame in self.frames():
            found += self._fitting(frame, self.right_rules, whole)
            convincing = (each for each in found if each.convincing)
            if any(each.signal > (DECISIVE if each.penalised or each.fault else 1e4) for each in convincing):
                break
        # On large data, rivals that could only agree to seven digits are not worth their time.
        sure = any(each.fault is None and each.signal > DECISIVE and _is_large(each.frame) for each in found)
        return found if sure and len(self.rows) > 3 else found + self._wrong(found, whole)

    def _wrong(self, right: list[Match], whole: Record) -> list[Match]:
        """The wrong rules are tried as rivals of the best match, or else until a frame has one that clearly fits."""
        rivalled = [(best.frame, best.rule.optimizer) for best in sorted(right, key=simplicity) if best.convincing]
        every = ((frame, optimizer) for optimizer in ("gd", "sgd", "newton") for frame in self.frames())
        found: list[Match] = []
        for frame, optimizer in rivalled[:1] or every:
            rules = [rule for rule in wrong_rules(frame, self.scene.settings.loss) if rule.optimizer == optimizer]
            found += self._fitting(frame, rules, whole)
            if any(each.convincing and each.signal > 1e3 for each in found):
                break
        return found

    def _fitting(self, frame: Frame, rules: list[Rule], whole: Record) -> list[Match]:
        record = frame.record(whole)
        if not self.rows[0].any() and np.abs(self.rows[1]).max() > 10 * whole.rounding[1].max():
            # Zeros are the start, unless a prediction of exactly 0 left the first step with nothing to do.
            rules = [rule for rule in rules if not rule.phase or rule.fault in ("rounded", "no-sigmoid")]
            rules = [rule for rule in rules if rule.stale != "first row"]
        found = (match(frame, rule, record, self.check) for rule in rules)
        return [each for each in found if each and not each.vague]

    def _bouncing(self, matches: list[Match]) -> Match | None:
        """Several steps at a time can also look like one right step, but with an α that nobody would type."""
        settled = any(each.signal > DECISIVE or (each.fault is None and each.rounded[1] <= 2) for each in matches)
        return None if settled or len(self.rows) < 3 else bouncing_match(self.frames(), self.records[0], self.search)

    def _strided(self, matches: list[Match]) -> list[Match]:
        """Several right steps at a time can look like one step with a penalty or a slight mistake."""
        if len(self.rows) < 3 or any(each.signal > DECISIVE or not (each.fault or each.penalised) for each in matches):
            return []
        if matches:
            alike = dict.fromkeys(each.frame for each in matches if each.rule.optimizer == "gd")
            every = [(frame, [Rule()]) for frame in alike]
        elif _is_large(next(self.frames())):
            every = [(frame, [Rule()]) for frame in islice(self.frames(), 4)]
        else:
            loss = self.scene.settings.loss
            every = [(frame, self.right_rules + wrong_rules(frame, loss)) for frame in self.frames()]
        return strided_matches(every, self.records[0], self.search)

    def near_miss(self, *, vague: bool) -> Match | None:
        """A right rule that fits with more tolerance, or, if `vague`, only because its tolerance is wide."""
        for frame in self.frames():
            record = frame.record(self.records[-1])
            for found in (match(frame, rule, record, self.check, NEAR_MISS) for rule in self.right_rules):
                if found and found.fault is None and (vague or not found.vague):
                    return found
        return None

    def wrong_width(self) -> InputError:
        data = self.problem.data
        ones = any((data.x[:, j] == 1).all() for j in data.basis(1).numbers)
        wanted = len(data.basis(self.scene.settings.degree).rows) - (ones and self.scene.settings.degree == 1)
        rows, count = self.history.rows.shape
        if min(rows, count) == 1 and rows * count > 3 * wanted:
            message = tr(
                "The history has {count:,} numbers in a single list, as a record of the loss has. "
                "Record the weights instead: {wanted} numbers at each step."
            )
            return InputError(message.format(count=rows * count, wanted=wanted))
        if rows == wanted and count > 2 * wanted:
            message = tr(
                "The history has {wanted} rows of {count:,} numbers. "
                "If each column is a step, transpose it, as with history.T."
            )
            return InputError(message.format(count=count, wanted=wanted))
        message = tr(
            "Each row of the history has {count} numbers, but these data need {wanted}: a bias, and a weight for each "
            "term of {features}. Choose the same features as your program, and leave out any step number or loss."
        )
        return InputError(message.format(count=count, wanted=wanted, features=listed(data.features)))


def _is_large(frame: Frame) -> bool:
    return frame.objective.design.size > LARGE


def simplicity(each: Match) -> tuple[bool, int, int]:
    return not each.convincing, each.penalised + (each.stride > 1), each.rounded[1]
