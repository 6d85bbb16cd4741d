"""Every step of the lessons on practice: do what it asks, and check what it says."""

import math

import numpy as np
import pytest
from lesson_checks import best, confusion, held_out
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from lrgui.core.messages import tr


def test_decisions(study):
    s = study("decisions")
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


def test_overfitting(study):
    s = study("overfitting")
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
