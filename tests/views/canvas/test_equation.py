"""The equation is whole and free of rounding errors."""

import numpy as np
import pytest
from driver import clouds, dataset
from page_driver import said, show

from lrgui.views.canvas.equation import equation

POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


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


@pytest.mark.parametrize("far", [7, 9999])
def test_u_is_said_to_be_centred_on_the_mean_only_where_it_is(app, far):
    x = np.r_[np.arange(1, 21) / 4, far]
    app.load(dataset(x, [0, 0, 1, 0, 1, 1, 0] * 3), degree=3, optimizer="newton")
    basis = app.state.model.basis
    on_the_mean = np.allclose([*basis.center, *basis.scale], [x.mean(), x.std()])
    show(app, "coefficients")
    assert on_the_mean == (far == 7)
    for text in (written(app), said(app)):
        assert ("u = (x − mean)/sd" if on_the_mean else "u = (x − centre)/scale") in text


@pytest.mark.parametrize("first", [0, 1990, 20_240_301, 1.7e9])
def test_the_equation_and_mu_have_the_digits_to_find_the_boundary(app, first):
    def shown(text):
        return float(text.replace("−", "-").replace(" ", "").replace("×10", "e").translate(POWERS))

    x, y = first + np.arange(20), np.isin(np.arange(20), [6, 8, 10, 11, 13, 15, 16, 17, 18, 19])
    app.load(dataset(x, y.astype(int)), optimizer="newton")
    w, b = (shown(text) for text, bold in equation(app.state) if bold)
    np.testing.assert_allclose(w * x + b, app.state.model.scores(x[:, None])[0], atol=0.1)
    mu = shown(app.find("distribution").caption.split("    ")[0].split("=")[-1])
    assert mu == pytest.approx(-app.state.model.intercept[0] / app.state.model.coef[0, 0], abs=1, rel=0)
