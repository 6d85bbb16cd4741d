"""Awkward moments at which work, weights or a gesture could go missing."""

import ast
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from driver import LEFT, clouds, dataset, spin
from file_driver import through_dialog, title
from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from sweep import thorough

import lrgui
from lrgui.core.optimizers import OPTIMIZERS, Optimizer
from lrgui.data.edits import Patch
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons.course import course
from lrgui.ui.errors import report_errors
from lrgui.ui.panels.class_chips import ClassChips


@pytest.mark.parametrize("key", ["M", "F2"])
def test_a_popover_or_a_dialog_ends_the_stroke_under_way(app, key):
    app.keys("S")
    handle, at = app.window.windowHandle(), app.find("canvas").mapTo(app.window, QPoint(200, 200))
    QTest.mousePress(handle, LEFT, pos=at)
    app.keys(key)
    QTest.mouseRelease(handle, LEFT, pos=at)
    sprayed = app.state.data
    spin(100)
    assert len(sprayed) and app.state.data is app.state.document.committed is sprayed


@pytest.mark.parametrize("command", ["model_settings", "rename_class", "export_weights", "keys"])
def test_quitting_works_from_a_popover_or_a_dialog(app, command):
    app.load(clouds())
    app.trigger(command)
    QTest.keySequence(QApplication.activePopupWidget() or QApplication.activeModalWidget(), QKeySequence("Ctrl+Q"))
    assert not app.window.isVisible()


def test_the_run_waits_while_a_class_has_no_point_or_all_are_cleared(app):
    app.load(dataset([[0, 0], [1, 2], [2, 0], [3, 3]], [0, 0, 0, 1]), playing=False)
    for _ in range(3):
        app.trigger("step")
    weights = app.state.model.weights
    for remove in (lambda: app.state.document.patch(Patch(removed=np.array([3]))), lambda: app.trigger("clear")):
        remove()
        app.settle()
        assert app.fit is None
        app.trigger("undo")
        assert app.fit.step == 3 and app.state.model.weights == pytest.approx(weights)
    app.trigger("clear")
    app.state.document.replace_data(clouds())
    app.settle()
    assert app.fit.step == 0 and not app.state.model.weights.any()


def test_a_scene_keeps_its_step_if_it_is_left_before_the_trainer_has_seen_it(app):
    app.load(clouds(), steps=7)
    saved = app.state.saved()
    app.state.open(SavedScene(Scene(clouds(seed=1))))
    for move in ("undo", "redo", "undo"):
        app.window.commands[move].trigger()
    app.settle()
    assert app.fit.step == 7 and app.state.model.weights == pytest.approx(saved.model.weights)


@pytest.mark.parametrize("optimizer", ["gd", *thorough("newton", "minibatch")])
@pytest.mark.parametrize("data", [clouds(), dataset([[0, 0], [1, 2], [3, 3]], [0, 0, 1])], ids=["mixed", "separated"])
def test_a_run_that_had_come_to_rest_is_still_there_after_a_lesson(app, data, optimizer):
    app.load(data, optimizer=optimizer)
    step, weights = app.fit.step, app.state.model.weights
    app.trigger("lesson_" + next(iter(course())))
    app.trigger("lesson_leave")
    app.settle()
    assert app.fit.step == step and app.state.model.weights == pytest.approx(weights, rel=1e-12)


def test_the_modified_mark_goes_when_the_scene_is_as_saved_again(app, tmp_path):
    app.load(clouds())
    through_dialog(app, "save", tmp_path / "a")
    marks = []
    for edit in (
        lambda: app.trigger("clear"),
        lambda: app.trigger("undo"),
        lambda: app.state.document.configure(l2=0.1),
        lambda: app.state.document.configure(l2=0.0),
        lambda: app.trigger("swap_classes"),
        lambda: (app.trigger("save"), app.settle()),
        lambda: app.trigger("undo"),
        lambda: app.trigger("redo"),
        lambda: app.state.set_weights(app.state.model),
        lambda: (app.trigger("undo"), app.trigger("redo")),
    ):
        edit()
        marks.append("*" in title(app))
    assert marks == [True, False, True, False, True, False, True, False, True, True]


def test_a_drag_that_was_under_way_during_a_save_is_still_unsaved(app, tmp_path):
    app.load(clouds())
    through_dialog(app, "save", tmp_path / "a")
    app.state.document.draft(patch := Patch.changing(0, np.zeros(2), 0))
    app.trigger("save")
    app.settle()
    app.state.document.patch(patch)
    assert "*" in title(app)


@pytest.mark.parametrize(("unit", "growth"), [(1, 1e12), (1e-95, 1e70)])
def test_the_distribution_is_drawn_for_a_boundary_as_sharp_as_a_step(app, unit, growth):
    data = clouds()
    app.load(dataset(data.x * unit, data.y), steps=1)
    app.state.set_weights(replace(app.state.model, weights=app.state.model.weights * growth))
    app.trigger("tab_theory")
    assert app.find("mirror").shown.gamma == pytest.approx(1 / np.hypot(*app.state.model.coef[0]), abs=0)


def test_a_class_cannot_be_chosen_in_the_instant_after_it_has_gone(app):
    app.load(clouds(classes=3))
    chip = app.window.findChild(ClassChips).findChildren(QPushButton)[2]
    app.window.commands["remove_class"].trigger()
    app.window.commands["class_2"].trigger()
    chip.click()
    assert app.state.view.active_class == 0


def test_reset_trains_again_after_an_unexpected_error(app, monkeypatch):
    with report_errors(app.state), monkeypatch.context() as broken:
        broken.setitem(OPTIMIZERS, "adam", Optimizer("Adam", lambda run, state: 1 / 0))
        app.load(clouds(), optimizer="adam")
    app.trigger("reset")
    assert app.state.snapshot.scene is app.state.document.scene and app.fit


def test_an_error_in_a_method_that_answers_qt_does_not_crash(app, monkeypatch):
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: errors.append(kind))
    monkeypatch.setattr(app.window.plot_tools, "hide", lambda: 1 / 0)  # from its event filter
    for width in range(1100, 1110):
        app.window.resize(width, 700)
        spin()
    assert set(errors) == {ZeroDivisionError}


def test_every_method_that_qt_calls_is_guarded():
    unguarded = [
        f"{path.name}: {node.name}"
        for path in Path(lrgui.__file__).parent.glob("ui/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef)
        and re.fullmatch("event|data|flags|[a-z]+[A-Z].*", node.name)
        and "guarded" not in map(ast.unparse, node.decorator_list)
    ]
    assert not unguarded
