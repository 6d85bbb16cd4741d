"""What the Landscape and Theory tabs show, read from the window and worked out again here."""

import re
from dataclasses import replace

import numpy as np
import pytest
from driver import clouds, dataset
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLabel, QSlider
from scipy.special import expit, softmax
from scipy.stats import bernoulli, logistic
from sklearn.linear_model import LogisticRegression

from lrgui.data.dataset import Dataset
from lrgui.views.landscape.options import LANDSCAPE
from lrgui.views.theory.options import THEORY

FOUR = dataset([1, 2, 3, 4], [0, 1, 0, 1])
TRAP = dataset([-2, -1.5, -1, -0.5, 0.5, 6, 7, 8, -0.5, 0.5, 1, 1.5, 2], [0] * 8 + [1] * 5)


def show(app, page, **choices):
    tab = "landscape" if page in LANDSCAPE.pages else "theory"
    app.choose(**choices, **{f"{tab}_page": page})
    app.state.view.tab = tab
    app.settle()
    app.settle()  # a new page learns its size only once it has been laid out


def visible(app, kind):
    return [widget for widget in app.find("views").findChildren(kind) if widget.isVisible()]


def said(app):
    return " ".join(label.text() for label in visible(app, QLabel))


def read(text):
    return [float(found) for found in re.findall(r"-?\d+\.\d+", text.replace("−", "-"))]


def numbers(app):
    return read(" ".join(label.text() for label in visible(app, QLabel) if label.objectName() == "numbers"))


def near(values, digits=3):
    return pytest.approx(list(values), abs=0.51 * 10.0**-digits)


def press(app, kind, name, key):
    QTest.keyClick(next(each for each in visible(app, kind) if each.accessibleName() == name), key)
    app.settle()


def test_contours_give_the_weights_gradient_and_loss_of_the_step_shown(app):
    app.load(FOUR, standardize=False, rate=0.1, steps=30)
    show(app, "contours")
    view = app.find("contours").frame.view
    app.state.playback.seek(1)
    app.settle()
    x = FOUR.x[:, 0]
    error = expit(0.025 * x) - FOUR.y
    assert numbers(app) == near([0, 0.025, error.mean(), (error * x).mean(), 0.68748294])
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
    show(app, "losses")
    app.click(0, 2, plot="squared_map")
    app.settle()
    p = expit(-0.000506 + 1.544264 * TRAP.x[:, 0])
    assert app.state.settings.loss == "squared"
    assert numbers(app) == near([-bernoulli.logpmf(TRAP.y, p).mean(), 0.324382], 4)


def test_a_chord_passes_below_squared_loss_on_ordinary_points(app):
    app.load(clouds())
    show(app, "losses")
    assert [app.find(f"{loss}_slice").caption for loss in ("log", "squared")] == ["chord above", "chord below"]


def test_the_race_follows_the_timeline_and_its_menu_switches_runners(app):
    app.load(FOUR, standardize=False, rate=0.1, steps=5)
    show(app, "race", race_optimizers=["gd"])
    next(each for each in app.find("runners").menu().actions() if each.text() == "Newton").trigger()
    app.state.playback.seek(1)
    app.settle()
    assert app.choices["race_optimizers"] == ["gd", "newton"]
    assert read(f"{app.find('runner_1').value} {app.find('runner_2').value}") == near([0.68748294, 0.58814886])
    app.click(-1, 0.5, plot="race_paths")
    app.settle()
    starts = [path.thetas[0, 0] for path in app.find("race_paths").race.paths.values()]
    assert starts == [pytest.approx([-1, 0.5], abs=0.03)] * 2
    assert app.fit.step == 0


def test_a_race_of_rates_is_descent_at_each_rate(app):
    app.load(FOUR, standardize=False, optimizer="newton")
    show(app, "race", race_kind="rates", race_rates=[0.1, 2])
    app.state.playback.seek(1)
    app.settle()
    for place, rate in enumerate([0.1, 2], 1):
        loss = -bernoulli.logpmf(FOUR.y, expit(rate * 0.25 * FOUR.x[:, 0])).mean()
        assert read(app.find(f"runner_{place}").value) == near([loss])
    assert not app.find("runner_3").isVisible()


def test_the_distribution_is_free_on_an_empty_canvas_and_can_follow_the_model(app):
    show(app, "distribution", theory_mu=1, theory_gamma=2, theory_offset=3)
    press(app, QSlider, "Location μ", Qt.Key.Key_Up)
    above, below = logistic.cdf([4.1, -1.9], 1.1, 2)
    assert read(app.find("mirror").caption) == [1.1, 2]
    assert numbers(app) == near([above, below, below - 0.5])
    app.load(FOUR)
    show(app, "distribution")
    app.press_button("Follow the model")
    app.settle()
    assert read(app.find("mirror").caption) == near([2.5, 1.101098], 2)


def test_the_pages_of_one_score_work_without_data(app):
    z, p = -1.3, expit(-1.3)
    show(app, "odds", theory_z=z)
    assert numbers(app) == near([p, 1 - p, z])
    assert read(app.find("odds").caption) == near([p / (1 - p)])
    show(app, "derivative")
    assert numbers(app) == near([p, 1 - p, logistic.pdf(z), 0.0001, logistic.pdf(z)], 4)
    show(app, "family")
    assert numbers(app) == near([p, 1 - p, -np.log(1 - p), p], 4)
    app.click(2, 0.5, plot="mean")
    assert app.choices["theory_z"] == pytest.approx(2, abs=0.03)


def test_the_hovered_point_is_the_probe(app):
    app.load(FOUR)
    show(app, "odds", theory_z=0)
    app.hover(4, 1)
    z = -2.27046066 + 4 * 0.90818426
    assert numbers(app) == near([expit(z), expit(-z), z])
    assert read(said(app).partition("multiplies")[2]) == near([np.exp(0.90818426)])


@pytest.mark.parametrize(
    ("page", "plots"),
    [
        ("odds", ["probability", "odds", "log_odds"]),
        ("derivative", ["tangent", "derivative"]),
        ("family", ["partition", "mean"]),
        ("softmax", ["softmax"]),
    ],
)
def test_the_hovered_point_is_ringed_where_the_bare_probe_is_not(app, page, plots):
    app.load(FOUR)
    app.state.view.probe = FOUR.x[2]
    show(app, page)
    bare = [app.find(name).grab().toImage() for name in plots]
    app.state.view.hovered = 2
    app.settle()
    assert all(app.find(name).grab().toImage() != before for name, before in zip(plots, bare, strict=True))


def test_the_sums_meet_and_the_entropy_falls(app):
    app.load(FOUR)
    show(app, "entropy", theory_shift=0.1)
    assert [line[:3] for line in app.find("sums").shown()[1:]] == [["1", "2.000", "2.000"], ["x₁", "6.000", "6.000"]]
    assert numbers(app) + read(app.find("entropy").caption) == near([0.58687163, 0.58687163, 0.56029830], 4)
    app.state.playback.seek(0)
    app.settle()
    assert app.find("sums").shown()[2] == ["x₁", "6.000", "5.000", "−1.000"]


def test_entropy_offers_the_changes_that_it_needs(app):
    app.load(FOUR, loss="squared", l2=0.1)
    show(app, "entropy")
    for remedy in ("Use log loss", "Remove the penalty"):
        app.press_button(remedy)
        app.settle()
    assert numbers(app) == near([0.58687163] * 2, 4)


def test_softmax_in_both_forms(app):
    data = clouds(60, classes=3)
    app.load(data, optimizer="newton")
    show(app, "softmax")
    app.hover(*data.x[5])
    z = LogisticRegression(C=np.inf, tol=1e-12).fit(data.x, data.y).decision_function(data.x[5:6])[0]
    forms = {"symmetric": z - z.mean(), "reference": z - z[2]}
    for name, scores in forms.items():
        table = np.column_stack([scores, np.exp(scores), softmax(z)])
        assert read(str(app.find(name).shown())) == near(table.ravel())
    assert numbers(app) == near(np.exp(scores).sum() for scores in forms.values())


def test_every_page_survives_awkward_scenes_and_choices(app, qtbot):
    """An error in drawing or on a worker fails the test through pytest-qt."""
    app.window.resize(1024, 768)
    keys = [
        "landscape_x",
        "landscape_y",
        "race_rates",
        "theory_mu",
        "theory_gamma",
        "theory_z",
        "theory_shift",
        "theory_reference",
    ]
    scenes = [
        (dataset([-1000, 1000], [0, 1]), {"standardize": False, "rate": 0.1}, 1e9),
        (dataset([(0, 0), (1, 1), (0, 1), (1, 0)], [0, 0, 1, 1]), {}, "text"),
        (dataset([(1, 5), (2, 5), (3, 5), (4, 5)], [0, 2, 0, 2]), {"standardize": False}, 0),
        (clouds(30, classes=3), {"degree": 2, "holdout": 0.3, "rate": 1e9, "loss": "squared"}, -1),
        (Dataset(), {}, None),
    ]
    for data, settings, choice in scenes:
        app.load(data, steps=20, **settings)
        app.state.restore(replace(app.state.saved(), options=dict.fromkeys(keys, choice)))  # as from a file
        for page in [*LANDSCAPE.pages, *THEORY.pages]:
            app.state.view.hovered = 1 if len(data) else None
            show(app, page, race_optimizers=["newton"])
            assert not app.find("views").grab().isNull()
            assert app.window.size().toTuple() == (1024, 768)
