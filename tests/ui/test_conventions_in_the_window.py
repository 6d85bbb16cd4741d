"""The books' numbers, typed into the window."""

import numpy as np
import pytest
from driver import clouds
from file_driver import open_file
from page_driver import said, show, take_steps
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QWidget
from scipy.special import expit
from textbook_programs import regularised_cost, regularised_fit, summed_ascent, with_ones

from lrgui.core.settings import Settings
from lrgui.lessons.reader import read
from lrgui.lessons.writer_views import scene_keys

DATA = clouds(40)
X, Y = with_ones(DATA.x), DATA.y.astype(float)


def choose(app, places):
    """Open the popover, and go so far down the list of conventions."""
    app.trigger("model_settings")
    for _ in range(places):
        QTest.keyClick(app.find("model_convention"), Qt.Key.Key_Down)
    app.settle()
    return QApplication.activePopupWidget()


def equivalents(app):
    return [each.text() for each in app.find("equivalents").findChildren(QLabel) if each.isVisible()]


def test_ngs_lambda_needs_no_other_step_and_stays_as_points_are_added(app):
    app.load(DATA, optimizer="newton", degree=3)
    popover = choose(app, 0)
    assert equivalents(app) == []
    popover.close()
    app.settle()
    popover = choose(app, 2)
    app.type(app.find("model_l2"), "1")
    app.settle()
    his = regularised_fit(with_ones(DATA.x, 3), Y, 1)
    assert app.state.model.weights[0] == pytest.approx(his.x, abs=1e-6)
    assert app.find("loss").caption == f"J + penalty = {his.fun:.4f}"
    assert equivalents(app)[2:] == ["Mean", "λ = 0.025", "Sum", "λ = 1", "Andrew Ng", "λ = 1", "scikit-learn", "C = 1"]
    popover.close()
    app.click(0.1, 2.5)
    app.settle()
    assert (app.state.settings.l2, app.fit.run.penalty.l2) == (1, 1 / 41)


def test_switching_converts_the_numbers_and_announces_what_else_it_changes(app):
    app.load(DATA, optimizer="newton", l2=0.1)
    weights = app.state.model.weights
    popover = choose(app, 3)
    assert app.find("model_C").text() == "0.25" and "Standardising is now off" in app.find("notice").text()
    popover.close()
    app.press_button("Standardise")
    app.settle()
    assert app.state.model.weights == pytest.approx(weights, abs=1e-9)
    popover = choose(app, 0)
    app.type(app.find("model_l1_ratio"), "1/4")
    assert (app.state.settings.l2, app.state.settings.l1) == (3, 1)
    app.type(app.find("model_C"), "")
    assert not app.state.settings.penalty
    popover.close()


@pytest.mark.parametrize(("optimizer", "batch"), [("gd", None), ("sgd", 1)])
def test_a_summed_book_from_all_ones(app, optimizer, batch):
    app.load(DATA, optimizer=optimizer, steps=7)
    popover = choose(app, 1)
    assert app.find("model_shuffle").isVisible() == bool(batch)
    app.find("model_shuffle").click()
    app.type(app.find("model_steps"), "50")
    popover.close()
    app.type(app.find("rate").findChild(QLineEdit), "1/100")
    app.trigger("type_weights")
    for text in ("All ones", "Take steps 1 to 50 from here"):
        app.press_button(text, QApplication.activePopupWidget())
    app.settle()
    theta = summed_ascent(X, Y, 0.01, 50, batch)
    assert app.fit.step == 50 and app.state.model.weights[0] == pytest.approx(theta, abs=1e-12)
    assert app.find("loss").caption == f"J = {40 * regularised_cost(theta, X, Y, 0)[0]:.4f}"


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "adam", "newton", "bfgs", "minibatch"])
def test_the_step_tab_can_be_followed_by_hand_in_sums(app, optimizer):
    settings = {"convention": "sum", "standardize": False, "shuffle": False, "batch": 8}
    app.load(DATA, playing=False, optimizer=optimizer, rate=0.01, l2=2, **settings)
    take_steps(app, 2)
    show(app, "update", details=True)
    old, rows = app.fit.previous.theta[0], slice(8, 16) if optimizer == "minibatch" else slice(40)
    p, share = expit(X[rows] @ old), len(Y[rows]) / 40
    g = X[rows].T @ (p - Y[rows]) + share * 2 * old * [0, 1, 1]
    table = app.find("step_update").content
    lines = {line.name: np.array(line.cells, float) for line in (*table.lines(range(table.count)), *table.footer)}
    assert lines["gradient g"] == pytest.approx(g)
    matrix = np.array([cells for name, cells in lines.items() if ": " in name])
    if optimizer == "newton":
        assert matrix == pytest.approx(X.T * (p * (1 - p)) @ X + np.diag([0, 2, 2]))
    elif optimizer == "bfgs":
        assert lines.get("whole step", lines["change"]) == pytest.approx(-matrix @ g)
    else:
        direction = lines["corrected M₁"] / (lines["√ corrected M₂"] + 1e-8) if optimizer == "adam" else g
        assert "α = 0.01" in said(app)
        assert lines["change"] == pytest.approx(-0.01 * lines.get("velocity V", direction))
    show(app, "points")
    assert [cell for cell in app.find("step_points").content.footer[-1].cells if cell][:2] == pytest.approx(g[:2])
    show(app, "check")
    assert app.find("step_check").check.measured == pytest.approx(g, abs=1e-3)


def test_a_remedy_is_as_strong_in_any_convention(app):
    app.load(clouds(40, seed=1).rows(np.arange(2).repeat(50)), optimizer="newton", convention="ng")
    app.press_button("Limit them (L2)")
    assert app.state.settings.l2 == 1


@pytest.mark.parametrize("standardize", [True, False])
def test_a_lesson_keeps_the_convention(app, standardize):
    app.load(DATA, playing=False, convention="ng", l2=1, standardize=standardize)
    step = {"text": "t", "settings": scene_keys(app.state.saved())["settings"]}
    lesson = read({"format": "lrgui-lesson", "version": 3, "title": "t", "step": [step]}, check_formulas=False)
    assert lesson.steps[0].setup.settings == Settings(convention="ng", l2=1, standardize=standardize)


def test_the_next_table_is_in_the_same_convention(app, tmp_path):
    app.load(DATA, playing=False, convention="ng", l2=1)
    (tmp_path / "t.csv").write_text("x,y\n1,0\n2,1\n3,0\n4,1\n")
    open_file(app, tmp_path / "t.csv")
    app.wait(lambda: len(app.state.data) == 4)
    assert app.state.settings == Settings(convention="ng", standardize=False)


def test_a_narrow_bar_folds_its_tools_and_still_names_the_convention(app):
    app.window.resize(1024, 768)
    app.load(clouds(), playing=False, convention="ng")
    assert app.find("model").text() == "Model: Andrew Ng ▾"
    assert all(each.isVisible() for each in app.find("rate").findChildren(QWidget))


@pytest.mark.parametrize("optimizer", ["gd", "minibatch"])
def test_the_equivalents_leave_the_canvas_in_sight_while_presenting(app, optimizer):
    app.load(clouds(), playing=False, optimizer=optimizer, convention="ng", l2=1, l1=0.1)
    app.trigger("present")
    app.settle()
    popover = choose(app, 0)
    assert "λ₁ = 0.1" in equivalents(app)
    assert app.find("equivalents").y() > app.find("model_steps").y() and popover.width() < app.state.look.px(420)
    assert popover.geometry().bottom() <= app.window.screen().geometry().bottom()
    assert app.find("model_batch").isVisible() == (optimizer == "minibatch")
    popover.close()
