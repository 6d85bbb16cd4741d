"""What the maps and their slices show, read from the window and worked out again here."""

import re
from operator import itemgetter

import numpy as np
import pytest
from driver import clouds, dataset
from page_driver import (
    FOUR,
    calls,
    formula_numbers,
    labels,
    near,
    press,
    read,
    said,
    show,
)
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox
from scipy.special import expit, log_softmax
from scipy.stats import bernoulli
from sklearn.linear_model import LogisticRegression
from sweep import sweep

from lrgui.data.examples import EXAMPLES
from lrgui.drawing.typeset import Formula

TRAP = dataset([-2, -1.5, -1, -0.5, 0.5, 6, 7, 8, -0.5, 0.5, 1, 1.5, 2], [0] * 8 + [1] * 5)


def test_contours_give_the_weights_gradient_and_loss_of_the_step_shown(app):
    app.load(FOUR, standardize=False, rate=0.1, steps=30)
    show(app, "contours")
    view = app.find("contours").frame.view
    app.state.playback.seek(1)
    app.settle()
    x = FOUR.x[:, 0]
    error = expit(0.025 * x) - FOUR.y
    assert formula_numbers(app) == near([0, 0.025, error.mean(), (error * x).mean(), 0.68748294])
    assert not app.find("page_standardize").isChecked()
    assert app.find("contours").frame.view == view


@pytest.mark.parametrize("standardize", [False, True])
def test_both_minima_are_on_the_map_and_a_click_reaches_each(app, standardize):
    app.load(TRAP, loss="squared", standardize=standardize, optimizer="momentum", rate=0.5)
    show(app, "contours")
    plot = app.find("contours")
    view, minima = plot.frame.view, plot.loss_map.contours["squared"].minima
    assert [minimum.value for minimum in minima] == near([0.230873, 0.324382], 6)
    for minimum, weights in zip(minima[::-1], [(-0.000506, 1.544264), (-0.308351, -0.091225)], strict=True):
        app.click(*minimum.spot + 0.2, plot="contours")
        app.settle()
        assert app.state.model.weights[0] == near(weights, 4)
        assert plot.frame.view == view


def test_the_map_says_where_the_third_weight_is_held_and_a_click_uses_it(app):
    data = clouds()
    app.load(data, playing=False, standardize=False)
    show(app, "contours")
    b = LogisticRegression(C=np.inf, tol=1e-10).fit(data.x, data.y).intercept_[0]
    assert read(re.search(r"b is held at \S+", said(app))[0]) == near([b])
    app.click(0.5, -1, plot="contours")
    assert app.state.model.weights[0] == pytest.approx([b, 0.5, -1], abs=0.02)
    press(app, QComboBox, "The weight along the map", Qt.Key.Key_Up)
    press(app, QComboBox, "Where the other weights are held", Qt.Key.Key_Down)
    assert app.find("contours").x_title == "b"
    assert read(re.search(r"w₁ is held at \S+", said(app))[0]) == near([app.state.model.coef[0, 0]])


def test_a_click_on_the_other_loss_trains_with_it_and_both_values_are_right(app):
    app.load(TRAP, standardize=False, rate=0.5)
    show(app, "losses", details=True)
    app.click(0, 2, plot="squared_map")
    app.settle()
    p = expit(-0.000506 + 1.544264 * TRAP.x[:, 0])
    assert app.state.settings.loss == "squared"
    assert formula_numbers(app) == near([-bernoulli.logpmf(TRAP.y, p).mean(), 0.324382], 4)


def test_the_slices_are_in_the_units_of_the_data(app):
    data = clouds()
    app.load(dataset(100 * data.x, data.y))
    show(app, "losses")
    assert [app.find(f"{loss}_slice").caption for loss in ("log", "squared")] == ["convex", "not convex"]
    weight = ["w₁", "w₂"].index(app.find("log_slice").x_title[:2])
    assert calls(app, "log_slice", "dots")[-1][0] == pytest.approx(app.state.model.coef[0, weight])


QUASI = dataset([[1, 0], [2, 1], [2, 1], [3, 0], [2, 3], [2, 3], [2, 3]], [0, 0, 1, 1, 0, 1, 1])


def example(name):
    return EXAMPLES[name].make().data


def lowest_is_on_the_edge(app):
    """Of the log loss over the whole map, worked out afresh. The edge is searched finely, as a valley may be narrow."""
    loss_map, design, y = app.find("contours").loss_map, app.fit.run.objective.design, app.fit.problem.data.y

    def lowest(across, up):
        axes = (np.linspace(*ends, count) for ends, count in zip(loss_map.view, (across, up), strict=True))
        z = loss_map.plane.thetas(np.stack(np.meshgrid(*axes), axis=-1)) @ design
        z = np.concatenate([0 * z, z], axis=2) if z.shape[2] == 1 else z
        return -log_softmax(z, axis=2)[:, :, y, np.arange(len(y))].mean(axis=2).max()

    return min(lowest(2, 3001), lowest(3001, 2)) <= lowest(61, 61) + 1e-15


SEPARATED = {
    "rings": (example("rings"), {"degree": 2}),
    "rings, Newton": (example("rings"), {"degree": 2, "optimizer": "newton"}),
    "rings, raw": (example("rings"), {"degree": 3, "standardize": False}),
    "spirals": (example("spirals"), {"degree": 5}),
    "a line": (example("separable"), {}),
    "one feature": (dataset([1, 2, 3, 4], [0, 0, 1, 1]), {}),
    "quasi-complete": (QUASI, {}),
    "iris": (example("iris"), {}),
    **{f"few points {k}": (clouds(3 * k, k, seed=k), {"degree": 4}) for k in (2, 3, 4)},
}


@pytest.mark.parametrize("name", sweep(SEPARATED, *itemgetter(0, 6, 9)(list(SEPARATED))))
def test_a_map_with_no_minimum_falls_off_its_edge(app, name):
    data, settings = SEPARATED[name]
    app.load(data, steps=200, **settings)
    show(app, "contours")
    assert app.fit.run.optimum.separated
    assert app.find("contours").caption == "no minimum: it falls for ever"
    assert lowest_is_on_the_edge(app)


def test_a_closed_bowl_of_separated_classes_is_called_a_slice(app):
    app.load(example("rings"), degree=2, steps=200)
    show(app, "contours", landscape_x=1, landscape_y=2)
    held = next(box for box in app.window.findChildren(QComboBox) if "held" in box.accessibleName())
    QTest.keyClick(held, Qt.Key.Key_End)
    app.settle()
    assert not lowest_is_on_the_edge(app)
    assert app.find("contours").caption == "lower still outside this slice"


def chord_gaps(app, loss):
    """How far the curve lies above the chord, as both are drawn, in shares of the curve's height."""
    (x, y, *_), (ends, heights, *_) = calls(app, f"{loss}_slice", "curve")
    order = np.argsort(ends)
    ends, heights = ends[order], heights[order]
    between = (ends[0] <= x) & (x <= ends[1])
    return (y - np.interp(x, ends, heights))[between] / (np.ptp(y) + 1e-9)


CHORDS = [
    *(("rings", degree) for degree in (1, 2, 4)),
    *{"xor": 2, "moons": 3, "iris": 1, "five_classes": 2, "trap": 1}.items(),
]


@pytest.mark.parametrize(
    ("name", "degree"),
    sweep(CHORDS, *itemgetter(1, 5, 7)(list(CHORDS))),
)
def test_a_slice_called_not_convex_has_a_chord_plainly_below_it(app, name, degree):
    app.load(example(name), degree=degree, steps=300)
    show(app, "losses")
    assert [app.find(f"{loss}_slice").caption for loss in ("log", "squared")] == ["convex", "not convex"]
    assert chord_gaps(app, "log").max() < 1e-9 and chord_gaps(app, "squared").max() > 0.1


def test_squared_loss_that_a_penalty_has_made_convex_is_not_called_otherwise(app):
    app.load(clouds(), l2=10)
    show(app, "losses")
    assert app.find("squared_slice").caption == "convex here"
    assert chord_gaps(app, "squared").max() < 1e-9


@pytest.mark.parametrize("seed", sweep(range(12), 0, 1))
def test_the_landscape_tells_the_truth_of_a_few_random_points(app, seed):
    random = np.random.default_rng(seed)
    classes, features, degree = random.integers((2, 1, 1), (5, 3, 5)).tolist()
    y = np.arange(random.integers(classes + 1, 16)) % classes
    x = np.round(random.lognormal(0, 1, (len(y), features)) + y[:, None], 1)
    app.load(dataset(x, y), degree=degree, steps=50, standardize=bool(seed % 4), optimizer=("gd", "newton")[seed % 2])
    show(app, "contours")
    if "no minimum" in app.find("contours").caption:
        assert lowest_is_on_the_edge(app)
    show(app, "losses")
    assert (chord_gaps(app, "squared").max() > 1e-3) == (app.find("squared_slice").caption != "convex here")


def test_a_penalised_slice_says_so_and_is_not_called_not_convex_for_a_dent_too_small_to_see(app):
    app.load(example("clouds"), l2=0.1)
    show(app, "losses")
    plot = app.find("squared_slice")
    assert 0 < chord_gaps(app, "squared").max() < 0.02
    assert (plot.title, plot.caption) == ("Squared loss + penalty", "nearly convex") and "can stall" not in said(app)


def test_the_gradient_with_the_penalty_is_not_called_that_of_j(app):
    app.load(FOUR, standardize=False, l2=0.5, rate=0.1, steps=3)
    show(app, "contours")
    (b, w), x = app.state.model.weights[0], FOUR.x[:, 0]
    error = expit(b + w * x) - FOUR.y
    assert formula_numbers(app)[2:4] == near([error.mean(), (error * x).mean() + 0.5 * w])
    assert "\ng = (" in said(app) and "−∇J" not in labels(app, "contours")


def test_a_map_gives_the_rule_of_descent_only_while_that_is_followed(app, monkeypatch):
    shown = []
    monkeypatch.setattr(Formula, "show_latex", lambda _, latex: shown.append(latex))
    for optimizer in ("gd", "newton", "adam"):
        app.load(FOUR, optimizer=optimizer, steps=3)
        show(app, "contours")
        assert (r"w-\alpha\nabla J" in shown[-1]) == (optimizer == "gd")


@pytest.mark.parametrize("standardize", [True, False])
def test_a_map_says_when_its_weights_are_not_those_of_the_equation(app, standardize):
    app.load(FOUR, standardize=standardize, optimizer="newton")
    show(app, "contours")
    alike = formula_numbers(app)[:2] == near(app.state.model.weights[0])
    assert alike != standardize and ("standardised" in app.find("contours").y_title) == standardize
