import numpy as np
import pytest
import statsmodels.api as sm
from driver import RIGHT, clouds, dataset, spin
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton
from sklearn.linear_model import LogisticRegression

from lrgui.app.home import home
from lrgui.app.status import explanation
from lrgui.core.optimizers import OPTIMIZERS, Optimizer
from lrgui.data.examples import EXAMPLES
from lrgui.ui.errors import report_errors
from lrgui.views.common.step_axis import StepAxis

X, Y = np.arange(1.0, 5), [0, 1, 0, 1]


def field(name):
    inside = QApplication.activePopupWidget() or QApplication.activeWindow()
    return next(each for each in inside.findChildren(QLineEdit) if each.accessibleName() == name)


def words(app):
    return f"{app.find('state').text()}. {app.find('notice').text()}"


def test_training_reaches_the_optimum_of_statsmodels_and_then_rests(app):
    data = clouds()
    app.load(data)
    oracle = sm.Logit(data.y.astype(int), sm.add_constant(data.x)).fit(disp=0)
    assert app.state.model.weights[0] == pytest.approx(oracle.params, rel=1e-5)
    assert app.fit.lowest == pytest.approx(-oracle.llf / len(data))
    assert app.find("state").text() == "Converged"
    frames = []
    app.state.frame.connect(lambda: frames.append(1))
    spin(100)
    assert not frames and app.state.playback.trainer.idle


def test_the_window_tells_the_truth(app):
    for x, y, settings, said in [
        ([-1000, 1000], [0, 1], {"standardize": False, "rate": 0.1}, "Separated. Every point is right!"),
        (X + 100, Y, {}, "Converged"),
        (X * 1e6, Y, {}, "Converged"),
        (X * 1e-6, Y, {}, "Converged"),
        (X, [0, 0, 0, 0], {}, "Waiting. Waiting for a second class"),
        (np.c_[X, X], Y, {}, "Converged. The weights are not unique"),
        (np.c_[X, [5] * 4], Y, {}, "Converged. The weights are not unique"),
        ([1, 2, 2, 3], [0, 0, 1, 1], {}, "Separated. The classes are partly separated"),
        ([1, 2, 3, 4, 9], [0, 1, 0, 1, 2], {"optimizer": "newton"}, "Separated. Some of the classes are separated"),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], {}, "Converged. The best weights are w = 0"),
        ([[1, 1], [1, 1]], [0, 1], {}, "Converged. The best weights are w = 0"),
        (X, Y, {"rate": 50}, "α too large. α is too large"),
        (X, Y, {"rate": 1e12, "l2": 1e12}, "α too large. α is too large"),
        (X * 1e99, Y, {"degree": 2, "l2": 0.1}, "Converged"),
        (X * 1e-99, Y, {}, "Converged"),
        (X, Y, {"loss": "squared"}, "Local minimum"),
        (X, Y, {"steps": 3}, "Stopped. Training is set to stop at step 3"),
        (X + 2000, Y, {"standardize": False, "degree": 6}, "Waiting. Without standardising"),
    ]:
        app.load(dataset(x, y), **settings)
        assert words(app).startswith(said), (x, y, settings)
        assert not app.fit or np.isfinite(app.state.model.weights).all(), (x, y, settings)


def test_the_remedy_works_in_one_click(app):
    for y, settings, remedy in [
        ([0, 0, 1, 1], {}, "Limit them (L2)"),
        (Y, {"rate": 50}, "Use a safe α"),
        (Y, {"steps": 3}, "Remove the limit"),
    ]:
        app.load(dataset(X, y), **settings)
        app.press_button(remedy)
        app.settle()
        assert app.find("state").text() == "Converged", remedy


@pytest.mark.parametrize(
    ("x", "settings", "remedy"),
    [([1, 2, 3, 4, 9999], {}, "Finish with Newton"), (np.arange(2000, 2005), {"standardize": False}, "Standardise")],
)
def test_a_descent_that_crawls_says_why_and_offers_a_way_on(app, monkeypatch, x, settings, remedy):
    monkeypatch.setattr("lrgui.app.status.CRAWLING_STEPS", 1_000)
    app.load(dataset(x, [0, 1, 0, 1, 1]), playing=False, **settings)
    app.trigger("play")
    app.wait(lambda: "Descent crawls" in words(app))
    app.press_button(remedy)
    app.settle()
    assert app.find("state").text() == "Converged"


def test_step_back_scrub_and_reset(app):
    app.load(dataset(X, Y), playing=False, standardize=False)
    app.type(field("Learning rate α"), "0.1")
    for key in ("Right", "Right", "Right", "Left"):
        app.keys(key)
    assert app.state.model.weights[0] == pytest.approx([-0.00156169, 0.04531538], abs=1e-8)
    app.find("timeline").setValue(1)
    app.settle()
    assert app.state.model.weights[0] == pytest.approx([0, 0.025])
    assert (app.find("loss").caption, app.find("state").text()) == ("J = 0.6875", "Paused")
    app.keys("R")
    assert (app.fit.last_step, app.state.model.weights.any()) == (0, False)
    app.keys("Space")
    app.wait(lambda: app.fit.step > 3)


def test_the_pace_slider_runs_from_one_step_a_second_to_flat_out(app):
    pace = app.find("pace")
    pace.setValue(pace.minimum())
    assert app.state.playback.pace == 1
    app.state.document.configure(rate=1e-6, steps=1501)
    app.click(-1, 0)
    app.click(1, 0, RIGHT)
    pace.setValue(pace.maximum())
    app.settle()
    assert app.fit.step > 1500
    assert app.state.playback.pace == np.inf and app.window.commands["pace_flat_out"].isChecked()
    app.trigger("pace_slow")
    assert (app.state.playback.pace, pace.value()) == (1, pace.minimum())


def test_typed_weights_are_shown_and_trained_from(app):
    app.load(clouds(), standardize=False, rate=0.5)
    app.keys("W")
    for name, text in (("b", "1"), ("x₁", "-2"), ("x₂", "0.5")):
        app.type(field(name), text)
    assert app.state.model.weights.tolist() == [[1, -2, 0.5]]
    QApplication.activePopupWidget().close()
    app.trigger("step")
    design, w = sm.add_constant(app.state.data.x), np.array([1, -2, 0.5])
    gradient = design.T @ (1 / (1 + np.exp(-design @ w)) - app.state.data.y) / len(design)
    assert app.state.model.weights[0] == pytest.approx(w - 0.5 * gradient)


def test_the_model_popover_gives_what_scikit_learn_gives_with_the_c_shown(app):
    data = clouds(50, 3)
    app.load(data)
    app.press_button("Model ▾")
    popover = QApplication.activePopupWidget()
    app.type(field("L2 penalty λ"), "0.04")
    popover._controls["standardize"].click()
    app.settle()
    assert "C = 0.5" in [each.text() for each in popover.findChildren(QLabel) if each.isVisible()]
    oracle = LogisticRegression(C=0.5, tol=1e-10).fit(data.x, data.y)
    assert app.state.model.coef == pytest.approx(oracle.coef_, abs=1e-5)
    for features in ("One", "Two"):
        app.press_button(features, popover)
    assert np.array_equal(app.state.data.x, data.x)


def test_a_class_without_points_takes_no_part(app):
    data = clouds()
    app.load(dataset(data.x, 2 * data.y))
    assert (app.state.model.classes, app.state.snapshot.class_ids) == (("0", "2"), [0, 2])
    assert app.find("state").text() == "Converged"


def test_an_unexpected_error_is_shown_and_logged_and_keeps_the_points(app, monkeypatch):
    monkeypatch.setitem(OPTIMIZERS, "adam", Optimizer("Adam", lambda run, state: 1 / 0))
    data = clouds()
    with report_errors(app.state):
        app.load(data, optimizer="adam")
    assert "ZeroDivisionError" in app.find("notice").text()
    assert "1 / 0" in (home() / "errors.log").read_text("utf-8")
    app.trigger("optimizer_gd")
    app.settle()
    assert app.state.data is data and app.find("state").text() == "Converged"


def test_an_error_in_painting_is_shown_once_and_does_not_crash(app, monkeypatch):
    monkeypatch.setattr(app.find("sigmoid"), "draw", lambda sketch: "a" * None)
    with report_errors(app.state):
        app.load(clouds())
        monkeypatch.undo()
    assert "TypeError" in app.find("notice").text()


def example(name):
    return EXAMPLES[name].make().data


def test_on_xor_only_the_loss_is_said_to_be_no_better_than_a_guess(app):
    data = example("xor")
    assert np.mean((data.x @ [-1, -1] + 1.7 > 0) == data.y) > 0.65
    best = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0)
    assert -best.llf / len(data) == pytest.approx(0.693, abs=0.003)
    app.load(dataset([[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]))
    assert "would raise the loss" in explanation(app.state).text


def test_at_rest_no_pace_is_shown_and_the_button_says_play(app):
    play = app.find("play_button")
    assert play.text() == "Play"
    app.load(clouds())
    app.state.playback.set_pace(None)
    app.settle()
    assert not [each for each in app.window.findChildren(QLabel) if each.text().endswith(("/s", "flat out"))]
    assert (play.text(), play.property("role")) == ("Play", "")
    app.keys("Space")
    assert (play.text(), play.property("role")) == ("Play", "primary")


def test_a_first_success_is_green_and_play_takes_it_further(app):
    app.load(dataset(X, [0, 0, 1, 1]))
    assert (app.find("state").text(), app.find("state").property("role")) == ("Separated", "good")
    assert "Class 0 (2)" in [each.text() for each in app.window.findChildren(QPushButton)]
    step = app.fit.step
    app.press_button("Play")
    app.settle()
    assert app.fit.step > step and app.state.playback.playing


def test_no_praise_is_given_while_a_point_is_wrong(app):
    app.load(dataset([1, 2, 3, 40], [0, 1, 1, 1]), playing=False)
    assert app.fit.correct < 4
    assert "Every point" not in words(app) and app.find("state").property("role") != "good"


def test_the_loss_is_never_an_l_unless_an_even_axis_is_asked_for(app):
    def share_of_the_width_for_most_of_the_fall():
        trace, axis = app.fit.trace, StepAxis.of(app.state)
        start = trace.count_up_to(max(trace.marks, default=0)) - 1
        steps, values = trace.steps[start:], trace.values[start:]
        knee = steps[np.argmax(values - values[-1] < 0.2 * (values[0] - values[-1]))]
        return np.ptp(axis.places([steps[0], knee])) / np.ptp(app.find("loss").frame.view[0])

    app.load(dataset(X, [0, 0, 1, 1]))
    assert share_of_the_width_for_most_of_the_fall() > 0.15
    app.click(3.7, 0)
    app.settle()
    assert app.find("loss").x_title.startswith("steps since the last change")
    assert share_of_the_width_for_most_of_the_fall() > 0.15
    app.trigger("log_steps")
    assert app.find("loss").x_title == "step" and share_of_the_width_for_most_of_the_fall() < 0.05


def test_a_slow_descent_keeps_its_even_axis(app):
    app.load(clouds(), rate=0.001, steps=900)
    assert app.find("loss").x_title == "step"


def test_weights_that_l1_holds_at_zero_are_not_called_the_best_for_the_loss(app):
    app.load(data := clouds(), l1=1)
    best = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0)
    assert app.fit.flat and best.llf > best.llnull + 1
    assert "The penalty holds the weights at w = 0" in words(app)
    app.press_button("Remove the penalty")
    app.settle()
    assert app.state.model.weights[0] == pytest.approx(best.params, abs=1e-5)
    app.load(dataset([[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 1, 1, 0]), l1=1)
    assert "would raise the loss" in words(app)


def test_overlapping_classes_are_not_called_separated_because_their_training_points_are(app):
    app.load(dataset([1, 2, 3, 4, 1, 4], [0, 0, 1, 1, 1, 0], test=np.arange(6) > 3))
    assert "The training points are separated" in words(app)
