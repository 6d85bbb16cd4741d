"""Exports, read by the programs that they are for."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import ziamath

from lrgui.core.examples import EXAMPLES
from lrgui.core.fitting import fit_scene
from lrgui.core.settings import Scene, Settings
from lrgui.formats.weights import TEXT_FORMATS, write_weights

FEATURES, CLASSES = ("50% of $a_b #1 (°C)", 'a\\b^{c}~|"""\n'), ("α ≥ x₁", "}{ é\x07", "=1+1")


@pytest.fixture(params=[("clouds", 1), ("three_classes", 1), ("penguins", 1), ("moons", 3)], ids=str)
def case(request):
    name, degree = request.param
    data = EXAMPLES[name].make().data
    data = replace(data, features=FEATURES[: len(data.features)], classes=CLASSES[: len(data.classes)])
    return fit_scene(Scene(data, Settings("newton", degree=degree, threshold=0.1))), data.x


def test_the_module_needs_only_numpy(case, tmp_path):
    model, x = case
    write_weights(model, tmp_path / "w.py")
    script = """
import json, sys, numpy
before = set(sys.modules)
import w
x = json.load(sys.stdin)
print(json.dumps([w.predict_proba(x).tolist(), w.predict(x).tolist(), w.FEATURES, list(set(sys.modules) - before)]))
"""
    output = subprocess.check_output(
        [sys.executable, "-W", "error", "-c", script], input=json.dumps(x.tolist()), text=True, cwd=tmp_path
    )
    p, labels, features, imported = json.loads(output)
    assert np.allclose(p, model.predict_proba(x), rtol=0, atol=1e-12)
    assert (labels, tuple(features), imported) == (list(model.predict(x)), model.features, ["w"])


def test_numpy_loads_the_arrays(case, tmp_path):
    model, x = case
    write_weights(model, tmp_path / "w.npz")
    write_weights(model, tmp_path / "w.json")
    with np.load(tmp_path / "w.npz") as file:
        w = dict(file)
    assert list(w) == list(json.loads((tmp_path / "w.json").read_bytes())) and tuple(w["classes"]) == model.classes
    u = (x - w["center"]) / w["scale"]
    z = np.prod(u[:, None] ** w["terms"], axis=2) @ w["coef"].T + w["intercept"]
    powers = np.exp(z if z.shape[1] > 1 else np.hstack([0 * z, z]))
    assert np.allclose(powers / powers.sum(axis=1, keepdims=True), model.predict_proba(x))


def test_onnxruntime_runs_the_model(case, tmp_path):
    model, x = case
    write_weights(model, tmp_path / "w.onnx")
    session = pytest.importorskip("onnxruntime").InferenceSession(str(tmp_path / "w.onnx"))
    p, labels = session.run(None, {"X": x.astype(np.float32)})
    assert np.allclose(p, model.predict_proba(x), atol=1e-5) and list(labels) == list(model.predict(x))


def test_spreadsheet_formulas_follow_the_threshold(case):
    model, x = case
    text = TEXT_FORMATS["spreadsheet"].function(model).replace("$", "").replace("^", "**")
    cells = {"A2": x[:, 0], "B2": x[:, -1], "EXP": np.exp, "MIN": np.minimum, "IF": np.where}
    columns, p = [eval(formula[1:], cells) for formula in text.split("\t")], model.predict_proba(x).T
    assert np.allclose(columns, p if len(p) > 2 else [p[1], p[1] > 0.1])
    assert len(p) > 2 or ((p[1] > 0.1) != (p[1] > 0.5)).any()


def test_ziamath_typesets_the_latex(case):
    assert ziamath.Latex(TEXT_FORMATS["latex"].function(case[0])).getsize()[1] > 50


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_typesets_the_latex(case, tmp_path):
    body = TEXT_FORMATS["latex"].function(replace(case[0], features=("<a> & -- Δ", FEATURES[1])[: case[1].shape[1]]))
    page = rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}\[{body}\]\end{{document}}"
    (tmp_path / "a.tex").write_text(page, "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout
