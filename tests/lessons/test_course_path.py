"""Every step of the short path: do what it asks, and check what it says."""

import math
from pathlib import Path

import numpy as np
import pytest
from driver import RIGHT
from lesson_checks import best, log_loss, separable, trained
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFileDialog
from scipy.special import expit, logit

import lrgui
from lrgui.cli import main
from lrgui.core.messages import language, tr


def test_line(study):
    s = study("line")
    assert len(s.state.data) == 18
    s.app.click(7, 9, RIGHT)
    s.is_done()
    s.next()
    s.answers()
    s.reads("−2", logit(s.p(5, 3)))
    s.next()
    s.answers()
    assert s.p(3, 4) == s.p(4, 3) == 0.5
    s.next()
    s.in_popover("W", s.state.data.features[1], "0")
    s.is_done()
    assert s.p(5, 2) == s.p(5, 9)
    s.next()
    s.app.settle()
    arrow = s.app.window.canvas.arrow
    s.app.drag(arrow.tip.toPoint(), arrow.tail.toPoint() + QPoint(30, -33))
    b, w1, w2 = s.weights
    s.drags((2.6, -(b + 2.6 * w1) / w2), (4.5, 5.5))
    s.is_done()
    x, y = s.points
    assert not any(separable(np.delete(x, row, 0), np.delete(y, row)) for row in range(len(y)))
    s.next()
    s.plays()
    b, w1, w2 = best(*s.points)
    s.reads("1.075", w1, "1.188", w2, "11.515", -b, "16", s.fit.correct)
    assert s.weights == pytest.approx([b, w1, w2], rel=1e-5)


def test_sigmoid(study):
    s = study("sigmoid")
    s.app.settle()
    s.app.hover(6.2, 0.5)
    s.is_done()
    s.reads("0.9", s.p(6.2), "2.2", logit(0.9), "6.2", logit(0.9) + 4)
    s.next()
    assert s.points[0][s.state.view.hovered] == 6
    s.answers()
    assert s.points[0][s.state.view.hovered] == 2
    s.reads("0.88", s.p(6), "0.12", s.p(2))
    s.next()
    s.answers()
    assert (s.p(4), s.p(5)) == pytest.approx((0.5, expit(3)))
    s.next()
    assert "4.00" in s.app.find("distribution").caption
    s.drags((4, 0.3), (5.2, 0.3))
    s.is_done()
    assert f"{-s.weights[0] / s.weights[1]:.2f}" in s.app.find("distribution").caption
    s.next()
    s.slides(tr("Scale γ"), 0.02)
    s.is_done()
    s.reads("0.5", s.step.task.until["theory_gamma"].high)
    s.next()
    s.answers()
    slopes = {p: (s.p(4 + logit(p) + 1e-6) - p) / 1e-6 for p in (0.1, 0.5, 0.9)}
    s.reads("0.25", slopes[0.5], "0.09", slopes[0.1], "0.09", slopes[0.9], "0.1", 0.1, "0.5", s.p(4), "0.9", 0.9)


def test_odds(study):
    s = study("odds")

    def at(hours):
        return s.p(hours) / (1 - s.p(hours))

    s.answers()
    s.reads("0.8", s.p(6), "0.2", 1 - s.p(6), "4", at(6), "1", at(4))
    s.next()
    s.answers()
    s.reads("0.50", s.p(4), "0.67", s.p(5), "0.80", s.p(6), "0.89", s.p(7), "2", at(5), "8", at(7))
    assert s.points[0][s.state.view.hovered] == 7
    s.next()
    s.app.settle()
    s.app.hover(2, 0.5)
    s.is_done()
    s.reads("0.2", s.p(2), "−1.39", math.log(at(2)), "1.39", math.log(at(6)))
    s.next()
    s.in_popover("W", s.state.data.features[0], "1.1")
    s.is_done()
    s.reads("1.10", math.log(3), "3", at(5) / at(4))
    s.next()
    s.answers()
    w = best(*s.points)[1]
    s.reads("0.902", w, "2.46", math.exp(w), "6.1", at(3) / at(1), "6.1", at(7) / at(5), "1.8", 2 * w)


def test_likelihood(study):
    s = study("likelihood")

    def product():
        return math.exp(-4 * log_loss(s.weights, *s.points))

    s.reads("0.0625", product())
    s.next()
    s.answers()
    assert (s.points[0][s.state.view.hovered], s.points[1][s.state.view.hovered]) == (3, 0)
    s.reads("0.62", s.p(3), "0.38", 1 - s.p(3))
    s.next()
    s.drags((4.5, 0.3), (2.5, 0.3))
    s.is_done()
    optimum = best(*s.points)
    most = math.exp(-4 * log_loss(optimum, *s.points))
    s.reads("2.5", -optimum[0] / optimum[1], "0.0956", most)
    s.reads("0.09", math.exp(-4 * s.step.task.until["objective"].high))
    assert product() > 0.09
    s.next()
    count = len(s.state.data)
    s.reads("−1386.3", -count * s.fit.value, "0.693", s.fit.value)
    assert (0.5**count, round(count * math.log10(0.5))) == (0, -602)
    s.next()
    s.answers()
    s.reads("0.01", s.p(2), "4.6", -math.log(s.p(2)), "0.69", math.log(2))
    assert s.points[1][s.state.view.hovered] == 1 and -math.log(s.p(2)) > 6 * math.log(2)
    s.next()
    s.plays()
    s.reads("0.0956", product(), "0.5869", s.fit.value, "0.908", s.weights[1], "−2.270", s.weights[0])


def test_gradient(study):
    s = study("gradient")
    x, y = s.points
    slopes = [(log_loss(h, x, y) - log_loss(-h, x, y)) / 2e-6 for h in np.eye(2) * 1e-6]
    s.answers()
    s.reads("−0.25", slopes[1], "0", abs(slopes[0]), "0.5", s.p(1), "1.5", s.p(3) * 3)
    s.next()
    before = s.fit.value
    s.app.keys("Right")
    s.is_done()
    s.reads("0.1", s.state.settings.rate, "−0.25", slopes[1], "0.025", s.weights[1])
    s.reads("0.6931", before, "0.6875", log_loss(s.weights, x, y))
    s.next()
    s.next()
    s.types(tr("Learning rate α"), "1")
    s.is_done()
    s.reads("0.001", s.step.setup.settings.rate, "0.674", trained(s, steps=1000).loss, "0.587", s.fit.lowest)
    quick, slower = (trained(s, rate=rate).steps for rate in (1, 0.1))
    assert 550 < quick < 650 and slower == pytest.approx(10 * quick, rel=0.05)  # so 1,000 times as many at 0.001
    s.next()
    s.answers()
    changes = np.diff(s.fit.trace.values)[-50:]
    assert s.fit.status == "diverged" and changes.max() > 0.1 and changes.min() < -0.1
    s.next()
    age, income = s.points[0].mean(axis=0)
    s.reads("6", trained(s, steps=5000).accuracy * 12)
    assert 900 < income / age < 1100
    s.in_popover("M", tr("Standardise the features"))
    s.is_done()
    s.reads("11", s.fit.correct)
    assert s.fit.state.age < 300 and s.weights == pytest.approx(best(*s.points), rel=1e-4)


def test_export(study):
    s = study("export")
    s.plays()
    assert s.weights == pytest.approx(best(*s.points), rel=1e-5)
    s.next()
    s.answers()
    assert s.points[0][s.state.view.hovered].tolist() == [4, 7]
    s.reads("1.10", logit(s.p(4, 7)), "1.10", 1.075 * 4 + 1.188 * 7 - 11.515, "0.75", s.p(4, 7))
    assert s.weights.round(3).tolist() == [-11.515, 1.075, 1.188]
    s.next()
    s.app.keys("Ctrl+E")
    dialog = s.app.window.findChild(QFileDialog)
    dialog.selectFile(str(Path("weights.json").absolute()))
    dialog.accept()
    s.app.window.activateWindow()
    s.is_done()
    s.next()
    fails, passes = lrgui.load("weights.json").predict_proba([[4, 7]])[0]
    s.reads("0.25", fails, "0.75", passes)
    Path("students.csv").write_text(",".join(s.state.data.features) + "\n4,7\n", "utf-8")
    assert main(["predict", "weights.json", "students.csv", "-o", "out.csv", "--lang", language()]) == 0
    assert "0.750" in Path("out.csv").read_text("utf-8")
    s.next()
    s.answers()
    s.reads("3", s.points[0][:, 1].min(), "9", s.points[0][:, 1].max(), "0.9999", min(0.9999, s.p(0, 20)))
