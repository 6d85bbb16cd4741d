"""The Fit page and the pinned model, in a real window."""

import threading
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from driver import clouds, dataset
from page_driver import calls, labels, read, said, show, table_numbers, to
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressBar, QScrollArea
from scipy.stats import chi2
from statsmodels.stats.proportion import proportion_confint
from table_cases import counted, wide, written_out

from lrgui.formats.saved_scene import SavedScene
from lrgui.views.decision import fit_page, slow_page


def glm(x, y):
    return sm.GLM(y, sm.add_constant(x), sm.families.Binomial()).fit(tol=1e-12)


def squares(x):
    return np.c_[x, x**2, x.prod(axis=1)]


def press(app, text):
    app.press_button(text, app.find("views"))
    app.settle()


def configure(app, **settings):
    app.state.document.configure(**settings)
    app.settle()


def test_calibration_has_the_tenths_with_wilsons_intervals(app):
    data = clouds(203)
    app.load(data, optimizer="newton")
    show(app, "fit")
    p = glm(data.x, data.y).fittedvalues
    tenths = pd.DataFrame({"p": p, "y": data.y}).groupby(pd.qcut(p, 10, labels=False))
    ((x, low, _, high, *_),) = calls(app, "calibration", "segments")
    assert x == to(6, tenths.p.mean().to_numpy())
    assert np.array([low, high]) == to(9, np.array(proportion_confint(tenths.y.sum(), tenths.size(), method="wilson")))
    assert app.find("calibration").caption.startswith("groups of 20–21")
    gap = np.average(abs(tenths.y.mean() - tenths.p.mean()), weights=tenths.size())
    assert f"off by {gap:.3f}" in said(app)

    app.hover(*data.x[p.argmax()])
    assert calls(app, "calibration", "highlight")[0][0] == x[-1]
    app.state.view.hovered = None
    app.hover(x[4], tenths.y.mean()[4], "calibration")
    assert any(text.startswith(f"{tenths.y.sum()[4]} of {tenths.size()[4]} ") for text in labels(app, "calibration"))


def test_the_verdict_sees_a_missing_term_and_follows_the_step(app):
    random = np.random.default_rng(0)
    x = random.uniform(-2, 3, (1500, 1))
    y = random.random(1500) < 1 / (1 + np.exp(1 - 0.35 * x[:, 0] ** 2))
    app.load(replace(wide(1500, 1), x=x, y=y.astype(np.uint8)), optimizer="newton", playing=False)
    show(app, "fit")
    assert f"At this step, observed and predicted differ by {abs(y.mean() - 0.5):.3f}" in said(app)
    assert "AIC" not in app.find("fit_headline").text()
    app.trigger("play")
    app.settle()
    assert "a term may be missing" in said(app)
    configure(app, degree=2)
    assert "No sign of a poor fit" in said(app)


def test_a_well_calibrated_class_does_not_speak_for_the_others(app):
    random = np.random.default_rng(0)
    x = random.uniform(-3, 3, 6000)
    y = np.where(random.random(6000) < 0.3, 2, random.random(6000) < 1 / (1 + np.exp(1.5 - 0.4 * x**2 - 0.3 * x)))
    app.load(dataset(x, y), optimizer="newton")
    p = sm.MNLogit(y, sm.add_constant(x)).fit(disp=0).predict()
    gaps = [
        pd.Series((y == k) - p[:, k]).groupby(pd.qcut(p[:, k], 10), observed=True).mean().abs().mean() for k in range(3)
    ]
    assert gaps[2] < 0.02 < max(gaps)
    show(app, "fit", fit_class=2)
    assert "a term may be missing" in said(app) and f"{max(gaps):.3f} ({'●▲'[np.argmax(gaps)]}, the worst)" in said(app)


def test_a_model_that_knows_nothing_is_not_praised_for_its_calibration(app):
    data = replace(clouds(200), y=np.uint8(np.arange(200) < 100))
    app.load(data, optimizer="newton")
    show(app, "fit")
    assert "may be no better" in said(app)
    theirs = glm(data.x, data.y)
    assert read(app.find("fit_verdict").text()) == to(3, [chi2.sf(theirs.null_deviance - theirs.deviance, 2)])


def test_residuals_are_those_of_statsmodels_and_light_up_their_points(app):
    data = clouds(40)
    app.load(data, optimizer="newton")
    show(app, "fit")
    press(app, "Residuals")
    theirs = glm(data.x, data.y)
    assert calls(app, "residuals", "points")[0][1] == to(4, theirs.resid_deviance)
    worst = np.abs(theirs.resid_deviance).argmax()
    assert f"point {worst + 1}," in said(app)
    app.hover(worst + 1, theirs.resid_deviance[worst], "residuals")
    assert app.state.view.hovered == worst
    app.hover(*data.x[7])
    assert calls(app, "residuals", "highlight")[0][:2] == to(4, (8, theirs.resid_deviance[7]))
    press(app, "Pearson")
    assert calls(app, "residuals", "points")[0][1] == to(3, theirs.resid_pearson)


def test_a_sample_keeps_the_largest_residuals_and_skips_held_out_rows(app):
    data = clouds(3000, classes=3)
    app.load(data, optimizer="newton", holdout=0.3)
    show(app, "fit", fit_view="residuals")
    rows = np.flatnonzero(~app.fit.problem.held_out)
    p = sm.MNLogit(data.y[rows], sm.add_constant(data.x[rows])).fit(disp=0).predict()
    theirs = np.sqrt(-2 * np.log(p[np.arange(len(rows)), data.y[rows]]))
    x, y, *_ = calls(app, "residuals", "points")[0]
    assert len(x) <= 500
    assert set(rows[theirs.argsort()[-100:]] + 1) <= set(x)
    assert y == to(4, theirs[np.searchsorted(rows, x - 1)])

    press(app, "Calibration")
    QTest.keyClick(app.find("fit_class"), Qt.Key.Key_Up)
    app.settle()
    assert calls(app, "calibration", "segments")[0][0] == to(5, np.sort(p[:, 1]).reshape(10, -1).mean(axis=1))


def test_counts_read_as_their_rows_would(app):
    data, seen = counted(wide(30, 3), 20), []
    for each in (data, written_out(data)):
        app.load(each, optimizer="newton")
        show(app, "fit", fit_view="calibration")
        words, bars = said(app), np.array(calls(app, "calibration", "segments")[0][:4])
        press(app, "Residuals")
        seen.append((words, said(app).partition("whose")[2], bars.round(9).tolist()))
    assert seen[0] == seen[1]


def test_statistics_are_withheld_with_a_remedy(app):
    data = clouds(60)
    app.load(data, optimizer="newton", l1=0.05)
    show(app, "fit", fit_view="statistics")
    assert np.isnan(table_numbers(app, "fit_statistics")["AIC"]).all()
    press(app, "Remove the penalty")
    theirs, shown = glm(data.x, data.y), table_numbers(app, "fit_statistics")
    wanted = {"Deviance": theirs.deviance, "Null deviance": theirs.null_deviance, "AIC": theirs.aic}
    wanted |= {"BIC": theirs.bic_llf, "Cox–Snell R²": theirs.pseudo_rsquared("cs")}
    assert {name: shown[name][0] for name in wanted} == to(3, wanted)


def test_a_pinned_line_is_tested_against_a_curve_and_refitted_after_an_edit(app):
    def expected():
        x, y = app.state.data.x, app.state.data.y
        return glm(x, y).deviance - glm(squares(x), y).deviance

    app.window.resize(1024, 768)
    app.load(clouds(60), optimizer="newton")
    show(app, "fit")
    press(app, "Pin")
    assert "same probabilities" in said(app)
    configure(app, degree=2)
    test, data = app.find("likelihood_ratio"), app.state.data
    assert read(test.text())[0] == to(2, expected())
    assert "on 3 df" in test.text()
    theirs = glm(squares(data.x), data.y)
    assert table_numbers(app, "comparison")["Current"] == to(2, [6, theirs.deviance, theirs.aic, theirs.bic_llf])

    app.click(*np.array(app.state.view.ranges)[:, 1] - 0.3)
    app.settle()
    assert not test.isVisible()
    assert "fitted to 60 cases and the current one to 61" in said(app)
    assert not any(area.verticalScrollBar().maximum() for area in app.find("views").findChildren(QScrollArea))
    app.trigger("undo")
    app.settle()
    assert test.isVisible()
    app.trigger("redo")
    app.settle()
    press(app, "Fit the pinned model to these cases")
    assert read(test.text())[0] == to(2, expected())
    press(app, "Unpin")
    assert app.state.view.pinned is None
    assert "Likelihood ratio" not in said(app)


def test_models_that_are_not_nested_are_compared_by_aic(app):
    data = wide(200, 3)
    one, other = (replace(data, x=data.x[:, js], features=names) for js, names in (([0], ("a",)), ([1, 2], ("b", "c"))))
    app.load(one, steps=2)
    show(app, "fit")
    press(app, "Pin")
    app.state.document.replace_data(other)
    app.settle()
    gap = glm(one.x, data.y).aic - glm(other.x, data.y).aic
    assert f"no test. AIC favours the {'current' if gap > 0 else 'pinned'} one, by {abs(gap):.1f}" in said(app)


@pytest.mark.parametrize("away", ["open", "lesson"])
def test_a_pin_goes_and_comes_back_with_its_work(app, away):
    state = app.state
    app.load(clouds(), optimizer="newton")
    state.pin()
    pinned = state.view.pinned
    if away == "open":
        app.load(clouds(seed=1), optimizer="newton")
    else:
        state.suspend()
        state.restore(SavedScene())
    assert state.view.pinned is None
    app.trigger("undo") if away == "open" else state.resume()
    assert state.view.pinned is pinned is not None
    app.settle()
    app.trigger("clear")
    assert state.view.pinned is None


def test_a_weak_models_groups_are_spread_out(app):
    random = np.random.default_rng(0)
    app.load(dataset(random.normal(size=1000), random.integers(2, size=1000)), optimizer="newton")
    show(app, "fit")
    (left, right), _ = app.find("calibration").frame.view
    x = calls(app, "calibration", "segments")[0][0]
    assert left < x.min() and x.max() < right and 0.3 * (right - left) < np.ptp(x) < 0.2


def test_residuals_go_by_the_rows_of_the_file(app):
    data = replace(clouds(30), table_rows=np.r_[np.arange(29) * 2 + 2, 0])
    app.load(data, optimizer="newton")
    show(app, "fit", fit_view="residuals")
    assert calls(app, "residuals", "points")[0][0].tolist() == [*data.table_rows[:-1], 59]
    assert f"row {data.table_rows[np.abs(glm(data.x, data.y).resid_deviance).argmax()]}," in said(app)


def test_slow_work_shows_progress_and_is_given_up_when_outdated(app, monkeypatch):
    def held(*given):
        go_on.wait(30)
        return calibration(*given)

    go_on, calibration, test, tested = threading.Event(), fit_page.Calibration.of, fit_page.hosmer_lemeshow, []
    monkeypatch.setattr(slow_page, "PATIENCE", 0)
    monkeypatch.setattr(fit_page.Calibration, "of", held)
    monkeypatch.setattr(fit_page, "hosmer_lemeshow", lambda run, theta: (tested.append(run), test(run, theta))[1])
    app.load(clouds(3000), playing=False)
    app.choose(decision_page="fit")
    app.state.view.tab = "decision"
    app.wait(lambda: (bar := app.window.findChild(QProgressBar, "fit_progress")) and bar.isVisible())
    app.state.document.configure(degree=2)
    app.catch_up()
    go_on.set()
    app.settle()
    assert tested == [app.fit.run] and not app.find("fit_progress").isVisible()
