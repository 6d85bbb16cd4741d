"""Two other ways to the sigmoid, and more than two classes."""

from lrgui.core.messages import phrase
from lrgui.views.derivations.derivation import Derivation, Line
from lrgui.views.derivations.obstacles import needs_an_optimum

# fmt: off
THEORY = {
    "family": Derivation(
        phrase("Is a coin toss an exponential family?"),
        phrase("Write Bernoulli's P(y) as one exponential."),
        (
            Line(r"P(y) = p^y\,(1-p)^{1-y}", phrase("The Bernoulli distribution"), "{own}", "curve.own"),
            Line(r"= \exp(y \ln p + (1-y) \ln(1-p))",
                 phrase("A number is exp of its logarithm"), "{own}", "graph.logarithm"),
            Line(r"= \exp\left(y \ln \frac{p}{1-p} + \ln(1-p)\right)",
                 phrase("Gather the terms in y"), "{own}", "graph.logit"),
            Line(r"\eta = \ln \frac{p}{1-p}, \quad a(\eta) = -\ln(1-p)",
                 phrase("Name the natural parameter, and the rest"), "η = {z}\na(η) = {a}", "graph.normaliser"),
            Line(r"P(y) = \exp(\eta\,y - a(\eta))",
                 phrase("The family's form, with statistic y and base measure 1"), "{own}", "curve.own"),
        ),
        ("family",),
    ),
    "mean": Derivation(
        phrase("How does the family give the sigmoid?"),
        phrase("The mean of y is the slope of a(η)."),
        (
            Line(r"\frac{1}{1-p} = 1 + \frac{p}{1-p} = 1 + e^{\eta}",
                 phrase("Write the 1 on top as (1 − p) + p; η is the log-odds"), "{a:exp}", "graph.odds"),
            Line(r"a(\eta) = -\ln(1-p) = \ln(1+e^{\eta})", phrase("Take the logarithm"), "{a}", "graph.normaliser"),
            Line(r"a'(\eta) = \frac{e^{\eta}}{1+e^{\eta}}",
                 phrase("Its slope, by the chain rule"), "{p}", "graph.mean"),
            Line(r"= \sigma(\eta) = p", phrase("That is the sigmoid, and the mean of y"), "{p}", "score.curve"),
            Line(r"\eta = w \cdot x + b = z",
                 phrase("Make η a straight line: logistic regression"), "{z}", "graph.log_odds"),
        ),
        ("family",),
    ),
    "entropy": Derivation(
        phrase("Which probabilities assume the least?"),
        phrase("Agree with the data's sums, and otherwise stay unsure."),
        (
            Line(r"E = -\sum (p_i \ln p_i + (1-p_i) \ln(1-p_i))",
                 phrase("Entropy: how unsure they are. Make it largest"), "{all.E}", "graph.entropy"),
            Line(r"\sum p_i = \sum y_i", phrase("But expect as many 1s as there are"), "{all.y}", "curve.chances"),
            Line(r"\sum p_i\,x_i = \sum y_i\,x_i",
                 phrase("And the same total of x among them"), "{all.yx}", "curve.moments"),
            Line(r"\Lambda = E + \sum (p_i-y_i)\,(w \cdot x_i + b)",
                 phrase("Add each condition times a Lagrange multiplier: b and w"),
                 "b = {b}\nw = {w}", "graph.entropy"),
        ),
        ("entropy",), needs_an_optimum, at_optimum=True,
    ),
    "lagrange": Derivation(
        phrase("Why does most entropy give the sigmoid?"),
        phrase("At the top of Λ, moving one point's p gains nothing."),
        (
            Line(r"\frac{\partial E}{\partial p} = -(\ln p + 1) + (\ln(1-p) + 1)",
                 phrase("Only this point's two terms hold its p: product rule"), "{minus_z}", "graph.entropy_slope"),
            Line(r"= -\ln \frac{p}{1-p}", phrase("The 1s cancel, and the log-odds appear"), "{minus_z}", "graph.logit"),
            Line(r"\frac{\partial \Lambda}{\partial p} = -\ln \frac{p}{1-p} + w \cdot x + b",
                 phrase("The conditions add their multipliers"), "0", "graph.top"),
            Line(r"\ln \frac{p}{1-p} = w \cdot x + b",
                 phrase("At the top, that slope is zero"), "{z}", "graph.log_odds"),
            Line(r"p = \sigma(w \cdot x + b)",
                 phrase("Solve for p: the multipliers are the weights"), "{p}", "curve.curve"),
        ),
        ("entropy",), needs_an_optimum, at_optimum=True,
    ),
    "duality": Derivation(
        phrase("How much entropy is left?"),
        phrase("The most entropy and the least loss are one number."),
        (
            Line(r"E = -\sum (p_i\,z_i + \ln(1-p_i))",
                 phrase("Gather the terms in p: ln p − ln(1 − p) is z"), "{all.E}", "graph.entropy"),
            Line(r"\ell = \sum (y_i\,z_i + \ln(1-p_i))",
                 phrase("Likewise the terms in y of the log-likelihood"), "{all.ell}", "curve.logarithms"),
            Line(r"\sum p_i\,z_i = \sum y_i\,z_i",
                 phrase("b times the first condition, plus w times the second"), "{all.yz}", "curve.scores"),
            Line(r"\frac{E}{m} = -\frac{\ell}{m} = J",
                 phrase("So E = −ℓ: the mean entropy is the lowest loss"), "{all.J}", "graph.mean_entropy"),
        ),
        ("entropy",), needs_an_optimum, at_optimum=True,
    ),
    "softmax": Derivation(
        phrase("What if there are more than two classes?"),
        phrase("Give each a score, and share out the probability."),
        (
            Line(r"z_k = w_k \cdot x + b_k", phrase("Each class k has weights of its own"), "{z_k}", "classes.scores"),
            Line(r"p_k = \frac{e^{z_k}}{C}", phrase("exp makes a score positive; C is still to be found"),
                 "{z_k:exp} / {ln_C:exp}", "classes.powers"),
            Line(r"\frac{1}{C} \sum_j e^{z_j} = 1", phrase("The probabilities of all classes j add up to 1"),
                 "C = {ln_C:exp}", "classes.total"),
            Line(r"p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}", phrase("So C is the sum: this is softmax"),
                 "{p_k}", "classes.shares"),
        ),
        ("softmax",),
    ),
    "reference": Derivation(
        phrase("Why can one class do without weights?"),
        phrase("Only the differences between scores matter."),
        (
            Line(r"p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}",
                 phrase("Softmax, over all K classes"), "{p_k}", "classes.powers"),
            Line(r"= \frac{e^{z_k-z_K}}{\sum_j e^{z_j-z_K}}",
                 phrase("Divide top and bottom by the power of class K"),
                 "{lead:exp} / {ln_C_K:exp}", "classes.shifted"),
            Line(r"= \frac{e^{z_k-z_K}}{1 + \sum_{j<K} e^{z_j-z_K}}",
                 phrase("Its own term becomes e⁰ = 1: it is the reference"), "{p_k}", "classes.reference"),
            Line(r"\frac{p_k}{p_k+p_K} = \frac{e^{z_k-z_K}}{e^{z_k-z_K} + 1} = \sigma(z_k-z_K)",
                 phrase("Between two classes, softmax is the sigmoid"), "{share}", "classes.pair"),
        ),
        ("softmax",),
    ),
}
