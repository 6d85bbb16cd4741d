"""Every step of the lessons on theory: do what it asks, and check what it says."""

import math

import numpy as np
import pytest
from lesson_checks import best, log_loss, trained
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox
from scipy.optimize import brentq, minimize
from scipy.special import expit, softmax
from scipy.stats import bernoulli, logistic

from lrgui.core.messages import tr


def squared_loss(weights, x, y):
    return np.mean((expit(weights[0] + x @ weights[1:]) - y) ** 2)


def marked(s):
    """The features of the point that is lit."""
    return s.points[0][s.state.view.hovered]


def test_squared_loss(study):
    s = study("squared-loss")
    p = expit(s.weights @ [1, *marked(s)])
    assert s.points[1][s.state.view.hovered] == 1
    s.enters((p - 1) ** 2)
    s.reads("0.119", p, "0.881", 1 - p, "0.776", (p - 1) ** 2)
    s.next()
    s.answers()
    s.next()
    assert s.fit.correct == 2
    s.answers()
    s.reads("500", s.fit.step, "2", s.fit.correct, "10", trained(s, optimizer="newton", steps=None).accuracy * 12)
    s.next()
    assert s.p(*marked(s)) < 1 / 3
    s.next()
    s.app.press_button(tr("Play"))
    s.is_done()
    s.reads("10", s.fit.correct)
    assert s.fit.step < 200
    for _ in range(3):
        s.next()
    local, deeper = (minimize(squared_loss, start, s.points, tol=1e-10) for start in (s.weights, [0, 0]))
    assert s.weights == pytest.approx(local.x, abs=1e-4)
    s.answers()
    assert s.weights == pytest.approx(deeper.x, abs=1e-4)
    s.reads("0.324", local.fun, "0.231", deeper.fun)
    s.next()
    s.app.settle()
    assert not s.player.done
    s.reads("1.544", s.weights[1], "1.544", local.x[1])
    s.app.click(0, -0.3, plot="contours")
    s.is_done()
    s.reads("−0.091", s.weights[1], "−0.091", deeper.x[1])
    s.next()
    assert s.state.settings.loss == "squared"  # the map of log loss would give the answer away
    s.answers()
    s.reads("−0.124", s.weights[1], "−0.124", trained(s, loss="log").coef[0, 0], "−0.124", best(*s.points)[1])


def test_optimisers(study):
    s = study("optimisers")
    s.next()
    s.next()
    x, y = s.points
    books = s.weights[1] + 0.01 * (y - expit(s.weights[0] + x @ s.weights[1:])) @ x[:, 0]
    rate = brentq(lambda rate: trained(s, from_here=True, rate=rate, steps=1).coef[0, 0] - books, 0.01, 1)
    s.enters(rate)
    s.reads("0.12", rate, "0.01", rate / len(y))
    s.next()
    s.next()
    for _ in range(5):
        assert not s.player.done
        s.app.press_button(tr("Step"), s.app.find("lesson"))
        s.app.catch_up()
    s.is_done()
    s.reads("18", s.fit.run.steps_per_epoch)
    s.next()
    s.answers()
    s.reads("1", s.state.settings.rate)
    assert np.ptp(s.fit.trace.values[-100:]) > 0.01
    s.next()
    s.types(tr("Learning rate α"), "0.0001")  # the slider's end, where the loss no longer falls
    s.is_done(endless=True)
    s.types(tr("Learning rate α"), "0.05")
    s.reads("0.05", s.state.settings.rate)
    s.next()
    s.next()
    s.answers()
    assert 4 <= s.fit.step <= 6 and s.weights == pytest.approx(best(*s.points), rel=1e-5)
    s.reads("0.1", s.state.settings.rate)
    assert 2_000 < trained(s, optimizer="gd").steps < 10_000
    s.next()
    s.next()
    s.answers()
    newton, bfgs = (trained(s, from_here=True, optimizer=name) for name in ("newton", "bfgs"))
    assert bfgs.steps < 20
    for weights in (s.weights, newton.weights[0], bfgs.weights[0]):
        assert weights == pytest.approx(best(*s.points), rel=1e-4)
    s.next()
    s.answers()
    assert trained(s, optimizer="sgd", steps=18).loss < trained(s, steps=1).loss - 0.1


def test_classes(study):
    s = study("classes")
    s.answers()
    s.next()
    s.next()
    weights = s.state.model.weights
    scores = weights @ [1, *marked(s)]
    assert scores.tolist() == [1, -1, 0]
    s.enters(softmax(scores)[0])
    s.reads("2.718", math.e, "4.086", np.exp(scores).sum(), "0.665", softmax(scores)[0])
    s.next()
    differences = weights[1:] - weights[0]
    s.app.settle()
    s.app.hover(*np.linalg.solve(differences[:, 1:], -differences[:, 0]))
    s.is_done()
    s.reads("0.4", s.step.task.until["probability"].high)
    assert softmax(weights @ [1, *s.state.view.probe]) == pytest.approx([1 / 3] * 3, abs=0.01)
    s.next()
    s.reads("1.099", s.fit.value)
    s.enters(math.log(3))
    assert s.fit.status == "converged"
    s.next()
    s.answers()
    assert s.state.model.predict_proba([marked(s)])[0] == pytest.approx(softmax([6, 4, 5]))
    s.next()
    s.next()
    QTest.keyClick(s.control(tr("Reference class"), QComboBox), Qt.Key.Key_Home)
    s.is_done()
    s.next()
    s.app.press_button("+")
    for corner in ((3.5, 3), (4, 2.4)):
        s.app.click(*corner)
    s.is_done()
    assert s.state.model.predict([[3.5, 3]])[0] == 3


def test_distribution(study):
    s = study("distribution")
    needs = logistic(4, 1.25)
    assert [s.p(1), s.p(6)] == pytest.approx(needs.cdf([1, 6]))
    between = 100 * (needs.cdf(6) - needs.cdf(4))
    s.enters(between)
    s.reads("50", 100 * needs.cdf(4), "83", 100 * needs.cdf(6), "33", between)
    s.next()
    s.answers()
    s.next()
    s.next()
    middle = brentq(lambda hours: s.p(hours) - 0.5, 0, 8)
    s.enters(middle)
    s.reads("4.4", -s.weights[0], "0.8", s.weights[1], "5.5", middle)
    s.next()
    s.next()
    s.enters(peak := logistic(4, 1 / s.weights[1]).pdf(4))
    s.reads("0.5", s.weights[1], "2", 1 / s.weights[1], "0.125", peak, "12", 100 * (s.p(4.5) - s.p(3.5)))
    s.next()
    s.next()
    s.slides(tr("Location μ"), 0.3)
    s.is_done()
    s.next()
    s.slides(tr("Scale ɣ"), 0.1)
    s.is_done()
    s.reads("0.5", s.step.task.until["theory_gamma"].high)


def test_origins(study):
    s = study("origins")
    s.next()
    s.next()
    s.enters(expit(math.log(3)))
    s.reads("0.75", expit(math.log(3)))
    s.next()
    s.next()
    s.slides(tr("The probe's score"), 0.8)
    s.is_done()
    s.next()
    x, y = s.points[0][:, 0], s.points[1]
    s.reads("2", y.sum(), "6", y @ x, "2", sum(map(s.p, x)), "5", [*map(s.p, x)] @ x)
    s.answers()
    sums = {"type": "eq", "fun": lambda p: [p.sum() - 2, p @ x - 6]}
    most = minimize(
        lambda p: -bernoulli.entropy(p).sum(), [0.5] * 4, bounds=[(0.01, 0.99)] * 4, constraints=sums, tol=1e-12
    )
    assert [*map(s.p, x)] == pytest.approx(most.x, abs=1e-4)
    s.next()
    s.slides(tr("Move the probabilities, keeping the sums"), 0.5)
    s.is_done()
    for _ in range(3):
        s.next()
    entropy = bernoulli.entropy(expit(np.polyval(best(*s.points)[::-1], s.points[0]))).sum()
    s.enters(entropy / 12)
    s.reads("5.466", entropy, "0.4555", entropy / 12, "0.4555", log_loss(s.weights, *s.points), "12", len(s.state.data))
    s.next()
