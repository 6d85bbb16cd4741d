import csv
import json
import runpy
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lrgui.core.messages import InputError
from lrgui.core.settings import Settings
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.formats.results import write_points
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.formats.weights import TEXT_FORMATS, WEIGHT_FORMATS, read_weights, write_weights
from lrgui.solver.fitting import fit_scene

HERE = Path(__file__).parent


@pytest.mark.parametrize(("name", "degree"), [("clouds", 1), ("three_classes", 1), ("penguins", 1), ("moons", 3)])
def test_every_export_gives_the_models_answers(name, degree, tmp_path):
    data = EXAMPLES[name].make().data
    data = replace(data, features=("=1+1", '是"\\\n')[: len(data.features)], classes=("<b>", "=a,'", *data.classes[2:]))
    model = fit_scene(Scene(data, Settings("newton", degree=degree, threshold=0.3)))
    x, p, labels = data.x, model.predict_proba(data.x), list(model.predict(data.x))
    for suffix, kind in WEIGHT_FORMATS.items():
        write_weights(model, tmp_path / f"w{suffix}")
        if kind.decode:
            back = read_weights(tmp_path / f"w{suffix}")
            assert (back.features, list(back.predict(x))) == (model.features, labels)
            assert np.array_equal(back.weights, model.weights) and np.array_equal(back.std_err, model.std_err)
    module = runpy.run_path(str(tmp_path / "w.py"))
    assert np.allclose(module["predict_proba"](x), p) and list(module["predict"](x)) == labels
    scope = {"X": x, "y": labels, "w": json.loads((tmp_path / "w.json").read_bytes())}
    exec((HERE.parents[1] / "docs/files.md").read_text("utf-8").split("```python")[1].split("```")[0], scope)
    assert np.allclose(scope["p"], p)
    assert "<b>" not in TEXT_FORMATS["latex"].function(model)
    assert 'P("<b>")' in TEXT_FORMATS["text"].function(replace(model, classes=model.classes[::-1]))
    write_points(tmp_path / "p.csv", data, model)
    with (tmp_path / "p.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[0] == "'=1+1" and np.allclose([float(row[-2]) for row in rows], p[:, -1])
    write_scene(SavedScene(Scene(data, model.settings), model), tmp_path / "s")
    saved = read_scene(tmp_path / "s")
    assert saved.scene.settings == model.settings and np.array_equal(saved.scene.data.x, x)
    assert np.array_equal(saved.model.weights, model.weights)


def test_an_empty_scene_reopens(tmp_path):
    write_scene(SavedScene(), tmp_path / "s")
    assert read_scene(tmp_path / "s").scene.data.x.shape == (0, 2)


@pytest.mark.parametrize("suffix", [".json", ".npz", ".csv", ".lrgui"])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_opens(version, suffix):
    read = (lambda path: read_scene(path).model) if suffix == ".lrgui" else read_weights
    assert np.allclose(read(HERE / f"samples/version{version}{suffix}").weights, [[-2.27046066, 0.90818426]])


@pytest.mark.parametrize("suffix", [".json", ".npz", ".csv"])
def test_only_what_comes_from_version_1_takes_percentages_as_points(suffix, tmp_path):
    def saved_again(model):
        write_weights(model, tmp_path / f"w{suffix}")
        return read_weights(tmp_path / f"w{suffix}")

    assert saved_again(read_weights(HERE / f"samples/version1{suffix}")).percent_as_points
    write_scene(read_scene(HERE / "samples/version1.lrgui"), tmp_path / "s")
    assert saved_again(fit_scene(read_scene(tmp_path / "s").scene)).percent_as_points
    write_scene(SavedScene(EXAMPLES["clouds"].make()), tmp_path / "s")
    assert not saved_again(fit_scene(read_scene(tmp_path / "s").scene)).percent_as_points
    assert b"percent" not in (tmp_path / f"w{suffix}").read_bytes()


def test_a_minimal_file_for_years_stays_accurate_in_onnx(tmp_path):
    path = tmp_path / "w.json"
    path.write_text('{"version": 1.0, "terms": [[2], [1]], "coef": [0.01, -40], "intercept": 40000}')
    write_weights(read_weights(path), tmp_path / "w.ONNX")
    onnxruntime = pytest.importorskip("onnxruntime")
    p = onnxruntime.InferenceSession((tmp_path / "w.ONNX").read_bytes()).run(None, {"X": np.float32([[2010]])})[0]
    assert p[0, 1] == pytest.approx(1 / (1 + np.exp(-1)), abs=1e-6)


@pytest.mark.parametrize(("spaces", "reason"), [(0, "newer"), (2_000_000, "2 MB")])
def test_newer_and_oversized_scenes_are_refused(spaces, reason, tmp_path, monkeypatch):
    monkeypatch.setattr("lrgui.formats.scenes.MAX_JSON_BYTES", 2_000_000)
    with zipfile.ZipFile(tmp_path / "s", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("scene.json", '{"version": 4}' + " " * spaces)
    with pytest.raises(InputError, match=reason):
        read_scene(tmp_path / "s")


def test_a_scene_keeps_its_view_step_and_tab(tmp_path):
    shown = {"step": 2**40, "playing": False, "view": ((-0.1, 1 / 3), (1e-9, 2e9)), "tab": "theory"}
    write_scene(SavedScene(EXAMPLES["rings"].make(), **shown), tmp_path / "s")
    assert vars(read_scene(tmp_path / "s")).items() >= {**shown, "model": None}.items()
    write_scene(SavedScene(EXAMPLES["rings"].make(), view=((0, np.nan), (1, 1))), tmp_path / "s")
    assert read_scene(tmp_path / "s").view is None
