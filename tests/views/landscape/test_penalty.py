"""The Penalty page, and the maps under L1 and under balance."""

import gc
import threading
import weakref
from dataclasses import replace

import numpy as np
import pytest
from driver import clouds, dataset
from page_driver import said, show
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from sklearn.metrics import log_loss
from sklearn.utils.class_weight import compute_sample_weight
from sweep import sweep

from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.solver.problem import Problem
from lrgui.views.landscape.numbers import penalty
from lrgui.views.landscape.numbers.surface import Plane, sampled_objective
from lrgui.views.landscape.penalty_plots import spread_out


def one_useful(size=150, features=3):
    random = np.random.default_rng(1)
    x = random.normal(size=(size, features))
    data = dataset(x[:, :2], 1.5 * x[:, 0] + 0.4 * x[:, 1] + random.logistic(size=size) > 0.7)
    return replace(data, x=x, features=("dose", "age", "<b>noise")[:features])


def press_action(app):
    QTest.mouseClick(app.find("penalty_action"), Qt.MouseButton.LeftButton)
    app.settle()


@pytest.mark.parametrize(("kind", "share"), sweep([("l1", 1), ("l2", 0), ("both", 0.5)], ("both", 0.5)))
def test_dragging_sets_lambda_and_the_live_weights_land_on_their_paths(app, kind, share):
    app.load(one_useful(), optimizer="newton")
    show(app, "penalty", penalty_kind=kind)
    plot = app.find("penalty_paths")
    paths, view = plot.paths, plot.frame.view
    app.drag(*(app.pixel(paths.x[at], 0.1, "penalty_paths") for at in (40, 30, 15)), plot="penalty_paths")
    app.settle()
    settings = app.state.settings
    assert settings.l1 + settings.l2 == pytest.approx(paths.answer.values[15], rel=0.1)
    assert settings.l1 == pytest.approx(share * (settings.l1 + settings.l2))
    press_action(app)
    best = paths.answer.mean.argmin()
    assert app.state.settings.l1 + app.state.settings.l2 == pytest.approx(paths.answer.values[best])
    assert plot.live == pytest.approx(paths.weights[:, best], abs=1e-4)
    app.click(plot.zero, 0.1, plot="penalty_paths")
    app.settle()
    assert not app.state.settings.penalty
    assert plot.paths is paths and plot.frame.view == view


def test_the_sentence_names_the_zeros_and_the_arrows_move_lambda_and_not_the_step(app):
    app.load(one_useful(), optimizer="newton", l1=0.15)
    show(app, "penalty")
    assert "At λ = 0.15, L1 sets age, <b>noise to zero." in said(app)
    plot = app.find("penalty_loss")
    plot.setFocus()
    QTest.keyClick(plot, Qt.Key.Key_Left)
    app.settle()
    assert app.state.settings.l1 == max(value for value in plot.paths.answer.values if value < 0.15)
    assert app.state.playback.playing


def test_a_ring_picks_degree_two_and_separation_offers_a_penalty(app):
    random = np.random.default_rng(0)
    x = random.normal(size=(200, 2))
    app.load(dataset(x, 2 * (x**2).sum(axis=1) + random.logistic(size=200) > 3), optimizer="newton")
    show(app, "penalty", penalty_kind="degree")
    answer = app.find("degree_loss").answer
    press_action(app)
    assert app.state.settings.degree == 2 and app.find("degree_loss").answer is answer
    app.load(dataset(np.arange(10), np.arange(10) > 4), playing=False)
    show(app, "penalty", penalty_kind="degree")
    assert "separated" in said(app)
    press_action(app)
    assert app.state.settings.l2 and "predicts unseen cases best" in said(app)


def test_slow_work_fills_in_and_stops_when_cancelled_outdated_or_hidden(app, monkeypatch):
    real, held, stopped, gate = penalty.validate_penalty, set(), [], threading.Event()

    def held_up(problem, share, check):
        for answer in real(problem, share, check):
            yield answer
            try:
                while len(answer.thetas) == 10 and not gate.wait(0.005):
                    held.add(check)  # each job has its own
                    check()
            except BaseException:
                stopped.append(share)
                raise

    def under_way(count):
        app.wait(lambda: len(held) - 1 == len(stopped) == count and app.find("penalty_progress").isVisible())
        app.wait(lambda: (paths := app.find("penalty_paths").paths) and paths.weights.shape == (3, 10))

    app.load(one_useful(), playing=False)
    show(app, "penalty", penalty_kind="degree")
    monkeypatch.setattr(penalty, "validate_penalty", held_up)
    monkeypatch.setattr("lrgui.solver.path.SMALL", 0)  # one λ after another, as on a large table
    monkeypatch.setattr("lrgui.views.landscape.penalty_page.PATIENCE", 0)
    app.choose(penalty_kind="l1")
    under_way(0)
    press_action(app)
    app.wait(lambda: stopped)
    assert app.find("penalty_action").text() == "Start again" and not app.find("penalty_progress").isVisible()
    app.press_button("Start again")
    under_way(1)
    app.state.document.configure(balance=True)
    under_way(2)
    show(app, "contours")
    app.wait(lambda: len(stopped) == 3)
    gate.set()
    show(app, "penalty")
    assert app.find("penalty_paths").paths.answer.done == 1


def test_crowded_names_move_apart_and_lone_ones_stay():
    assert spread_out(np.array([0.0, 1, 50, 80, 80, 80]), 10, 0, 100) == pytest.approx([0, 10, 50, 70, 80, 90])


@pytest.mark.parametrize(
    ("l1", "l2", "size"),
    sweep([(0.02, 0, 150), (0.15, 0, 150), (0, 0.2, 150), (0.03, 0.1, 20_000)], (0.15, 0, 150), (0.03, 0.1, 20_000)),
)
def test_the_contour_touches_the_penalty_s_shape_and_does_not_cross_it(app, l1, l2, size):
    data = one_useful(size, 2)
    app.load(data, optimizer="newton", standardize=False, balance=True, l1=l1, l2=l2)
    show(app, "contours")
    plot, (b, *w) = app.find("contours"), app.state.model.weights[0]
    tangency, weights = plot.loss_map.tangency, compute_sample_weight("balanced", data.y)

    def cost(spots):
        return l1 * np.abs(spots).sum(axis=-1) + l2 * np.square(spots).sum(axis=-1) / 2

    def loss(spot):
        return log_loss(data.y, expit(b + data.x @ spot), sample_weight=weights)

    assert cost(tangency.outline) == pytest.approx(cost(w))
    assert tangency.contour[0] == pytest.approx(w) and cost(tangency.contour).min() >= cost(w) - 1e-9
    seen = tangency.contour[[2, 20, 48, 94]]
    assert [loss(spot) for spot in seen] == pytest.approx([loss(w)] * 4, abs=2e-4 if size < 3000 else 4e-3)
    assert ("w₂ is exactly zero" in said(app)) == (l1 == 0.15)
    QTest.mouseClick(app.find("penalty_apart"), Qt.MouseButton.LeftButton)
    app.settle()
    assert not plot.loss_map.tangency and "with the penalty" in plot.caption


def test_three_classes_under_l1_keep_their_zeros_on_the_map(app):
    data = clouds(60, classes=3)
    app.load(data, optimizer="newton", standardize=False, l1=0.05)
    show(app, "contours", landscape_x=0, landscape_y=4)
    plane, theta = app.find("contours").loss_map.plane, app.state.model.weights
    assert abs(theta[:, 1].sum()) > 0.01 and plane.spots(theta) == pytest.approx(theta.flat[[0, 4]])
    moved = plane.thetas(spot := np.array([0.5, -0.7]))
    assert np.delete(moved[:, 1:], 2) == pytest.approx(np.delete(theta[:, 1:], 2)) and moved[1, 1] == pytest.approx(
        -0.7
    )
    log_p = log_softmax(moved[:, 0] + data.x @ moved[:, 1:].T, axis=1)[np.arange(len(data)), data.y]
    expected = 0.05 * np.abs(moved[:, 1:]).sum() - log_p.mean()
    assert plane.values(app.fit.run.objective, spot) == pytest.approx(expected)


@pytest.mark.parametrize("l1", [0, 0.005, 0.06])
def test_the_low_point_of_balanced_squared_loss_is_found_even_in_a_corner(l1):
    data = one_useful(features=2)
    problem = Problem(Scene(data, Settings(standardize=False, balance=True, l1=l1)))
    weights = compute_sample_weight("balanced", data.y)

    def value(w):
        return np.mean(weights * (expit(data.x @ w) - data.y) ** 2) + l1 * np.abs(w).sum()

    expected = minimize(value, [1, 0.3], method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-14})
    plane = Plane.through(problem.zeros(), (1, 2), problem.objective.penalty)
    (found,) = plane.minima(sampled_objective(problem, "squared"))
    assert found.spot == pytest.approx(expected.x, abs=1e-5) and found.value == pytest.approx(expected.fun)
    assert (found.spot[1] == 0) == (l1 == 0.06)


def test_the_hidden_page_lets_go_of_the_problem_but_keeps_its_answer(app):
    app.state.view.tab = "step"
    app.load(one_useful(), playing=False)
    show(app, "penalty")
    answer, problem = app.find("penalty_paths").paths.answer, weakref.ref(app.fit.problem)
    app.state.view.tab = "step"
    app.state.document.configure(l1=0.1)
    app.settle()
    gc.collect()
    assert problem() is None
    show(app, "penalty")
    assert app.find("penalty_paths").paths.answer is answer
