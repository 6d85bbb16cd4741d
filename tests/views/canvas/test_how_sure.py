"""The band and the bootstrap on the canvas, against statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from canvas_cases import doses, passengers
from driver import LEFT, clouds, dataset
from page_driver import calls, labels, read, show
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPolygonF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.special import expit

from lrgui.solver.bootstrap import drawn_cases
from lrgui.views.canvas import resampler


def glm(design, y, cases=None):
    return sm.GLM(y, sm.add_constant(design), sm.families.Binomial(), freq_weights=cases).fit(tol=1e-13)


def interval(fitted, design):
    return fitted.get_prediction(sm.add_constant(design, has_constant="add")).conf_int()


def columns(x):
    age, sex, deck, fare = x.T
    return np.column_stack([age, sex, deck == 1, deck == 2, fare, age * sex])


def inside(outlines, places):
    polygons, rule = [QPolygonF([QPointF(*each) for each in line]) for line in outlines], Qt.FillRule.OddEvenFill
    return [sum(polygon.containsPoint(QPointF(*place), rule) for polygon in polygons) % 2 == 1 for place in places]


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(resampler, "pause_after", lambda _: 0)


def test_each_level_has_the_band_of_its_own_curve(app):
    app.choose(across="age", held={"deck": "2", "fare": 41})
    app.load(data := passengers(interactions=((0, 1),)), optimizer="newton")
    ribbons = app.window.canvas.band.band.ribbons
    assert [curve.level for curve, _ in ribbons] == [0, 1]
    for curve, ribbon in ribbons:
        x = np.array([(age, curve.level, 1, 41) for age in ribbon[:, 0]])
        assert ribbon[:, 1:] == pytest.approx(interval(glm(columns(data.x), data.y), columns(x)), abs=1e-7)


def test_counts_have_the_band_of_their_cases(app):
    app.choose(band=True)
    app.load(data := doses())
    ((_, ribbon),) = app.window.canvas.band.band.ribbons
    assert ribbon[:, 1:] == pytest.approx(interval(glm(data.x, data.y, data.cases), ribbon[:, :1]), abs=1e-7)


@pytest.mark.parametrize("threshold", [0.5, 0.7])
def test_the_band_round_a_boundary_is_where_the_interval_takes_in_the_threshold(app, threshold):
    app.load(data := clouds(60), threshold=threshold)
    canvas, fitted = app.window.canvas, glm(data.x, data.y)
    assert canvas.band.band is None and not canvas.caption
    app.keys("B")
    assert np.abs(interval(fitted, np.vstack(canvas.band.band.edges)) - threshold).min(axis=1).max() < 1e-3
    places = np.random.default_rng(0).uniform(*np.transpose(canvas.frame.view), (200, 2))
    low, high = interval(fitted, places).T
    assert inside(canvas.band.band.outlines, places) == ((low < threshold) & (threshold < high)).tolist()


def test_of_three_classes_it_is_where_none_is_surely_ahead(app):
    app.choose(band=True)
    app.load(data := clouds(150, 3), optimizer="newton")
    canvas, fitted = app.window.canvas, sm.MNLogit(data.y, sm.add_constant(data.x)).fit(disp=0)
    places, unsure = np.random.default_rng(0).uniform(*np.transpose(canvas.frame.view), (100, 2)), []
    for x in sm.add_constant(places):
        rows = np.kron(np.eye(3)[:, 1:], x)
        leads = rows[best := (rows @ fitted.params.T.ravel()).argmax()] - np.delete(rows, best, axis=0)
        errors = np.sqrt(np.diag(leads @ fitted.cov_params() @ leads.T))
        unsure.append(bool((leads @ fitted.params.T.ravel() / errors).min() < 1.96))
    assert inside(canvas.band.band.outlines, places) == unsure and 10 < sum(unsure) < 90


def test_along_w_bars_are_the_intervals_that_cross_the_boundary(app):
    app.load(data := passengers(interactions=((0, 1),)), optimizer="newton")
    QTest.mouseClick(app.find("how_sure"), LEFT)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
    app.settle()
    ends = interval(glm(columns(data.x), data.y), columns(data.x))
    crossing = ends[(ends[:, 0] < 0.5) & (ends[:, 1] > 0.5)]
    assert np.sort(expit(app.window.canvas.band.band.bars[:, :2]), 0) == pytest.approx(np.sort(crossing, 0), 1e-6)


def test_on_the_way_the_band_is_said_to_be_the_optimum_s(app):
    app.choose(band=True)
    app.load(clouds(), playing=False, optimizer="newton")
    canvas = app.window.canvas
    edges, box = np.vstack(canvas.band.band.edges), canvas.frame.box
    assert "not of this step" in canvas.caption and "optimum" in labels(app, "canvas")
    app.trigger("play")
    app.settle()
    assert canvas.caption.startswith("95% confidence band · within") and "optimum" not in labels(app, "canvas")
    assert canvas.frame.box == box and (np.vstack(canvas.band.band.edges) == edges).all()


@pytest.mark.parametrize(
    ("settings", "reason"), [({"l1": 0.01}, "penalty"), ({"balance": True}, "Balancing"), ({"loss": "squared"}, "log")]
)
def test_a_band_with_no_meaning_gives_its_reason_and_a_remedy(app, settings, reason):
    app.load(clouds(), **settings)
    canvas = app.window.canvas
    show(app, "predict")
    assert "band" not in canvas.caption and "95%" not in canvas.case.text
    app.keys("B")
    assert canvas.band.band is None and reason in canvas.caption
    QTest.mouseClick(app.find("remedy"), LEFT)
    app.settle()
    assert canvas.band.band.edges


def test_separated_points_have_neither_band_nor_samples(app):
    app.choose(band=True, resamples=5)
    app.load(dataset([1, 2, 3, 4], [0, 0, 1, 1]), optimizer="newton")
    canvas = app.window.canvas
    assert canvas.band.band is None and not canvas.samples.lines and canvas.caption.count("separated") == 2


def test_the_sentence_and_the_lines_are_those_of_statsmodels_refits(app, hurried):
    x = np.linspace(-2, 2, 14)
    app.choose(resamples=30)
    app.load(data := dataset(x, [0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1, 1]), seed=4)
    samples = [drawn_cases(data, 4, number) for number in range(30)]
    overlap = [x[(cases > 0) & (data.y == 0)].max() > x[(cases > 0) & (data.y == 1)].min() for cases in samples]
    refits = [glm(x, data.y, cases).params for cases, fits in zip(samples, overlap, strict=True) if fits]
    layer = app.window.canvas.samples
    assert overlap.count(False) > 0 and layer.sentence.endswith(f"SD: {overlap.count(False)}.")
    assert read(layer.sentence) == pytest.approx([np.std(refits, 0, ddof=1)[1], glm(x, data.y).bse[1]], abs=6e-4)
    lines = [traces[0].line for each, traces in reversed(layer.lines) if not each.separated]
    for line, (b, w) in zip(lines, refits, strict=True):
        assert line[:, 1] == pytest.approx(expit(b + w * line[:, 0]), abs=1e-6)


def test_one_sample_at_a_time_is_shown_among_the_points_and_is_no_edit(app):
    app.load(data := clouds(60), holdout=0.2)
    for number in range(2):
        app.keys("N")
        app.settle()
        cloud, cases = app.window.canvas.samples.cloud, drawn_cases(app.fit.problem.data, 0, number)
        expected = np.repeat(data.x[~app.fit.problem.held_out, 0], cases)
        assert sorted(np.repeat(cloud.x[:, 0], cloud.counts)) == sorted(expected)
        assert "this sample" in labels(app, "canvas") and app.state.data is data


def test_samples_wait_their_turn_outlast_presenting_and_can_be_stopped(app, monkeypatch):
    monkeypatch.setattr(resampler, "pause_after", lambda count: 0.05 if count < 3 else 600)
    app.load(passengers(), optimizer="newton")
    app.keys("Shift+B")
    layer = app.window.canvas.samples
    app.wait(lambda: len(layer.resampler.fits) == 3)
    app.settle()
    assert layer.sentence.startswith("Sample 3 of 100.") and len(layer.lines) == 3 and app.choices["across"] == "age"
    app.keys("F11")
    app.settle()
    layer = app.window.canvas.samples
    assert layer.sentence.startswith("Sample 3 of 100.")
    app.press_button("Stop")
    app.settle()
    assert layer.sentence.startswith("Sample 3 of 3.")
    app.press_button("Clear the samples")
    assert not layer.lines and "ample" not in app.window.canvas.caption and app.state.view.notice is None


def test_an_edit_starts_the_samples_again(app, hurried):
    app.choose(resamples=4)
    app.load(clouds(30))
    app.click(2.5, -2)
    app.settle()
    data, (latest, _) = app.state.data, app.window.canvas.samples.lines[0]
    assert len(data) == 31
    assert latest.model.weights[0] == pytest.approx(glm(data.x, data.y, drawn_cases(data, 0, 3)).params, 1e-6)


def test_test_rows_are_hollow_and_never_drawn(app, hurried):
    data = clouds(40)
    app.choose(resamples=1)
    app.load(replace(data, test=np.arange(40) >= 30))
    assert sum(stacks.hollow.sum() for stacks, _ in calls(app, "canvas", "markers")) == 10
    assert app.window.canvas.samples.cloud.counts.sum() == 30
    assert not np.isin(app.window.canvas.samples.cloud.x, data.x[30:]).any()
