"""The weights of one class against another, as the Effects page shows them."""

from dataclasses import dataclass
from math import floor, isfinite, log10, prod

import numpy as np

from lrgui.app.numerals import abridged, brief
from lrgui.app.ranges import ticks
from lrgui.app.text import number, power_of_ten
from lrgui.core.arrays import Floats
from lrgui.core.features import Term
from lrgui.core.geometry import between
from lrgui.core.label_types import NUMBER
from lrgui.core.messages import tr
from lrgui.core.remembered import remembered
from lrgui.core.wald import Wald
from lrgui.data.dataset import Dataset
from lrgui.solver.inference import uncertainty, why_no_errors
from lrgui.solver.run import Run

TOO_SMALL = 20  # an interval this many times nearer to zero than another would be drawn as a dot


@dataclass(frozen=True, eq=False)
class Coefficients(Wald):
    """The estimates are those of the optimum or, where the errors are withheld, of the step shown."""

    now: Floats  # at the step shown
    withheld: str | None  # why there are no standard errors

    @classmethod
    def of(cls, run: Run, theta: Floats, first: int, second: int) -> "Coefficients":
        """`first` and `second` are positions among the model's classes."""
        problem, withheld, spread = run.problem, why_no_errors(run), uncertainty(run)
        now = between(problem.model(theta), first, second).weights[0]
        estimates = now if withheld else between(problem.model(run.optimum.theta), first, second).weights[0]
        std_errs = spread.between(first, second).std_err[0] if spread else np.full(len(now), np.nan)
        return cls(problem.shown.basis, estimates, std_errs, now, withheld)

    def per_sd(self, data: Dataset) -> "Coefficients":
        """For one standard deviation of each number. A level is still set against its reference."""
        sd = deviations(data)
        units = np.array([prod(sd[j] for j, _ in term) for term in self.basis.rows])
        return Coefficients(self.basis, units * self.estimates, units * self.std_errs, units * self.now, self.withheld)

    def clearest(self, among: range) -> int:
        """The weight that is furthest from zero in standard errors."""
        return among[int(np.abs(self.z[among]).argmax())]

    def term(self, weight: int) -> Term:
        return self.basis.products[weight - 1]

    def magnifications(self, beside: range) -> Floats:
        """A power of ten for each row, to show it beside these: a weight per dollar next to a weight per year."""
        if self.withheld:
            return np.ones(len(self.estimates))
        reach = np.abs(self.interval).max(axis=0)
        shortfall = reach[beside].max() / reach
        return np.where(shortfall > TOO_SMALL, 10 ** np.floor(np.log10(shortfall)), 1)

    def ratio_texts(self, weight: int) -> list[str]:
        """The odds ratio and the ends of its interval. Near 1, three digits would all be 1.00, so there are more."""
        if self.withheld and not self.estimates[weight]:  # as L1 leaves it
            return ["1", "–", "–"]
        size = np.fmax(abs(self.estimates[weight]), self.std_errs[weight])
        decimals = min(1 - floor(log10(size)), 9) if 0 < size < 0.1 else 0
        return [_ratio_text(value, decimals) for value in self.odds_ratios[:, weight].tolist()]


def _ratio_text(value: float, decimals: int) -> str:
    if decimals:
        return f"{value:.{decimals}f}"
    if not isfinite(value) or not 0.001 <= value < 1e4:
        return number(value, 2) if not 1e4 <= value < 1e6 else brief(value, 2)
    return f"{value:.0f}" if value >= 99.95 else f"{value:#.3g}"


@remembered
def deviations(data: Dataset) -> list[float]:
    """Each feature's standard deviation over the cases, as standardising has it; 1 for a category."""

    def deviation(column: Floats) -> float:
        return float(np.average((column - np.average(column, weights=data.cases)) ** 2, weights=data.cases) ** 0.5)

    return [1.0 if j in data.encoding.category else deviation(column) for j, column in enumerate(data.x.T)]


def effect_sentence(table: Coefficients, weight: int, name: str, data: Dataset, outcome: str, *, per_sd: bool) -> str:
    """What one odds ratio means. `table` is per standard deviation if `per_sd` is."""
    ratio, low, high = table.ratio_texts(weight)
    words = {"ratio": tr("{ratio} (95%: {low} to {high})", ratio=ratio, low=low, high=high), "outcome": outcome}
    *crossed, (j, n) = sorted(table.term(weight), key=lambda factor: factor[0] not in data.encoding.category)
    category, words["name"] = data.encoding.category.get(j), _factor_name(data, j, n) if crossed else name
    if category:
        words["change"] = tr("Against {reference}, {name}").format(reference=_at_zero(data, j), **words)
    elif per_sd:
        words["change"] = tr("One more SD of {name} ({sd})").format(sd=_ratio_text(deviations(data)[j], 0), **words)
    elif j in data.encoding.dates:
        words["change"] = tr("One more day of {name}", **words)
    else:
        words["change"] = tr("One more unit of {name}", **words)
    if crossed:
        text = tr("{change} multiplies the odds ratio of {other} by {ratio}.")
        return text.format(other=_factor_name(data, *crossed[0]), **words)
    sentences = [tr("{change} multiplies the odds of {outcome} by {ratio}.", **words)]
    if others := [_at_zero(data, sum(pair) - j) for pair in data.encoding.interactions if j in pair]:
        sentences += [tr("That is where {others}.", others=", ".join(others))]
    elif len(data.features) > 1:
        sentences += [tr("The other features stay fixed.")]
    return " ".join(sentences)


def _factor_name(data: Dataset, j: int, n: int) -> str:
    """Of a category, `n` counts the levels from 1."""
    category = data.encoding.category.get(j)
    return abridged(data.features[j]) + (f"={abridged(category.levels[n - 1])}" if category else "")


def _at_zero(data: Dataset, j: int) -> str:
    """Where the feature adds nothing to the score."""
    if category := data.encoding.category.get(j):
        return _factor_name(data, j, category.reference + 1)
    return f"{abridged(data.features[j])}={data.encoding.text(j, 0.0, 1)}"


def outcome_text(data: Dataset, first: int, second: int) -> str:
    """Of two classes, the second's name says it all."""
    named = [abridged(name) for name in data.classes]
    named = [f"{abridged(data.label)}={name}" if NUMBER.fullmatch(name) else name for name in named]
    return named[1] if len(named) == 2 else tr("{second} against {first}", first=named[first], second=named[second])


def ratio_ticks(low: float, high: float, most: float) -> list[float]:
    """Round odds ratios, as base-10 logarithms between these two, and as many as have room. They include 1."""
    if high - low < 0.6:  # nearly a straight scale
        values = ticks(10**low - 1, 10**high - 1, 0.8 * most)[1]
        return [log10(1 + value) for value in values]
    decades = range(floor(low), floor(high) + 1) if high - low < most else ()
    for leads, gap in (((1, 2, 5), log10(2)), ((1, 3), log10(3))):
        if gap * most >= high - low:
            return [at for power in decades for lead in leads if low <= (at := power + log10(lead)) <= high]
    return ticks(low, high, most, whole=True)[1]


def ratio_tick_text(at: float) -> str:
    return f"{10**at:.10g}" if -3.01 < at < 3.99 else power_of_ten(round(at)) if at % 1 == 0 else brief(10**at, 1)
