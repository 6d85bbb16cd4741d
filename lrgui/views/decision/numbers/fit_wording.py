"""What the Fit page says of its numbers."""

import math

from lrgui.app.exact_text import Numeral
from lrgui.app.numerals import abridged, penalty_title
from lrgui.app.text import number
from lrgui.core.messages import tr
from lrgui.core.wald import SMALLEST_P
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.comparison import NestedTest, NoTest
from lrgui.solver.goodness import Goodness, HosmerLemeshow
from lrgui.views.common.chances import p_value_text
from lrgui.views.common.numbers import scene_rows
from lrgui.views.decision.numbers.fit import UNUSUAL, Residuals, Statistics

SIGNIFICANT = 0.05
SLIGHT_GAP = 0.02  # in probability: many cases make even a miss this small significant
CLOSE_AIC = 2  # a smaller difference is no reason to prefer a model


def amount(value: float | None, decimals: int) -> str:
    """A dash for what is withheld."""
    if value is None or abs(value) >= 1e12:
        return number(math.nan if value is None else value)
    return Numeral.of(value, f"{value:z,.{decimals}f}".replace("-", "−"))


def _p_is(p: float) -> str:
    text = f"p {p_value_text(p)}" if p < SMALLEST_P else f"p = {p_value_text(p)}"
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def headline(goodness: Goodness) -> list[str]:
    parts = [tr("deviance {value}", value=amount(goodness.deviance, 1))]
    if goodness.aic is not None:
        parts.append(f"AIC {amount(goodness.aic, 1)}")
    if goodness.mcfadden is not None:
        parts.append(f"McFadden R² {amount(goodness.mcfadden, 3)}")
    return parts


def verdict(
    gap: float, test: HosmerLemeshow | str, p_against_null: float | None, *, training: bool, glyph: str = ""
) -> str:
    """Does it fit? `test` is of the optimum, which a model still in `training` has not reached.

    Of three or more classes, `gap` is that of the one which is furthest off, with this `glyph`.
    """
    size = tr("{gap:.3f} ({glyph}, the worst)", gap=gap, glyph=glyph) if glyph else f"{gap:.3f}"
    if training:
        seen = tr("At this step, observed and predicted differ by {gap} on average.", gap=size)
        return f"{seen} {test if isinstance(test, str) else _at_the_optimum(test)}"
    misfit = isinstance(test, HosmerLemeshow) and test.p < SIGNIFICANT
    if p_against_null is not None and p_against_null >= SIGNIFICANT and not misfit:  # a constant p is well calibrated
        text = tr("The model may be no better than giving every case the same probability (likelihood ratio, {p}).")
        return text.format(p=_p_is(p_against_null))
    if isinstance(test, str):
        return tr("Observed and predicted differ by {gap} on average.", gap=size) + " " + test
    if test.p >= SIGNIFICANT and test.rough:
        text = tr(
            "The test cannot tell, as some groups expect too few cases of a class: the shares are off by {gap} on "
            "average (Hosmer–Lemeshow, roughly {p})."
        )
    elif test.p >= SIGNIFICANT:
        text = tr(
            "No sign of a poor fit, which is not proof of a good one: the shares are off by {gap} on average, as "
            "chance could explain (Hosmer–Lemeshow {p})."
        )
    elif test.rough:
        text = tr(
            "The fit may be poor, but some groups expect too few cases to be sure: the shares are off by {gap} on "
            "average (Hosmer–Lemeshow, roughly {p})."
        )
    elif gap < SLIGHT_GAP:
        text = tr(
            "The fit is close but not exact: the shares are off by only {gap} on average, yet by more than chance "
            "explains (Hosmer–Lemeshow {p})."
        )
    else:
        text = tr(
            "The fit is doubtful, and a term may be missing: the shares are off by {gap} on average, more than "
            "chance explains (Hosmer–Lemeshow {p})."
        )
    return text.format(gap=size, p=_p_is(test.p))


def _at_the_optimum(test: HosmerLemeshow) -> str:
    if test.rough:
        return tr("At the optimum, Hosmer–Lemeshow gives roughly {p}.", p=_p_is(test.p))
    return tr("At the optimum, Hosmer–Lemeshow gives {p}.", p=_p_is(test.p))


def point_title(residuals: Residuals, row: int) -> str:
    """By its row in the file if it has one, as on the canvas."""
    numbers, at = residuals.problem.scene.data.table_rows, int(scene_rows(residuals.problem)[row])
    if numbers is None:
        return tr("point {number}", number=at + 1)
    return tr("row {number}", number=numbers[at]) if numbers[at] else tr("an added point")


def about_residuals(residuals: Residuals) -> str:
    count = tr("Residuals beyond ±{size}: {count:,} of {total:,}.")
    count = count.format(size=UNUSUAL, count=residuals.unusual, total=residuals.problem.data.total)
    text = tr("The largest residual is at {point}, whose own class gets a probability of {p}.")
    return f"{text.format(point=point_title(residuals, residuals.worst), p=number(residuals.worst_p))} {count}"


def about_statistics(now: Statistics, best: Statistics) -> str:
    """The reason for each dash comes first, then any doubt, and only then what the numbers mean."""
    goodness = now.goodness
    reasons = [best.test if isinstance(best.test, str) else goodness.why_no_criteria, goodness.why_no_r2]
    if isinstance(best.test, HosmerLemeshow) and best.test.rough:
        reasons.append(tr("Some groups expect too few cases, so the Hosmer–Lemeshow p is rough."))
    if any(reasons):
        return " ".join(filter(None, reasons))
    text = tr(
        "The deviance is −2ℓ: it goes from {null} with only a bias to {left} with these weights. Lower is better."
    )
    return text.format(null=amount(goodness.null_deviance, 1), left=amount(goodness.deviance, 1))


def model_title(scene: Scene) -> str:
    """What is not the default comes before the features, which may be too many to show."""
    settings, names = scene.settings, list(map(abridged, scene.data.features))
    crossed = [f"{names[a]}:{names[b]}" for a, b in scene.data.encoding.interactions]
    parts = (
        settings.degree > 1 and tr("degree {degree}", degree=settings.degree),
        penalty_title(settings),
        settings.balance and tr("balanced"),
        settings.loss != "log" and tr("squared loss"),
        ", ".join(names + crossed),
    )
    return " · ".join(str(part) for part in parts if part)


def about_gaps(pinned: Dataset, current: Dataset) -> str:
    """Other columns of one table give other rows."""
    gaps = pinned.features != current.features and current.table_rows is not None and len(pinned) != len(current)
    return tr("A row is left out if a ticked column has a gap in it.") if gaps else ""


def about_comparison(outcome: NestedTest | NoTest, pinned: Goodness, current: Goodness) -> str:
    if isinstance(outcome, NestedTest):
        return _about_test(outcome)
    if outcome == "other cases" and pinned.cases != current.cases:
        text = tr(
            "No test is possible: the pinned model was fitted to {pinned:,} cases and the current one to {current:,}."
        )
        return text.format(pinned=pinned.cases, current=current.cases)
    if outcome == "other cases":
        return tr("No test is possible: the cases or their labels have changed since the model was pinned.")
    if current.aic is None:
        return str(current.why_no_criteria)
    if pinned.aic is None:
        return tr("The pinned model allows no test. {reason}", reason=pinned.why_no_criteria)
    if outcome == "same model":
        return tr("The two models give the same probabilities. Change the columns or the degree to compare.")
    if abs(gap := pinned.aic - current.aic) < CLOSE_AIC:
        return tr("Neither model contains the other, so there is no test. AIC finds little between them.")
    if gap > 0:
        text = tr("Neither model contains the other, so there is no test. AIC favours the current one, by {gap}.")
    else:
        text = tr("Neither model contains the other, so there is no test. AIC favours the pinned one, by {gap}.")
    return text.format(gap=amount(abs(gap), 1))


def likelihood_ratio(test: NestedTest) -> str:
    return tr("Likelihood ratio χ² = {chi2} on {df} df, {p}", chi2=amount(test.chi2, 2), df=test.df, p=_p_is(test.p))


def _about_test(test: NestedTest) -> str:
    if test.second_is_larger and test.p < SIGNIFICANT:
        return tr("What the current model adds improves the fit by more than chance would.")
    if test.second_is_larger:
        return tr("What the current model adds improves the fit no more than chance could.")
    if test.p < SIGNIFICANT:
        return tr("The current model leaves out something that matters: it fits worse by more than chance would.")
    return tr("The current model is simpler, and fits no worse than chance could explain.")
