"""What the Theory tab shows, read from the window and worked out again here."""

import numpy as np
import pytest
from driver import clouds
from page_driver import (
    FOUR,
    formula_numbers,
    near,
    press,
    read,
    said,
    show,
    visible,
)
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider
from scipy.special import expit, softmax
from scipy.stats import logistic
from sklearn.linear_model import LogisticRegression

from lrgui.drawing.typeset import Formula


def test_the_distribution_is_free_on_an_empty_canvas_and_can_follow_the_model(app):
    show(app, "distribution", theory_mu=1, theory_gamma=2, theory_offset=3, details=True)
    press(app, QSlider, "Location μ", Qt.Key.Key_Up)
    above, below = logistic.cdf([4.1, -1.9], 1.1, 2)
    assert read(app.find("mirror").caption) == [1.1, 2]
    assert formula_numbers(app) == near([above, below, below - 0.5])
    app.load(FOUR)
    show(app, "distribution")
    app.press_button("Follow the model")
    app.settle()
    assert read(app.find("mirror").caption) == near([2.5, 1.101098], 2)


def test_the_pages_of_one_score_work_without_data(app):
    z, p = -1.3, expit(-1.3)
    show(app, "odds", theory_z=z, details=True)
    assert formula_numbers(app) == near([p, 1 - p, z])
    assert read(app.find("odds").caption) == near([p / (1 - p)])
    show(app, "derivative")
    assert formula_numbers(app) == near([p, 1 - p, logistic.pdf(z), 0.0001, logistic.pdf(z)], 4)
    show(app, "family")
    assert formula_numbers(app) == near([p, 1 - p, -np.log(1 - p), p], 4)
    app.click(2, 0.5, plot="mean")
    assert app.choices["theory_z"] == pytest.approx(2, abs=0.03)


def test_the_hovered_point_is_the_probe(app):
    app.load(FOUR)
    show(app, "odds", theory_z=0, details=True)
    app.hover(4, 1)
    z = -2.27046066 + 4 * 0.90818426
    assert formula_numbers(app) == near([expit(z), expit(-z), z])
    assert read(said(app).partition("multiplies")[2]) == near([np.exp(0.90818426)])


@pytest.mark.parametrize(
    ("page", "plots"),
    [
        ("odds", ["probability", "odds", "log_odds"]),
        ("derivative", ["tangent", "derivative_curve"]),
        ("family", ["partition", "mean"]),
        ("softmax", ["softmax"]),
    ],
)
def test_the_hovered_point_is_ringed_where_the_bare_probe_is_not(app, page, plots):
    app.load(FOUR)
    app.state.view.probe = FOUR.x[2]
    show(app, page, details=True)
    bare = [app.find(name).grab().toImage() for name in plots]
    app.state.view.hovered = 2
    app.settle()
    assert all(app.find(name).grab().toImage() != before for name, before in zip(plots, bare, strict=True))


def test_the_sums_meet_and_the_entropy_falls(app):
    app.load(FOUR)
    show(app, "entropy", theory_shift=0.1, details=True)
    assert [line[:3] for line in app.find("sums").shown()[1:]] == [["1", "2.000", "2.000"], ["x₁", "6.000", "6.000"]]
    assert formula_numbers(app) + read(app.find("entropy").caption) == near([0.58687163, 0.58687163, 0.56029830], 4)
    app.state.playback.seek(0)
    app.settle()
    assert app.find("sums").shown()[2] == ["x₁", "6.000", "5.000", "−1.000"]


def test_entropy_offers_the_changes_that_it_needs(app):
    app.load(FOUR, loss="squared", l2=0.1)
    show(app, "entropy", details=True)
    for remedy in ("Use log loss", "Remove the penalty"):
        app.press_button(remedy)
        app.settle()
    assert formula_numbers(app) == near([0.58687163] * 2, 4)


def test_softmax_in_both_forms(app):
    data = clouds(60, classes=3)
    app.load(data, optimizer="newton")
    show(app, "softmax", details=True)
    app.hover(*data.x[5])
    z = LogisticRegression(C=np.inf, tol=1e-12).fit(data.x, data.y).decision_function(data.x[5:6])[0]
    forms = {"symmetric": z - z.mean(), "reference": z - z[2]}
    for name, scores in forms.items():
        table = np.column_stack([scores, np.exp(scores), softmax(z)])
        assert read(str(app.find(name).shown())) == near(table.ravel())
    assert formula_numbers(app) == near(np.exp(scores).sum() for scores in forms.values())


@pytest.mark.parametrize(("degree", "typeset", "plain"), [(1, r"w\cdot x", "w·x"), (2, r"w\cdot \varphi(x)", "w·φ(x)")])
def test_a_curved_score_is_not_written_as_a_line_in_x(app, degree, typeset, plain):
    app.load(clouds(), degree=degree, optimizer="newton")
    assert app.find("sigmoid").x_title == f"z = {plain} + b"
    show(app, "odds", details=True)
    assert [formula.latex.split("=")[-1] for formula in visible(app, Formula)] == [f"{typeset}+b"]
