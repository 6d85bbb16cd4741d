from dataclasses import replace

import numpy as np
import pytest
from driver import LEFT, RIGHT, clouds, dataset
from page_driver import calls
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtWidgets import QApplication

from lrgui.app import state
from lrgui.formats.saved_scene import SavedScene
from lrgui.views.canvas.equation import equation
from lrgui.views.canvas.numbers.wording import readout


def close_to(points):
    return pytest.approx(np.array(points, float), abs=0.03)


def colour_at(app, x, y):
    return app.window.canvas.grab().toImage().pixelColor(app.pixel(x, y))


def test_clicks_add_points_of_both_classes_where_they_land(app):
    app.click(-1, 2)
    assert "second class" in app.find("notice").text()
    app.click(3, -2, RIGHT)
    app.keys("1")
    app.click(0, 4)
    assert app.state.data.x == close_to([[-1, 2], [3, -2], [0, 4]])
    assert list(app.state.data.y) == [0, 1, 1]
    assert colour_at(app, 3, -2) == QColor(app.state.look.theme.classes[1])
    app.wait(lambda: app.fit and app.fit.step > 0)


def test_a_shaky_click_counts_and_a_drag_pans(app):
    start = app.pixel(1, 1)
    app.drag(start, start + QPoint(5, -4), start + QPoint(-3, 6))
    assert app.state.data.x == close_to([[1, 1]])
    app.drag(app.pixel(-2, -2), app.pixel(-1, -2), app.pixel(0, -1))
    assert len(app.state.data) == 1
    assert (app.pixel(-1, 0) - start).manhattanLength() <= 2


def test_every_edit_is_one_undo_step(app):
    app.load(dataset([[-2, -2], [2, 2], [-2, 2], [2, -1]], [0, 1, 0, 1]), playing=False)
    versions = [app.state.data]

    def edited():
        assert app.state.data is not versions[-1]
        versions.append(app.state.data)
        return app.state.data

    app.drag(app.pixel(-2, -2), app.pixel(-1, -1), app.pixel(0, -1))
    assert edited().x[0] == close_to([0, -1])
    app.click(2, 2)
    app.type(app.find("point_x2"), "1.25")
    assert list(edited().x[1]) == [2, 1.25]
    app.press_button("●")
    assert list(edited().y) == [0, 0, 0, 1]
    app.keys("Del")
    assert len(edited()) == 3
    app.press_button("Spray")
    app.drag(app.pixel(1, 1), app.pixel(1.1, 1), button=RIGHT)
    assert edited().counts[1] >= 6
    app.press_button("Erase")
    app.drag(app.pixel(-1, -1), app.pixel(2.2, -1))
    assert (edited().x[:, 1] > -0.9).all() and len(app.state.data) == len(versions[-2]) - 2
    app.press_button("+")
    assert len(edited().classes) == 3
    app.trigger("clear")
    assert len(edited()) == 0
    for action, expected in [("undo", each) for each in versions[-2::-1]] + [("redo", each) for each in versions[1:]]:
        app.trigger(action)
        data = app.state.data
        assert (data.x.tolist(), list(data.y), data.classes) == (
            expected.x.tolist(),
            list(expected.y),
            expected.classes,
        )


def test_a_coordinate_that_is_no_number_changes_nothing(app):
    app.click(1, 1)
    app.click(1, 1)
    for text, complaint in (("1,5", "not a number"), ("nan", "must be a number")):
        app.type(app.find("point_x1"), text)
        assert complaint in app.find("notice").text()
        app.press_button("×")
    assert app.state.data.x == close_to([[1, 1]])


def test_the_wheel_zooms_about_the_pointer_and_f_fits(app):
    app.load(clouds())
    at, before = QPointF(app.pixel(1, 1)), app.state.view.ranges
    none = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(app.window.canvas.viewport(), QWheelEvent(at, at, QPoint(), QPoint(0, 480), *none))
    app.settle()
    assert np.ptp(app.state.view.ranges[0]) < 0.6 * np.ptp(before[0])
    assert (app.pixel(1, 1) - at.toPoint()).manhattanLength() <= 2
    app.keys("F")
    assert app.state.view.ranges == before


def test_a_vertical_boundary_is_drawn_and_can_be_dragged_and_turned(app):
    app.load(dataset([[-1, -1], [-1, 1], [1, -1], [1, 1]], [0, 0, 1, 1]), l2=0.1)
    assert colour_at(app, 0, -0.3).lightness() < 130
    app.trigger("play")
    app.drag(app.pixel(0, -0.3), app.pixel(0.2, -0.3), app.pixel(0.5, -0.3))
    b, w1, _ = app.state.model.weights[0]
    assert -b / w1 == pytest.approx(0.5, abs=0.01)
    arrow = app.window.canvas.arrow
    pivot = app.window.canvas.frame.value(arrow.tail)
    app.drag(arrow.tip.toPoint(), arrow.tail.toPoint() + QPoint(0, -80))
    b, w1, w2 = app.state.model.weights[0]
    assert abs(w1) < 0.02 * w2 and -b / w2 == pytest.approx(pivot[1], abs=0.02)
    assert (app.window.canvas.arrow.tail - app.window.canvas.arrow.tip).y() == pytest.approx(80, abs=2)
    app.trigger("play")
    app.settle()
    assert app.find("state").text() == "Converged" and len(app.state.data) == 4


@pytest.mark.parametrize("steepness", [0.01, pytest.param(1, marks=pytest.mark.thorough), 300])
@pytest.mark.parametrize("units", [pytest.param((1, 1), marks=pytest.mark.thorough), (1000, 0.01)])
def test_the_weights_grow_as_much_as_the_arrow_is_stretched(app, steepness, units):
    data, canvas = clouds(), app.window.canvas
    app.load(dataset(data.x * units, data.y), playing=False)
    weights = steepness * np.array([[0.1, 0.2 / units[0], 1.4 / units[1]]])
    app.state.set_weights(replace(app.state.model, weights=weights))
    app.settle()
    for stretch in (1.6, 0.5):
        arrow, before = canvas.arrow, app.state.model.coef[0]
        target = arrow.tail + (arrow.tip - arrow.tail) * stretch
        app.drag(arrow.tip.toPoint(), (arrow.tip + QPointF(20, 0)).toPoint(), target.toPoint())
        app.settle()
        error = (app.state.model.coef[0] - stretch * before) * canvas.frame.unit
        assert np.hypot(*error) < 0.06 * stretch * np.hypot(*before * canvas.frame.unit)
        assert canvas.arrow.tail == arrow.tail and (canvas.arrow.tip - target).manhattanLength() <= 2


def test_hovering_in_any_view_picks_the_same_point(app):
    app.load(dataset([1, 2, 3, 4], [0, 1, 0, 1]))
    z = -2.27046066 + 0.90818426 * np.arange(1, 5)
    app.hover(4, 1)
    assert app.state.view.hovered == 3
    lit = app.find("sigmoid").grab().toImage()
    app.hover(z[0], 0, "sigmoid")
    assert app.state.view.hovered == 0 and app.find("sigmoid").grab().toImage() != lit
    app.hover(2, 1 / (1 + np.exp(-z[1])), "distribution")
    assert app.state.view.hovered == 1
    assert readout(app.state.model, [0, 1], np.array([4.0]))[0] == ["z = 1.36", "p = 0.796", "odds 3.91 : 1"]
    assert "".join(text for text, _ in equation(app.state)) == "P(y = 1 | x) = σ( 0.908 x₁ − 2.270 )"


def test_with_one_feature_a_click_adds_its_x(app):
    app.load(dataset([1, 2, 3, 4], [0, 1, 0, 1]))
    app.click(3.5, 0.3, RIGHT)
    assert app.state.data.x[-1] == close_to([3.5]) and app.state.data.y[-1] == 1


def test_the_density_does_not_hide_the_boundary(app):
    app.load(clouds(100_000), optimizer="newton")
    w2, b = app.state.model.coef[0, 1], app.state.model.intercept[0]
    assert colour_at(app, 0, -b / w2).lightness() < 90


def test_many_points_show_as_a_density_until_zoomed_in(app):
    app.load(clouds(30_000), optimizer="newton")
    x, y = app.state.data.x[7]
    app.hover(x, y)
    assert app.state.view.hovered is None
    app.state.view.ranges = ((x - 0.1, x + 0.1), (y - 0.1, y + 0.1))
    app.settle()
    app.hover(x, y)
    assert app.state.view.hovered == 7


def test_a_stroke_of_spray_on_many_points_is_kept_whole_and_undone_whole(app, monkeypatch):
    monkeypatch.setattr(state, "MOST_DRAFTED", 5_000)
    app.load(before := clouds(5_000), playing=False)
    app.press_button("Spray")
    canvas, start = app.window.canvas, QPointF(app.pixel(1, 1))
    canvas.press(start, RIGHT)
    first = app.state.data
    app.wait(lambda: len(app.state.data) > len(first) + 1)
    assert app.state.playback.caught_up and app.fit.problem.data is before
    canvas.release()
    app.catch_up()
    sprayed = app.state.data
    assert app.fit.problem.data is sprayed
    assert np.array_equal(sprayed.x[: len(first)], first.x) and sprayed.y[5_000:].all()
    app.trigger("undo")
    assert np.array_equal(app.state.data.x, before.x)
    app.trigger("redo")
    assert np.array_equal(app.state.data.x, sprayed.x) and np.array_equal(app.state.data.y, sprayed.y)


def test_the_trail_is_the_boundary_at_earlier_steps(app):
    app.load(data := clouds(), standardize=False, rate=0.1, steps=30)
    design, w, earlier = np.column_stack([np.ones(len(data)), data.x]), np.zeros(3), []
    for _ in range(27):
        earlier.append(w := w - 0.1 * design.T @ (1 / (1 + np.exp(-design @ w)) - data.y) / len(data))
    faint = [(x, y) for x, y, colour, *_ in calls(app, "canvas", "curve") if QColor(colour).alphaF() < 0.3]
    for (x, y), step in zip(faint, (27, 9, 3, 1), strict=True):
        assert earlier[step - 1] @ [np.ones(len(x)), x, y] == pytest.approx(0, abs=1e-9)


def test_a_press_before_the_next_frame_is_in_the_units_of_the_new_scene(app):
    app.load(dataset([[0, 0], [1e90, 1e90]], [0, 1]), playing=False)
    canvas, centre = app.window.canvas, app.window.canvas.frame.box.center()
    app.state.open(SavedScene())
    canvas.press(centre, LEFT)
    canvas.release()
    assert app.state.data.x == close_to([[0, 0]])
