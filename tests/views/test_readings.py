"""What the window writes is whole, current and free of rounding errors."""

import numpy as np
from driver import clouds, dataset
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton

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


def test_a_long_rate_and_tiny_ticks_are_written_in_full(app):
    app.load(dataset(np.arange(1, 5) * 1e-6, [0, 1, 0, 1]), playing=False, rate=1.97e-9)
    field = next(each for each in app.window.findChildren(QLineEdit) if each.text() == "1.97e-09")
    assert field.width() > field.fontMetrics().horizontalAdvance(field.text()) + 12
    assert app.window.canvas.x_axis.tickStrings([0, 1e-6, -2e-6], 1, 1e-6) == ["0", "10⁻⁶", "−2×10⁻⁶"]
    assert app.window.canvas.x_axis.tickStrings([1.7e9 + 10], 1, 10) == ["1,700,000,010"]


def test_at_rest_no_pace_is_shown_and_pause_steps_back(app):
    play = next(each for each in app.window.findChildren(QPushButton) if each.text() == "Pause")
    app.load(clouds())
    app.state.playback.set_pace(None)
    app.settle()
    assert not [each for each in app.window.findChildren(QLabel) if each.text().endswith(("/s", "flat out"))]
    assert not play.property("role")
    app.keys("Space")
    assert (play.text(), play.property("role")) == ("Play", "primary")
