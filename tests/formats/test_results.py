import io
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.formats.results import write_history, write_points, write_predictions
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.solver.fitting import fit_scene


def table(source):
    """Python's own float() reads the numbers: before version 3.1, pandas loses their last bit."""
    cells = pd.read_csv(source, keep_default_na=False, na_values=[""], dtype=str)
    for name in cells:
        with suppress(ValueError):
            cells[name] = [float(cell) for cell in cells[name]]
    return cells


def best(data):
    return fit_scene(Scene(data, Settings("newton")))


def test_history(tmp_path):
    write_history(tmp_path / "h", [0, 1, 2**40], [0.1 + 0.2, 1e-300, np.inf], [np.nan, 0.5, 2])
    lines = ["\ufeffstep,loss,held_out_loss", "0,0.30000000000000004,", "1,1e-300,0.5", "1099511627776,,2.0"]
    assert (tmp_path / "h").read_text("utf-8").splitlines() == lines
    write_history(tmp_path / "h", [], [], None)
    assert (tmp_path / "h").read_text("utf-8-sig") == "step,loss\n"


def test_any_float_comes_back_to_the_last_bit(tmp_path):
    x = np.random.default_rng(0).integers(2**64, size=(40_000, 2), dtype=np.uint64).view(np.float64)
    x = np.vstack([x[np.isfinite(x).all(axis=1)], [(-0.0, 5e-324), (1e22, 1e23)]])
    data = Dataset(x, (np.arange(len(x)) % 2).astype(np.uint8), classes=("null", 'a],["是'))
    write_points(tmp_path / "p", data, None)
    written = table(tmp_path / "p")
    assert written[["x1", "x2"]].to_numpy().tobytes() == x.tobytes()
    assert written.y.tolist() == [data.classes[k] for k in data.y]


@pytest.mark.parametrize("name", ["clouds", "three_classes"])
def test_a_row_with_a_gap_keeps_its_place(name):
    data, file = EXAMPLES[name].make().data, io.BytesIO()
    model, x = best(data), data.x.copy()
    x[0, 0] = x[7, 1] = x[-1] = np.nan
    write_predictions(file, model, x)
    written, gaps = table(io.BytesIO(file.getvalue())), np.isnan(x).any(axis=1)
    assert written[gaps].isna().all(axis=None)
    assert np.array_equal(written[~gaps].iloc[:, :-1], model.predict_proba(x[~gaps]))
    assert written.predicted[~gaps].tolist() == model.predict(x[~gaps]).astype(int).tolist()


@pytest.mark.parametrize("empty", [False, True])
def test_a_model_of_some_of_the_classes(tmp_path, empty):
    data = replace(EXAMPLES["three_classes"].make().data, classes=("a", "b", "c"))
    pair = data.rows(np.flatnonzero(data.y != 1))
    data, model = pair if empty else data, best(pair)
    write_points(tmp_path / "p", data, model)
    written = table(tmp_path / "p")
    peer = LogisticRegression(C=np.inf, tol=1e-10).fit(pair.x, np.array(data.classes)[pair.y])
    assert list(written) == ["x1", "x2", "y", "P(a)", "P(c)", "predicted"]
    assert written.y.tolist() == [data.classes[k] for k in data.y]
    assert np.allclose(written[["P(a)", "P(c)"]], peer.predict_proba(data.x), atol=1e-5)
    assert written.predicted.tolist() == peer.predict(data.x).tolist()
    write_scene(SavedScene(Scene(data), model), tmp_path / "s")
    saved = read_scene(tmp_path / "s")
    assert (saved.scene.data.classes, saved.scene.data.counts) == (("a", "b", "c"), (50, 0 if empty else 50, 50))
    assert saved.model.classes == ("a", "c") and np.array_equal(saved.model.weights, model.weights)
