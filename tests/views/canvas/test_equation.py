"""The equation is whole and free of rounding errors."""

import numpy as np
from driver import clouds, dataset

from lrgui.views.canvas.equation import equation


def written(app):
    return "".join(text for text, _ in equation(app.state))


def test_rounding_errors_read_as_zero_and_small_weights_do_not(app):
    corners = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
    app.load(dataset(np.r_[corners * 0.7, corners * 1.3] + 0.1, [0, 0, 1, 1] * 2))
    assert written(app) == "P(y = 1 | x) = σ( 0.000 x₁ + 0.000 x₂ + 0.000 )"
    app.load(dataset(np.arange(1, 5) * 1e18, [0, 1, 0, 1]))
    assert "9.08×10⁻¹⁹ x₁" in written(app)


def test_a_standardised_curve_says_what_u_is(app):
    app.load(clouds(), degree=2, optimizer="newton")
    assert written(app).endswith("u = (x − mean)/sd")
    app.load(clouds(), degree=2, optimizer="newton", standardize=False)
    assert "u" not in written(app)
