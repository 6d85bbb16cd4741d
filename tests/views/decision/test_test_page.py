"""Choosing test rows in the window, and the precision–recall curve."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from driver import LEFT, clouds, dataset
from file_driver import click_entry, open_file, shown_dialog, through_dialog, type_path
from page_driver import said, show
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from lrgui.training.pace import FLAT_OUT


@pytest.fixture
def days(app, tmp_path):
    random = np.random.default_rng(3)
    frame = pd.DataFrame({"year": np.repeat([2004, 2005], [70, 30]), "a": random.normal(size=100)})
    frame = frame.assign(b=random.normal(size=100), y=(frame.a + random.logistic(size=100) > 0) * 1)
    frame.to_csv(tmp_path / "days.csv", index=False)
    app.state.playback.set_pace(FLAT_OUT)
    open_file(app, tmp_path / "days.csv")
    QTest.keyClick(shown_dialog(app).focusWidget(), Qt.Key.Key_Return)
    app.window.activateWindow()
    app.settle()
    show(app, "holdout")
    return frame


def choose(app, *entries):
    app.find("test_rows").menu().popup(app.window.pos())
    for entry in entries:
        click_entry(entry)
        app.settle()


def result(formula, training, test):
    right = ((smf.logit(formula, training).fit(disp=0).predict(test) > 0.5) == test.y).sum()
    return f"{right} of {len(test)} test cases right ({right / len(test):.1%})"


def test_a_value_then_a_file_then_undo(app, days, tmp_path):
    choose(app, "By a column's value", "year", "2005")
    by_year = result("y ~ a + b", days[:70], days[70:])
    assert app.find("test_result").text() == by_year and "no longer a feature" in app.state.view.notice.text
    assert f"gets {(days.y[70:] == days.y[:70].mode()[0]).sum()} of them" in said(app)
    assert app.find("test_rows").text() == "Test rows: year = 2005 ▾" and not app.find("holdout_l2").isVisible()

    other = days[:17].assign(a=days.b)
    other.to_csv(tmp_path / "R&D.csv", index=False)
    choose(app, "From a second file…")
    type_path(app, tmp_path / "R&D.csv")
    app.settle()
    assert app.find("test_result").text() == result("y ~ a + b", days, other)
    assert app.find("test_rows").text() == "Test rows: R&&D.csv ▾"

    app.trigger("undo")
    app.settle()
    assert app.find("test_result").text() == by_year
    choose(app, "At random")
    assert app.fit.problem.held_out[:70].any() and "of 30 held-out cases" in app.find("test_result").text()
    choose(app, "None")
    assert len(app.fit.problem.data) == 100


def test_a_file_that_does_not_suit_changes_nothing(app, days, tmp_path):
    data = app.state.data
    days.drop(columns="b").to_csv(tmp_path / "short.csv", index=False)
    choose(app, "From a second file…")
    type_path(app, tmp_path / "short.csv")
    app.settle()
    assert "are not there: b" in app.state.view.notice.text and app.state.data is data


def test_precision_against_recall_and_balancing(app):
    data = clouds(120)
    app.load(data, optimizer="newton")
    show(app, "threshold")
    assert not app.find("page_balance").isVisible()
    kept = (data.y == 0) | (np.arange(120) % 6 < 2)
    data = dataset(data.x[kept].round(), data.y[kept])
    app.load(data, optimizer="newton")
    show(app, "threshold")
    plot, p = app.find("precision_recall"), app.state.model.predict_proba(data.x)[:, 1]
    recall, precision = plot.outline(plot.decisions.rocs[0])
    assert np.trapezoid(precision, recall) == pytest.approx(metrics.average_precision_score(data.y, p))
    spot = plot.spots(plot.decisions.rocs[0], plot.decisions.rocs[0].cuts)[:, 4]
    QTest.mouseClick(plot.viewport(), LEFT, pos=app.pixel(*spot, "precision_recall"))
    called = p > app.state.settings.threshold
    assert [metrics.recall_score(data.y, called), metrics.precision_score(data.y, called)] == pytest.approx(spot)

    QTest.mouseClick(app.find("page_balance"), LEFT, pos=QPoint(8, 8))
    app.settle()
    oracle = LogisticRegression(C=1e12, class_weight="balanced", tol=1e-10).fit(data.x, data.y)
    assert app.state.model.predict_proba(data.x) == pytest.approx(oracle.predict_proba(data.x), abs=1e-4)
    assert "shifts the probabilities" in said(app)


@pytest.mark.parametrize("from_file", [True, False])
def test_reading_the_table_again_keeps_its_test_rows(app, days, tmp_path, from_file):
    days[:17].to_csv(tmp_path / "later.csv", index=False)
    choose(app, *(["From a second file…"] if from_file else ["By a column's value", "year", "2005"]))
    if from_file:
        type_path(app, tmp_path / "later.csv")
    before = app.find("test_result").text()
    app.trigger("columns")
    app.settle()
    for _ in range(2):
        shown_dialog(app).findChild(QCheckBox, "header").click()
        app.settle()
    app.press_button("Open", shown_dialog(app))
    app.settle()
    show(app, "holdout")
    assert app.find("test_result").text() == before and app.state.data.test.sum() == (17 if from_file else 30)


def test_given_rows_are_called_test_rows_and_marked_in_an_export(app, days, tmp_path):
    choose(app, "By a column's value", "year", "2005")
    show(app, "threshold")
    app.press_button("Test rows", app.find("views"))
    assert app.choices["decision_points"] == "held_out"
    written = pd.read_csv(through_dialog(app, "export_points", tmp_path / "points.csv"))
    assert written.test_row.tolist() == (days.year == 2005).tolist()
    show(app, "holdout")
    before = app.find("test_result").text()
    open_file(app, tmp_path / "points.csv")
    assert (app.state.data.features, app.state.data.label) == (("a", "b"), "y")
    choose(app, "By a column's value", "test_row", "1")
    assert app.find("test_result").text() == before
