"""From the probability of one label to the loss."""

from lrgui.core.messages import phrase
from lrgui.views.derivations.derivation import Derivation, Line
from lrgui.views.derivations.obstacles import needs_log_loss

# fmt: off
LIKELIHOOD = {
    "cases": Derivation(
        phrase("How likely is one label?"),
        phrase("Two cases fit into one formula."),
        (
            Line(r"P(1) = p", phrase("The probability that the label is 1"), "{p}", "curve.p"),
            Line(r"P(0) = 1-p", phrase("The label 0 gets the rest"), "{rest}", "curve.rest"),
            Line(r"P(1) = p^1\,(1-p)^0", phrase("Anything to the power 0 is 1: nothing changes"),
                 "{p} × 1", "curve.p"),
            Line(r"P(0) = p^0\,(1-p)^1", phrase("The same trick, the other way round"), "1 × {rest}", "curve.rest"),
            Line(r"P(y) = p^y\,(1-p)^{1-y}",
                 phrase("Both at once: y switches one factor on"), "y = {y}\n{own}", "curve.own"),
        ),
        ("factors",),
    ),
    "likelihood": Derivation(
        phrase("How likely are all the labels?"),
        phrase("Good weights make what happened probable."),
        (
            Line(r"L = \prod P(y_i)",
                 phrase("The points are independent, so multiply"), "{all.ell:exp}", "curve.factors"),
            Line(r"= \prod p_i^{y_i}\,(1-p_i)^{1-y_i}",
                 phrase("Each factor, with its two cases in one"), "{all.ell:exp}", "curve.factors"),
            Line(r"\ell = \ln L",
                 phrase("The logarithm rises with L, and is not so tiny"), "{all.ell}", "curve.logarithms"),
            Line(r"= \sum \ln\left(p_i^{y_i}\,(1-p_i)^{1-y_i}\right)",
                 phrase("It turns a product into a sum"), "{all.ell}", "curve.logarithms"),
            Line(r"= \sum (y_i \ln p_i + (1-y_i) \ln(1-p_i))",
                 phrase("Once more inside, where it brings the powers down"), "{all.ell}", "graph.logarithm"),
        ),
        ("factors",), needs_log_loss,
    ),
    "loss": Derivation(
        phrase("Where does the loss come from?"),
        phrase("Turn the most likely into the least costly."),
        (
            Line(r"c = -\ln P(y)",
                 phrase("A point's cost: the less likely its label, the more"), "{cost}", "curve.cost"),
            Line(r"= -y \ln p - (1-y) \ln(1-p)",
                 phrase("The logarithm of P(y), as in the likelihood"), "{cost}", "graph.cost"),
            Line(r"J = \frac{1}{m} \sum c_i",
                 phrase("The loss is the mean cost of the m points"), "{all.J}", "graph.mean_cost"),
            Line(r"= -\frac{\ell}{m}",
                 phrase("The costs are the terms of ℓ, with a minus"), "{all.J}", "curve.logarithms"),
            Line(r"L = e^{-m\,J}",
                 phrase("As ℓ = ln L, the lowest J is the highest L"), "{all.ell:exp}", "curve.factors"),
        ),
        ("costs", "training"), needs_log_loss, example_score=-0.4,
    ),
}
