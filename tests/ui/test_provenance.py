"""An export's `settings` and `steps` tell how its weights came about."""

from dataclasses import replace

import numpy as np
import pytest
from driver import clouds
from file_driver import open_file, through_dialog

import lrgui
from lrgui.data.edits import Patch
from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene
from lrgui.ui.files.unfinished import finish_training

DATA = clouds()


@pytest.fixture
def export(app, tmp_path_factory):
    def export():
        app.settle()
        return lrgui.load(through_dialog(app, "export_weights", tmp_path_factory.mktemp("out") / "w.json"))

    return export


def take_steps(app, count):
    for _ in range(count):
        app.trigger("step")


def assert_repeatable(model, optimizer, start=None):
    """The run that the file describes, taken again with no window, gives the file's weights."""
    assert model.settings.optimizer == optimizer and 0 < model.steps <= (model.settings.steps or model.steps)
    again = fit_scene(Scene(DATA, replace(model.settings, steps=model.steps)), start)
    assert again.weights == pytest.approx(model.weights, rel=1e-8)


@pytest.mark.parametrize("settings", [{}, {"rate": 500.0, "l2": 0.1}, {"optimizer": "newton", "steps": 1}])
def test_finishing_is_newtons_run_even_after_saving_and_opening(app, export, tmp_path, settings):
    app.load(DATA, playing=False, **settings)
    finish_training(app.state, app.window)
    assert export().status == "converged"
    assert_repeatable(export(), "newton")
    path = through_dialog(app, "save", tmp_path / "a.lrgui")
    app.trigger("new")
    open_file(app, path)
    assert_repeatable(export(), "newton")


def test_a_new_optimiser_is_named_only_once_it_has_taken_a_step(app, export):
    app.load(DATA, playing=False)
    assert (export().settings, export().steps) == (app.state.settings, 0)
    take_steps(app, 3)
    app.trigger("optimizer_adam")
    handed_over = export()
    assert_repeatable(handed_over, "gd")
    take_steps(app, 2)
    assert_repeatable(export(), "adam", handed_over)
    app.state.playback.seek(2)
    assert_repeatable(export(), "gd")


def test_the_count_runs_on_through_an_edit_of_the_points(app, export):
    app.load(DATA, playing=False)
    take_steps(app, 2)
    app.state.document.patch(Patch.adding(DATA, np.ones((1, 2)), 0))
    take_steps(app, 2)
    assert (export().settings, export().steps) == (app.state.settings, 4)


def test_weights_set_by_hand_come_from_no_run(app, export):
    app.load(DATA)
    app.state.playback.set_playing(False)
    app.state.set_weights(replace(app.state.model, weights=np.array([[1.0, 2.0, 3.0]])))
    typed = export()
    assert (typed.settings, typed.steps) == (None, 0)
    take_steps(app, 2)
    assert_repeatable(export(), "gd", typed)


def test_loaded_weights_keep_their_record_through_a_lesson(app, export, tmp_path):
    app.load(DATA, optimizer="adam", steps=9)
    path = through_dialog(app, "export_weights", tmp_path / "w.json")
    app.load(DATA)
    open_file(app, path)
    app.window.lessons.start_named("1")
    app.catch_up()
    app.trigger("lesson_leave")
    assert_repeatable(export(), "adam")
