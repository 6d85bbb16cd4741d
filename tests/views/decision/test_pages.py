"""What the Decision tab shows, read from the window and worked out independently."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from driver import LEFT, clouds, dataset
from page_driver import (
    calls,
    said,
    show,
    table_numbers,
    table_texts,
    take_steps,
    to,
)
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtTest import QTest
from sklearn import metrics
from sweep import sweep
from table_cases import wide

from lrgui.views.decision.options import DECISION
from lrgui.views.tabs import OPTIONS


def test_the_threshold_moves_the_decisions_and_the_export(app):
    data = clouds(300)
    data = dataset(data.x.round(), data.y)  # with many ties
    app.load(data, optimizer="newton", holdout=0.3)
    show(app, "threshold")
    for _ in range(2):
        QTest.keyClick(app.find("threshold"), Qt.Key.Key_PageUp)
    app.settle()
    assert app.state.snapshot.report().threshold == 0.7
    held = app.fit.problem.held_out
    for rows, choice in ((~held, "Training points"), (held, "Held-out points")):
        app.press_button(choice)
        app.settle()
        y, p = data.y[rows], app.state.model.predict_proba(data.x[rows])[:, 1]
        assert list(table_numbers(app, "confusion").values()) == metrics.confusion_matrix(y, p > 0.7).tolist()
        for name in ("accuracy", "precision", "recall"):
            assert app.find(name).text() == f"{name} {getattr(metrics, name + '_score')(y, p > 0.7):.3f}"
        assert app.find("roc").caption == f"area = {metrics.roc_auc_score(y, p):.3f}"
        assert app.find("precision_recall").caption == f"AP = {metrics.average_precision_score(y, p):.3f}"
        corners = np.array(metrics.roc_curve(y, p, drop_intermediate=False)[:2])
        plot = app.find("roc")
        assert np.unique(plot.outline(plot.decisions.rocs[0]), axis=1) == pytest.approx(corners)
    QTest.mouseClick(app.find("roc").viewport(), LEFT, pos=app.pixel(*corners[:, 9], "roc"))
    called = p > app.state.settings.threshold
    assert [called[y == 0].mean(), called[y == 1].mean()] == pytest.approx(corners[:, 9])


def test_three_classes_have_a_matrix_and_curves_but_no_threshold(app):
    data = clouds(90, 3)
    app.load(data, optimizer="newton")
    show(app, "threshold")
    p, shown = app.state.model.predict_proba(data.x), list(table_numbers(app, "confusion").values())
    precision, recall, *_ = metrics.precision_recall_fscore_support(data.y, p.argmax(axis=1))
    assert np.array(shown[:3]) == to(3, np.column_stack([metrics.confusion_matrix(data.y, p.argmax(axis=1)), recall]))
    assert shown[3] == to(3, precision)
    areas = metrics.roc_auc_score(data.y, p, multi_class="ovr", average=None)
    assert [roc.area for roc in app.find("roc").decisions.rocs] == pytest.approx(areas)
    assert not app.find("threshold").isVisible()


def test_degree_six_overfits_and_l2_cures_it(app):
    data = clouds(80)
    app.load(data, optimizer="newton")
    show(app, "holdout")
    assert table_texts(app, "holdout_scores")["held out"] == ["0", "–", "–"]
    app.press_button("Hold out 30%")
    app.settle()
    QTest.keyClick(app.find("holdout_degree"), Qt.Key.Key_End)
    app.settle()
    assert "overfitting" in said(app)
    app.find("holdout_l2").setValue(9)
    app.settle()
    assert "overfitting" not in said(app)
    held = app.fit.problem.held_out
    for name, rows in (("training", ~held), ("held out", held)):
        y, p = data.y[rows], app.state.model.predict_proba(data.x[rows])
        expected = [len(y), metrics.log_loss(y, p), metrics.accuracy_score(y, p.argmax(axis=1))]
        assert table_numbers(app, "holdout_scores")[name] == to(4, expected)
    app.state.view.hovered = 4
    app.settle()
    own = app.state.model.predict_proba(data.x)[4, data.y[4]]
    assert table_numbers(app, "holdout_scores")["hovered point"] == to(4, [1, -math.log(own)])
    app.press_button("Draw again")
    assert not np.array_equal(app.fit.problem.held_out, held)


def test_coefficients_are_withheld_until_they_hold_and_then_match_statsmodels(app):
    data = clouds(60)
    app.load(data, playing=False, loss="squared", l2=0.1)
    show(app, "coefficients", effects_table=True)
    for remedy in ("Use log loss", "Remove the penalty"):
        assert app.find("evidence").coefficients.withheld
        assert all(cells[1:4] == ["–"] * 3 for cells in table_texts(app, "coefficients").values())
        app.press_button(remedy)
        app.settle()
    best = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0)
    estimate, error, z, p = np.array(list(table_numbers(app, "coefficients").values())).T
    assert [*estimate, *error] == to(6, [*best.params, *best.bse])
    assert z == to(3, best.tvalues)
    assert p == to(5, best.pvalues)
    intervals = np.array(list(table_numbers(app, "intervals").values()))
    assert intervals == to(6, np.column_stack([best.conf_int(), np.exp(best.params)]))
    assert app.find("evidence").coefficients.now == pytest.approx([0, 0, 0])
    take_steps(app)
    assert app.find("evidence").coefficients.now == pytest.approx(app.state.model.weights[0])
    assert f"null {-2 * best.llnull:.2f}, residual {-2 * best.llf:.2f}" in said(app)
    assert f"AIC {best.aic:.2f}" in said(app)


def test_coefficients_of_three_classes_are_those_of_the_chosen_pair(app):
    data = clouds(90, 3)
    app.load(data, optimizer="newton")
    app.state.view.choose(OPTIONS["pair"], (1, 2))
    show(app, "coefficients", effects_table=True)
    best = sm.MNLogit((data.y + 2) % 3, sm.add_constant(data.x)).fit(disp=0)  # class 1 as the reference
    shown = np.array([cells[:2] for cells in table_texts(app, "coefficients").values()])
    assert np.char.replace(shown, "−", "-").astype(float) == to(6, np.column_stack([best.params[:, 0], best.bse[:, 0]]))
    assert f"AIC {best.aic:.2f}" in said(app)


@pytest.mark.parametrize(
    ("units", "factors"), [((1, 30_000), [1, 1, 10_000]), pytest.param((1, 0.3), [1, 1, 1], marks=pytest.mark.thorough)]
)
def test_the_intervals_drawn_are_those_of_statsmodels(app, units, factors):
    points = clouds(60)
    data = dataset(points.x * units, points.y)
    app.load(data)
    show(app, "coefficients", effects_table=True)
    bars = {-y: (low, high) for lows, ys, highs, _, _, width in calls(app, "evidence", "segments") if width == 3
            for low, y, high in zip(lows, ys, highs, strict=True)}  # fmt: skip
    expected = sm.Logit(data.y.astype(float), sm.add_constant(data.x)).fit(disp=0).conf_int() * np.c_[factors]
    assert np.array([bars[row] for row in range(3)]) == pytest.approx(expected, rel=1e-6)
    left, right = app.find("evidence").frame.view[0]
    assert left < expected.min() and expected.max() < right
    assert np.ptp(expected, axis=1).min() > (right - left) / 30


@pytest.mark.parametrize("classes", sweep([2, 3, 8], 2))
def test_no_page_scrolls_on_a_small_projector(app, monkeypatch, classes):
    monkeypatch.setattr(QScreen, "size", lambda _: QSize(1024, 768))
    app.trigger("present")
    app.window.resize(1024, 768)
    app.load(clouds(160, classes), optimizer="newton", holdout=0.3, balance=classes == 2)
    for page in (*DECISION.pages, "penalty"):
        show(app, page)
        assert (app.window.height(), app.state.look.scale) == (768, 1.25)
        assert app.find("views").currentWidget().verticalScrollBar().maximum() == 0, page


def test_the_advice_on_the_degree_can_be_followed(app):
    app.load(wide(40, 25), holdout=0.5, optimizer="newton")  # more weights than training points
    show(app, "holdout")
    assert "fare much worse" in said(app) and "lower the degree" not in said(app)
    app.load(clouds(80), holdout=0.3, degree=6, playing=False)
    show(app, "holdout")
    assert "hollow points" in said(app) and "Raise the degree" not in said(app)
