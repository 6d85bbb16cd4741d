"""Exports, read by the programs that they are for."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import ziamath
from sweep import sweep

from lrgui.core.settings import Settings
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.formats.weights import TEXT_FORMATS, write_weights
from lrgui.formats.weights.latex import LETTERS, SYMBOLS
from lrgui.solver.fitting import fit_scene

FEATURES, CLASSES = ("50% of $a_b #1 (°C)", 'a\\b^{c}~|"""\n'), ("α ≥ x₁", "}{ é\x07", "=1+1")
MODELS = {"clouds": 1, "three_classes": 1, "penguins": 1, "moons": 3}  # each with its degree


def worked_out(formulas, x):
    """By Python, for cells that all hold numbers."""
    source = formulas.replace("$", "").replace("^", "**").replace('<>""', "!=None")
    return [eval(formula[1:], {"A2": x[:, 0], "B2": x[:, -1]}) for formula in source.split("\t")]


@pytest.fixture(params=sweep(MODELS, "three_classes", "moons"))
def case(request):
    name, degree = request.param, MODELS[request.param]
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
    columns, p = worked_out(TEXT_FORMATS["spreadsheet"].function(model), x), model.predict_proba(x).T
    assert np.allclose(columns, p if len(p) > 2 else [p[1], p[1] > 0.1])
    assert len(p) > 2 or ((p[1] > 0.1) != (p[1] > 0.5)).any()


def test_ziamath_typesets_the_latex(case):
    assert ziamath.Latex(TEXT_FORMATS["latex"].function(case[0])).getsize()[1] > 50


@pytest.mark.parametrize("stretch", [1, 1e3, 1e20])
@pytest.mark.parametrize(("name", "degree"), [("clouds", 1), ("moons", 6), ("three_classes", 6), ("five_classes", 3)])
def test_spreadsheet_formulas_are_in_no_language_and_never_overflow(name, degree, stretch):
    data = EXAMPLES[name].make().data
    model, x = fit_scene(Scene(data, Settings("newton", degree=degree, l2=1e-3))), data.x * stretch
    text, p = TEXT_FORMATS["spreadsheet"].function(model), model.predict_proba(x).T
    assert re.fullmatch(r'(\$[AB]2|<>""|\dE-?\d|[-+*/^()>=\d\t])+', text)
    with np.errstate(all="raise"):
        columns = worked_out(text, x)
    np.testing.assert_allclose(columns, p[-len(columns) :], rtol=0, atol=1e-12)


def test_latex_keeps_a_name_that_it_cannot_set_in_a_comment(case):
    text = TEXT_FORMATS["latex"].function(replace(case[0], features=("密度", "рост")[: case[1].shape[1]]))
    assert re.search(r"^% x(_1)? &= \\text{密度}", text, re.MULTILINE) and "密度" not in re.sub("(?m)^%.*", "", text)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_typesets_any_name_within_the_line(tmp_path):
    names = [*FEATURES, *CLASSES, "<a> & -- Δ", "密度", "рост", "🙂", "ząb", "e\u0301", "\u200b", "W" * 9, "W" * 90]
    names += ["Iris-versicolor", "hours of study in the week before the exam " * 3, LETTERS, "".join(SYMBOLS)]
    blocks = []
    for example, degree in [("clouds", 1), ("moons", 6), ("three_classes", 6)]:
        model = fit_scene(Scene(EXAMPLES[example].make().data, Settings("newton", degree=degree)))
        for name in names:
            renamed = replace(model, features=(name, "x2"), classes=(*model.classes[:-1], name), threshold=1 / 3)
            blocks.append(rf"\[{TEXT_FORMATS['latex'].function(renamed)}\]\newpage")
    page = r"\documentclass{article}\usepackage{amsmath}\begin{document}" + "\n".join(blocks) + r"\end{document}"
    (tmp_path / "a.tex").write_text(page, "utf-8")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "a.tex"], cwd=tmp_path, capture_output=True)
    assert not re.findall(rb"(?m)^(?:!|Overfull \\hbox|Missing character).*", (tmp_path / "a.log").read_bytes())
    assert done.returncode == 0
