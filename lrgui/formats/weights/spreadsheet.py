"""The model as spreadsheet formulas for features in A2 and B2, which can be pasted anywhere and filled down."""

from lrgui.core.arrays import Floats
from lrgui.core.formula import is_scaled, products, signed, summands
from lrgui.core.link import logit, per_class
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model

LONGEST_FORMULA = 8192  # Excel's limit
LARGEST_EXPONENT = 700  # EXP gives an error past 709


def spreadsheet_formula(model: Model) -> str:
    """P(y = 1), then the predicted y unless the threshold is ½; or one probability for each of K classes."""
    basis = model.basis
    cells = ["$A2", "$B2"][: len(model.features)]
    if is_scaled(basis):
        cells = [f"(({x}{signed(-c)})/{s})" for x, c, s in zip(cells, basis.center, basis.scale, strict=True)]
    terms = products(basis, cells, "*", lambda power: f"^{power}")

    def score(weights: Floats) -> str:
        return "".join(summands(weights, terms, "*")).replace(" ", "").upper()

    def probability(k: int) -> str:
        rows = per_class(model.weights)
        others = [f"EXP(MIN({LARGEST_EXPONENT},{score(row - rows[k])}))" for j, row in enumerate(rows) if j != k]
        return f"=1/(1+{'+'.join(others)})"

    two_classes = len(model.classes) == 2
    formulas = [probability(k) for k in ([1] if two_classes else range(len(model.classes)))]
    if two_classes and model.threshold != 0.5:
        formulas.append(f"=IF({score(model.weights[0])}>{logit(model.threshold)},1,0)")
    if max(map(len, formulas)) > LONGEST_FORMULA:
        raise InputError(tr("This model is too long for a spreadsheet formula. Export it as CSV, or lower the degree."))
    return "\t".join(formulas)
