"""Every step of the short path: do what it asks, and check what it says."""

import math
from pathlib import Path

import numpy as np
import pytest
from lesson_checks import best, log_loss, separable, trained
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog
from scipy.optimize import brentq
from scipy.special import expit, logit

import lrgui
from lrgui.core.messages import tr


def marked(s):
    """The features and then the label of the point that is lit."""
    x, y = s.points
    return [*x[s.state.view.hovered], y[s.state.view.hovered]]


def odds(s, *x):
    return s.p(*x) / (1 - s.p(*x))


def least_squares(s):
    x, y = s.points
    return np.poly1d(np.polyfit(x[:, 0], y, 1))


def slopes(weights, x, y):
    """Of the loss, for b and then w, measured without the formula."""
    nudges = np.eye(len(weights)) * 1e-6
    return np.array([log_loss(weights + h, x, y) - log_loss(weights - h, x, y) for h in nudges]) / 2e-6


def test_line(study):
    s = study("line")
    x, y = s.points
    assert len(y) == 12
    s.next()
    assert x[y == 1].min() < 4 < x[y == 0].max()
    s.answers()
    assert s.p(4) == pytest.approx(expit(best(x, y) @ [1, 4]))
    s.next()
    line = least_squares(s)
    s.enters(line(10))
    s.reads("0.165", line[1], "0.159", -line[0], "1.49", line(10), "149", 100 * line(10))
    s.next()
    s.next()
    curve = s.weights
    s.answers()
    s.reads("2.81", line(18), "18", s.points[0].max(), "1", expit(curve @ [1, 18]))
    assert least_squares(s)[1] < line[1] / 2
    assert s.weights == pytest.approx(best(*s.points)) and s.weights == pytest.approx(curve, rel=1e-4)


def test_sigmoid(study):
    s = study("sigmoid")
    s.enters(expit(6 - 4))
    s.reads("0.135", math.exp(-2), "0.88", s.p(6))
    assert marked(s) == [6, 1]
    s.next()
    s.answers()
    s.reads("0.88", s.p(6), "0.12", s.p(2))
    assert marked(s) == [2, 0]
    s.next()
    s.slides_to("b", -6)
    s.is_done()
    assert s.p(6) == pytest.approx(0.5)
    s.next()
    s.answers()
    assert (s.p(4), s.p(5)) == pytest.approx((0.5, expit(3)))
    s.next()
    s.enters(logit(s.p(6, 3)))
    assert marked(s) == [6, 3, 0]
    s.next()
    s.app.settle()
    arrow = s.app.window.canvas.arrow
    s.app.drag(arrow.tip.toPoint(), arrow.tail.toPoint() + QPoint(30, -33))
    b, w1, w2 = s.weights
    s.drags((2.6, -(b + 2.6 * w1) / w2), (4.5, 5.5))
    s.is_done()
    x, y = s.points
    s.reads("16", s.fit.correct, "18", len(y))
    assert not any(separable(np.delete(x, row, 0), np.delete(y, row)) for row in range(len(y)))
    s.next()


def test_odds(study):
    s = study("odds")
    s.enters(odds(s, 6))
    s.reads("0.8", s.p(6), "0.2", 1 - s.p(6))
    assert marked(s) == [6, 1]
    s.next()
    s.answers()
    s.reads("0.50", s.p(4), "0.67", s.p(5), "0.80", s.p(6), "0.89", s.p(7))
    assert [odds(s, hours) for hours in (4, 5, 6, 7)] == pytest.approx([1, 2, 4, 8])
    assert marked(s) == [7, 1]
    s.next()
    s.next()
    s.next()
    s.reads("0.693", s.weights[1], "2", odds(s, 3) / odds(s, 2))
    s.enters(math.log(3))
    s.reads("1.10", s.weights[1], "3", odds(s, 3) / odds(s, 2))
    s.next()
    s.reads("0.8", s.state.settings.threshold)
    s.next()
    hours = brentq(lambda x: s.p(x) - 0.9, 0, 10)
    s.enters(hours)
    s.reads("6.2", hours, "0.9", s.state.settings.threshold)


def test_likelihood(study):
    s = study("likelihood")
    x, y = s.points

    def factors(weights):
        return np.abs(1.0 - y - expit(weights[0] + weights[1] * x[:, 0]))

    assert np.sum(factors(s.weights) < 0.5) == 2
    steep = 3 * s.weights
    s.enters(np.sum(factors(steep) < 0.5))
    assert s.weights == pytest.approx(steep) and np.sum(factors(steep) < 0.02) == 2
    s.next()
    assert marked(s)[-1] == 0
    s.next()
    s.next()
    assert s.weights == pytest.approx(steep) and np.median(factors(steep)) > 0.95
    s.slides_to("w", 1.2)
    assert not s.player.done
    s.slides_to("b", -4.8)
    s.is_done()
    b, w = best(x, y)
    s.reads("0.00423", factors([b, w]).prod(), "0.902", w, "−3.61", b)
    s.reads("0.003", math.exp(-12 * s.step.task.until["objective"].high))
    assert f"{factors(s.weights).prod():.5f}" in s.app.find("likelihood_sentence").text()
    s.next()
    logarithm = math.log(factors(s.weights).prod())
    s.enters(logarithm)
    s.reads("−0.693", math.log(0.5), "−8.32", logarithm, "−1386", 2000 * math.log(0.5), "0", 0.5**2000 > 0)
    s.next()
    s.next()
    hours, label = marked(s)
    cost = -math.log(s.p(hours))
    s.enters(cost)
    s.reads("0.011", s.p(hours), "4.5", cost, "0.69", math.log(2))
    assert label == 1 and cost > 6 * math.log(2)
    s.next()


def test_gradient(study):
    s = study("gradient")
    s.answers()
    gains = {p: s.p(4 + logit(p) + 1 / 6) - p for p in (0.1, 0.5, 0.9)}
    s.reads("0.5", max(gains, key=gains.get))
    for _ in range(4):
        s.next()
    x, y = s.points
    pulls = [-slopes(s.weights, x[[row]], y[[row]])[1] for row in range(len(y))]
    hardest = np.abs(pulls).argmax()
    s.app.settle()
    s.app.hover(2.5, 1)
    s.app.settle()
    assert not s.player.done
    s.app.hover(x[hardest, 0], y[hardest])
    s.is_done()
    s.reads("−0.818", -s.p(5.5), "5.5", x[hardest, 0], "−4.5", pulls[hardest])
    s.next()
    for_b, for_w = slopes(s.weights, *s.points)
    s.enters(for_w)
    s.reads("−0.25", for_w, "0", abs(for_b), "0.5", s.p(1), "1.5", s.p(3) * 3)
    s.next()
    assert slopes(s.weights, *s.points)[1] == for_w
    s.next()
    s.app.press_button(tr("Play"), s.app.find("lesson"))
    s.is_done()
    assert s.weights == pytest.approx(best(x, y), rel=1e-4) and s.fit.step > 2000
    rate = s.state.settings.rate
    s.next()
    s.answers()
    s.reads("0.3", rate, "2", s.state.settings.rate)
    changes = np.diff(s.fit.trace.values)
    assert changes.max() > 1 and changes.min() < -1
    assert trained(s, from_here=True, steps=None).status == "diverged"
    s.next()
    assert s.points[0] == pytest.approx(60 * x)
    assert s.weights == pytest.approx(trained(s, steps=5000).weights[0], rel=1e-5)
    s.answers()
    assert s.fit.step < 200 and s.weights == pytest.approx(best(*s.points), rel=1e-4)


def test_export(study):
    s = study("export")
    s.plays()
    b, study_weight, sleep_weight = best(*s.points)
    assert s.weights == pytest.approx([b, study_weight, sleep_weight], rel=1e-4)
    s.next()
    s.answers()
    s.reads("1.075", study_weight, "2.93", odds(s, 3, 7) / odds(s, 2, 7))
    s.reads("8.6", odds(s, 3, 5) / odds(s, 1, 5), "8.6", odds(s, 8, 7) / odds(s, 6, 7))
    s.next()
    z = s.weights.round(3) @ [1, 4, 7]
    s.enters(expit(z))
    s.reads("1.10", z, "0.75", s.p(4, 7))
    assert marked(s) == [4, 7, 1]
    s.next()
    s.app.keys("Ctrl+E")
    dialog = s.app.window.findChild(QFileDialog)
    dialog.selectFile(str(Path("weights.json").absolute()))
    dialog.accept()
    s.app.window.activateWindow()
    s.is_done()
    model = lrgui.load("weights.json")
    fails, passes = model.predict_proba([[4, 7]])[0]
    s.reads("0.25", fails, "0.75", passes)
    assert model.weights[0].tolist() == s.weights.tolist()
    s.next()
    s.answers()
    s.reads("3", s.points[0][:, 1].min(), "9", s.points[0][:, 1].max(), "0.9999", min(0.9999, s.p(0, 20)))
    assert s.weights == pytest.approx(model.weights[0], abs=5e-4)
    s.next()
