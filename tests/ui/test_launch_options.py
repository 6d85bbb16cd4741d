"""`lrgui FILE` with the options of fit."""

import numpy as np
import pytest

from lrgui.cli import main
from lrgui.formats.scenes import write_scene
from lrgui.ui import launch

TABLE = "name,gpa,rank,admit\n" + "".join(f"n{k},{2 + k % 7 / 4},{1 + k % 4},{k % 3 % 2}\n" for k in range(60))


@pytest.fixture
def lrgui(app, tmp_path, monkeypatch):
    def in_the_driver(file, language, lesson, read):
        app.window.opener.show_read(file, *read)
        app.settle()
        return 0

    monkeypatch.setattr(launch, "launch", in_the_driver)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_text(TABLE)
    return lambda command: main(command.split())


def test_a_table_and_then_its_scene_open_with_the_options(app, lrgui, tmp_path):
    assert lrgui("--label admit t.csv --categorical rank --reference rank=4 --l2 0.5 --start -1,2,3,4,5") == 0
    app.state.playback.seek(0)
    app.settle()
    saved = app.state.saved()
    assert saved.model.names == ["gpa", "rank=1", "rank=2", "rank=3"] and saved.source.choice.categorical == (2,)
    np.testing.assert_allclose(saved.model.predict_proba([[0, 4], [1, 2]])[:, 1], 1 / (1 + np.exp([1, -5])))
    assert (saved.scene.settings.l2, saved.scene.settings.optimizer) == (0.5, "gd")
    write_scene(saved, tmp_path / "s.lrgui")
    assert lrgui("s.lrgui --optimizer newton") == 0
    assert (app.state.settings.l2, app.state.settings.optimizer) == (0.5, "newton")


def test_a_fault_ends_the_command(app, lrgui, capsys):
    assert lrgui("t.csv --label nothing") == 1 and "no column “nothing”" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="2"):
        lrgui("--l2 1")
