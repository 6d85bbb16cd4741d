"""From the cost to its gradient, and from the gradient to a step."""

from lrgui.core.messages import phrase
from lrgui.views.derivations.derivation import Derivation, Line
from lrgui.views.derivations.obstacles import needs_log_loss, needs_plain_training

# fmt: off
_COST = Line(r"c = -y \ln p - (1-y) \ln(1-p)", phrase("The cost of this point"), "{cost}", "curve.cost")
DESCENT = {
    "cost_slope": Derivation(
        phrase("How does the cost change with p?"),
        phrase("The gradient will need this slope."),
        (
            _COST,
            Line(r"\frac{\partial c}{\partial p} = -\frac{y}{p} + \frac{1-y}{1-p}",
                 phrase("ln p has slope 1/p, and ln(1 − p) has −1/(1 − p)"),
                 "{dc_dp}", "graph.cost_slope"),
            Line(r"= \frac{-y\,(1-p) + (1-y)\,p}{p\,(1-p)}",
                 phrase("Over a common denominator"), "{dc_dp}", "graph.cost_slope"),
            Line(r"= \frac{p-y}{p\,(1-p)}",
                 phrase("Multiply out: +yp and −yp cancel"), "{error} / {slope}", "curve.error"),
        ),
        ("costs", "points"), needs_log_loss, example_score=-0.4,
    ),
    "gradient": Derivation(
        phrase("Where does the gradient come from?"), phrase("Follow one point, from its cost back to w."),
        (
            _COST,
            Line(r"\frac{\partial c}{\partial w} = \frac{\partial c}{\partial p} \cdot \frac{\partial p}{\partial z}"
                 r" \cdot \frac{\partial z}{\partial w}",
                 phrase("Chain rule: w moves z, z moves p, p moves c"), "{dc_dw}", "curve.chain"),
            Line(r"= \frac{p-y}{p\,(1-p)} \cdot p\,(1-p) \cdot x",
                 phrase("The slopes of the cost, of σ and of w·x + b"), "{dc_dp}\n× {slope}\n× {x}", "score.steepness"),
            Line(r"= (p-y)\,x", phrase("p(1 − p) cancels: error times feature"), "{dc_dw}", "curve.error"),
            Line(r"\frac{\partial J}{\partial w} = \frac{1}{m} \sum (p_i-y_i)\,x_i",
                 phrase("The mean over all the points"), "{all.dw}", "curve.errors"),
        ),
        ("points", "check", "training"), needs_log_loss, example_score=-0.4,
    ),
    "update": Derivation(
        phrase("Why step against the gradient?"),
        phrase("A small step that way must go downhill."),
        (
            Line(r"J(w+s) \approx J(w) + s\,\frac{\partial J}{\partial w}",
                 phrase("For a small step s, J follows its tangent"), "J(w) = {all.J}", "bowl.tangent"),
            Line(r"s = -\alpha\,\frac{\partial J}{\partial w}",
                 phrase("Choose s against the slope, scaled by the rate α"),
                 "α = {all.alpha}\ns = {all.s}", "bowl.step"),
            Line(r"J(w+s) \approx J(w) - \alpha \left(\frac{\partial J}{\partial w}\right)^2",
                 phrase("Put it in: a square is never negative, so J falls"), "{all.J_line}", "bowl.fall"),
            Line(r"w \leftarrow w - \frac{\alpha}{m} \sum (p_i-y_i)\,x_i",
                 phrase("Take the step, with the gradient written out"), "{w}\n→ {all.next_w}", "bowl.update"),
        ),
        ("update", "contours"), needs_plain_training,
    ),
    "stochastic": Derivation(
        phrase("Can one point stand for them all?"),
        phrase("Stochastic descent takes rough, cheap steps."),
        (
            Line(r"\frac{\partial J}{\partial w} = \frac{1}{m} \sum \frac{\partial c_i}{\partial w}",
                 phrase("The gradient is the mean of the points' slopes"), "{all.dw}", "bowl.tangent"),
            Line(r"\frac{\partial J}{\partial w} \approx \frac{\partial c}{\partial w}",
                 phrase("So a point drawn at random is right on average"), "{dc_dw}", "bowl.own_slope"),
            Line(r"w \leftarrow w - \alpha\,\frac{\partial c}{\partial w}",
                 phrase("Step against that point's slope alone"), "α = {all.alpha}\n{all.own_w}", "bowl.own_step"),
            Line(r"w \leftarrow w - \alpha\,(p-y)\,x",
                 phrase("No sum is left: a step costs one point"), "{w}\n→ {all.own_w}", "bowl.own_steps"),
        ),
        ("update", "race"), needs_plain_training, example_score=-0.4,
    ),
    "matrix": Derivation(
        phrase("How do all the weights move at once?"),
        phrase("One matrix product does every sum."),
        (
            Line(r"\frac{\partial J}{\partial b} = \frac{1}{m} \sum (p_i-y_i) \cdot 1",
                 phrase("∂z/∂b = 1, as if b had a feature that is always 1"),
                 "{all.db}", "curve.bias"),
            Line(r"X_i = (1, x_i)", phrase("So give each point a row of X that starts with 1"),
                 "(1, {x})", "curve.row"),
            Line(r"\nabla J = \frac{1}{m} \sum (p_i-y_i)\,X_i^T",
                 phrase("Stack the slopes for b and w in a column"), "{all.db}\n{all.dw}", "curve.gradient"),
            Line(r"= \frac{1}{m}\,X^T (\mathbf{p}-\mathbf{y})",
                 phrase("A weighted sum of columns is a matrix product"), "{all.db}\n{all.dw}", "curve.gradient"),
            Line(r"\binom{b}{w} \leftarrow \binom{b}{w} - \alpha\,\nabla J",
                 phrase("One step, for any number of weights"), "{all.next_b}\n{all.next_w}", "bowl.update"),
        ),
        ("update",), needs_plain_training,
    ),
    "ascent": Derivation(
        phrase("Why do some books add the gradient?"),
        phrase("Going down the loss is going up the likelihood."),
        (
            Line(r"\ell = -m\,J", phrase("The log-likelihood is the loss upside down"), "{all.ell}", "hill.height"),
            Line(r"\frac{\partial \ell}{\partial w} = -m\,\frac{\partial J}{\partial w}",
                 phrase("So is its slope"), "{all.dell}", "hill.tangent"),
            Line(r"= \sum (y_i-p_i)\,x_i", phrase("m cancels, and the minus turns p − y round"),
                 "{all.dell}", "hill.tangent"),
            Line(r"w \leftarrow w + \frac{\alpha}{m} \sum (y_i-p_i)\,x_i",
                 phrase("The same step. Some books call α/m the rate"),
                 "{w}\n→ {all.next_w}", "hill.update"),
        ),
        ("update", "factors"), needs_plain_training,
    ),
}
