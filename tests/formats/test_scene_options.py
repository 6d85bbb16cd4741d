"""A scene keeps what was chosen on the pages."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from driver import clouds

from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene

SAMPLES = Path(__file__).with_name("samples")


def test_options_are_plain_json_and_never_cost_the_points(tmp_path):
    options = {"pair": (0, np.int64(2)), "theory_mu": np.float32(0.5), "theory_z": np.inf}
    write_scene(SavedScene(options=options), tmp_path / "s")
    with zipfile.ZipFile(tmp_path / "s") as archive:
        written = json.loads(archive.read("scene.json"))["options"]
    assert written == read_scene(tmp_path / "s").options == {"pair": [0, 2], "theory_mu": 0.5, "theory_z": None}


@pytest.mark.parametrize("options", [None, {}])
def test_no_options_and_none_chosen_differ(options, tmp_path):
    write_scene(SavedScene(options=options), tmp_path / "s")
    assert read_scene(tmp_path / "s").options == options


def test_version_1_has_none():
    assert read_scene(SAMPLES / "version1.lrgui").options is None


def test_the_window_reopens_with_what_was_chosen(app, tmp_path):
    app.load(clouds())
    app.trigger("log_loss")
    write_scene(app.state.saved(), tmp_path / "s.lrgui")
    app.trigger("log_loss")
    app.trigger("log_steps")
    app.state.open(read_scene(tmp_path / "s.lrgui"))
    app.settle()
    assert app.choices == {"log_loss": True}
    assert app.window.commands["log_loss"].isChecked() and not app.window.commands["log_steps"].isChecked()


def test_the_window_ignores_options_that_it_cannot_use(app, tmp_path):
    options = {"pair": [1, 1], "step_nudge": 3, "later": 1, "race_kind": "\\", "step_page": "check", "step_weight": 2}
    write_scene(SavedScene(Scene(clouds()), tab="step", options=options), tmp_path / "s.lrgui")
    app.state.open(read_scene(tmp_path / "s.lrgui"))
    app.settle()
    assert app.choices == {"step_page": "check", "step_weight": 2}
