"""Second slopes: convexity, and the methods that use them."""

from lrgui.core.messages import phrase
from lrgui.views.derivations.derivation import Derivation, Line
from lrgui.views.derivations.obstacles import needs_a_small_hessian, needs_log_loss, needs_plain_training

# fmt: off
_H = "{all.h_bb}   {all.h_bw}\n{all.h_bw}   {all.h_ww}"
CURVATURE = {
    "convex": Derivation(
        phrase("Why is log loss a bowl?"),
        phrase("Its slope only ever grows: it is convex."),
        (
            Line(r"\frac{\partial c}{\partial w} = (p-y)\,x",
                 phrase("The slope of one point's cost"), "{dc_dw}", "curve.error"),
            Line(r"\frac{\partial^2 c}{\partial w^2} = \frac{\partial p}{\partial z} \cdot"
                 r" \frac{\partial z}{\partial w} \cdot x",
                 phrase("Differentiate again: only p depends on w"), "{d2c}", "score.steepness"),
            Line(r"= p\,(1-p)\,x^2 \geq 0",
                 phrase("No factor is negative, so the cost never bends down"), "{d2c}", "graph.convex"),
            Line(r"\frac{\partial^2 J}{\partial w^2} = \frac{1}{m} \sum p_i\,(1-p_i)\,x_i^2 \geq 0",
                 phrase("Nor does the mean of the costs"), "{all.h_ww}", "bowl.convex"),
        ),
        ("losses", "contours"), needs_log_loss, example_score=-0.4,
    ),
    "hessian": Derivation(
        phrase("Is it a bowl in every direction?"),
        phrase("The Hessian H holds all the second slopes."),
        (
            Line(r"\frac{\partial^2 J}{\partial b\,\partial w} = \frac{1}{m} \sum p_i\,(1-p_i) \cdot 1 \cdot x_i",
                 phrase("Each of the two weights brings its feature: 1 and x"), "{all.h_bw}", "curve.variances"),
            Line(r"H = \frac{1}{m} \sum p_i\,(1-p_i)\,X_i^T X_i",
                 phrase("XᵢᵀXᵢ is the table of all such pairs of features"), _H, "curve.row"),
            Line(r"= \frac{1}{m}\,X^T S\,X",
                 phrase("S has each point's p(1 − p) on its diagonal"), _H, "curve.variances"),
            Line(r"v^T H\,v = \frac{1}{m} \sum p_i\,(1-p_i)\,(X_i\,v)^2",
                 phrase("The bend along any direction v; here, along w"), "{all.h_ww}", "bowl.curvature"),
            Line(r"v^T H\,v \geq 0",
                 phrase("No term is negative: J is convex, with no false bottom"), "{all.h_ww}", "bowl.convex"),
        ),
        ("losses", "contours"), needs_log_loss,
    ),
    "squared": Derivation(
        phrase("Why is squared loss not a bowl?"),
        phrase("It levels off where the model is badly wrong."),
        (
            Line(r"q = (p-y)^2", phrase("The squared error of this point"), "{q}", "graph.squared"),
            Line(r"\frac{\partial q}{\partial z} = 2\,(p-y)\,(p-p^2)",
                 phrase("Chain rule: this time σ′ = p − p² does not cancel"), "{dq}", "graph.squared_slope"),
            Line(r"\frac{\partial^2 q}{\partial z^2} = 2\,(p-p^2 + (p-y)\,(1-2p))\,(p-p^2)",
                 phrase("Product rule in p, then times σ′ again"), "{d2q}", "graph.squared_slope"),
            Line(r"= 2\,P(y)\,(1-P(y))^2\,(3\,P(y)-1)",
                 phrase("Put in y = 1 or y = 0, and factorise"), "{d2q}", "graph.inflection"),
            Line(r"P(y) < \frac{1}{3} \Rightarrow \frac{\partial^2 q}{\partial z^2} < 0",
                 phrase("There the cost bends down: it is not convex"), "P(y) = {own}", "graph.concave"),
        ),
        ("losses", "costs"), example_score=-1.8,
    ),
    "newton": Derivation(
        phrase("How far should a step go?"),
        phrase("Newton's method jumps to the bottom of a parabola."),
        (
            Line(r"J(w+s) \approx J(w) + s\,J'(w) + \frac{s^2}{2}\,J''(w)",
                 phrase("The parabola with J's height, slope J′ and bend J″"),
                 "J(w) =\n{all.J}", "bowl.curvature"),
            Line(r"J'(w) + s\,J''(w) = 0", phrase("At its bottom, its slope in s is zero"),
                 "J′(w) = {all.dw}\nJ″(w) = {all.h_ww}", "bowl.bottom"),
            Line(r"s = -\frac{J'(w)}{J''(w)}", phrase("Solve for s: the bend takes the place of a rate"),
                 "{all.bottom_s}", "bowl.jump"),
            Line(r"\nabla J + H\,v = 0", phrase("The same condition, for a step v in all the weights"),
                 "v =\n({all.newton_db}, {all.newton_dw})", "valley.bottom"),
            Line(r"\binom{b}{w} \leftarrow \binom{b}{w} - H^{-1} \nabla J",
                 phrase("Solve for v, and take the step"), "{all.newton_b}\n{all.newton_w}", "valley.jump"),
        ),
        ("race", "update"), needs_a_small_hessian,
    ),
    "secant": Derivation(
        phrase("Can we do without the Hessian?"),
        phrase("BFGS reads the bend from two gradients."),
        (
            Line(r"J'(w+s) \approx J'(w) + s\,J''(w)", phrase("Over a step s, the bend changes the slope"),
                 "s = {all.nudge}\n{all.dw_guess}", "bowl.two_slopes"),
            Line(r"J''(w) \approx \frac{J'(w+s) - J'(w)}{s}",
                 phrase("So two slopes give the bend, roughly"), "{all.secant}", "bowl.secant"),
            Line(r"\Delta \nabla J \approx H\,v",
                 phrase("Likewise for a step v in all weights; here (0, s)"),
                 "{all.moved_db}\n{all.moved_dw}", "bowl.two_slopes"),
            Line(r"H^{-1} \Delta \nabla J \approx v",
                 phrase("BFGS corrects its guess at H⁻¹ to make this hold"),
                 "0\n{all.nudge}", "bowl.secant"),
        ),
        ("race",), needs_plain_training,
    ),
}
