import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from driver import clouds, dataset
from file_driver import pick, shown_dialog, through_dialog, type_path
from PySide6.QtWidgets import QApplication, QLabel
from sklearn.metrics import log_loss

import lrgui

DATA = clouds()


@pytest.fixture(scope="module")
def oracle():
    return sm.Logit(DATA.y.astype(float), sm.add_constant(DATA.x)).fit(disp=0)


def warning(app):
    line = shown_dialog(app).findChild(QLabel, "unfinished")
    return line.text() if line else ""


def test_ctrl_e_a_path_and_enter_write_the_optimum(app, tmp_path, oracle):
    app.load(DATA)
    app.keys("Ctrl+E")
    assert warning(app) == ""
    type_path(app, tmp_path / "w.json")
    keys = json.loads((tmp_path / "w.json").read_text())
    assert keys["status"] == "converged"
    assert [*keys["intercept"], *keys["coef"][0]] == pytest.approx(oracle.params, rel=1e-5)


def test_an_earlier_step_is_pointed_out_and_enter_still_writes_it(app, tmp_path):
    app.load(DATA)
    app.state.playback.seek(2)
    app.trigger("export_weights")
    assert "Step 2 is not the optimum" in warning(app)
    type_path(app, tmp_path / "w.json")
    model = lrgui.load(tmp_path / "w.json")
    assert (model.status, model.steps) == ("stopped", 2)
    assert np.array_equal(model.weights, app.state.model.weights)


def test_separated_points_are_pointed_out_and_written(app, tmp_path):
    app.load(dataset([[0, 0], [1, 1]], [0, 1]))
    app.trigger("export_weights")
    assert "separated" in warning(app)
    type_path(app, tmp_path / "w.json")
    assert lrgui.load(tmp_path / "w.json").status == "separated"


@pytest.mark.parametrize("settings", [{"steps": 1}, {"rate": 500.0}, {"optimizer": "sgd", "steps": 50}])
def test_one_click_finishes_training(app, tmp_path, oracle, settings):
    app.load(DATA, **settings)
    app.trigger("export_weights")
    app.press_button("Finish training", shown_dialog(app))
    app.settle()
    assert warning(app) == "Training has converged."
    type_path(app, tmp_path / "w.json")
    assert lrgui.load(tmp_path / "w.json").weights[0] == pytest.approx(oracle.params, rel=1e-7)


@pytest.mark.parametrize(
    ("kind", "typed", "written"), [("JSON", "w", "w.json"), ("NumPy", "w", "w.npz"), ("JSON", "w.npz", "w.npz")]
)
def test_the_suffix_or_else_the_filter_picks_the_format(app, tmp_path, kind, typed, written):
    app.load(DATA)
    app.trigger("export_weights")
    pick(app, "fileTypeCombo", kind)
    type_path(app, tmp_path / typed)
    assert (tmp_path / written).read_bytes().startswith(b"PK" if written == "w.npz" else b"{")


@pytest.mark.parametrize(
    ("action", "cause"), [("export_weights", ".onnx"), ("export_points", ".csv"), ("export_history", ".csv")]
)
def test_an_unknown_suffix_is_refused(app, tmp_path, action, cause):
    app.load(DATA)
    through_dialog(app, action, tmp_path / "out.xlsx")
    assert cause in app.state.view.notice.text
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("action", ["export_weights", "export_points", "export_history", "copy_text"])
def test_an_empty_canvas_has_nothing_to_export(app, action):
    app.trigger(action)
    assert app.state.view.notice.warning
    assert shown_dialog(app) is None


def test_points_and_history_as_csv(app, tmp_path, oracle):
    app.load(DATA)
    points = pd.read_csv(through_dialog(app, "export_points", tmp_path / "p.csv"))
    assert points["P(1)"].to_numpy() == pytest.approx(oracle.predict(), abs=1e-6)
    history = pd.read_csv(through_dialog(app, "export_history", tmp_path / "h.csv"))
    assert list(history) == ["step", "loss"]
    assert history.loss.iloc[[0, -1]].tolist() == pytest.approx([np.log(2), log_loss(DATA.y, oracle.predict())])


@pytest.mark.parametrize(("kind", "sign"), [("text", "x1"), ("latex", "\\"), ("spreadsheet", "$A2")])
def test_the_model_is_copied(app, oracle, kind, sign):
    app.load(DATA)
    app.trigger(f"copy_{kind}")
    assert sign in QApplication.clipboard().text().replace("₁", "1")
    assert str(abs(oracle.params[1]))[2:5] in QApplication.clipboard().text()


def test_onnx_comes_back_from_its_own_process_as_a_file_or_as_a_refusal(app, tmp_path):
    runtime = pytest.importorskip("onnxruntime")
    app.load(data := clouds())
    session = runtime.InferenceSession(through_dialog(app, "export_weights", path := tmp_path / "w.onnx"))
    [p] = session.run(["probabilities"], {"X": data.x.astype(np.float32)})
    b, *w = app.state.model.weights[0]
    assert p[:, 1] == pytest.approx(1 / (1 + np.exp(-(data.x @ w + b))), abs=1e-6)
    path.chmod(0o444)
    app.trigger("export_weights")
    (dialog := shown_dialog(app)).hide()
    dialog.fileSelected.emit(str(path))
    app.settle()
    assert "protected" in app.state.view.notice.text
