"""What the canvas shows beside the model: the case, the pinned model and the numbers under the pointer."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from canvas_cases import SEX, passengers
from driver import clouds, dataset
from page_driver import labels, read, show
from PySide6.QtCore import QPoint
from scipy.special import expit

from lrgui.core.encoding import Encoding
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.ui.figures.still import Figure
from lrgui.ui.files.loaded_weights import on_empty_canvas
from lrgui.views.canvas.equation import EquationLine
from lrgui.views.common.case import the_case


def pin(app, data, **settings):
    app.load(data, optimizer="newton", **settings)
    return app.state.snapshot


def compare(app, pinned, data):
    app.load(data, optimizer="newton")
    app.state.view.pinned = pinned
    app.settle()
    return app.window.canvas.pinned


def test_a_case_outside_the_data_is_in_view_with_its_interval(app):
    app.load(data := clouds(features=1))
    show(app, "predict", case={"x1": -14.0})
    canvas, fitted = app.window.canvas, sm.GLM(data.y, sm.add_constant(data.x), sm.families.Binomial()).fit()
    ((x, p, bar, _),), expected = canvas.case.marks, fitted.get_prediction([[1, -14]])
    assert x == -14 > canvas.frame.view[0][0] and p == pytest.approx(expected.predicted_mean[0], 1e-4)
    assert bar[1::2] == pytest.approx(expected.conf_int()[0], 1e-5)
    app.trigger("fit_view")
    app.settle()
    assert canvas.frame.view[0][0] < -14
    show(app, "threshold")
    assert not canvas.case.marks


def test_dragging_the_case_moves_it_and_no_point(app):
    app.load(data := clouds())
    show(app, "predict", case={"x1": data.x[0, 0].item(), "x2": data.x[0, 1].item()})
    view = app.window.canvas.frame.view
    app.drag(app.pixel(*data.x[0]), app.pixel(0, 0), app.pixel(1.5, -1))
    assert the_case(app.state) == pytest.approx([1.5, -1], abs=0.02)
    app.click(1.5, -1)
    app.drag(app.pixel(1.5, -1), QPoint(5000, 200))
    assert app.state.data is data and app.window.canvas.frame.view == view


def test_the_slice_goes_through_the_case_while_it_is_shown(app):
    app.choose(across="age", held={"fare": 10})
    app.load(passengers(), optimizer="newton")
    show(app, "predict", case={"age": 30.0, "sex": "female", "deck": "1", "fare": 55.0})
    canvas, (mark,) = app.window.canvas, app.window.canvas.case.marks
    curve = canvas.projection.on_screen(app.state.model, 0)
    assert mark.y == pytest.approx(curve.predict_proba([[30]])[0, 1]) and "deck = 1, fare = 55" in canvas.caption
    app.drag(app.pixel(mark.x, mark.y), app.pixel(50, 0))
    assert the_case(app.state) == pytest.approx([50, 0, 0, 55], abs=0.2)
    show(app, "threshold")
    assert "fare = 10" in canvas.caption


def test_along_w_the_case_stands_at_its_score(app):
    app.load(passengers(), optimizer="newton")
    show(app, "predict", case={"age": 900.0})
    canvas, x = app.window.canvas, the_case(app.state)
    (mark,) = canvas.case.marks
    assert mark.x == pytest.approx(app.state.model.scores(x[None])[0, 0]) and canvas.frame.view[0][0] < mark.x
    app.drag(app.pixel(mark.x, mark.y), app.pixel(0, 0))
    assert (the_case(app.state) == x).all() and "Along w" in app.state.view.notice.text


def test_a_pinned_curve_keeps_its_own_boundary_when_the_features_swap(app):
    data = clouds(80)
    pinned = pin(app, data, degree=2)
    layer = compare(app, pinned, replace(data, x=data.x[:, ::-1].copy(), features=("x2", "x1")))
    places = np.vstack([line for _, line in layer.traces])
    assert np.abs(pinned.model.scores(places[:, ::-1])).max() < 0.01 and "pinned" in labels(app, "canvas")


def test_levels_and_classes_are_matched_by_name_and_a_lost_feature_is_held(app):
    data = passengers()
    pinned = pin(app, data)
    x, sexes = data.x[:, :3] * (1, -1, 1) + (0, 1, 1), SEX._replace(levels=SEX.levels[::-1])
    other = replace(data, x=x, features=data.features[:3], encoding=Encoding((sexes,))).with_classes([1, 0])
    app.choose(across="age", held={"deck": 2})
    layer = compare(app, pinned, other)
    fare = float(layer.note.split("fare = ")[1])
    for (_, line), sex in zip(layer.traces, (1, 0), strict=True):
        rows = np.array([(age, sex, 1, fare) for age in line[:, 0]])
        assert line[:, 1] == pytest.approx(expit(-pinned.model.scores(rows)[0]))
    app.choose(held={"deck": 2.5})  # which is none of its levels
    app.settle()
    assert not layer.traces and "no line" in layer.note


def test_along_w_rings_mark_the_rows_on_which_the_models_differ(app):
    data = passengers()
    pinned = pin(app, dataset(data.x[:, 0], data.y, features=("age",), classes=data.classes, label=data.label))
    layer, z = compare(app, pinned, data), app.state.model.scores(data.x)[0]
    differ = (z > 0) != (pinned.model.scores(data.x[:, :1])[0] > 0)
    assert differ.any() and sorted(layer.rings[0]) == pytest.approx(sorted(z[differ]))


@pytest.mark.parametrize("names", [{"label": "other"}, {"classes": ("a", "b")}, {"features": ("a", "b")}])
def test_a_model_of_something_else_is_not_drawn(app, names):
    layer = compare(app, pin(app, clouds()), replace(clouds(seed=1), **names))
    assert not layer.traces and "not drawn" in app.window.canvas.caption


def test_the_readout_has_the_coordinates_and_leaves_the_plot_untouched(app):
    app.load(clouds())
    canvas = app.window.canvas
    box, before = canvas.frame.box.toRect(), canvas.grab().toImage()
    app.hover(2.5, -2)
    assert read(canvas.readout()[1])[:2] == pytest.approx([2.5, -2], abs=0.02)
    after = canvas.grab().toImage()
    assert after != before and after.copy(box) == before.copy(box)


def test_a_table_s_equation_is_above_the_pickers_and_in_its_figure(app, monkeypatch):
    app.load(passengers(), optimizer="newton")
    canvas, drawn = app.window.canvas, []
    tops = [app.find(name).mapTo(app.window, QPoint()).y() for name in ("equation", "across", "canvas")]
    assert tops == sorted(tops)
    box = canvas.frame.box
    monkeypatch.setattr(EquationLine, "draw", lambda line, *_: drawn.append(line))
    canvas.grab()
    assert not drawn
    Figure([canvas]).image(1)
    assert canvas.equation in drawn and canvas.frame.box == box


def test_weights_with_a_category_get_an_axis_that_shows_their_curves(app):
    data = passengers()
    app.load(replace(data, x=data.x[:, :2] * (100, 1), features=("age", "sex"), encoding=Encoding((SEX,))))
    app.state.open(on_empty_canvas(model := app.state.snapshot.report()))
    app.settle()
    for sex in (0, 1):
        p = expit(model.scores(np.array([(end, sex) for end in app.window.canvas.frame.view[0]]))[0])
        assert 1e-4 < p.min() < 0.05 and 0.95 < p.max() < 1 - 1e-4


def test_the_first_picture_of_other_columns_reads_out_their_row(app):
    app.load(passengers(), optimizer="newton")
    app.state.open(SavedScene(Scene(dataset([[1, 2], [3, 4]], [0, 1]))))
    app.state.view.hovered = 1
    app.window.canvas.refresh()
    assert app.window.canvas.readout()[1].startswith("x₁ = 3    x₂ = 4")
