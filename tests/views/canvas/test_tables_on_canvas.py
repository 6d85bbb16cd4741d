"""A table in the window: choosing axes, holding values, hovering and editing."""

from dataclasses import replace

import numpy as np
import pytest
from canvas_cases import doses, passengers
from driver import LEFT, RIGHT, clouds, dataset
from page_driver import calls, labels
from PIL import Image
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from lrgui.core.link import decide
from lrgui.formats.scenes import read_scene, write_scene
from lrgui.ui.figures.film import Recording
from lrgui.ui.figures.still import Figure, as_pixels
from lrgui.views.canvas.equation import equation


def load(app, data=None, **choices):
    app.choose(**choices)
    app.load(passengers() if data is None else data, optimizer="newton")
    return app.window.canvas


def pick(app, name, text):
    picker = app.find(name)
    picker.activated.emit(picker.findText(text))
    app.settle()


def place(app, row):
    return [each[0] for each in app.window.canvas.places(np.array([row]))]


def test_the_classes_draw_apart_between_axes_that_hold_still(app):
    app.load(passengers(), optimizer="newton", playing=False)
    canvas, rows = app.window.canvas, np.arange(90)
    view, (across, up) = canvas.frame.view, canvas.places(rows)
    assert not across.any()
    app.trigger("play")
    app.settle()
    across, later = canvas.places(rows)
    assert across == pytest.approx(app.state.model.scores(app.state.data.x)[0]) and (later == up).all()
    assert canvas.frame.view == view and view[0][0] < across.min() < across.max() < view[0][1]


def test_separated_rows_stay_in_view(app):
    data = passengers()
    canvas = load(app, replace(data, y=(data.x[:, 0] > 30).astype(np.uint8)))
    across, (left, right) = canvas.places(np.arange(90))[0], canvas.frame.view[0]
    assert app.fit.status == "separated" and left < across.min() < left / 3 and right / 3 < across.max() < right


def test_clicked_points_have_no_pickers(app):
    load(app, clouds(), across="", up="x1")
    assert not app.find("across").isVisible() and app.window.canvas.x_title == "x₁"


def test_choices_name_what_is_held_and_come_back_with_the_scene(app, tmp_path):
    canvas = load(app)
    pick(app, "across", "age")
    assert {"female", "male"} <= set(labels(app, "canvas"))
    QTest.mouseClick(app.find("held"), LEFT)
    app.type(app.find("held_fare"), "12.5")
    QTest.keyClick(app.find("held_deck"), Qt.Key.Key_Home)
    QApplication.activePopupWidget().close()
    app.trigger("zoom_in")
    app.settle()
    caption, view = canvas.caption, canvas.frame.view
    assert caption.startswith("Held: deck = 1, fare = 12.5")
    write_scene(app.state.saved(), tmp_path / "a.lrgui")
    pick(app, "across", "Along w")
    assert canvas.frame.view[0][0] < 0
    app.state.open(read_scene(tmp_path / "a.lrgui"))
    app.settle()
    assert (canvas.caption, canvas.frame.view) == (caption, view)


def test_an_axis_whose_column_goes_gives_way(app):
    canvas, data = load(app, across="fare", up="deck"), passengers()
    assert canvas.y_axis.tickStrings(canvas.y_axis.tickValues(-0.5, 2.5, 300)[0][1], 1, 1) == ["1", "2", "3"]
    app.state.document.replace_data(replace(data, x=data.x[:, :3], features=data.features[:3]))
    canvas.grab()
    app.settle()
    assert canvas.x_title == "score z, along w" and not canvas.y_axis.levels


def test_no_solid_point_or_ring_contradicts_a_slice(app):
    canvas, model = load(app, passengers(300), across="age", up="fare"), app.state.model
    (faint, _), (solid, _) = calls(app, "canvas", "markers")
    ((_, ringed, _),) = calls(app, "canvas", "marker_rings")
    rows = np.tile(canvas.projection.values, (len(solid.counts), 1))
    rows[:, [0, 3]] = [canvas.frame.value(QPoint(*each).toPointF()) for each in solid.centres.round().astype(int)]
    assert faint.counts.sum() + solid.counts.sum() == 300 and 0 < ringed.sum() < len(ringed)
    assert ((decide(model.scores(rows)) != solid.class_ids) == ringed).all()


def test_hovering_shows_the_row(app):
    data = passengers(20)
    load(app, replace(data, features=("<b>age", *data.features[1:]), cases=np.full(20, 3)))
    app.hover(*place(app, 4))
    values, chances = app.window.canvas.readout()
    assert app.state.view.hovered == 4 and chances.startswith("Row 6 ") and "× 3 " in chances
    assert values.startswith(f"<b>age = {data.x[4, 0]:g}    sex = {('female', 'male')[int(data.x[4, 1])]}")
    assert f"z = {app.state.model.scores(data.x)[0, 4]:.2f}".replace("-", "−") in chances


def test_along_w_a_click_explains_and_its_remedy_lets_it_add(app):
    load(app, held={"sex": "female", "deck": "3"})
    app.click(*(0.97 * low for low, _ in app.window.canvas.frame.view))
    assert len(app.state.data) == 90 and "many rows" in app.find("notice").text()
    app.press_button("Put features on the axes")
    app.settle()
    app.click(71, 30, RIGHT)
    data = app.state.data
    assert data.x[90] == pytest.approx([71, 0, 2, 30], abs=0.2) and (data.y[90], data.table_rows[90]) == (1, 0)


def test_a_dragged_point_keeps_its_other_values_and_lands_on_a_level(app):
    data = passengers(20)
    load(app, data, across="fare", up="deck")
    (age, sex, deck, fare), other = data.x[0], (data.x[0, 2] + 1) % 3
    height = place(app, 0)[1] + other - deck
    app.drag(app.pixel(*place(app, 0)), app.pixel(fare, height), app.pixel(fare + 1, height + 0.1))
    assert app.state.data.x[0] == pytest.approx([age, sex, other, fare + 1], abs=0.1)
    assert (app.state.data.table_rows == data.table_rows).all()


def test_the_boundary_of_a_slice_can_be_dragged(app):
    load(app, across="age", up="fare", held={"sex": "female", "deck": "3"})
    app.trigger("play")
    b, w = app.window.canvas.projection.on_screen(app.state.model).weights[0, 0], app.state.model.coef[0]
    fare = app.state.data.x[:, 3].max() + 2
    age = -(b + w[-1] * fare) / w[0]
    app.state.view.ranges = (age - 30, age + 30), (fare - 30, fare + 1)
    app.settle()
    app.drag(app.pixel(age, fare), app.pixel(age + 5, fare), app.pixel(age + 10, fare))
    assert app.state.model.scores(np.array([[age + 10, 0, 2, fare]])) == pytest.approx(0, abs=0.02)


def test_erasing_a_whole_level_breaks_nothing_and_is_undone(app):
    data = replace(passengers(30), cases=np.arange(30) + 1)
    load(app, data, across="", up="deck")
    app.state.view.tool = "erase"
    left, right = app.window.canvas.frame.view[0]
    app.drag(app.pixel(0.99 * left, 0), app.pixel(0.99 * right, 0))
    app.settle()
    kept = data.x[:, 2] != 0
    assert app.fit and app.state.data.cases.tolist() == data.cases[kept].tolist()
    app.trigger("undo")
    assert (app.state.data.table_rows == data.table_rows).all() and (app.state.data.cases == data.cases).all()


def test_counts_open_as_proportions_with_areas_to_match(app):
    load(app, doses())
    ((x, shares, sizes, _),) = calls(app, "canvas", "discs")
    assert (x.tolist(), shares.tolist()) == ([1, 2, 4], [0.2, 0.45, 0.75])
    assert (sizes / sizes[0]) ** 2 == pytest.approx([1, 2, 4])
    app.hover(2, 0.45)
    assert app.window.canvas.readout()[1].endswith("9 of 20 = 0.450")
    app.trigger("proportions")
    assert not calls(app, "canvas", "discs")


@pytest.mark.parametrize("balance", [False, True])
def test_proportions_say_that_a_balanced_curve_is_not_meant_to_meet_them(app, balance):
    app.load(doses(), optimizer="newton", balance=balance)
    assert ("balancing shifts p" in app.window.canvas.caption) == balance


def test_the_equation_names_levels_and_keeps_the_largest_effects(app):
    load(app)
    names = [text.strip() for text, bold in equation(app.state) if not bold]
    assert names == ["P(lived = yes) = σ(", "age", "[male]", "[deck 2]", "[deck 3]", "fare", ")"]
    x = np.random.default_rng(0).normal(size=(2500, 12))
    y = 2 * x[:, 7] - x[:, 2] + np.random.default_rng(1).logistic(size=2500) > 0
    x[:, 7] *= 1000
    canvas = load(app, dataset(x, y, features=tuple("abcdefghijkl")))
    assert [text.strip() for text, bold in equation(app.state, 2) if not bold][1:4] == ["h", "c", "+ 10 more"]
    QApplication.sendEvent(app.find("equation"), QHelpEvent(QEvent.Type.ToolTip, QPoint(99, 15), QPoint(99, 15)))
    assert all(f" {name} " in QToolTip.text() for name in "abcdefghijkl")
    QToolTip.hideText()
    assert canvas.caption.endswith("sample of 2,000")


def test_the_keyboard_visits_rows_along_w(app):
    load(app)
    for key in ("K", "N", "N"):
        app.keys(key)
    assert app.state.view.selected == 1 and app.window.key_cursor.spot.toPoint() == app.pixel(*place(app, 1))


def test_a_recording_ends_on_the_view_that_was_chosen(app, tmp_path):
    canvas = load(app, across="age", held={"deck": "3"})
    shown = Image.fromarray(as_pixels(Figure([canvas]).image(1.5)))
    Recording(app.window.plot_area, app.fit, ["canvas"], tmp_path / "run.gif")
    app.wait(lambda: app.state.view.notice)
    with Image.open(tmp_path / "run.gif") as film:
        film.seek(film.n_frames - 1)
        assert np.abs(np.array(film.convert("RGB").resize(shown.size), float) - shown).mean() < 1
