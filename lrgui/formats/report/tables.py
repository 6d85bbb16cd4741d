"""A report for people: a few tables, rounded, each with its notes."""

from collections.abc import Iterable, Iterator, Sequence
from math import isfinite, isnan, nan

from lrgui.core.conventions import CONVENTIONS
from lrgui.core.formula import is_scaled, signed
from lrgui.core.label_types import NUMBER
from lrgui.core.messages import phrase, tr
from lrgui.core.model import FittedModel
from lrgui.core.notation import penalty_values
from lrgui.core.settings import Settings
from lrgui.core.wald import SMALLEST_P, Wald
from lrgui.formats.report.keys import withheld
from lrgui.formats.tabular import Cell, Rounded, Tabular
from lrgui.solver.summary import Evidence, Results, Summary

MOST_AT_A_GLANCE = 12  # terms
STATUSES = {
    "converged": phrase("Converged"),
    "stopped": phrase("Stopped"),
    "separated": phrase("Separated"),
    "diverged": phrase("Diverged"),
}


def report_tables(summary: Summary) -> list[Tabular]:
    """Each reason for withholding is given once, under the first table that it concerns."""
    reasons, evidence, said = withheld(summary), summary.evidence, set[str]()

    def why(*keys: str) -> list[str]:
        fresh = [reason for reason in dict.fromkeys(map(reasons.get, keys)) if reason and reason not in said]
        said.update(fresh)
        return fresh

    tables = [_model(summary.model), *_coefficients(summary, why("std_err", "odds_ratio"))]
    if isinstance(evidence, str):
        return [*tables, _recorded(summary.model, evidence)]
    if evidence.tests:
        tables.append(_tests(evidence, why("tests")))
    tables.append(_fit(evidence, why("tests", "aic", "mcfadden", "hosmer_lemeshow")))
    return [*tables, _results(summary.model, evidence, why("test.auc"))]


def at_a_glance(model: FittedModel) -> Tabular:
    """The weights, and how they came about."""
    classes, names = _class_titles(model), [tr("(Intercept)"), *model.names]
    shown = len(names) if len(names) <= MOST_AT_A_GLANCE + 1 else MOST_AT_A_GLANCE
    columns = (_digits(weights[:shown], 4) for weights in model.weights)
    rows: list[Sequence[Cell]] = list(zip(names[:shown], *columns, strict=True))
    if len(classes) == 2:
        title, headers = tr("Log-odds of {second} against {first}", second=classes[1], first=classes[0]), [tr("Weight")]
    else:
        title, headers = tr("The weights of each class's score"), classes
    notes = [tr("{count:,} more terms are in names and coef.", count=len(names) - shown)] * (shown < len(names))
    if model.samples:
        facts = tr("{status} at step {step:,}. Mean loss {loss:.4g}; {accuracy:.1%} of {count:,} cases correct.")
        status, count = tr(STATUSES[model.status]), model.samples
        notes += [facts.format(status=status, step=model.steps, loss=model.loss, accuracy=model.accuracy, count=count)]
    return Tabular(title, [tr("Term"), *headers], rows, [*notes, *_units(model), *model.remarks])


def _model(model: FittedModel) -> Tabular:
    rows = [[tr("Classes"), ", ".join(model.classes)], [tr("Status"), tr(STATUSES[model.status])]]
    if settings := model.settings:
        rows += [[tr("Loss"), tr("Squared loss")]] * (settings.loss != "log")
        rows += _penalty(model, settings) if settings.penalty else []
        rows += [[tr("Balance the classes"), tr("Yes")]] * settings.balance
    rows += [[tr("Polynomial degree"), str(model.basis.degree)]] * (model.basis.degree > 1)
    return Tabular(tr("Logistic regression"), [tr("Label"), model.label or "y"], rows, model.remarks)


def _penalty(model: FittedModel, settings: Settings) -> Iterator[list[str]]:
    """As it was given, and then in the other conventions."""
    titles = {"λ": tr("L2 penalty λ"), "λ₁": tr("L1 penalty λ₁")}
    yield from ([titles.get(symbol, symbol), f"{value:g}"] for symbol, value in penalty_values(settings).items())
    yield [tr("Penalised weights"), tr("standardised") if settings.standardize else tr("in the data's units")]
    yield [tr("Convention"), tr(settings.book.title)]
    for name, book in CONVENTIONS.items():
        if name != settings.convention and model.samples:
            values = penalty_values(settings.in_convention(name, model.samples))
            text = ", ".join(f"{symbol} = {value:g}" for symbol, value in values.items())
            yield [tr("Equivalent: {convention}", convention=tr(book.title)), text]
    if isfinite(model.objective):
        yield [tr("J + penalty"), f"{model.objective * settings.book.loss_scale(model.samples):g}"]


def _coefficients(summary: Summary, reasons: list[str]) -> Iterator[Tabular]:
    """One table for each class after the first; then one of odds ratios, as the two would be too wide for a page."""
    model, errors = summary.model, not summary.why_no_errors
    names, ends = [tr("(Intercept)"), *model.names], ["2.5 %", "97.5 %"] * errors
    first, *others = _class_titles(model)
    for name, each in zip(others, summary.coefficients, strict=True):
        last, pair = each is summary.coefficients[-1], {"second": name, "first": first}
        columns = [_digits(each.estimates)]
        if errors:
            columns += [_digits(each.std_errs), [_fixed(z, 3) for z in each.z], list(map(_p, each.p))]
            columns += map(_digits, each.interval)
        headers = [tr("Term"), tr("Estimate"), *[tr("Std. error"), "z", "p"] * errors, *ends]
        title, notes = tr("Coefficients: log-odds of {second} against {first}", **pair), [*_units(model), *reasons]
        dropped = _dropped(model, each)
        yield Tabular(title, headers, list(zip(names, *columns, strict=True)), dropped + notes * last)
        if each.linear:
            rows = list(zip(names, *map(_digits, each.odds_ratios[: 1 + len(ends)]), strict=True))[1:]
            title = tr("Odds ratios: {second} against {first}", **pair)
            yield Tabular(title, [tr("Term"), tr("Odds ratio"), *ends], rows, dropped + _how_to_read(model) * last)


def _dropped(model: FittedModel, weights: Wald) -> list[str]:
    """Or an odds ratio of 1 would read as a finding."""
    names = [name for name, weight in zip(model.names, weights.estimates[1:], strict=True) if not weight]
    if not (names and model.settings and model.settings.l1):
        return []
    return [tr("Dropped by the L1 penalty, with a weight of exactly 0: {names}.", names=", ".join(names))]


def _class_titles(model: FittedModel) -> list[str]:
    """A bare number would not read as a class."""
    return [f"{model.label or 'y'}={name}" if NUMBER.fullmatch(name) else name for name in model.classes]


def _units(model: FittedModel) -> Iterator[str]:
    basis, names = model.basis, model.features
    if references := [f"{names[j]}={levels[reference]}" for j, levels, reference in basis.encoding.categories]:
        yield tr("Reference levels: {levels}.", levels=", ".join(references))
    yield from (tr("{name} is in days since 1970-01-01.", name=names[j]) for j in basis.encoding.dates)
    if is_scaled(basis):
        scaled = (
            f"({names[j]} {signed(-basis.center[j], '{:.10g}'.format)})/{basis.scale[j]:.10g}" for j in basis.numbers
        )
        yield tr("In the terms, the numbers are standardised: {formulas}.", formulas=", ".join(scaled))


def _how_to_read(model: FittedModel) -> list[str]:
    crossed = tr("In an interaction, a feature's own OR holds where the other is 0 or at its reference level.")
    return [crossed] * bool(model.basis.encoding.interactions)


def _tests(evidence: Evidence, reasons: list[str]) -> Tabular:
    rows: list[list[Cell]] = [[each.name, _fixed(each.chi2, 3), each.df, _p(each.p)] for each in evidence.tests]
    notes = [tr("χ² is the rise in the deviance when all the terms that hold the feature are dropped."), *reasons]
    return Tabular(tr("Likelihood-ratio tests"), [tr("Feature"), "χ²", tr("df"), "p"], rows, notes)


def _fit(evidence: Evidence, notes: list[str]) -> Tabular:
    fit, test = evidence.goodness, evidence.hosmer_lemeshow
    rows: list[list[Cell]] = [
        [tr("Deviance"), _fixed(fit.deviance, 3)],
        [tr("Null deviance"), _fixed(fit.null_deviance, 3)],
        ["AIC", _fixed(fit.aic, 3)],
        ["BIC", _fixed(fit.bic, 3)],
        ["McFadden R²", _fixed(fit.mcfadden, 4)],
        ["Cox–Snell R²", _fixed(fit.cox_snell, 4)],
        ["Nagelkerke R²", _fixed(fit.nagelkerke, 4)],
    ]
    if isinstance(test, str):
        rows += [["Hosmer–Lemeshow χ²", _fixed(None, 3)]]
    else:
        rows += [["Hosmer–Lemeshow χ²", _fixed(test.chi2, 3)], [f"Hosmer–Lemeshow {tr('df')}", test.df]]
        rows += [["Hosmer–Lemeshow p", _p(test.p)]]
        notes = notes + [tr("Some groups expect too few cases, so the Hosmer–Lemeshow p is rough.")] * test.rough
    return Tabular(tr("Goodness of fit"), [tr("Measure"), tr("Value")], rows, notes)


def _results(model: FittedModel, evidence: Evidence, reasons: list[str]) -> Tabular:
    def column(results: Results) -> list[Cell]:
        shares = results.confusion.accuracy, results.auc, results.loss
        return [results.confusion.total, results.confusion.correct, *(_fixed(value, 4) for value in shares)]

    columns = {tr("Training set"): evidence.training} | ({tr("Test set"): evidence.test} if evidence.test else {})
    names = [tr("Cases"), tr("Correct"), tr("Accuracy"), "AUC", tr("Mean loss")]
    if len(model.classes) == 2:
        note = tr("{name} is predicted where its probability is above {p:g}.")
        note = note.format(name=_class_titles(model)[1], p=model.threshold)
    else:
        note = tr("AUC is the mean of each class's against the rest.")
    rows = list(zip(names, *map(column, columns.values()), strict=True))
    if model.settings and model.settings.balance:
        reasons = [tr("The mean loss weights the classes as training does."), *reasons]
    return Tabular(tr("Predictions"), [tr("Measure"), *columns], rows, [note, *reasons])


def _recorded(model: FittedModel, reason: str) -> Tabular:
    """What came with the weights."""
    rows: list[list[Cell]] = [
        [tr("Cases"), model.samples or _fixed(None, 0)],
        [tr("Accuracy"), _fixed(model.accuracy, 4)],
        [tr("Mean loss"), _fixed(model.loss, 4)],
    ]
    return Tabular(tr("Predictions"), [tr("Measure"), tr("Training set")], rows, [reason])


def _digits(values: Iterable[float], count: int = 6) -> list[Cell]:
    return [Rounded(value, f"{value:z#.{count}g}".removesuffix(".") if value else "0") for value in values]


def _fixed(value: float | None, decimals: int) -> Cell:
    if value is None or isnan(value):
        return Rounded(nan, "–")
    return Rounded(value, f"{value:z.{decimals}{'f' if abs(value) < 1e12 else 'e'}}")


def _p(p: float) -> Cell:
    return Rounded(p, "–" if isnan(p) else f"<{SMALLEST_P}" if p < SMALLEST_P else f"{p:#.3g}")
