"""lrgui.show in a process that runs Qt already, where real events can reach the window."""

import gc
import inspect
import signal
import sys
import threading

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from driver import RIGHT, Driver, clouds, require_a_chinese_font
from PySide6.QtCore import QCoreApplication, QTimer
from PySide6.QtWidgets import QApplication
from scipy.special import expit

import lrgui
from lrgui.app.home import home
from lrgui.core.messages import language
from lrgui.formats.scenes import read_scene
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.files.recovery import RecoveryFolder
from lrgui.ui.window import Window

DATA = clouds(40)
X, Y = DATA.x, DATA.y.astype(int)

pytestmark = pytest.mark.usefixtures("qapp")


def windows():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, Window)]


def shown(use, *arguments, close=True, **keywords):
    """`use` gets a driver of the window, at rest."""
    errors = []

    def run():
        app = Driver.__new__(Driver)
        [app.window] = [each for each in windows() if each.isVisible()]
        app.state = app.window.state
        try:
            app.state.playback.set_pace(FLAT_OUT)
            app.settle()
            use(app)
        except BaseException as error:
            errors.append(error)
        if close or errors:
            app.window.close()

    QTimer.singleShot(0, run)
    model = lrgui.show(*arguments, **keywords)
    if errors:
        raise errors[0]
    return model


def look(app):
    pass


def oracle(x, y):
    return sm.Logit(y, sm.add_constant(x)).fit(disp=0)


def test_a_point_added_in_the_window_is_in_the_model_and_its_summary_but_not_in_x():
    before, seen = X.copy(), []

    def add(app):
        app.click(0.5, 0.5, RIGHT)
        app.settle()
        seen.append(app.state.data.x)

    model = shown(add, X, Y == 1)
    right = oracle(seen[0], [*Y, 1])
    np.testing.assert_allclose(model.weights[0], right.params, atol=1e-5)
    assert model.summary()["aic"] == pytest.approx(right.aic)
    assert model.predict(X).dtype == bool and np.array_equal(X, before)


def test_a_table_takes_the_keywords_of_fit_and_a_setting_changed_in_the_window_comes_back():
    table = pd.DataFrame({"a": X[:, 0], "rank": np.arange(40) % 3, "n": np.arange(40) % 4 + 1, "won": Y})
    roles = {"categorical": ["rank"], "reference": {"rank": 2}, "counts": "n", "holdout": 0.2, "seed": 3}

    def penalise(app):
        assert app.state.settings.optimizer == "gd"
        app.state.document.configure(l2=0.1)
        app.settle()

    model, fitted = shown(penalise, table, "won", **roles), lrgui.fit(table, "won", l2=0.1, **roles)
    np.testing.assert_allclose(model.weights, fitted.weights, atol=1e-5)
    assert (model.names, model.label, model.samples) == (["a", "rank=0", "rank=1"], "won", fitted.samples)
    assert model.summary()["test"]["samples"] == fitted.summary()["test"]["samples"]


def test_the_step_on_screen_is_the_model():
    def wind_back(app):
        app.state.playback.seek(1)
        app.catch_up()

    model = shown(wind_back, [1, 2, 3, 4], [0, 1, 0, 1], rate=0.1, standardize=False)
    assert (model.status, model.steps) == ("stopped", 1)
    np.testing.assert_allclose(model.weights, [[0, 0.025]], atol=1e-15)


@pytest.mark.parametrize(
    ("labels", "expected"), [(["0", "1"], ["0", "1", "2"]), ([0.0, 1.0], [0.0, 1.0, 2.0]), ([0, 1], [0, 1, 2])]
)
def test_a_new_class_gets_the_type_of_the_others(labels, expected):
    def add_a_class(app):
        app.press_button("+")
        app.click(0.5, 0.5)

    found = shown(add_a_class, X, np.array(labels)[Y], l2=0.1).class_labels.tolist()
    assert found == expected and type(found[2]) is type(expected[2])


def test_a_lesson_on_screen_does_not_replace_the_model():
    def learn(app):
        app.window.lessons.start_named("1")
        app.catch_up()

    model = shown(learn, X, Y)
    np.testing.assert_allclose(model.weights[0], oracle(X, Y).params, atol=1e-5)
    assert model.status == "converged"


def test_a_history_gives_the_correct_run_whose_model_still_takes_the_column_of_ones():
    def descent(sign):
        steps = [np.zeros(3)]
        for _ in range(10):
            steps.append(steps[-1] - sign * 0.3 * with_ones.T @ (expit(with_ones @ steps[-1]) - Y) / len(Y))
        return steps

    def watch(app):
        assert app.state.yours.runs.verdict.fault == "sign" and not app.window.isWindowModified()

    with_ones = sm.add_constant(X)
    model = shown(watch, with_ones, Y, descent(-1))
    np.testing.assert_allclose(model.predict_proba(with_ones)[:, 1], expit(with_ones @ descent(1)[-1]), rtol=1e-9)
    assert model.summary()["deviance"] == pytest.approx(-2 * sm.Logit(Y, with_ones).loglike(descent(1)[-1]))


def test_the_empty_canvas_gives_none_or_the_model_of_what_was_clicked():
    def click(app):
        (left, right), (bottom, top) = app.state.view.ranges
        app.click(0.7 * left + 0.3 * right, (bottom + top) / 2)
        app.click(0.3 * left + 0.7 * right, (bottom + top) / 2, RIGHT)
        app.settle()

    assert shown(look) is None
    model = shown(click, l2=0.5)
    assert (model.samples, model.status, model.settings.l2, model.summary()["auc"]) == (2, "converged", 0.5, 1)


def test_the_work_of_an_earlier_launch_is_neither_lost_nor_displaced():
    earlier = Driver()
    earlier.click(*np.mean(earlier.state.view.ranges, axis=1))
    earlier.close()

    def kept():
        files = RecoveryFolder(home() / "kept").available()
        return sorted((len(read_scene(each.path).scene.data), each.on_screen) for each in files)

    shown(look, X, Y)
    assert kept() == [(1, True)]
    shown(lambda app: app.click(0.5, 0.5), X, Y)
    assert kept() == [(1, True), (41, False)]


@pytest.mark.parametrize("spoken", ["en", "zh"])
def test_the_process_is_left_as_it_was(qapp, spoken):
    def situation():
        qt = qapp.palette(), qapp.font(), qapp.style().name(), QCoreApplication.translate("QPlatformTheme", "Cancel")
        python = signal.getsignal(signal.SIGINT), sys.getswitchinterval(), sys.excepthook, gc.isenabled()
        return *qt, *python, language(), threading.enumerate(), windows(), sys.modules["__main__"].__spec__

    def darken(app):
        assert language() == spoken
        app.window.appearance.set_theme("dark")
        app.window.appearance.set_language("zh")
        app.settle()
        assert language() == "zh" and not gc.isenabled()

    require_a_chinese_font()
    lrgui.set_language(spoken)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.004)
    gc.enable()
    try:
        before = situation()
        shown(darken, X, Y)
        assert situation() == before
    finally:
        gc.disable()
        sys.setswitchinterval(interval)


def test_ctrl_c_closes_the_window_keeps_its_edits_and_reaches_the_caller():
    def interrupt(app):
        app.click(0.5, 0.5)
        signal.raise_signal(signal.SIGINT)

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            shown(interrupt, X, Y, close=False)
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert not any(each.isVisible() for each in windows())
    assert [each.points for each in RecoveryFolder(home() / "kept").available()] == [41]


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        ((X,), {}, "both X and y"),
        ((X, Y[1:]), {}, "39 labels"),
        ((X, Y, [[0] * 4, [1] * 4]), {}, "4"),
        ((X, Y), {"l2": -1}, "l2 must be"),
        ((X, Y, [0, 1, 2]), {}, "start="),
        ((X, Y), {"inline": True}, "needs a notebook"),
        ((), {"counts": "n"}, "counts needs X and y"),
        ((), {"history": [[0, 0]]}, "history needs X and y"),
    ],
)
def test_bad_input_is_refused_before_any_window(arguments, keywords, message):
    with pytest.raises(lrgui.InputError, match=message):
        lrgui.show(*arguments, **keywords)


def test_an_unknown_language_changes_nothing():
    with pytest.raises(lrgui.InputError, match="en / zh"):
        lrgui.set_language("fr")
    assert language() == "en"


def test_the_keywords_are_those_of_fit():
    assert set(inspect.signature(lrgui.fit).parameters) < set(inspect.signature(lrgui.show).parameters)
    with pytest.raises(TypeError, match="'alpha'"):
        lrgui.show(X, Y, alpha=1)
