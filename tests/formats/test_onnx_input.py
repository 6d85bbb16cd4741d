"""ONNX takes float32, unless that would change the answers."""

import json

import numpy as np
import pytest
from sweep import sweep

import lrgui
from lrgui.data.examples import EXAMPLES

onnxruntime = pytest.importorskip("onnxruntime")

RANDOM = np.random.default_rng(0)
T, OTHER, NOISE = RANDOM.normal(size=(3, 400))
Y = T + NOISE > 0
START = 1.7e9 + 1e7 * OTHER

TOO_FINE = {
    "dates": 20240315 + np.round(4 * T),
    "even dates": 20240316 + 2 * np.round(2 * T),
    "seconds": 1.7e9 + 3600 * T,
    "milliseconds": np.column_stack([OTHER, 1.7e12 + 1e6 * T]),
    "negative": -1e6 + T,
    "latitudes": 51.5 + 1e-3 * T,
    "huge": 1e60 * T,
    "tiny": 1e-60 * T,
}
ORDINARY = {
    "years": 2010 + np.round(3 * T),
    "incomes": np.column_stack([5e4 * np.exp(T), 40 + 10 * OTHER]),
    "billions": 1e9 * T,
    "small": 1e-9 * T,
    "kelvins": 290 + 5 * T,
}


def input_type(model, x, path):
    """That of the exported model, which must give the right answers for it."""
    lrgui.save(model, path / "w.onnx")
    session = onnxruntime.InferenceSession(path / "w.onnx")
    dtype = {"tensor(float)": np.float32, "tensor(double)": np.float64}[session.get_inputs()[0].type]
    p = session.run(None, {"X": x.reshape(len(x), -1).astype(dtype)})[0]
    np.testing.assert_allclose(p, model.predict_proba(x), rtol=0, atol=2e-5)
    return dtype


@pytest.mark.parametrize(("classes", "degree"), sweep([(2, 1), (2, 3), (3, 1)], (2, 1)))
@pytest.mark.parametrize("name", TOO_FINE | ORDINARY)
def test_the_input_is_as_wide_as_the_data_needs(name, classes, degree, tmp_path):
    x, wanted = (TOO_FINE | ORDINARY)[name], np.float64 if name in TOO_FINE else np.float32
    model = lrgui.fit(x, Y if classes == 2 else np.digitize(T + NOISE, [-1, 1]), degree=degree)
    assert input_type(model, x, tmp_path) is wanted
    lrgui.save(model, tmp_path / "w.json")
    keys = json.loads((tmp_path / "w.json").read_bytes())
    del keys["needs_float64"], keys["version"]
    (tmp_path / "w.json").write_text(json.dumps(keys))
    assert input_type(lrgui.load(tmp_path / "w.json"), x, tmp_path) is wanted


@pytest.mark.parametrize("suffix", [".json", ".csv", ".npz"])
def test_a_file_remembers_what_its_weights_do_not_show(suffix, tmp_path):
    """A start and an end cancel each other, and leave a small intercept."""
    for x, wanted in [(np.column_stack([START, START + 600 + 100 * T]), np.float64), (ORDINARY["years"], np.float32)]:
        lrgui.save(lrgui.fit(x, Y), tmp_path / f"w{suffix}")
        assert input_type(lrgui.load(tmp_path / f"w{suffix}"), x, tmp_path) is wanted


def test_a_new_point_between_separated_classes_is_right(tmp_path):
    model = lrgui.fit(1.7e9 + 3600 * np.arange(6), [0, 0, 0, 1, 1, 1])
    assert input_type(model, 1.7e9 + np.arange(8900.0, 9100), tmp_path) is np.float64


@pytest.mark.parametrize("name", ["clouds", "separable", "iris", "iris_pair", "penguins", "moons", "five_classes"])
@pytest.mark.parametrize("degree", [1, 3])
def test_the_examples_take_float32(name, degree, tmp_path):
    data = EXAMPLES[name].make().data
    assert input_type(lrgui.fit(data.x, data.y, degree=degree), data.x, tmp_path) is np.float32
