"""The rules that a history fits, when it has a row for every step."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.typed_numbers import to_digits
from lrgui.solver.checking.equations import MARGIN, Equations, equations, roundest, solve
from lrgui.solver.checking.frames import Frame
from lrgui.solver.checking.history import Record
from lrgui.solver.checking.rules import Rule
from lrgui.solver.interruption import Check

CLEAR = 20  # times their tolerance that moves must be, to count as evidence


@dataclass(frozen=True, eq=False)
class Match:
    frame: Frame
    rule: Rule
    record: Record  # the rows that fit, in the frame's order
    lines: Equations
    found: Floats  # α and β, with their signs
    signal: float  # as `Equations` has it
    steps: Ints  # the step of each row
    stride: int = 1  # the steps between most rows
    sure_of_stride: bool = True

    @property
    def fault(self) -> str | None:
        if self.found[0] < 0:
            return "sign" if self.rule.fault is None else "sigmoid-sign"
        return "penalty-sign" if self.found[1] < 0 else self.rule.fault

    @property
    def vague(self) -> bool:
        """It fits by its wide tolerance, as a huge α does where the gradient vanishes, or a tiny one where H does."""
        if self.signal >= CLEAR or self.rule.optimizer == "newton":
            return self.signal < CLEAR
        return self.lines.signal(np.zeros(2)) > 10 * self.signal

    @property
    def possible(self) -> bool:
        """Neither a vague mistake nor two at once, which would fit too much."""
        (rate, decay), rule = self.found, self.rule
        if self.vague and rule.optimizer == "newton":
            return self.fault is None and self.lines.misfit(np.array([1, decay])).max() <= 2 * MARGIN
        if self.vague or (rule.carry and self.signal < CLEAR):  # with α = 0, a carry fits any steady pace
            return self.fault is None and self.signal > 2
        if self.fault and decay and self.frame.width == 1:  # α and λ can give one weight any pace and any goal
            return False
        if rule.fault == "swapped":
            return bool(rate != 0 and decay >= 0)
        return bool(rate != 0 if rule.fault is None else rate > 0 and decay >= 0)

    @property
    def penalised(self) -> bool:
        return bool(self.found[1])

    @property
    def convincing(self) -> bool:
        """There are more numbers than it takes to find α and λ, and they have digits to spare."""
        steps, unknowns = len(self.record) - 1 - bool(self.rule.carry), 1 + self.penalised + (self.stride > 1)
        return steps >= 2 and steps * self.frame.width >= unknowns + 2 and self.signal >= CLEAR

    @cached_property
    def rounded(self) -> tuple[Floats, int]:
        """α and β as they were most likely typed, and the digits of that α."""
        return roundest(self.lines, self.found, self.frame.objective.total if self.rule.optimizer != "sgd" else 1)


def match(frame: Frame, rule: Rule, record: Record, check: Check, limit: float = MARGIN) -> Match | None:
    """With a penalty only if it is needed. Most rules fail on the first few rows, so those come first."""
    if rule.carry and len(record) < 3:
        return None
    penalised = not rule.stale  # a penalty would make up for the curvature that a stale gradient lacks
    for count in (count for count in (3, 48, 768) if count == 3 or 4 * count < len(record)):
        if solve(equations(frame, rule, record[:count], check, rough=count == 3), penalised, limit) is None:
            return None
    lines = equations(frame, rule, record, check)
    rates = solve(lines, False, limit)
    if rates is None and penalised:
        rates = solve(lines, True, limit)
    elif rule.penalises_bias:
        return None
    return _matched(frame, rule, record, lines, rates)


def _matched(frame: Frame, rule: Rule, record: Record, lines: Equations, rates: Floats | None) -> Match | None:
    if rates is None:
        return None
    found = Match(frame, rule, record, lines, rates, lines.signal(rates), np.arange(len(record)) + rule.phase)
    return found if found.possible else None


def longest_start(frame: Frame, rule: Rule, record: Record, check: Check) -> Match | None:
    """The most rows, from the first on, that are right by this rule."""
    count = 2
    while solve(lines := equations(frame, rule, record[:count], check), True) is not None and count < len(record):
        count *= 16
    best = None
    for penalised in (False, True):
        low, high = 2 if penalised else 0, min(count, len(record))  # a penalty explains too much of two steps
        low = max(low, len(best.record) if best else 0)  # and has to explain at least two more
        while low + 1 < high:
            last = (low + high) // 2
            some = lines.lines(lines.spans[1] <= last)
            found = _matched(frame, rule, record[: last + 1], some, solve(some, penalised))
            low, high = (last, high) if found and found.fault is None else (low, last)
            best = found if found and found.fault is None and not found.vague else best
    return best


def nearest(frame: Frame, record: Record, check: Check) -> tuple[float, Match]:
    """Descent with the α that gives the first step its length, and how well the first steps line up with it."""
    lines = equations(frame, Rule(), record[:4], check, rough=True)
    moves, downhill = (np.linalg.norm(each, axis=1) for each in (lines.moves, lines.terms[0]))
    cosines = np.nan_to_num((lines.moves * lines.terms[0]).sum(axis=1) / (moves * downhill))
    rate = next((to_digits(each, 3) for each in moves / downhill if 0 < each < np.inf), 0.1)
    found = Match(frame, Rule(), record[:1], lines, np.array([rate, 0]), 0, np.zeros(1, np.intp))
    return float(np.abs(cosines).sum()), replace(found, lines=lines.lines(lines.spans[1] < 0))
