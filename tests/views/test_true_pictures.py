"""The words beside a picture are true of that picture."""

import numpy as np
import pytest
import statsmodels.api as sm
from driver import clouds, dataset
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox
from scipy.special import log_softmax

from lrgui.app.status import explanation
from lrgui.data.examples import EXAMPLES
from lrgui.drawing.sketch import Sketch

FOUR = dataset([1, 2, 3, 4], [0, 1, 0, 1])
QUASI = dataset([[1, 0], [2, 1], [2, 1], [3, 0], [2, 3], [2, 3], [2, 3]], [0, 0, 1, 1, 0, 1, 1])


def show(app, tab, page, **choices):
    app.choose(**choices, **{f"{tab}_page": page})
    app.state.view.tab = tab
    app.settle()
    app.settle()  # a new page learns its size only once it has been laid out


def drawn(app, plot, method):
    """The arguments of each call that painting the plot makes to this method of its sketch."""
    calls = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Sketch, method, lambda _sketch, *arguments, **_: calls.append(arguments))
        app.find(plot).grab()
    return calls


def example(name):
    return EXAMPLES[name].make().data


@pytest.mark.parametrize(("units", "factors"), [((1, 0.3), [1, 1, 1]), ((1, 30_000), [1, 1, 10_000])])
def test_the_intervals_drawn_are_those_of_statsmodels(app, units, factors):
    points = clouds(60)
    data = dataset(points.x * units, points.y)
    app.load(data)
    show(app, "decision", "coefficients")
    bars = {-y: (low, high) for lows, ys, highs, _, _, width in drawn(app, "evidence", "segments") if width == 3
            for low, y, high in zip(lows, ys, highs, strict=True)}  # fmt: skip
    expected = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0).conf_int() * np.c_[factors]
    assert np.array([bars[row] for row in range(3)]) == pytest.approx(expected, rel=1e-6)
    left, right = app.find("evidence").frame.view[0]
    assert left < expected.min() and expected.max() < right
    assert np.ptp(expected, axis=1).min() > (right - left) / 30


@pytest.mark.parametrize("loss", ["log", "squared"])
@pytest.mark.parametrize("optimizer", ["gd", "sgd"])
@pytest.mark.parametrize("data", [FOUR, clouds(12, 3)], ids=["two", "three"])
def test_a_weight_moves_by_the_rate_times_the_mean_pull(app, data, optimizer, loss):
    app.load(data, playing=False, optimizer=optimizer, loss=loss, rate=0.1, standardize=False)
    show(app, "step", "points")
    for _ in range(3):
        app.trigger("step")
        app.settle()
        bars, moved = app.find("step_pulls").bars, (app.fit.state.theta - app.fit.previous.theta)[0, 1]
        pulls = bars.heights[np.broadcast_to(bars.used, bars.heights.shape)]
        assert moved != 0 and [0.1 * pulls.mean(), 0.1 * bars.level] == pytest.approx([moved, moved])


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


@pytest.mark.parametrize("name", SEPARATED)
def test_a_map_with_no_minimum_falls_off_its_edge(app, name):
    data, settings = SEPARATED[name]
    app.load(data, steps=200, **settings)
    show(app, "landscape", "contours")
    assert app.fit.run.optimum.separated
    assert app.find("contours").caption == "no minimum: it falls for ever"
    assert lowest_is_on_the_edge(app)


def test_a_closed_bowl_of_separated_classes_is_called_a_slice(app):
    app.load(example("rings"), degree=2, steps=200)
    show(app, "landscape", "contours", landscape_x=1, landscape_y=2)
    held = next(box for box in app.window.findChildren(QComboBox) if "held" in box.accessibleName())
    QTest.keyClick(held, Qt.Key.Key_End)
    app.settle()
    assert not lowest_is_on_the_edge(app)
    assert app.find("contours").caption == "lower still outside this slice"


def chord_gaps(app, loss):
    """How far the curve lies above the chord, as both are drawn, in shares of the curve's height."""
    (x, y, *_), (ends, heights, *_) = drawn(app, f"{loss}_slice", "curve")
    between = (ends[0] <= x) & (x <= ends[1])
    return (y - np.interp(x, ends, heights))[between] / (np.ptp(y) + 1e-9)


@pytest.mark.parametrize(
    ("name", "degree"),
    [("rings", 1), ("rings", 2), ("rings", 4), ("xor", 2), ("moons", 3), ("iris", 1), ("five_classes", 2), ("trap", 1)],
)
def test_a_slice_called_not_convex_has_a_chord_plainly_below_it(app, name, degree):
    app.load(example(name), degree=degree, steps=300)
    show(app, "landscape", "losses")
    assert [app.find(f"{loss}_slice").title for loss in ("log", "squared")] == ["Convex", "Not convex"]
    assert chord_gaps(app, "log").max() < 1e-9 and chord_gaps(app, "squared").max() > 0.1


def test_squared_loss_that_a_penalty_has_made_convex_is_not_called_otherwise(app):
    app.load(clouds(), l2=10)
    show(app, "landscape", "losses")
    assert (app.find("squared_slice").title, app.find("squared_slice").caption) == ("Convex here", "chord above")
    assert chord_gaps(app, "squared").max() < 1e-9


def test_on_xor_only_the_loss_is_said_to_be_no_better_than_a_guess(app):
    data = example("xor")
    assert np.mean((data.x @ [-1, -1] + 1.7 > 0) == data.y) > 0.65
    best = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0)
    assert -best.llf / len(data) == pytest.approx(0.693, abs=0.003)
    app.load(dataset([[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]))
    assert "would raise the loss" in explanation(app.state).text


@pytest.mark.parametrize("seed", range(12))
def test_the_landscape_tells_the_truth_of_a_few_random_points(app, seed):
    random = np.random.default_rng(seed)
    classes, features, degree = random.integers((2, 1, 1), (5, 3, 5)).tolist()
    y = np.arange(random.integers(classes + 1, 16)) % classes
    x = np.round(random.lognormal(0, 1, (len(y), features)) + y[:, None], 1)
    app.load(dataset(x, y), degree=degree, steps=50, standardize=bool(seed % 4), optimizer=("gd", "newton")[seed % 2])
    show(app, "landscape", "contours")
    if "no minimum" in app.find("contours").caption:
        assert lowest_is_on_the_edge(app)
    show(app, "landscape", "losses")
    assert (chord_gaps(app, "squared").max() > 1e-3) == (app.find("squared_slice").title == "Not convex")


def ringed(app):
    return sum(stacks.counts[wrong].sum() for stacks, wrong, _ in drawn(app, "canvas", "marker_rings"))


def test_a_bias_alone_gets_the_six_who_passed_wrong(app):
    app.trigger("lesson_odds")
    app.window.lessons.go_to(3)
    app.settle()
    assert (app.state.model.coef[0, 0], ringed(app), app.fit.correct) == (0, 6, 6)


@pytest.mark.parametrize(
    ("y", "threshold", "wrong"), [([0, 1, 1], 0.5, 2), ([0, 1, 1], 0.9, 4), ([0, 1, 2, 2], 0.5, 4), ([0, 1], 0.5, 0)]
)
def test_with_no_boundary_every_wrong_point_is_ringed_unless_it_is_a_tie(app, y, threshold, wrong):
    app.load(dataset(np.repeat([1, 2], len(y)), y * 2), threshold=threshold)
    assert app.fit.flat and ringed(app) == wrong
