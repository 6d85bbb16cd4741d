"""The rules that a history fits, when its rows are several steps apart: every hundredth step, or once an epoch.

The steps between two rows are taken again, and α, β and their number are adjusted until they arrive at the second.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.typed_numbers import to_digits
from lrgui.solver.checking.equations import TINY, Equations, equations, improved, solve
from lrgui.solver.checking.frames import Frame
from lrgui.solver.checking.history import Record
from lrgui.solver.checking.matches import CLEAR, Match
from lrgui.solver.checking.rules import Rule, walk
from lrgui.solver.interruption import Check

EFFORT = 4e9  # that a search may take; a unit is about one multiplication
STEP_EFFORT = 20_000  # of a step on next to no points
PROOF = 1e4  # the signal that a mistake needs
SCANNED = 200  # stochastic steps within which a stride other than the epoch is looked for


class TooLong(Exception):
    pass


@dataclass
class Search:
    check: Check
    hint: int | None  # the stride, by the history's own step numbers
    effort: float = EFFORT
    gave_up: bool = False  # on a rule that looked right

    def spend(self, frame: Frame, rule: Rule, runs: int, steps: int) -> None:
        points = 1 if rule.optimizer == "sgd" else len(frame.y)
        if (cost := steps * (STEP_EFFORT + runs * points * (8 + frame.size / 2))) > self.effort:
            raise TooLong
        self.effort -= cost


class Solution(NamedTuple):
    stride: int
    rates: Floats  # α and β
    residual: Floats
    lines: Equations | None  # if it fits
    refuted: bool = False  # the best α and β were found, and are far from fitting


@dataclass(frozen=True, eq=False)
class Attempt:
    """One rule in one frame. A pair of rows is named by its first."""

    frame: Frame
    rule: Rule
    record: Record
    search: Search
    penalised: bool = False

    def arrivals(self, pairs: Ints, stride: int, rates: Floats) -> Equations:
        """Linear about these rates. Runs that differ slightly in α, in β and in their start show how to go on."""
        before, after, doubt = self.record.values[pairs], self.record.values[pairs + 1], self.record.doubt
        nudges = 1e-7 * np.array([rates[0], 1 / stride])
        drift = self.record.noise * stride * np.maximum(np.abs(before), np.abs(after))
        offset = (doubt[pairs] + drift) * np.random.default_rng(0).choice([-1, 1], before.shape)
        copies = [(before, rates), (before + offset, rates)]
        copies += [(before, rates + nudge) for nudge in np.diag(nudges)[: 1 + self.penalised]]
        each = np.repeat([copy[1] for copy in copies], len(pairs), axis=0)
        starts, ages = np.vstack([copy[0] for copy in copies]), np.tile(self.rule.phase + pairs * stride, len(copies))
        run = walk(self.frame, self.rule, starts, each, ages, self.search.check)
        end, shifted, *nudged = next(islice(run, stride - 1, None)).reshape(len(copies), *before.shape)
        terms = np.array([nudged[0] - end, (nudged[-1] - end) * self.penalised]) / nudges[:, None, None]
        carried = np.maximum(np.linalg.norm(offset, axis=1), 3 * np.linalg.norm(shifted - end, axis=1))[:, None]
        summing = self.record.noise * self.frame.error_growth * stride * abs(rates[0]) * self.frame.typical
        moves = after - end + rates[0] * terms[0] + rates[1] * terms[1]
        return Equations(moves, terms, doubt[pairs + 1] + carried + summing, 0 * terms, pairs + np.array([[0], [1]]))

    def fit(self, pairs: Ints, stride: int, rates: Floats, *, counted: bool = True) -> Solution:
        """Gauss and Newton's method, for α and β."""
        residual, worst = np.full((len(pairs), self.frame.size), np.nan), np.inf
        for _ in range(14):
            if counted:
                self.search.spend(self.frame, self.rule, 4 * len(pairs), stride)
            lines = self.arrivals(pairs, stride, rates)
            weights = 1 / (lines.rounding + TINY)
            better = improved(lines, rates, weights, self.penalised)
            before, residual = lines.residual(rates), lines.residual(better)
            change, miss = np.abs((before - residual) * weights).max(), np.abs(residual * weights).max()
            if self.rule.optimizer == "sgd" and miss > max(2 * change, CLEAR):
                return Solution(stride, rates, residual, None, refuted=True)
            if change <= 0.3 or change <= 0.02 * miss:
                found = solve(lines, self.penalised) if self.signal(lines) >= CLEAR else None
                return Solution(stride, rates if found is None else found, residual, None if found is None else lines)
            if not np.abs(before).max() < worst:
                break
            worst, growth = 2 * np.abs(before).max(), better[0] / rates[0]
            rates = rates + (better - rates) * ((np.clip(growth, 1 / 3, 4) - 1) / (growth - 1) if growth != 1 else 1)
        return Solution(stride, rates, residual, None)

    def signal(self, lines: Equations) -> float:
        moves = self.record.values[lines.spans[1]] - self.record.values[lines.spans[0]]
        return float((np.abs(moves) / (lines.rounding + TINY)).max())

    def fit_stride(self, pairs: Ints, stride: int, rates: Floats) -> Solution | None:
        """For batch descent. With α × stride about fixed, the residual is nearly linear in 1 / stride."""
        tried: dict[int, Solution] = {}
        shortest, moves = stride, np.abs(self.record.values[pairs + 1] - self.record.values[pairs]).max()
        while len(tried) < 12:
            last = next(reversed(tried.values()), None)
            fit = tried[stride] = self.fit(pairs, stride, last.rates * last.stride / stride if last else rates)
            if fit.lines:
                return fit
            if (np.abs(fit.residual) <= self.record.doubt[pairs + 1]).all():  # it fits, but that proves nothing
                return None
            if (better := _better_stride(last, fit)) and better not in tried:
                stride = better
            elif max(tried) < 8 * shortest and np.abs(fit.residual).max() < moves / 20:
                stride = 4 * max(tried)  # steps that are barely stable are not on that line yet
            else:
                return None
        return None

    def gap(self, pair: int, fit: Solution, exact: bool) -> int | None:
        """The steps between two rows that may be fewer apart than the others, as the first two and the last two are."""
        start, goal = self.record.values[pair : pair + 2]
        run = walk(self.frame, self.rule, start[None], fit.rates, np.zeros(1, np.intp), self.search.check)
        path = np.vstack([start, *islice(run, fit.stride)])
        distances = np.abs(path - goal).max(axis=1)
        gap = max(1, fit.stride - int(distances[::-1].argmin()))
        room = 3 * max(fit.lines.rounding.max() if fit.lines else 0, self.record.doubt[pair : pair + 2].max())
        return gap if distances[gap] <= room + (not exact) * np.abs(path[gap] - path[gap - 1]).max() else None

    def matched(self, fit: Solution, gaps: Ints, exact: bool) -> Match | None:
        if not fit.lines:
            return None
        steps = self.rule.phase + np.r_[0, np.cumsum(gaps)]
        signal = self.signal(fit.lines)
        found = Match(self.frame, self.rule, self.record, fit.lines, fit.rates, signal, steps, fit.stride, exact)
        # With the stride to adjust as well, a wrong rule can come close to many a history.
        return found if found.possible and found.convincing and (found.fault is None or signal > PROOF) else None

    def of_batches(self, probe: Ints, totals: Floats, likely: int | None = None) -> Match | None:
        """`totals` are rough values of α and β times the stride, and `likely` is the stride to try first."""
        hessian = self.frame.objective.evaluate(self.record.values[probe[:1]], hessian=True).hessian
        stable = abs(totals[0]) * np.linalg.eigvalsh(hessian)[-1] + abs(totals[1])
        stride, count = likely or self.search.hint or max(2, int(min(stable / 1.5, 1e9)) + 1), len(self.record) - 1
        if not (first := self.fit_stride(probe, stride, totals / stride)):
            return None
        for odd in ([], [count - 1], [0], [0, count - 1]):
            regular, some = np.setdiff1d(np.arange(count), odd), np.setdiff1d([0, *probe, count - 1], odd)
            if not len(some) or not (fit := self.fit_stride(some, first.stride, first.rates)):
                continue
            fit, exact = self._roundest_stride(some, fit)
            gaps = np.full(count, fit.stride)
            gaps[odd] = [self.gap(pair, fit, exact) or 0 for pair in odd]
            if gaps.all():
                whole = self.fit(regular, fit.stride, fit.rates, counted=False)
                again = whole if whole.lines else self.fit_stride(regular, fit.stride, fit.rates)
                return again and self.matched(again, np.where(gaps == fit.stride, again.stride, gaps), exact)
        return None

    def _roundest_stride(self, pairs: Ints, fit: Solution) -> tuple[Solution, bool]:
        """And whether it is sure: the history says so, or one that is a fifth longer does not fit."""

        def with_stride(stride: int) -> Solution:
            return fit if stride == fit.stride else self.fit(pairs, stride, fit.rates * fit.stride / stride)

        strides = [self.search.hint, *(int(to_digits(fit.stride, digits)) for digits in (1, 2)), fit.stride]
        best = next(each for each in map(with_stride, filter(None, strides)) if each.lines)
        return best, best.stride == self.search.hint or not with_stride(best.stride + 1 + best.stride // 5).lines

    def of_points(self, stride: int, rate: float) -> Match | None:
        """With a penalty only if it is needed. But that comes first, as what it refutes fits no better without."""
        pairs, rates = np.arange(len(self.record) - 1), np.array([rate, 0])
        if (with_penalty := replace(self, penalised=True).fit(pairs[:4], stride, rates)).refuted:
            return None
        for penalised in (True,) if self.rule.penalises_bias else (False, True):
            attempt = replace(self, penalised=penalised)
            if (fit := with_penalty if penalised else attempt.fit(pairs[:4], stride, rates)).lines:
                whole = attempt.fit(pairs, stride, fit.rates, counted=False)
                if found := attempt.matched(whole, np.full(len(pairs), stride), exact=True):
                    return found
        return None


def _better_stride(last: Solution | None, fit: Solution) -> int | None:
    """Where the line through two residuals comes nearest to zero, if that is much nearer."""
    if last is None or not np.isfinite(fit.residual - last.residual).all():
        return 2 * fit.stride
    residual, share = fit.residual.ravel(), 1 / fit.stride
    slope = (residual - last.residual.ravel()) / (share - 1 / last.stride)
    best = max(share - float(np.nan_to_num(residual @ slope / (slope @ slope))), 0)
    nearer = np.linalg.norm(residual + (best - share) * slope) < (0.8 if best else 0.3) * np.linalg.norm(residual)
    return max(2, round(1 / max(best, share / 8))) if nearer else None


def strided_matches(frames: list[tuple[Frame, list[Rule]]], whole: Record, search: Search) -> list[Match]:
    """Of the rules that can be taken again from any row, in the likeliest frames until one has a match."""
    attempts = [
        Attempt(frame, rule, record, search)
        for frame, rules in frames
        for record in [frame.record(whole)]
        for rule in rules
        if len(rule.groups) == 1 and rule.steepest and not (rule.carry or rule.stale or rule.phase)
        if rule.fault not in ("broadcast", "bias-scale")
    ]
    batches = [each for each in attempts if each.rule.optimizer == "gd"]
    return _of_batches(batches) or _of_points([each for each in attempts if each.rule.optimizer == "sgd"])


def _is_rival(attempt: Attempt, found: list[Match]) -> bool:
    """Once there is a match, only its frame is worth trying; and nothing is, once a right rule fits with no penalty."""
    return all(each.frame is attempt.frame and (each.fault or each.penalised) for each in found)


def _of_batches(attempts: list[Attempt]) -> list[Match]:
    guesses = sorted((guess for each in attempts for guess in _guesses(each)), key=lambda guess: guess[0])
    right = [guess for guess in guesses if guess[1].rule.fault is None]
    plain = [guess for guess in right if not guess[1].penalised]
    found: list[Match] = []
    for error, attempt, probe, totals in {id(each): each for each in plain[:3] + right[:4] + guesses[:8]}.values():
        if not _is_rival(attempt, found):
            continue
        try:
            match = attempt.of_batches(probe, totals)
        except TooLong:
            attempt.search.gave_up |= attempt.rule.fault is None and totals[0] > 0 and error < 1
            continue
        if match and not any(each.rule is match.rule for each in found):
            found.append(match)
    return found


def _guesses(attempt: Attempt) -> Iterator[tuple[float, Attempt, Ints, Floats]]:
    """By the trapezoid rule: a move is about α × stride times the mean of the gradients at its ends.

    Gives the error of that, the attempt, the pairs of rows that tell the most, and α and β times the stride.
    """
    record, rule = attempt.record, attempt.rule
    moves, doubt = np.diff(record.values, axis=0), record.doubt
    moving = np.flatnonzero((np.abs(moves) > CLEAR * (doubt[1:] + doubt[:-1])).any(axis=1))
    inner = moving[(moving > 0) & (moving < len(moves) - 1)]
    moving = inner if len(inner) >= 2 else moving
    if not len(moving):
        return
    reach = (len(moving) + 2) // 2 if len(moving) > 4 else len(moving)
    probe = np.unique(moving[np.geomspace(1, reach, 4).astype(int) - 1])
    ends = record[np.r_[probe, probe + 1, 0]]
    each = equations(attempt.frame, rule, ends, attempt.search.check, rough=True)
    terms, slack = (part.reshape(2, 2, len(probe), -1).mean(axis=1) for part in (each.terms, each.slack))
    room = np.abs(moves[probe]).max(axis=1, keepdims=True) / 10 + doubt[probe]
    lines = Equations(moves[probe], terms, room, slack, each.spans)
    for penalised in (True,) if rule.penalises_bias else (False, True):
        totals = improved(lines, np.zeros(2), 1 / lines.tolerance(lines.rough_rates()), penalised)
        error = float(np.sqrt(np.mean(lines.misfit(totals) ** 2)))
        if error < 4 and (totals[0] > 0 or rule.fault in (None, "swapped")) and totals[0]:
            yield error, replace(attempt, penalised=penalised), probe, totals


def _of_points(attempts: list[Attempt]) -> list[Match]:
    right = (each for each in attempts if each.rule.fault is None)
    losses = {each.frame: each.frame.objective.value(each.record.values[-1:]) for each in right}
    likely = [*list(losses)[:2], *sorted(losses, key=losses.__getitem__)[:2]]  # for a mistake: the plainest or the best
    found: list[Match] = []
    for attempt in sorted(attempts, key=lambda each: (each.rule.fault is not None, losses[each.frame])):
        if not _is_rival(attempt, found) or (attempt.rule.fault and attempt.frame not in likely and not found):
            continue
        with suppress(TooLong):
            tries = (
                replace(attempt, rule=replace(attempt.rule, phase=phase)).of_points(stride, rate)
                for phase, stride, rate in _scan(attempt)
            )
            found += islice(filter(None, tries), 1)
    return found


def _scan(attempt: Attempt) -> list[tuple[int, int, float]]:
    """The phases, strides and α with which stochastic descent comes nearest, from a ladder of round α.

    The first row is the start, or follows one step, or follows a whole stride from zeros.
    """
    frame, rule, (first, second) = attempt.frame, attempt.rule, attempt.record.values[:2]
    epoch, hint, lowest = frame.objective.total, attempt.search.hint, -np.log10(frame.coupling.trace())
    ladder = np.outer(10.0 ** np.arange(np.floor(lowest) - 4, 1), [1, 2, 3, 5, 10]).ravel()
    ladder = np.r_[ladder, -ladder] if rule.fault in (None, "swapped") else ladder
    openings = [(first, second, 0), (first, second, 1), (0 * first, first, 0)][: 1 if rule.fault else 3]
    starts, goals, ages = (np.repeat(each, len(ladder), axis=0) for each in zip(*openings, strict=True))
    rates, scanned = np.tile(ladder, len(openings)), 0 if rule.fault else SCANNED
    steps, lengths = max(epoch, hint or 0, scanned), np.abs(goals - starts).sum(axis=1)
    attempt.search.spend(frame, rule, len(starts), steps)
    run = islice(walk(frame, rule, starts, np.outer(rates, [1, 0]), ages, attempt.search.check), steps)
    seen = {k: np.abs(w - goals) for k, w in enumerate(run, 1) if 1 < k <= scanned or k in (epoch, hint)}
    strides = np.array(list(seen))
    distances = np.nan_to_num(np.array(list(seen.values())).sum(axis=2) / lengths, nan=np.inf)
    # A common stride is tried even if the run is far out, as it is with a penalty or an α that is not on the ladder.
    common, size = np.flatnonzero(np.isin(strides, [epoch, hint or 0, 10, 100])), len(ladder)
    likely = [(row, k + distances[row, k : k + size].argmin()) for row in common for k in range(0, len(rates), size)]
    best = [(distances[:, run].argmin(), run) for run in distances.min(axis=0).argsort()[:2]]
    chosen = [each for each in likely if distances[each] < 0.8] + [each for each in best if distances[each] < 0.05]
    chosen = sorted(dict.fromkeys(chosen), key=lambda each: distances[each] / (10 if strides[each[0]] == epoch else 1))
    return [((0, 1, int(strides[row]))[run // size], int(strides[row]), rates[run]) for row, run in chosen]
