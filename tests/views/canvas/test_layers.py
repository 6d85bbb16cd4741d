"""Layers, the least-squares line, residual sticks and the sliders."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from driver import clouds, dataset
from file_driver import open_file
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLineEdit, QSlider
from scipy.special import expit

from lrgui.solver.least_squares import least_squares
from lrgui.ui.figures.page import page_parts
from lrgui.views.canvas.equation import equation
from lrgui.views.common.layers import TITLES, USUAL, drawn

HOURS = np.array([0.5, 1, 1.5, 2.5, 3, 3.5, 4.5, 5, 5.5, 6.3, 7, 7.5])
PASSED = np.array([0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1])
LESSON = """
format = "lrgui-lesson"
version = 2
title = "Layers"
[[step]]
question = "Why?"
points = "clouds"
weights = [0.5, 1, 2]
show = ["canvas", "sliders"]
choices.layers = ["score", "residuals"]
"""


def exam():
    return dataset(HOURS[:, None], PASSED)


def picture(app, *layers, plot="canvas"):
    app.choose(layers=list(layers))
    app.settle()
    return app.find(plot).grab().toImage()


def written(app):
    return "".join(text for text, _ in equation(app.state, line=app.window.canvas.least_squares.line))


def controls(app, kind):
    return {each.accessibleName(): each for each in app.find("sliders").findChildren(kind) if each.isVisible()}


def test_every_layer_draws_something_of_its_own(app):
    seen = set()
    for data in (clouds(), exam()):
        app.load(data)
        for plot in ("canvas", "loss"):
            bare = picture(app, plot=plot)
            seen |= {name for name in TITLES if name not in seen and picture(app, name, plot=plot) != bare}
    assert set(TITLES) - seen == {"odds"}


def test_the_points_alone_are_the_same_whatever_the_weights_and_nothing_hidden_is_dragged(app):
    app.load(clouds())
    canvas, weights = app.window.canvas, app.state.model.weights
    grips = canvas.arrow.tail, canvas.arrow.tip
    places = [canvas.frame.value(each) for each in grips]
    bare = picture(app)
    app.trigger("reset")
    app.state.playback.set_playing(False)
    assert picture(app) == bare
    app.state.set_weights(replace(app.state.model, weights=weights))
    for place in places:
        app.settle()
        app.drag(start := app.pixel(*place), start + QPoint(30, 30))
        assert app.state.model.weights == pytest.approx(weights)


def test_the_equation_and_the_readout_keep_to_what_has_been_introduced(app):
    app.load(exam())
    for layers, start, symbols in (
        (["score"], "z = 0.845 x₁ − 3.370", ["z"]),
        (["equation"], "P(y = 1 | x) = σ( 0.845", ["z", "p"]),
        (["equation", "odds"], "P(", ["z", "p", "odds"]),
        (["equation", "least_squares"], "ŷ = 0.146 x₁ − 0.0808", ["ŷ"]),
    ):
        picture(app, "readout", *layers)
        app.hover(2, 0.5)
        assert written(app).startswith(start)
        assert [each.split()[0] for each in app.window.canvas.readout()[1].split("    ")[1:]] == symbols


@pytest.mark.parametrize("seed", range(4))
def test_the_line_is_that_of_statsmodels_and_counts_are_their_rows(seed):
    random = np.random.default_rng(seed)
    x, y = random.lognormal(0, 2, (30, 2)) + np.array([2000, 0]), np.arange(30) % 2
    cases = random.integers(1, 9, 30)
    expected = sm.OLS(y.repeat(cases), sm.add_constant(x.repeat(cases, axis=0))).fit().params
    assert least_squares(dataset(x, y).with_cases(cases)).weights[0] == pytest.approx(expected, rel=1e-7)


def test_a_constant_feature_gives_a_level_line():
    assert least_squares(dataset(np.full((4, 1), 3.0), [0, 1, 1, 1])).weights[0] == pytest.approx([0.75, 0])


def test_the_line_follows_a_far_point_and_has_room_to_leave_0_and_1(app):
    app.load(exam())
    app.trigger("layer_least_squares")
    app.state.view.ranges = (-5, 40), app.state.view.ranges[1]
    app.settle()
    app.drag(app.pixel(7.5, 1), app.pixel(35, 1))
    app.settle()
    canvas, x = app.window.canvas, app.state.data.x[:, 0]
    assert x.max() > 34
    assert canvas.least_squares.line.weights[0] == pytest.approx(np.polyfit(x, app.state.data.y, 1)[::-1])
    assert canvas.frame.view[1] == (-0.4, 1.4)
    app.trigger("layer_least_squares")
    assert app.choices["layers"] is None


def test_three_classes_are_told_why_they_have_no_line(app):
    app.load(clouds(classes=3))
    app.trigger("layer_least_squares")
    assert app.find("notice").text() == "The least-squares line is for two classes."


def test_a_stick_ends_on_the_curve(app):
    app.load(exam())
    image, p = picture(app, "residuals"), expit(app.state.model.weights[0] @ (1, 2.5))
    white = [image.pixelColor(app.pixel(2.5, y)) == QColor("white") for y in (0.9, p + 0.02, p - 0.02)]
    assert white == [False, False, True]


def test_a_figure_has_the_sliders_names_and_values_but_not_their_ends(app):
    app.load(dataset(HOURS, PASSED))
    app.trigger("show_sliders")
    app.settle()
    assert len(page_parts(app.find("sliders"), app.state.look)) == len(["w", "its value", "b", "its value"])


def test_sliders_pause_training_and_set_exact_weights_by_keyboard_and_typing(app):
    app.load(exam())
    assert not app.find("sliders").isVisible()
    app.trigger("show_sliders")
    sliders, fields = controls(app, QSlider), controls(app, QLineEdit)
    ends = sliders["w"].maximum()
    app.type(fields["w"], "0.4")
    app.type(fields["b"], "-2.2")
    sliders["w"].setFocus()
    app.keys("Right")
    app.settle()
    assert not app.state.playback.playing
    assert app.state.model.weights[0] == pytest.approx([-2.2, 0.45])
    assert (fields["w"].text(), sliders["w"].maximum()) == ("0.45", ends)
    app.type(fields["w"], "inf")
    assert "must be a number between" in app.find("notice").text()
    app.type(fields["w"], "250")
    assert sliders["w"].value() < sliders["w"].maximum()


def test_a_step_borrows_the_sliders_and_show_everything_lifts_its_layers(app, tmp_path):
    (path := tmp_path / "own.toml").write_text(LESSON, "utf-8")
    open_file(app, path)
    assert {name: each.text() for name, each in controls(app, QLineEdit).items()} == {"w₁": "1", "w₂": "2", "b": "0.5"}
    app.trigger("lesson_everything")
    assert drawn(app.state.view) == USUAL | {"residuals"}
    app.trigger("lesson_everything")
    assert drawn(app.state.view) == {"score", "residuals"}


def test_opening_predict_neither_moves_the_plot_nor_covers_it_and_a_band_that_does_says_so(app):
    app.load(dataset([[-3, 0], [-2, -1], [-1, -3], [2, 2], [1, 3], [3, 1], [3, 3], [-2, -2]], [0] * 4 + [1] * 4))
    canvas = app.window.canvas
    frame = canvas.frame
    app.state.view.tab = "decision"
    app.choose(decision_page="predict")
    app.settle()
    assert canvas.case.marks and canvas.frame == frame and not canvas.band.band
    app.trigger("band")
    assert "in doubt everywhere" in canvas.caption
