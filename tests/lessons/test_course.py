"""Every step of every lesson, in both languages: do what it asks, and check what it says."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
from driver import RIGHT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QFileDialog, QSlider
from scipy.optimize import linprog
from scipy.special import expit, logit, softmax
from scipy.stats import bernoulli
from student import Student

import lrgui
from lrgui.cli import main
from lrgui.core.messages import LANGUAGES, language, tr
from lrgui.data.scene import Scene
from lrgui.lessons.course import course
from lrgui.solver.fitting import fit_scene

WALKS = {}


def walk(function):
    WALKS[function.__name__.replace("_", "-")] = function
    return function


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", course())
def test_lesson(app, name, code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    app.window.resize(1024, 768)
    app.trigger(f"language_{code}")
    student = Student(app, name)
    WALKS[name](student)
    student.finish()


def best(x, y):
    return sm.Logit(y.astype(int), sm.add_constant(x)).fit(disp=0).params


def log_loss(weights, x, y):
    return -bernoulli.logpmf(y, expit(weights[0] + x @ weights[1:])).mean()


def trained(s, *, from_here=False, **settings):
    """The step's points under other settings, away from the window."""
    start = s.step.setup.saved().model if from_here else None
    return fit_scene(Scene(s.state.data, replace(s.step.setup.settings, **settings)), start)


def separable(x, y):
    margins = sm.add_constant(x) * (2.0 * y - 1)[:, None]
    return linprog(np.zeros(3), -margins, -np.ones(len(y)), bounds=(None, None)).success


def confusion(s):
    """True positives, false positives and false negatives."""
    x, y = s.points
    said = expit(s.weights[0] + x @ s.weights[1:]) > s.state.settings.threshold
    return np.sum(said & (y == 1)), np.sum(said & (y == 0)), np.sum(~said & (y == 1))


def held_out(s):
    """How many of those points are right, and their loss."""
    unseen = s.fit.problem.held_out
    x, y = (values[unseen] for values in s.points)
    z = s.state.model.scores(x)[0]
    return np.sum((z > 0) == y), np.logaddexp(0, z * (1 - 2.0 * y)).mean()


@walk
def line(s):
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


@walk
def sigmoid(s):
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


@walk
def odds(s):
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


@walk
def likelihood(s):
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


@walk
def squared_loss(s):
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


@walk
def gradient(s):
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


@walk
def optimisers(s):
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


@walk
def overfitting(s):
    s.reads("16", s.fit.correct)
    before = s.fit.value
    s.answers()
    assert s.fit.trace.values[0] < before
    growth = np.linalg.norm(s.fit.trace.thetas[:, 0, 1:], axis=1)
    assert s.fit.status == "separated" and np.all(np.diff(growth) > 0) and growth[-1] > 2 * growth[0]
    s.next()
    s.app.click(6.5, 6.5)
    s.is_done()
    s.next()
    s.in_popover("M", tr("L2 penalty λ"), "0.01")
    s.is_done()
    s.reads("0.01", s.state.settings.l2, "16", s.fit.correct)
    assert 0.1 < s.p(4, 5) < 0.5
    s.next()
    right, loss = held_out(s)
    s.reads("60", len(s.state.data), "28", s.fit.correct, "28", right)
    s.answers()
    s.reads("30", s.fit.correct)
    assert s.fit.value < 1e-3 and held_out(s)[0] < right and held_out(s)[1] > 5 * loss
    s.next()
    s.app.settle()
    s.reads("28", s.weights.size)
    penalty = s.control(tr("L2 penalty λ"), QSlider)
    penalty.setFocus()
    for _ in range(penalty.maximum()):
        if s.state.settings.l2 < 0.01:
            QTest.keyClick(penalty, Qt.Key.Key_Right)
    s.is_done()
    s.reads("0.01", s.state.settings.l2, "27", held_out(s)[0])
    s.next()
    loss = held_out(s)[1]
    s.answers()
    assert held_out(s)[1] > 2 * loss and np.ptp(s.state.model.predict_proba(s.points[0])[:, 1]) < 0.1
    s.next()
    s.reads("0.01", s.state.settings.l2, "27", held_out(s)[0], "30", s.fit.problem.held_out.sum())
    s.answers()
    for step in s.player.lesson.steps[:-1]:  # the points that choose λ are never called a test
        words = str([step.text, step.task, step.answers])
        assert "test" not in words and "测试" not in words


@walk
def decisions(s):
    s.reads("17", s.fit.correct, "85", s.fit.correct * 5, "5", s.points[1].sum(), "20", len(s.state.data))
    s.answers()
    assert confusion(s) == (0, 0, 5)
    s.reads("75", s.fit.correct * 5, "15", s.fit.correct)
    s.next()
    assert confusion(s) == (3, 1, 2)
    s.types(tr("Threshold t"), "0.13")
    assert confusion(s)[0] == 4 and not s.player.done
    s.types(tr("Threshold t"), "0.128")
    s.is_done()
    assert confusion(s) == (5, 5, 0)
    s.next()
    cost, correct = np.dot(confusion(s), (0, 1, 9)), s.fit.correct
    s.answers()
    s.reads("0.1", s.state.settings.threshold, "0.1", 1 / (9 + 1), "19", cost, "5", np.dot(confusion(s), (0, 1, 9)))
    assert s.fit.correct < correct
    s.next()
    assert s.fit.lowest == pytest.approx(math.log(2))
    x, y = s.points
    assert np.sum((x @ [-1, -1] + 1.2 > 0) == y) == 9  # in accuracy, a line does beat a coin
    assert "loss" in s.step.text.written_in("en") and "损失" in s.step.text.written_in("zh")
    s.in_popover("M", "2")
    s.is_done()
    assert s.state.model.basis.terms[np.abs(s.weights[1:]).argmax()] == (1, 1)
    s.next()
    before = s.weights
    s.answers()
    assert s.points[0][s.state.view.hovered].tolist() == [12, 9] and s.weights == pytest.approx(before, abs=1e-3)
    s.next()
    s.app.settle()
    s.app.click(12, 9)
    s.app.press_button("●")
    s.is_done()
    s.reads("1.08", before[1], "0.22", best(*s.points)[1], "0.22", s.weights[1])


@walk
def classes(s):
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


@walk
def origins(s):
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


@walk
def export(s):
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
