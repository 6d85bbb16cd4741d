"""Every step of the lessons on practice: do what it asks, and check what it says."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from lesson_checks import best, confusion, held_out, log_loss, separable
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from lrgui.core.messages import tr
from lrgui.solver.cross_validation import draw_folds


def written_out(s):
    """A row for each case."""
    return tuple(np.repeat(values, s.state.data.cases, axis=0) for values in s.points)


def logit_fit(x, y):
    return sm.Logit(y.astype(int), sm.add_constant(x)).fit(disp=0)


def with_levels(x):
    """The second feature is a category, whose first level is the reference."""
    return np.column_stack([x[:, 0], x[:, 1:] == np.unique(x[:, 1])[1:]])


def penalised(x, y, l1=0.0, l2=0.0):
    """The weights in the data's units. Each is the difference of two positive parts, which makes L1 smooth."""
    u, count = (x - x.mean(axis=0)) / x.std(axis=0), x.shape[1]

    def objective(parts):
        w = parts[1 : count + 1] - parts[count + 1 :]
        z = parts[0] + u @ w
        slopes = u.T @ (errors := expit(z) - y) / len(y) + l2 * w
        value = np.mean(np.logaddexp(0, z) - y * z) + l1 * parts[1:].sum() + l2 / 2 * w @ w
        return value, np.r_[errors.mean(), l1 + slopes, l1 - slopes]

    bounds = [(None, None)] + [(0, None)] * 2 * count
    parts = minimize(objective, np.zeros(len(bounds)), jac=True, bounds=bounds, tol=1e-13).x
    w = (parts[1 : count + 1] - parts[count + 1 :]) / x.std(axis=0)
    return np.r_[parts[0] - w @ x.mean(axis=0), w]


def slide_penalty_to(s, l2):
    s.app.settle()
    slider = s.control(tr("L2 penalty λ"), QSlider)
    slider.setFocus()
    for _ in range(slider.maximum()):
        if s.state.settings.l2 < l2:
            QTest.keyClick(slider, Qt.Key.Key_Right)
            s.app.catch_up()


def click_the_best_penalty(s):
    plot = s.app.find("penalty_loss")
    s.app.wait(lambda: plot.paths and plot.paths.answer.best is not None)
    s.app.settle()
    answer = plot.paths.answer
    s.app.click(math.log10(answer.values[answer.best]), answer.mean[answer.best], plot="penalty_loss")
    return answer.values


def test_tables(study):
    s = study("tables")
    x, y = written_out(s)
    died = y[x[:, 0] == np.unique(x)[1]]
    s.enters(died.mean())
    s.reads("481", len(y), "13", died.sum(), "47", np.sum(died == 0), "0.217", died.mean())
    s.next()
    s.answers()
    b, w = best(x, y)
    assert s.weights == pytest.approx([b, w])
    s.next()
    s.enters(-b / w)
    s.reads("60.72", -b, "34.27", w, "1.77", -b / w)
    s.next()
    x, y = written_out(s)
    women = x[:, 0] == 1
    shares = np.array([y[~women].mean(), y[women].mean()])
    odds, overall = shares / (1 - shares), best(x, y)[1]
    s.enters(overall)
    s.reads("0.802", odds[0], "0.436", odds[1], "−0.61", overall, "−0.61", math.log(0.436 / 0.802))
    s.next()
    s.answers()
    assert (s.state.data.total, s.weights[1:].size) == (4526, 5)
    s.next()
    s.answers()
    x, y = written_out(s)
    within, women = logit_fit(with_levels(x), y), x[:, 0] == 1
    s.reads("45", 100 * shares[0], "30", 100 * shares[1], "−0.61", overall, "0.10", within.params[1])
    s.next()
    s.answers()
    s.reads("51", 100 * np.mean(x[~women, 1] < 2), "7", 100 * np.mean(x[women, 1] < 2))
    s.next()
    groups = {(sex, k): (x == (sex, k)).all(axis=1) for sex in range(2) for k in range(6)}
    misses = {group: abs(y[rows].mean() - within.predict()[rows][0]) for group, rows in groups.items()}
    assert max(misses, key=misses.get) == (1, 0)
    assert max(misses[0, 2], misses[1, 2]) < 0.04 and max(misses[0, 5], misses[1, 5]) < 0.01
    s.answers()
    s.reads("1.11", math.exp(within.params[1]), "66", 100 * within.predict()[groups[1, 0]][0])
    s.reads("82", 100 * y[groups[1, 0]].mean())
    crossed = expit(s.state.model.scores(np.array(list(groups), float))[0])
    assert crossed == pytest.approx([y[rows].mean() for rows in groups.values()])


def test_reading(study):
    def groups_off_the_diagonal():
        s.app.settle()
        shown = s.app.find("calibration").calibration
        low, high = shown.interval
        return np.mean((shown.predicted < low) | (shown.predicted > high))

    s = study("reading")
    x, y = s.points
    b, mass, gentoo, _ = best(with_levels(x), y)
    s.answers()
    s.reads("333", len(y), "4.5", 4.5, "0.998", expit(b + 4.5 * mass), "0.0158", expit(b + 4.5 * mass + gentoo))
    assert s.app.find("prediction").text().endswith("0.0158")
    s.next()
    s.enters(b + 4.5 * mass)
    s.reads("−27.13", b, "33.18", 4.5 * mass, "6.05", b + 4.5 * mass)
    s.next()
    s.answers()
    assert groups_off_the_diagonal() == 0.5
    s.next()
    p = logit_fit(x[:, :1], y).predict()
    dip = (p > 0.55) & (p < 0.73)
    assert y[dip].mean() < p[dip].mean() - 0.25 and np.mean((x[dip, 1] == 1) & (y[dip] == 0)) > 0.5
    s.answers()
    s.reads("4.7", np.median(x[dip, 0]))
    assert groups_off_the_diagonal() <= 0.2
    s.next()
    for _ in range(9):
        assert not s.player.done
        s.app.keys("N")
    s.is_done()
    s.next()
    few = logit_fit(*written_out(s))
    s.answers()
    many = logit_fit(*written_out(s))
    assert many.params == pytest.approx(few.params) and many.bse == pytest.approx(few.bse / 2)
    s.next()
    x, y = written_out(s)
    fit = logit_fit(with_levels(x), y)
    ratios, (low, high) = np.exp(fit.params), np.exp(fit.conf_int()[2])
    s.enters(in_c := expit(fit.params[0] + fit.params[3]))
    s.reads("1.79", ratios[0], "0.283", ratios[3], "0.336", in_c, "0.642", expit(fit.params[0]))
    s.next()
    s.answers()
    s.reads("0.958", ratios[2], "0.772", low, "1.19", high)


def test_decisions(study):
    s = study("decisions")
    x, y = s.points
    s.reads("85", s.fit.correct * 5, "3", len(y) - s.fit.correct, "5", y.sum(), "20", len(y))
    s.enters(100 * np.mean(y == 0))
    assert confusion(s) == (0, 0, 5)
    s.next()
    assert confusion(s) == (3, 1, 2)
    s.enters(3 / 5)
    s.reads("0.6", 3 / 5)
    s.next()
    s.types(tr("Threshold τ"), "0.13")
    assert confusion(s)[0] == 4 and not s.player.done
    s.types(tr("Threshold τ"), "0.128")
    s.is_done()
    assert confusion(s) == (5, 5, 0)
    s.next()
    s.answers()
    pairs = x[y == 1] > x[y == 0].T
    s.reads("0.893", roc_auc_score(y, x[:, 0]), "67", pairs.sum(), "75", pairs.size)
    s.next()
    cost = np.dot(confusion(s), (0, 1, 9))
    s.enters(1 / (9 + 1))
    s.reads("0.1", s.state.settings.threshold, "19", cost, "5", np.dot(confusion(s), (0, 1, 9)))
    s.next()
    assert best(*s.points) == pytest.approx(0)
    s.answers()
    assert s.fit.correct == 12 and s.state.model.basis.terms[np.abs(s.weights[1:]).argmax()] == (1, 1)
    s.next()
    before = s.weights
    s.answers()
    assert all("(y − p)x" in s.step.answers[-1].reply.written_in(code) for code in ("en", "zh"))
    assert s.points[0][s.state.view.hovered].tolist() == [12, 9] and s.weights == pytest.approx(before, abs=1e-3)
    s.next()
    s.reads("1.075", best(*s.points)[1])
    before = s.weights
    s.answers()
    assert (np.sign(s.weights - before)[1:] == np.sign((0 - 1) * np.array([12, 9]))).all()  # along (y − p)x
    s.reads("0.217", best(*s.points)[1], "0.217", s.weights[1])


def test_overfitting(study):
    s = study("overfitting")
    assert separable(*s.points)
    s.reads("16", s.fit.correct, "0.154", log_loss(s.weights, *s.points))
    s.answers()
    s.reads("0.052", log_loss(s.weights, *s.points))
    s.next()
    s.app.click(6.5, 6.5)
    s.is_done()
    s.next()
    slide_penalty_to(s, 0.1)
    s.is_done()
    s.reads("0.1", s.state.settings.l2, "16", s.fit.correct)
    assert s.fit.value == pytest.approx(log_loss(s.weights, *s.points) + 0.1 / 2 * np.sum(s.weights[1:] ** 2))
    assert 0.1 < s.p(4, 5) < 0.5
    s.next()
    right, loss = held_out(s)
    s.reads("60", len(s.state.data), "28", s.fit.correct, "28", right, "93", 100 * right / 30)
    s.next()
    s.answers()
    s.reads("30", s.fit.correct)
    assert s.fit.value < 1e-3 and held_out(s)[0] < right and held_out(s)[1] > 5 * loss
    s.next()
    s.reads("28", s.weights.size)
    slide_penalty_to(s, 0.01)
    s.is_done()
    s.reads("0.01", s.state.settings.l2, "27", held_out(s)[0])
    s.next()
    loss = held_out(s)[1]
    s.reads("0.01", s.state.settings.l2)
    s.answers()
    assert held_out(s)[1] > 2 * loss and np.ptp(s.state.model.predict_proba(s.points[0])[:, 1]) < 0.1
    s.next()
    s.answers()
    for step in s.player.lesson.steps[:-1]:  # the points that choose λ are never called a test
        words = str([step.question, step.text, step.task, step.answers])
        assert "test" not in words and "测试" not in words


def test_validation(study):
    def cross_validated(**penalty):
        return np.mean([log_loss(penalised(x[~k], y[~k], **penalty), x[k], y[k]) for k in folds])

    s = study("validation")
    test, plane = s.state.data.test, np.column_stack(s.points)
    s.reads("100", len(test), "50", test.sum())
    s.next()
    s.answers()
    assert np.array_equal(np.column_stack([s.points[0][:, :2], s.points[1], s.state.data.test]), np.c_[plane, test])
    x, y = (values[~test] for values in s.points)
    folds = [inside > 0 for inside in draw_folds(s.fit.problem.data, 0)]
    assert s.weights == pytest.approx(best(x, y), rel=1e-4) and np.all(np.abs(s.weights[1:] * x.std(axis=0)) > 0.3)
    s.next()
    s.enters(np.sum(~folds[0]))
    s.next()
    losses = {l2: cross_validated(l2=l2) for l2 in click_the_best_penalty(s) if l2 > 0.01}
    s.is_done()
    s.reads("0.083", min(losses, key=losses.get), "0.527", min(losses.values()))
    s.next()
    s.answers()
    assert s.weights == pytest.approx(penalised(x, y, l2=0.083), rel=1e-3) and s.weights.all()
    s.next()
    s.answers()
    s.next()
    losses = {l1: cross_validated(l1=l1) for l1 in click_the_best_penalty(s) if l1 > 0.03}
    s.is_done()
    s.reads("0.076", min(losses, key=losses.get))
    task = s.step.task.until["l1"]
    for weights in (penalised(x, y, l1=task.low), penalised(x, y, l1=task.high), s.weights):
        assert np.flatnonzero(weights[1:]).tolist() == [0, 1]
    s.next()
    s.answers()
    right = np.sum((weights[0] + s.points[0][test] @ weights[1:] > 0) == s.points[1][test])
    low, high = binomtest(right, 50).proportion_ci(method="wilson")
    s.reads("37", right, "37", held_out(s)[0], "74", 2 * right, "60", 100 * low, "84", 100 * high)
