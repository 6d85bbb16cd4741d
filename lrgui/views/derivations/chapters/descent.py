"""From the cost to its gradient, and from the gradient to a step."""

from lrgui.core.messages import phrase
from lrgui.views.derivations.derivation import Derivation, Line
from lrgui.views.derivations.obstacles import needs_log_loss

# fmt: off
_COST = r"c = -y \ln p - (1-y) \ln(1-p)"
DESCENT = {
    "gradient": Derivation(
        phrase("Where does the gradient come from?"), phrase("Follow one point, from its cost back to w."),
        (
            Line(_COST, phrase("The cost of this point"), "{cost}", "cost"),
            Line(r"\frac{\partial c}{\partial w} = \frac{\partial c}{\partial p} \cdot \frac{\partial p}{\partial z}"
                 r" \cdot \frac{\partial z}{\partial w}",
                 phrase("Chain rule: w moves z, z moves p, p moves c"), "{dc_dw}", "chain"),
            Line(r"= \frac{p-y}{p\,(1-p)} \cdot p\,(1-p) \cdot x",
                 phrase("The slopes of the cost, of σ and of w·x + b"), "{dc_dp}\n× {slope} × {x}", "steepness"),
            Line(r"= (p-y)\,x", phrase("p(1 − p) cancels: error times feature"), "{dc_dw}", "error"),
            Line(r"\frac{\partial J}{\partial w} = \frac{1}{m} \sum (p_i-y_i)\,x_i",
                 phrase("The mean over all the points"), "{all.dw}", "errors"),
        ),
        ("points", "check", "training"), obstacle=needs_log_loss, telling_score=-0.4,
    ),
}
