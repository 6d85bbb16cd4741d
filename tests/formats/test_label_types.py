"""A label comes back as it went in, from every format."""

import json
import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sweep import sweep

import lrgui
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.tables.choice import choose
from lrgui.formats.tables.points import read_points
from lrgui.formats.tables.reader import read_table
from lrgui.solver.fitting import fit_scene

HERE = Path(__file__).parent
READABLE = (".json", ".csv", ".npz")
X = np.arange(12.0)[:, None]
CODES = {2: [0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1], 3: [0, 0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 2]}
LABELS = [
    [0, 1],
    [-1, 1],
    [3, 10, 2**62 + 1],
    [0.0, 1.0],
    [-0.1, 2.0, 1e30],
    [False, True],
    ["0", "1"],
    ["01", "02", "10"],
    ["1.0", "2.50"],
    ["False", "True"],
    ["-a", "=b", "是"],
]


def objects(labels):
    return np.array(labels, object)


def typed(labels):
    return [(type(label), label) for label in np.asarray(labels).tolist()]


def predictions(model, folder):
    """From the model itself, and from each file that it can be saved as."""
    yield model.predict(X)
    for suffix in (*READABLE, ".py", ".onnx"):
        lrgui.save(model, folder / f"w{suffix}")
    for suffix in READABLE:
        loaded = lrgui.load(folder / f"w{suffix}")
        assert list(map(str.lower, loaded.classes)) == list(map(str.lower, model.classes))
        yield loaded.predict(X)
    yield runpy.run_path(str(folder / "w.py"))["predict"](X)
    yield pytest.importorskip("onnxruntime").InferenceSession(folder / "w.onnx").run(None, {"X": np.float32(X)})[1]


@pytest.mark.parametrize("container", sweep([list, np.array, pd.Series, pd.Categorical, objects], list, pd.Categorical))
@pytest.mark.parametrize("labels", LABELS, ids=str)
def test_labels_from_python_keep_their_type(labels, container, tmp_path):
    codes = CODES[len(labels)]
    wanted = typed([labels[k] for k in lrgui.fit(X, codes).predict(X)])
    for predicted in predictions(lrgui.fit(X, container([labels[k] for k in codes])), tmp_path):
        assert typed(predicted) == wanted


@pytest.mark.parametrize("dtype", ["uint8", "uint64", "float32", "Int64", "Float64", "boolean", "string"])
def test_the_recipe_and_a_loaded_model_score_as_the_fit_did(dtype, tmp_path):
    y = pd.Series(CODES[2]).astype(dtype)
    lrgui.save(lrgui.fit(X, y), tmp_path / "w.json")
    scope = {"X": X, "y": y.tolist(), "w": json.loads((tmp_path / "w.json").read_bytes())}
    exec((HERE.parents[1] / "docs/files.md").read_text("utf-8").split("```python")[1].split("```")[0], scope)
    assert scope["accuracy"] == (lrgui.load(tmp_path / "w.json").predict(X) == y).mean() == 10 / 12


@pytest.mark.parametrize("cells", ["0 1", "-1 +1", "01 02 10", "0.5 2", "FALSE TRUE", "false true", "no yes", "1 2 a"])
def test_labels_from_a_table_are_those_that_pandas_reads(cells, tmp_path):
    path, codes = tmp_path / "t.csv", CODES[len(cells.split())]
    path.write_text("x,y\n" + "".join(f"{x}.5,{cells.split()[k]}\n" for x, k in enumerate(codes)))
    table, frame = read_table(path), pd.read_csv(path)
    model = fit_scene(Scene(read_points(table, choose(table)).data, Settings("newton")))
    wanted = typed(lrgui.fit(frame[["x"]], frame.y).predict(X))
    for predicted in predictions(model, tmp_path):
        assert typed(predicted) == wanted


@pytest.mark.parametrize(
    ("names", "labels"),
    [(("0", "1"), [0, 1]), (("−1", "+1"), [-1, 1]), (("1", "01"), ["1", "01"]), (("0", "1" * 30), ["0", "1" * 30])],
)
def test_a_scene_keeps_its_names_and_predicts_numbers_if_none_is_lost(names, labels, tmp_path):
    scene = Scene(Dataset(X, np.uint8(CODES[2]), ("x",), names), Settings("newton"))
    write_scene(SavedScene(scene, fit_scene(scene)), tmp_path / "s")
    model = read_scene(tmp_path / "s").model
    assert model.classes == names and typed(model.predict([0, 11])) == typed(labels)


@pytest.mark.parametrize("labels", [np.array([b"a", b"b"]), np.array([0, 1], "M8[ns]"), np.array([1, "a"], object)])
def test_other_labels_are_saved_as_text(labels, tmp_path):
    model = lrgui.fit(X, labels[CODES[2]])
    _, *saved = predictions(model, tmp_path)
    assert {tuple(predicted[[0, -1]]) for predicted in saved} == {
        tuple(model.classes[k] for k in model.predict_proba([0, 11]).argmax(axis=1))
    }


@pytest.mark.parametrize("suffix", READABLE)
def test_version_1_predicts_numbers_and_version_2_what_it_was_given(suffix, tmp_path):
    for predicted in predictions(lrgui.load(HERE / f"samples/version1{suffix}"), tmp_path):
        assert typed(predicted[[0, -1]]) == typed([0, 1])
    assert typed(lrgui.load(HERE / f"samples/version2{suffix}").predict([0, 11])) == typed(["0", "1"])
