"""Asking the model about one case."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from driver import LEFT, clouds, dataset
from page_driver import near, read, said, show, take_steps, visible
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit, QSlider
from scipy.special import expit, logit
from table_cases import LONG, counted, mixed, wide

from lrgui.core.model import Model
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.views.common.case import set_case, shown_case
from lrgui.views.common.chances import odds_text, probability_text
from lrgui.views.decision.numbers.prediction import Prediction, outside


def ask(app, **values):
    for name, text in values.items():
        app.type(app.find(f"case_{name}"), str(text))
    app.settle()


def answer(app):
    return read(app.find("prediction").text())


def interval(app):
    return read(app.find("prediction_interval").text())


def control(app, kind, name):
    return next(each for each in visible(app, kind) if each.accessibleName() == name)


def test_a_typed_case_of_a_counted_table_gets_what_statsmodels_gives(app):
    def design(x):
        site, age = x[:, :2].T
        return np.column_stack([age * 0 + 1, site == 0, site == 2, x[:, 1:], (site == 0) * age, (site == 2) * age])

    data = counted(mixed())
    app.load(data, optimizer="newton")
    show(app, "predict")
    app.press_button("west")
    ask(app, age=31, joined="2022-06-01", **{LONG: 28_000})
    x = np.array([[2, 31, 19_144, 28_000.0]])
    oracle = sm.GLM(data.y, design(data.x), sm.families.Binomial(), freq_weights=data.cases).fit(tol=1e-12)
    p, _, low, high = oracle.get_prediction(design(x)).summary_frame().iloc[0]
    assert answer(app) + interval(app) == near([p, low, high])
    assert f"Class {int(p > 0.5)}" in app.find("predicted_class").text()
    b, _, west, *slopes, _, crossed = oracle.params
    parts = app.find("waterfall").parts
    assert [part.value for part in parts] == pytest.approx([b, west, *(slopes * x[0, 1:]), crossed * 31], rel=1e-5)
    assert [parts[at].name for at in (1, 2, 3, 5)] == ["west", "age = 31", "joined = 2022-06-01", "west × age"]
    assert app.state.data is data and "Extrapolating" not in said(app)


def test_the_probability_and_the_class_are_of_the_step_and_the_interval_of_the_optimum(app):
    data = clouds()
    app.load(data, playing=False)
    show(app, "predict", case={"x1": 1.0, "x2": -0.5})
    oracle = sm.GLM(data.y, sm.add_constant(data.x), sm.families.Binomial()).fit()
    p, _, low, high = oracle.get_prediction([1, 1, -0.5]).summary_frame().iloc[0]
    assert answer(app) == [0.5] and "At the optimum" in said(app) and interval(app) == near([p, low, high])
    take_steps(app)
    assert answer(app) == near(app.state.model.predict_proba([[1, -0.5]])[:, 1]) != [0.5]
    (p,) = answer(app)
    for threshold, predicted in ((p - 0.01, "Class 1"), (p + 0.01, "Class 0")):
        app.state.document.configure(threshold=threshold)
        app.settle()
        assert predicted in app.find("predicted_class").text()


def test_three_classes_get_what_statsmodels_gives(app):
    data = clouds(120, 3)
    app.load(data, optimizer="newton")
    show(app, "predict", case={"x1": -1.0, "x2": 0.4})
    oracle, row = sm.MNLogit(data.y, sm.add_constant(data.x)).fit(disp=0), np.array([1, -1, 0.4])

    def log_odds(params):
        return logit(oracle.model.predict(params.reshape(2, 3).T, row[None])[0])

    best = oracle.params.T.ravel()
    slopes = np.array([(log_odds(best + h) - log_odds(best - h)) / 2e-6 for h in 1e-6 * np.eye(6)])
    z, error = log_odds(best), np.sqrt(np.diag(slopes.T @ oracle.cov_params() @ slopes))
    expected = expit([z, z - 1.959964 * error, z + 1.959964 * error])
    assert np.array(app.find("class_probabilities").intervals) == pytest.approx(expected, abs=1e-6)
    assert answer(app) + interval(app) == near(expected[:, z.argmax()])
    first, second = sorted(np.argsort(-z)[:2])
    total = sum(part.value for part in app.find("waterfall").parts)
    assert total == pytest.approx(np.log(expected[0, second] / expected[0, first]))


def test_a_withheld_interval_comes_back_with_a_click_for_each_reason(app):
    app.load(clouds(), steps=5, loss="squared", l1=0.01, l2=0.1, balance=True)
    show(app, "predict")
    for remedy in ("Stop balancing", "Use log loss", "Remove the penalty"):
        assert ("as if the classes were equally common" in said(app)) == app.state.settings.balance
        assert "No interval." in said(app) and not interval(app)
        app.press_button(remedy, app.find("views"))
        app.settle()
    assert "95% interval" in said(app)


def test_a_slider_moves_by_key_over_the_data_and_typing_goes_beyond(app):
    app.load(mixed(), optimizer="newton")
    show(app, "predict", case={"age": 30})
    control(app, QSlider, "age").setFocus()
    for key, age in ((Qt.Key.Key_Right, 31), (Qt.Key.Key_End, 59), (Qt.Key.Key_Home, 20)):
        QTest.keyClick(control(app, QSlider, "age"), key)
        app.settle()
        assert app.choices["case"] == {"age": age} and "Extrapolating" not in said(app)
    ask(app, age=1e100)
    assert "Extrapolating: age runs only from 20 to 59" in said(app)
    ask(app, age="old")
    assert "is not a number" in app.find("notice").text() and app.choices["case"] == {"age": 1e100}
    app.press_button("Typical values", app.find("views"))
    assert app.choices["case"] is None


def test_the_case_is_shown_only_with_its_page_and_comes_back_with_the_scene(app):
    data = mixed()
    app.load(data, playing=False)
    assert shown_case(app.state) is None
    show(app, "predict")
    app.state.view.selected = 7
    app.settle()
    app.press_button("Selected point")
    set_case(app.state, np.r_[data.x[7, :3], np.inf])  # as a drag far off the canvas might give
    saved = app.state.saved()
    app.state.restore(replace(saved, options={}))
    app.state.restore(saved)
    app.settle()
    assert shown_case(app.state).tolist() == data.x[7].tolist()
    app.state.document.replace_data(dataset(data.x[:, 1], data.y, features=("age",)))
    app.settle()
    assert shown_case(app.state).tolist() == [data.x[7, 1]] and len(visible(app, QLineEdit)) == 1
    show(app, "threshold")
    assert shown_case(app.state) is None


def test_opened_weights_need_no_points(app):
    data = clouds().rows(slice(0))
    app.state.open(SavedScene(Scene(data), Model(data.features, data.classes, data.basis(1), np.array([[1.0, 2, -3]]))))
    show(app, "predict")
    ask(app, x1=0.5, x2=1)
    assert answer(app) == near([expit(-1)]) and "needs the points" in said(app) and "1 : 2.72" in said(app)


def test_of_many_features_a_few_are_listed_and_a_bar_leads_to_its_own(app):
    data = wide(600, 130)
    app.load(data, optimizer="newton")
    show(app, "predict", case={"f90": 500.0})
    oracle = sm.GLM(data.y, sm.add_constant(data.x), sm.families.Binomial()).fit()
    parts = app.find("waterfall").parts
    assert len(visible(app, QLineEdit)) < 10 and parts[-1].name == f"{132 - len(parts)} others"
    at = [part.name for part in parts].index("f90 = 500")
    QTest.mouseClick(app.find("waterfall").viewport(), LEFT, pos=app.pixel(0, -at, "waterfall"))
    app.settle()
    assert app.window.focusWidget() is app.find("case_f90")
    ask(app, f90=0.001)
    assert "f90 = 0.001" in app.find("waterfall").names
    p, _, low, high = oracle.get_prediction(np.r_[1, shown_case(app.state)]).summary_frame().iloc[0]
    assert answer(app) + interval(app) == near([p, low, high])
    QTest.keyClick(control(app, QComboBox, "The features shown"), Qt.Key.Key_End)
    app.settle()
    assert app.find("case_f130").isVisible()


@pytest.mark.parametrize("seed", range(8))
def test_the_parts_add_up_to_the_score_however_few_are_shown(seed):
    random, data = np.random.default_rng(seed), mixed(classes=2 + seed % 3, seed=seed)
    basis = data.basis(1 + seed % 4).moved(data.x[:, 1:].mean(axis=0), data.x[:, 1:].std(axis=0))
    weights = random.standard_cauchy((len(data.classes) if seed % 3 else 1, len(basis.rows)))
    prediction = Prediction.of(model := Model(data.features, data.classes, basis, weights), data.x[seed], 0.5)
    z = np.sort(scores := model.scores(data.x[[seed]])[:, 0])
    for most in (3, 6, 500):
        total = sum(part.value for part in prediction.parts(most))
        assert len(prediction.parts(most)) <= most
        assert abs(total) == pytest.approx(z[-1] - z[-2] if len(scores) > 1 else abs(z[0]))


def test_outside_goes_by_every_row_and_not_by_a_sample():
    data = wide(3000, 200)
    x = data.x.max(axis=0)
    assert outside(data, x) == []
    x[[3, 150]] = data.x[:, 3].min() - 1e-9, x[150] + 1e-9
    assert outside(data, x) == [3, 150]


def test_a_near_certainty_does_not_read_as_one():
    assert list(map(probability_text, (0.7763, 0.99961, 0.9999986, 1.0))) == ["0.776", "0.9996", "0.999999", "1.000"]
    assert [odds_text(np.log(odds)) for odds in (1, 1 / 3.2, 250, 2556)] == [
        "1.00 : 1",
        "1 : 3.20",
        "250 : 1",
        "2,556 : 1",
    ]


def test_the_page_follows_a_change_in_the_number_of_classes(app):
    show(app, "predict")
    for classes in (8, 2, 3):
        app.load(clouds(80, classes), steps=2)
        show(app, "predict")
        bars = app.find("class_probabilities")
        assert (len(bars.names) if bars.isVisible() else 0) == (classes if classes > 2 else 0)
