"""Plots keep their axes and skip frames that change nothing. The screen must never fall behind for that."""

from functools import partial

import numpy as np
import pytest
from driver import clouds, spin
from hypothesis import given
from hypothesis import strategies as st
from page_driver import show, visible
from PySide6.QtCore import QPoint, QRect
from sweep import sweep

from lrgui.app.ranges import ticks
from lrgui.data.edits import Patch
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.number_table import TableContent
from lrgui.drawing.plot import Plot
from lrgui.ui.figures.still import as_pixels
from lrgui.views.tabs import OPTIONS, TABS

FLAT_PAGES = [*["points", "update", "check", "contours", "losses", "race", "factors", "costs"], *TABS["theory"].pages]
CHANGES = {
    "step": lambda state: state.playback.seek(2),
    "hover": lambda state: setattr(state.view, "hovered", 0),
    "select": lambda state: setattr(state.view, "selected", 1),
    "pair": lambda state: state.view.choose(OPTIONS["pair"], (0, 2)),
    "log axis": lambda state: state.view.choose(OPTIONS["log_loss"], True),
    "zoom": lambda state: setattr(state.view, "ranges", ((-1, 1), (-1, 1))),
    "move": lambda state: state.document.patch(Patch.changing(0, np.array([0.5, -0.5]), 1)),
    "classes": lambda state: state.document.replace_data(clouds(12)),
    "degree": lambda state: state.document.configure(degree=2),
}
CHOICES = {"step_weight": 2, "step_ascent": True, "race_axis": "passes", "theory_mu": 1.0, "theory_z": 2.0}
CHOICES |= {"theory_offset": 0.5, "theory_shift": 0.02, "details": True}


def on_screen(app, plot):
    whole = app.window.screen().grabWindow(app.window.winId()).toImage()
    return as_pixels(whole.copy(QRect(plot.mapTo(app.window, QPoint()), plot.size()))).astype(int)


def is_fresh(app, plot):
    """A kept picture may be blended a few shades differently."""
    shown = on_screen(app, plot)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plot, "_axes_picture", KeptPicture())
        patch.setattr(KeptPicture, "draw", lambda _, sketch, key, draw: draw(sketch))
        return np.abs(shown - as_pixels(plot.grab().toImage())).max() < 10


def test_the_first_tab_shows_what_drawing_afresh_would(app):
    app.load(clouds(classes=3), optimizer="newton")
    plots = app.window.plot_area.plots()
    for name, change in CHANGES.items():
        before = [on_screen(app, plot) for plot in plots]
        change(app.state)
        app.settle()
        assert any((old != on_screen(app, plot)).any() for old, plot in zip(before, plots, strict=True)), name
        assert all(is_fresh(app, plot) for plot in plots), name


@pytest.mark.parametrize("page", sweep(FLAT_PAGES, "points", "contours"))
def test_a_page_shows_what_drawing_afresh_would(app, page):
    app.load(clouds(12, classes=3), optimizer="newton")
    show(app, page, race_optimizers=["newton"])
    choices = {name: partial(lambda name, _: app.choose(**{name: CHOICES[name]}), name) for name in CHOICES}
    for name, change in (CHANGES | choices).items():
        change(app.state)
        app.settle()
        assert all(is_fresh(app, plot) for plot in visible(app, Plot)), name


@pytest.mark.parametrize(("page", "details"), [("losses", False), ("losses", True), ("race", False)])
def test_pointing_moves_no_axes(app, page, details):
    app.load(clouds(16), optimizer="newton")
    show(app, page, details=details, race_optimizers=["newton"])
    before = [plot.frame for plot in visible(app, Plot)]
    app.window.grab()  # which lays out hidden plots too
    app.hover(*app.state.data.x[1])
    app.settle()
    assert [plot.frame for plot in visible(app, Plot)] == before


def test_a_table_that_is_emptied_shows_nothing(app):
    app.load(clouds(), optimizer="newton")
    show(app, "points", details=True)
    table = app.find("step_points")
    table.setFixedSize(table.size())  # or resizing would paint it anyway
    assert np.ptp(on_screen(app, table.viewport()), axis=(0, 1)).any()
    table.show_content(TableContent())
    spin()
    assert not np.ptp(on_screen(app, table.viewport()), axis=(0, 1)).any()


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
