"""Weights with categories and many features, opened in the window."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from file_driver import open_file, through_dialog
from PySide6.QtWidgets import QApplication

import lrgui
from lrgui.core.messages import InputError
from lrgui.data.frames import Roles, labelled_points
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.source import chosen_from
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.reader import read_table
from lrgui.ui.files.loaded_weights import on_these_points

RANDOM = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "age": RANDOM.normal(40, 9, 90).round(1),
        "sex": RANDOM.choice(["f", "m"], 90),
        "rank": RANDOM.integers(1, 4, 90),
        "fare": RANDOM.normal(30, 5, 90).round(2),
        "y": RANDOM.integers(2, size=90),
    }
)
ROLES = {"features": ["rank", "sex", "age"], "categorical": ["rank"], "reference": {"rank": 2}}
MODEL = lrgui.fit(TABLE, "y", interactions=["sex:age"], **ROLES)


def points(table=TABLE, **roles):
    return labelled_points(table, "y", Roles(**roles))[0]


def opened(app, folder, model=MODEL):
    lrgui.save(model, folder / "w.json")
    open_file(app, folder / "w.json")


def test_they_find_their_features_and_levels_among_a_tables(app, tmp_path):
    app.load(points(TABLE.replace({"f": "F"}), reference={"sex": "m"}), playing=False)
    opened(app, tmp_path)
    assert (app.fit.status, app.state.model.names) == ("converged", MODEL.names)
    np.testing.assert_allclose(app.state.model.weights, MODEL.weights, rtol=1e-10)
    app.trigger("copy_spreadsheet")
    assert (
        "A2 = rank, B2 = sex, C2 = age" in app.state.view.notice.text and '$B2="m"' in QApplication.clipboard().text()
    )


@pytest.mark.parametrize("features", [(3,), (0, 1, 2, 3)], ids=["too few", "too many"])
def test_they_choose_their_columns_from_the_scenes_table(app, tmp_path, features):
    TABLE.assign(fare=TABLE.fare.mask(TABLE.index < 9)).to_csv(tmp_path / "t.csv", index=False)
    chosen = chosen_from(read_table(tmp_path / "t.csv"), Choice(features, 4), None)
    app.state.open(SavedScene(Scene(chosen.data), playing=False, source=chosen.source))
    opened(app, tmp_path)
    assert (app.fit.status, app.state.model.names, len(app.state.data)) == ("converged", MODEL.names, 90)
    assert app.state.document.source.choice.features == (2, 1, 0)
    app.trigger("undo")
    assert (len(app.state.data), app.state.document.source.choice.features) == (81, features)


def test_points_that_lack_a_level_get_the_same_answers(app, tmp_path):
    app.load(points(TABLE[TABLE["rank"] != 2], categorical=["rank"]), playing=False)
    opened(app, tmp_path)
    np.testing.assert_allclose(app.state.model.predict_proba(TABLE), MODEL.predict_proba(TABLE), atol=1e-10)


@pytest.mark.parametrize("old", [False, True])
def test_from_an_empty_canvas_they_are_exported_as_they_came(app, tmp_path, old):
    opened(app, tmp_path, replace(MODEL, percent_as_points=old))
    back = lrgui.load(through_dialog(app, "export_weights", tmp_path / "again.npz"))
    assert (back.basis, back.percent_as_points) == (MODEL.basis, old) and np.array_equal(back.weights, MODEL.weights)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TABLE.drop(columns="age"), "They lack age"),
        (TABLE.replace({"m": "x"}), "level “x” of “sex”"),
        (TABLE.assign(rank=TABLE["rank"] + 1), "level “4” of “rank”"),
        (TABLE.assign(age=TABLE.sex), "“age” for a number"),
        (TABLE.assign(age=pd.date_range("2020", periods=90)), "“age” is a date"),
    ],
)
def test_what_does_not_suit_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        on_these_points(MODEL, SavedScene(Scene(points(table))))
