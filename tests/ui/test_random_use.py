"""Whatever the user does while training runs, the window tells the truth and loses nothing.

A long run: LRGUI_RANDOM_ACTIONS=100000 pytest tests/ui/test_random_use.py (LRGUI_RANDOM_SEED is the first seed).
"""

import faulthandler
import os
import sys
import threading
import time
from collections import Counter
from functools import lru_cache

import numpy as np
import pytest
from driver import Driver, clouds
from file_driver import same_points
from PySide6.QtWidgets import QApplication, QLabel
from random_user import RandomUser
from scipy.optimize import linprog
from scipy.special import log_softmax

from lrgui.core.features import TooManyTerms
from lrgui.core.messages import tr
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.ui.figures.film import Recording

ACTIONS = int(os.environ.get("LRGUI_RANDOM_ACTIONS", 200))
FIRST_SEED = int(os.environ.get("LRGUI_RANDOM_SEED", 0))
EACH = min(ACTIONS, 1_000)  # in one window
MOST_THREADS = {"trainer": 1, "worker": 3, "writer": 3, "job": 4}
OFFSCREEN_ONLY = "This plugin does not support|could not find the target for gesture"  # a finger beyond the screen


def terms_of(u, basis):
    def factor(j, n):
        return u[:, j] == n - 1 if j in basis.encoding.category else u[:, j] ** n

    products = (np.prod([factor(*each) for each in term], axis=0) for term in basis.products)
    return np.column_stack([np.ones(len(u), u.dtype), *products])


def check_the_numbers(snapshot):
    """The loss, the count and the status, worked out again from the weights shown and the snapshot's own points."""
    data, settings, fit, model = snapshot.scene.data, snapshot.scene.settings, snapshot.fit, snapshot.model
    if not fit:
        return
    used = ~fit.problem.held_out
    n = np.ones(used.sum()) if data.cases is None else fit.problem.data.cases
    assert len(used) == len(data)
    assert (used != data.test).all() if data.has_test_rows else abs(n.sum() - (1 - settings.holdout) * data.total) <= 1
    assert data.cases is None or (n <= data.cases[used]).all()
    present, y = np.unique(data.y[used], return_inverse=True)
    assert (model.features, model.classes) == (data.features, tuple(data.classes[k] for k in present))
    assert (model.basis.degree, model.threshold) == (settings.degree, settings.threshold)
    assert (fit.run.settings.optimizer, fit.run.settings.rate) == (settings.optimizer, settings.rate)
    assert fit.trace.steps[0] <= fit.step <= fit.last_step == fit.trace.steps[-1]

    u = (data.x[used].astype(np.longdouble) - model.basis.center) / model.basis.scale
    terms = terms_of(u, model.basis)
    weights = np.vstack([0 * model.weights, model.weights]) if len(present) == 2 else model.weights
    z, truth = terms @ weights.T, np.eye(len(present))[y]
    rounding = 1e-12 * (1 + (np.abs(terms) @ np.abs(weights).T).max())
    log_p = log_softmax(z.astype(float), axis=1)
    error = np.exp(log_p) - truth
    counted = n / n.sum()
    share = n / np.bincount(y, n)[y] / len(present) if settings.balance else counted
    loss = share @ (-log_p[truth == 1] if settings.loss == "log" else (error**2).sum(axis=1) / 2)
    spread = np.sqrt(counted @ (terms - counted @ terms) ** 2)[1:].astype(float)
    varies = (spread > 1e-9 * np.abs(terms[:, 1:]).max(axis=0)).all()
    # A constant term has no spread to measure its weight by, and a product is standardised through its factors.
    measurable = not settings.standardize or (varies and not data.encoding.interactions)
    units, penalised = spread if settings.standardize else 1, bool(settings.l1 or settings.l2)
    w = model.coef * units if measurable else fit.state.theta[:, 1:]
    penalty = settings.l2 / 2 * (w**2).sum() + settings.l1 * np.abs(w).sum() if penalised else 0
    penalty /= 1 if settings.convention == "mean" else n.sum()
    assert fit.value == pytest.approx(loss + penalty, rel=1e-6, abs=float(rounding))

    if len(present) == 2:
        z[:, 0] = np.log(settings.threshold / (1 - settings.threshold))
    lead = z[truth == 1] - np.where(truth == 1, -np.inf, z).max(axis=1)
    assert n @ (lead > rounding) <= fit.correct <= n @ (lead >= -rounding)

    if fit.status == "converged" and settings.loss == "log" and varies and measurable and rounding < 1e-6:
        slope = (share * error.T @ terms)[-len(model.weights) :].astype(float)
        slope[:, 1:] += settings.l2 * w * units
        corner = settings.l1 * units
        slope[:, 1:] += np.where(w == 0, np.clip(-slope[:, 1:], -corner, corner), corner * np.sign(w))
        size = 1 + np.abs(model.coef * spread).max()
        assert np.abs(slope / np.sqrt((terms**2).mean(axis=0))).max() < 1e-3 * size * (1 + settings.l2)
    if penalised:
        assert fit.status != "separated"
    elif loss * n.sum() < 0.05 and rounding < 1e-3:
        assert fit.status == "separated"
    elif settings.degree == 1 and len(y) < 300 and (verdict := separable(fit.problem)) is not None:
        assert verdict == (fit.status == "separated")
    assert fit.status != "diverged" or settings.rate is not None


@lru_cache(1)
def separable(problem):
    """Whether some weights put no point on a wrong side and some on the right one. None if rounding could decide."""
    x, y, classes = (
        terms_of(problem.data.x, problem.data.basis(1))[:, 1:],
        problem.data.y,
        np.eye(len(problem.data.classes)),
    )
    gaps, span = np.diff(np.sort(x, axis=0), axis=0), np.ptp(x, axis=0)
    if ((gaps > 0) & (gaps < 1e-6 * span)).any():
        return None
    x = np.column_stack([np.ones(len(x)), (x - x[0]) / np.where(span, span, 1)])
    leads = np.einsum("nkc,nt->nkct", classes[y][:, None] - classes, x).reshape(len(x) * len(classes), -1)
    best = -linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun
    return True if best > 1e-3 else False if best < 1e-9 else None


def check_the_window(app):
    """Once it has caught up, it shows the points and settings of this moment."""
    state, fit = app.state, app.fit
    assert state.snapshot.scene is state.document.scene
    assert state.data is state.document.committed, "a gesture has outlived the release of the button"
    assert fit or state.snapshot.obstacle
    if sum(map(bool, state.data.counts)) > 1 and state.settings.standardize and not state.settings.holdout:
        assert fit or isinstance(state.snapshot.obstacle, TooManyTerms) or np.ptp(state.data.x, axis=0).min() < 1e-90
    if yours := state.yours:
        assert same_points(yours.runs.scene.data, state.data) and yours.runs.scene.settings.l2 == state.settings.l2
        assert (yours.runs.scene.settings.rate, yours.runs.steps[yours.row]) == (state.settings.rate, fit.step)
    assert bool(yours) == bool(state.homework.shown)
    texts = [app.find(name, QLabel).text() for name in ("step_count", "correct", "state")]
    assert any(text.split(" · ")[0] == tr("step {step:,}", step=fit.step if fit else 0) for text in texts)
    if fit and (count := fit.problem.data.total) < 1000:
        assert tr("{correct} of {count} correct", correct=fit.correct, count=count) in texts
    assert (tr("Waiting") in texts) == (fit is None)
    assert tr("Converged") not in texts or fit.status == "converged"
    assert tr("Training") not in texts or state.playback.playing


class UndoOracle:
    """Whenever the undo stack comes back to a place, the points are those that it had there before."""

    def __init__(self, window):
        self._window, self._points = window, {}

    def check(self):
        state = self._window.state
        stack, data = state.document.undo_stack, state.document.committed
        if place := stack.done[-1] if stack.done else None if state.suspended else stack:
            earlier = self._points.setdefault(place, data)
            assert same_points(data, earlier) and (data.features, data.classes) == (earlier.features, earlier.classes)


def check_saving(state, path):
    write_scene(saved := state.saved(), path)
    again = read_scene(path)
    assert same_points(again.scene.data, state.document.committed) and again.scene.settings == state.settings
    assert saved.model is None or np.array_equal(again.model.weights, saved.model.weights)


def check_threads(app, before):
    """A GIF is trained in a state of its own. A thread that was told to stop may need a moment on a busy machine."""

    def within_bounds():
        kinds = Counter(thread.name.split("_")[0] for thread in set(threading.enumerate()) - before)
        allowed = Counter(MOST_THREADS)
        for _ in app.window.findChildren(Recording):
            allowed.update(trainer=1, worker=3)
        return kinds["trainer"] and kinds <= allowed

    app.wait(within_bounds, seconds=10)


def test_a_recording_is_no_leak_and_leaves_no_trainer(qapp, tmp_path):
    threads, app = set(threading.enumerate()), Driver()

    def trainers():
        return sum(thread.name == "trainer" for thread in set(threading.enumerate()) - threads)

    try:
        app.load(clouds(), steps=2)
        Recording(app.window.plot_area, app.fit, ["canvas"], tmp_path / "run.gif")
        check_threads(app, threads)
        assert trainers() == 2
        app.wait(lambda: (tmp_path / "run.gif").exists() and trainers() == 1)
    finally:
        app.close()


@pytest.mark.qt_log_ignore(OFFSCREEN_ONLY)
@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + ACTIONS // EACH))
def test_random_use(qapp, qtlog, monkeypatch, tmp_path, tmp_path_factory, seed):
    errors, threads, scratch = [], set(threading.enumerate()), tmp_path_factory.mktemp("scratch") / "scene.lrgui"
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: errors.append(error.with_traceback(trace)))
    monkeypatch.chdir(tmp_path)
    app = Driver((1024, 700))
    state, user, undo, checked = app.state, RandomUser(app, tmp_path, seed), UndoOracle(app.window), None
    try:
        for _ in range(EACH):
            user.act()
            QApplication.processEvents()
            undo.check()
            if user.random.random() < 0.25:  # otherwise the next action comes before the trainer has heard of this one
                app.wait(lambda: errors or state.playback.caught_up)
            if user.random.random() < 0.01:
                app.wait(lambda: errors or state.playback.playing or state.at_rest)
            if errors:
                raise errors[0]
            if state.playback.caught_up:
                check_the_window(app)
            if state.snapshot is not checked:
                check_the_numbers(checked := state.snapshot)
            if user.random.random() < 0.05:
                check_saving(state, scratch)
            assert not [record.message for record in qtlog.records if not record.ignored]
            check_threads(app, threads)
    except BaseException as error:
        faulthandler.dump_traceback(sys.__stderr__)  # where each thread is
        error.add_note(f"Action {len(user.diary)}, points {state.data.counts}, {state.settings}, after:")
        error.add_note("\n".join(user.diary[-12:]))
        raise
    finally:
        app.close()

    assert not errors
    own, work = state.own_work().scene.data, app.window.workspace.work
    if len(own) and work.modified:
        again = Driver()
        again.window.workspace.restore_last()
        again.close()
        assert same_points(again.state.data, own), "the next launch shows the unsaved work"
    deadline = time.monotonic() + 10
    while set(threading.enumerate()) - threads:
        assert time.monotonic() < deadline, "a thread has outlived the window"
        time.sleep(0.01)
