"""All that a derivation shows at one moment, and following it from frame to frame."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lrgui.app.background_value import ThrottledValue
from lrgui.app.numerals import brief
from lrgui.app.state import AppState
from lrgui.app.text import number, power_of_ten
from lrgui.core.arrays import Flags, Floats
from lrgui.core.link import per_class, sigmoid
from lrgui.solver.problem import Problem
from lrgui.training.snapshot import Fit
from lrgui.views.common.numbers import Likelihood
from lrgui.views.common.options import chosen_pair
from lrgui.views.derivations.derivation import Derivation
from lrgui.views.derivations.numbers.point import of_classes, of_score, of_weights, softplus
from lrgui.views.derivations.numbers.sample import Sample, Term, drawn_points, followed_term, offset_in_w
from lrgui.views.derivations.numbers.totals import Totals, pair_weights, totals

FIELD = re.compile(r"\{([\w.]+)(:exp)?\}")  # with :exp, e to the power of the number
AS_TYPED = {"x", "y", "tau", "all.m", "all.y", "all.nudge"}  # no trailing zeros
QUICK = 20_000  # rows times weights that can be summed within a frame


@dataclass(frozen=True, eq=False)
class Moment:
    """The weights, and whatever has been summed at them."""

    fit: Fit
    theta: Floats
    pair: tuple[int, int]  # among the scene's classes; the second is y = 1
    totals: Totals | None


class Numbers:
    def __init__(self, derivation: Derivation, moment: Moment, hovered: int | None) -> None:
        self.derivation, self.moment, self.problem = derivation, moment, moment.fit.problem
        self.term: Term = followed_term(self.problem)
        self.sample: Sample = drawn_points(self.problem)
        self.classes = self.problem.class_ids if derivation.draws("classes") else list(moment.pair)
        self.drawn: Flags = np.isin(self.sample.class_ids, self.classes)
        data = self.problem.scene.data
        self.row = hovered if hovered is not None and data.y[hovered] in self.classes else self._default_row()
        self.class_id, self._features = int(data.y[self.row]), data.x[[self.row]]

    def __getitem__(self, name: str) -> float:
        return self._values[name]

    def say(self, template: str) -> str:
        def written(field: re.Match[str]) -> str:
            value = self[field[1]]
            if field[1] == "all.alpha":
                return brief(value, 3)
            return power(value) if field[2] else brief(value) if field[1] in AS_TYPED else number(value)

        return FIELD.sub(written, template)

    def loss_along(self, steps: Floats | float, slope: str = "dw") -> Floats:
        """J(w + s). Its height and slope at w are those of all the points; how it curves from there, a sample's."""
        assert self.moment.totals
        z, shares = self.moment.totals.z, self.moment.totals.shares
        moves = np.multiply.outer(steps, self.moment.totals.moves[slope])
        above_tangent = softplus(z + moves) - softplus(z) - sigmoid(z) * moves
        return np.asarray(self["all.J"] + steps * self[f"all.{slope}"] + above_tangent @ shares)

    @cached_property
    def z(self) -> Floats:
        """Of the points that are drawn."""
        return np.asarray(self._weights @ self.sample.design)[self.drawn]

    @cached_property
    def y(self) -> Floats:
        return np.asarray(self.sample.class_ids[self.drawn] == self.moment.pair[1], float)

    @cached_property
    def scores(self) -> Floats:
        """The followed point's, one for each of the model's classes."""
        return np.asarray(self.class_weights @ self._design)

    @cached_property
    def class_weights(self) -> Floats:
        return per_class(self.problem.objective.penalty.centred(self.moment.theta))

    @property
    def reference(self) -> int:
        """Class K, among the model's: the last, or the first of two, whose score is 0 already."""
        return len(self.scores) - 1 if len(self.scores) > 2 else 0

    @property
    def k(self) -> int:
        """The point's own class, unless the lines need one other than the reference."""
        own = self.problem.class_ids.index(self.class_id)
        return int(not self.reference) if own == self.reference and self.derivation.shows("lead") else own

    @cached_property
    def _weights(self) -> Floats:
        return pair_weights(self.problem, self.moment.theta, self.moment.pair)

    @cached_property
    def _design(self) -> Floats:
        return self.problem.coordinates.design(self._features)[:, 0]

    @cached_property
    def _values(self) -> dict[str, float]:
        z, x = float(self._weights @ self._design), float(self.term.of(self._features)[0])
        z *= abs(z) > 1e-13 * float(abs(self._weights) @ abs(self._design))  # on the boundary, but for rounding
        raw, threshold = self._weights @ self.term.to_raw, self.moment.fit.run.settings.threshold
        raw *= abs(raw) > 1e-13 * (abs(self._weights) @ abs(self.term.to_raw))
        with np.errstate(all="ignore"):  # a number with no meaning is NaN, and is withheld
            values = of_score(z, x, float(self.class_id == self.moment.pair[1]))
            values |= of_weights(raw, self.term.column, z, values["slope"], threshold)
            values |= of_classes(self.scores, self.k, self.reference)
        if self.moment.totals:
            sums = self.moment.totals.values
            values |= {f"all.{name}": value for name, value in sums.items()}
            values["all.fitted"] = sums["beta_0"] + sums["beta_1"] * x
            values["all.own_w"] = values["w"] - sums.get("alpha", np.nan) * values["dc_dw"]
        return values

    def _default_row(self) -> int:
        """It is chosen at the best weights, so that it stays the same point while training goes on."""
        sample, best = self.sample, pair_weights(self.problem, self.moment.fit.run.optimum.theta, self.moment.pair)
        distance = np.abs(best @ sample.design - self.derivation.example_score)
        return int(sample.rows[np.lexsort([distance, sample.x == 0, sample.class_ids != self.moment.pair[1]])[0]])


def power(logarithm: float) -> str:
    """e to this power, even where it would overflow."""
    if abs(logarithm) < 700:
        return number(float(np.exp(logarithm)))
    if not abs(logarithm) < 1e11:  # the logarithm itself has too few digits
        return "–"
    digits, exponent = Likelihood(-logarithm, 1).scientific(2)
    return f"{digits:.2f}×{power_of_ten(exponent)}"


class LiveNumbers:
    """Sums over many points are made on a worker. The point's numbers wait for them, so that all are of one step."""

    def __init__(self, state: AppState, derivation: Derivation) -> None:
        self._state, self._derivation = state, derivation
        self._moment: ThrottledValue[Moment] = ThrottledValue(state)
        self._made: tuple[object, Numbers | None] = None, None

    def numbers(self) -> Numbers | None:
        """The same object for as long as nothing has changed."""
        state, derivation = self._state, self._derivation
        if not (fit := state.fit) or not (chosen := chosen_pair(state)) or derivation.obstacle(state):
            return None
        pair, summed = chosen[1:], derivation.shows("all.")

        def work() -> Moment:
            drawn_points(fit.problem)
            theta = fit.run.optimum.theta if derivation.at_optimum else fit.state.theta
            if derivation.takes_a_step and fit.status == "converged":  # from the bottom, there is no step to be seen
                theta = theta - offset_in_w(fit.problem)
            steps, newton = derivation.draws("bowl", "hill"), derivation.shows("all.newton")
            return Moment(fit, theta, pair, totals(fit, theta, pair, steps=steps, newton=newton) if summed else None)

        key = fit.run if derivation.at_optimum else fit, pair
        known = self._moment.value is not None and self._moment.value.fit.problem is fit.problem
        moment = self._moment.get(key, work, quick=_is_small(fit.problem) or (known and not summed))
        if moment is None:
            return None
        hovered = state.view.hovered if moment.fit.problem.scene.data is state.data else None
        if self._made[0] != (moment, hovered):
            self._made = (moment, hovered), Numbers(derivation, moment, hovered)
        return self._made[1]


def _is_small(problem: Problem) -> bool:
    terms, rows = problem.objective.design.shape
    return bool(max(rows, 10 * terms) * terms <= QUICK)
