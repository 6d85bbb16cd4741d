"""Plots keep their axes and skip frames that change nothing. The screen must never fall behind for that."""

import pytest
from driver import clouds
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage

from lrgui.app.ranges import ticks
from lrgui.views.tabs import OPTIONS

CHANGES = {
    "step": lambda state: state.playback.seek(2),
    "hover": lambda state: setattr(state.view, "hovered", 0),
    "select": lambda state: setattr(state.view, "selected", 1),
    "pair": lambda state: state.view.choose(OPTIONS["pair"], (0, 2)),
    "log axis": lambda state: state.view.choose(OPTIONS["log_loss"], True),
    "zoom": lambda state: setattr(state.view, "ranges", ((-1, 1), (-1, 1))),
    "degree": lambda state: state.document.configure(degree=2),
}


def on_screen(app, plot) -> QImage:
    whole = app.window.screen().grabWindow(app.window.winId()).toImage()
    return whole.copy(QRect(plot.mapTo(app.window, QPoint()), plot.size()))


@pytest.mark.parametrize("change", CHANGES)
def test_the_screen_shows_what_drawing_afresh_would(app, change):
    app.load(clouds(classes=3), optimizer="newton")
    plots = app.window.plot_area.plots()
    before = [on_screen(app, plot) for plot in plots]
    CHANGES[change](app.state)
    app.settle()
    after = [on_screen(app, plot) for plot in plots]
    assert after != before
    for size in (app.window.size() * 1.1, app.window.size()):
        app.window.resize(size)
        app.settle()
    assert after == [on_screen(app, plot) for plot in plots]


@pytest.mark.parametrize("reach", [1e-3, 1e6])
def test_units_are_equal_as_soon_as_long_numbers_have_widened_the_axis(app, reach):
    canvas = app.window.canvas
    narrow = canvas.y_axis.width()
    app.state.view.ranges = (-reach, reach), (-reach, reach)
    canvas.refresh()
    canvas.grab()
    assert canvas.y_axis.width() > narrow
    assert canvas.frame.unit[0] == pytest.approx(-canvas.frame.unit[1], rel=1e-9, abs=0)


@given(st.floats(-1e6, 1e6), st.floats(1e-6, 1e6), st.floats(0, 12))
def test_an_axis_has_at_least_two_ticks(low, width, most):
    step, values = ticks(low, low + width, most)
    assert 2 <= len(values) <= max(most + 1, 5)
    assert low - step * 1e-3 <= values[0] < values[-1] <= low + width + step * 1e-3
