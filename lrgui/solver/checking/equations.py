"""What a rule demands of a history: each move is α times one known vector plus β times another, within rounding.

Every step is judged from the row before it. So no error builds up, even in a run that bounces chaotically.
"""

from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.typed_numbers import to_digits
from lrgui.solver.checking.frames import Frame
from lrgui.solver.checking.history import Record
from lrgui.solver.checking.rules import Group, Rule, inverse, points
from lrgui.solver.interruption import Check
from lrgui.solver.objective import STACKED_SCORES

MARGIN = 1.1  # on the tolerances, which are bounds to first order
TINY = 1e-120


class Equations(NamedTuple):
    """moves ≈ (α, β) @ terms, to within rounding + (|α|, |β|) @ slack. A line is one step, or a stretch of them."""

    moves: Floats  # [lines, weights]
    terms: Floats  # [2, lines, weights]
    rounding: Floats  # [lines, weights]
    slack: Floats  # [2, lines, weights]
    spans: Ints  # [2, lines]: the rows at which each line begins and ends

    def lines(self, which: Flags) -> "Equations":
        terms, slack, spans = self.terms[:, which], self.slack[:, which], self.spans[:, which]
        return Equations(self.moves[which], terms, self.rounding[which], slack, spans)

    def tolerance(self, rates: Floats) -> Floats:
        return np.asarray(self.rounding + abs(rates[0]) * self.slack[0] + abs(rates[1]) * self.slack[1] + TINY)

    def residual(self, rates: Floats) -> Floats:
        return np.asarray(self.moves - rates[0] * self.terms[0] - rates[1] * self.terms[1])

    def misfit(self, rates: Floats) -> Floats:
        """1 is at the edge of what rounding explains."""
        return np.abs(self.residual(rates)) / self.tolerance(rates)

    def rough_rates(self) -> Floats:
        """An α of the right size, which tolerances need. Late moves may be huge, and early gradients tiny."""
        ratios = [np.abs(self.moves[some]).max() / np.abs(self.terms[0, some]).max() for some in (0, slice(None))]
        return np.array([min((ratio for ratio in ratios if 0 < ratio < np.inf), default=0), 0])

    def signal(self, rates: Floats) -> float:
        """How many times its tolerance the clearest move is."""
        return float((np.abs(self.moves) / self.tolerance(rates)).max())


def equations(frame: Frame, rule: Rule, record: Record, check: Check, *, rough: bool = False) -> Equations:
    """`rough` leaves out what is slow, so they can refute the rule but not confirm it."""
    if rule.optimizer == "newton":
        return _of_newton(frame, rule, record, check)
    w, rounding, doubt = record.values, record.rounding, record.doubt
    gradient, slack = _gradients(frame, rule, record, check, rule.groups[: 4 if rough else None])
    gradient[:, 0] *= rule.bias_share
    slack[:, 0] *= rule.bias_share
    terms, slack = -np.stack([gradient, rule.penalised(w[:-1])]), np.stack([slack, rule.penalised(doubt[:-1])])
    arithmetic, rows = record.noise * np.maximum(np.abs(w[1:]), np.abs(w[:-1])), np.arange(len(w))
    if rule.carry:  # w − carry × the w before moves as w should
        w, rounding, rows = w[1:] - rule.carry * w[:-1], rounding[1:] + rule.carry * rounding[:-1], rows[1:]
        terms, slack, arithmetic = terms[:, 1:], slack[:, 1:], arithmetic[1:] + arithmetic[:-1]
    # Over 2, 4, 8, … steps the moves add up but the rounding does not, so a drift too slow for one step shows.
    levels, ends = [(terms, slack, arithmetic, np.arange(len(w)))], np.arange(len(w))
    while len(ends) > 2 and not rough:
        pairs, ends = np.arange(0, len(ends) - 1, 2), np.r_[ends[:-1:2], ends[-1]]
        terms, slack, arithmetic = (np.add.reduceat(each, pairs, axis=-2) for each in (terms, slack, arithmetic))
        levels.append((terms, slack, arithmetic, ends))
    *sums, all_ends = zip(*levels, strict=True)
    terms, slack, arithmetic = (np.concatenate(each, axis=-2) for each in sums)
    spans = np.concatenate([[ends[:-1], ends[1:]] for ends in all_ends], axis=1)
    a, b = spans
    return Equations(w[b] - w[a], terms, rounding[a] + rounding[b] + arithmetic, slack, rows[spans])


def _gradients(
    frame: Frame, rule: Rule, record: Record, check: Check, groups: tuple[Group, ...]
) -> tuple[Floats, Floats]:
    """The rule's gradient for each step, and by how much the doubt about the weights could change it."""
    steps, w, doubt, noise = len(record) - 1, record.values, record.doubt, record.noise * frame.error_growth
    if rule.stale:
        w, doubt = (np.repeat(each[:1] * (rule.stale == "first row"), 2, axis=0) for each in (w, doubt))
    if rule.steepest is None:
        doubt = doubt * w.any(axis=1, keepdims=True)  # or a start at zeros would put every point in doubt
    moves, doubt = np.diff(w, axis=0), np.maximum(doubt[:-1], doubt[1:]) if len(rule.groups) > 1 else doubt[:-1]
    gradient, slack = np.zeros(moves.shape), np.full(moves.shape, 1 / TINY)
    stack = max(4, STACKED_SCORES // (frame.size if rule.optimizer == "sgd" else len(frame.y)))
    for start in range(0, len(moves), stack):
        check()
        part = slice(start, min(start + stack, len(moves)))
        x, y, shares = points(frame, rule, np.arange(part.start, part.stop) + rule.phase)
        here, move, unsure = (each[part] if x.ndim == 2 else each[part, None] for each in (w, moves, doubt))
        z, sizes = here @ x, frame.magnitudes if x.ndim == 2 else np.abs(x)
        # A bound on the curvature is quicker, and as good while the doubt is slight.
        steepest = rule.steepest if x.ndim == 2 and (unsure @ frame.largest).max() < 1e-5 else None
        reach = 0 if steepest else unsure @ sizes
        for group in groups:
            error = rule.error(z, y)
            gradient[part, group] = _sums(error * shares, x[..., group, :])
            if steepest:
                room = steepest * unsure @ frame.coupling[:, group] + noise * frame.typical[group]
            else:
                most = np.maximum(np.abs(rule.error(z + reach, y) - error), np.abs(rule.error(z - reach, y) - error))
                room = _sums((most + noise) * shares, sizes[..., group, :])
            slack[part, group] = room
            if len(groups) > 1:
                z = z + move[..., group] @ x[..., group, :]
    if rule.optimizer == "sgd" and frame.scaling != "raw":  # a value near the mean has lost digits to centring
        slack += noise
    return (np.repeat(gradient, steps, axis=0), np.repeat(slack, steps, axis=0)) if rule.stale else (gradient, slack)


def _sums(errors: Floats, x: Floats) -> Floats:
    return (errors @ x.swapaxes(-1, -2)).reshape(len(errors), -1)


def _of_newton(frame: Frame, rule: Rule, record: Record, check: Check) -> Equations:
    """(H + λ)Δw = −α(g + λw), which for a whole step is HΔw = −g − λ × the next w. So H need not be inverted."""
    w, doubt, sizes = record.values, record.doubt, frame.magnitudes
    gradient, slack = _gradients(frame, rule, record, check, rule.groups)
    moves, rounding = np.diff(w, axis=0), np.zeros(gradient.shape)
    for k, move in enumerate(moves.copy()):
        check()
        H = frame.objective.evaluate(w[k : k + 1], hessian=True).hessian
        moves[k] = H @ move
        # p(1 − p) changes by at most a tenth of the change in z.
        unsure = (doubt[k] @ sizes / 10 + record.noise * frame.error_growth) * np.abs(move @ frame.objective.design)
        rounding[k] = np.abs(H) @ (doubt[k] + doubt[k + 1]) + sizes @ (unsure * frame.shares)
        slack[k] += record.noise / 16 * np.abs(H) @ np.abs(inverse(H)) @ np.abs(gradient[k])
    terms, slack = -np.stack([gradient, rule.penalised(w[1:])]), np.stack([slack, rule.penalised(doubt[1:])])
    if rule.fault == "sign":  # α = −1
        terms, slack[1] = np.stack([gradient, rule.penalised(2 * w[:-1] - w[1:])]), slack[1] + 2 * doubt[:-1]
    return Equations(moves, terms, rounding, slack, np.arange(len(moves)) + np.array([[0], [1]]))


def improved(lines: Equations, rates: Floats, weights: Floats, penalised: bool) -> Floats:
    """α and β by weighted least squares, as a correction to `rates`. Without a penalty β is left as it is."""
    terms = (lines.terms[: 1 + penalised] * weights).reshape(1 + penalised, -1)
    scale, wanted = np.abs(terms).max(axis=1) + TINY, (lines.residual(rates) * weights).ravel()
    if not np.isfinite(scale.sum() + wanted.sum()):
        return np.full(2, np.nan)
    change = np.linalg.lstsq(terms.T / scale, wanted)[0] / scale
    return np.asarray(rates + (change if penalised else [change[0], 0]))


def solve(lines: Equations, penalised: bool, limit: float = MARGIN) -> Floats | None:
    """An α and a β with which no misfit is past the limit, if there are any."""
    rough = lines.tolerance(lines.rough_rates())
    rates = improved(lines, np.zeros(2), 1 / rough, penalised)
    if not (np.abs(lines.residual(rates)) / np.maximum(rough, lines.tolerance(rates))).mean() < 100 * limit:
        return None
    # Lawson's method: weights that grow with the misfit lead least squares to the smallest worst misfit.
    emphasis, misfit = np.ones(lines.moves.shape), np.zeros(1)
    for _ in range(25):
        rates = improved(lines, rates, np.sqrt(emphasis) / lines.tolerance(rates), penalised)
        misfit = lines.misfit(rates)
        if misfit.max() <= limit:
            return rates
        if not np.average(misfit**2, weights=emphasis) <= limit**2:  # no other α and β could do better than this mean
            return None
        emphasis *= misfit / (emphasis * misfit).max()
    return rates if misfit.max() <= 1.2 * limit else None


def roundest(lines: Equations, rates: Floats, cases: int) -> tuple[Floats, int]:
    """The α and λ with the fewest digits that fit, for a mean or for a sum over the cases; and α's digits."""
    tolerance, pull = MARGIN * lines.tolerance(rates), lines.terms[1]
    for digits, rate in _shorter(rates[0], 1 / cases):
        rest = lines.moves - rate * lines.terms[0]
        if not (np.abs(rest) <= tolerance)[(pull == 0) | (rates[1] == 0)].all():
            continue
        if not rates[1]:
            return np.array([rate, 0]), digits
        middle, half = rest[pull != 0] / pull[pull != 0], tolerance[pull != 0] / np.abs(pull[pull != 0])
        low, high = (middle - half).max(initial=-np.inf), (middle + half).min(initial=np.inf)
        for _, l2 in _shorter((low + high) / 2 / rate, cases) if low <= high else ():
            if low <= rate * l2 <= high:
                return np.array([rate, rate * l2]), digits
    return rates, 17


def _shorter(value: float, factor: float) -> list[tuple[int, float]]:
    """The value with fewer digits, or with fewer once it is multiplied by the factor."""
    pairs = ((digits, each) for digits in (1, 2, 3, 4, 6, 9, 12) for each in (1, factor))
    return [(digits, to_digits(value * each, digits) / each) for digits, each in pairs]
