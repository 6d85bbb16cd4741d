"""Every step of the lessons on theory: do what it asks, and check what it says."""

import numpy as np
import pytest
from lesson_checks import best, trained
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox
from scipy.special import expit, softmax
from scipy.stats import bernoulli

from lrgui.core.messages import tr


def test_squared_loss(study):
    s = study("squared-loss")
    assert s.p(1) > 0.99 > 0.01 > s.p(7)
    s.next()
    assert s.fit.correct == 2
    s.answers()
    s.reads("500", s.fit.step, "2", s.fit.correct, "10", trained(s, optimizer="newton", steps=None).accuracy * 12)
    s.next()
    s.in_popover("M", tr("Log loss"))
    s.plays()
    s.reads("10", s.fit.correct)
    assert s.fit.step < 200
    s.next()
    s.plays()
    x, y = s.points
    s.reads("1.544", s.weights[1], "0.324", np.mean((expit(s.weights[0] + s.weights[1] * x[:, 0]) - y) ** 2))
    s.next()
    s.app.settle()
    assert not s.player.done and s.weights[1] == pytest.approx(1.544, abs=1e-3)
    s.app.click(0, -0.3, plot="contours")
    s.is_done()
    s.reads("0.231", s.fit.value, "−0.091", s.weights[1])
    s.next()
    s.answers()
    s.reads("−0.124", s.weights[1], "−0.124", trained(s).coef[0, 0], "−0.124", best(x, y)[1])


def test_optimisers(study):
    s = study("optimisers")
    for _ in range(5):
        assert not s.player.done
        s.app.keys("Right")
    s.is_done()
    s.next()
    s.answers(endless=True)
    s.app.wait(lambda: s.fit.step > 1000)
    s.reads("1", s.state.settings.rate, "18", s.fit.run.steps_per_epoch)
    assert np.ptp(s.fit.trace.values[-100:]) > 0.01
    s.next()
    s.types(tr("Learning rate α"), "0.05")
    s.is_done(endless=True)
    s.reads("0.05", s.state.settings.rate)
    s.next()
    s.answers()
    assert 1 < s.fit.step < 10 and s.fit.status == "converged"
    assert 450 < trained(s, optimizer="gd").steps < 550
    s.next()
    s.app.trigger("optimizer_bfgs")
    s.plays()
    assert s.fit.step < 20 and s.weights == pytest.approx(best(*s.points), rel=1e-5)
    s.next()
    s.app.press_button(tr("By passes"))
    s.is_done()
    assert trained(s, optimizer="sgd", steps=18).loss < trained(s, steps=1).loss - 0.1


def test_classes(study):
    s = study("classes")
    s.reads("1.099", s.fit.value)
    s.plays()
    s.next()
    weights = s.state.model.weights
    differences = weights[1:] - weights[0]
    s.app.settle()
    s.app.hover(*np.linalg.solve(differences[:, 1:], -differences[:, 0]))
    s.is_done()
    s.reads("0.4", s.step.task.until["probability"].high)
    assert softmax(weights @ [1, *s.state.view.probe]) == pytest.approx([1 / 3] * 3, abs=0.01)
    s.next()
    s.answers()
    assert s.state.model.predict_proba([[-1, 0]])[0] == pytest.approx(softmax(weights @ [1, -1, 0] + 5))
    s.next()
    QTest.keyClick(s.control(tr("Reference class"), QComboBox), Qt.Key.Key_Home)
    s.is_done()
    s.next()
    s.app.press_button("+")
    for corner in ((3.5, 3), (4, 2.4)):
        s.app.click(*corner)
    s.is_done()
    assert s.state.model.predict([[3.5, 3]])[0] == 3


def test_origins(study):
    s = study("origins")
    x, y = s.points[0][:, 0], s.points[1]
    s.answers()
    s.next()
    s.slides(tr("The probe's score"), 0.8)
    s.is_done()
    s.next()
    s.reads("2", y.sum(), "6", y @ x, "2", sum(map(s.p, x)), "5", [*map(s.p, x)] @ x)
    s.plays()
    p = np.array([*map(s.p, x)])
    assert (p.sum(), p @ x) == pytest.approx((2, 6), rel=1e-5)
    s.next()
    s.slides(tr("Move the probabilities, keeping the sums"), 0.95)
    s.is_done()
    s.reads("0.1", s.step.task.until["theory_shift"].low)
    entropy = bernoulli.entropy(p).mean()
    assert all(bernoulli.entropy(p + shift * np.array([1, -1, -1, 1])).mean() < entropy for shift in (-0.1, 0.1))
    s.next()
    s.answers()
    s.reads("0.5869", entropy, "0.5869", s.fit.lowest, "0.6931", bernoulli.entropy(0.5))
