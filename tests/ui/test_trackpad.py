"""A pinch zooms, two fingers pan, and a mouse's wheel zooms."""

from types import SimpleNamespace

import numpy as np
import pytest
from driver import clouds
from hands import pinch, scroll, swipe
from PySide6.QtCore import QPoint, QPointF, Qt

from lrgui.drawing import navigation
from lrgui.drawing.surface.plot import SurfacePlot

AT, CONTROL = QPoint(250, 200), Qt.KeyboardModifier.ControlModifier


def effect(app, plot, act):
    """How much larger the picture has become, and how far what was under the pointer has gone."""
    before = plot.frame
    act(plot.viewport())
    app.settle()
    gone = plot.frame.point(*before.value(QPointF(AT))) - QPointF(AT)
    return pytest.approx([*(before.unit / plot.frame.unit), gone.x(), gone.y()], abs=0.02, rel=0.02)


@pytest.fixture
def canvas(app):
    app.load(clouds())
    app.state.view.ranges = (-30, 30), (-12, 12)  # where the labels of the axes keep their widths
    app.settle()
    return app.window.canvas


def test_on_the_canvas(app, canvas):
    assert effect(app, canvas, lambda on: pinch(on, AT, 0.1, 0.1)) == [1.21, 1.21, 0, 0]
    assert effect(app, canvas, lambda on: swipe(on, AT, 40, -25)) == [1, 1, 40, -25]
    assert effect(app, canvas, lambda on: swipe(on, AT, 0, -50, key=CONTROL)) == [0.86, 0.86, 0, 0]
    assert effect(app, canvas, lambda on: scroll(on, AT, turn=(-120, 0))) == [1, 1, -60, 0]
    assert effect(app, canvas, lambda on: scroll(on, AT, turn=(0, 120))) == [1.2, 1.2, 0, 0]
    assert effect(app, canvas, lambda on: scroll(on, AT, turn=(0, -120), pixels=(0, -20))) == [0.835, 0.835, 0, 0]
    assert len(app.state.data) == 40


def test_windows_passes_a_trackpad_off_as_a_wheel(app, canvas, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(navigation, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(navigation, "monotonic", lambda: now[0])

    def turns(*sizes, **how):
        now[0] += 1
        return effect(app, canvas, lambda on: [scroll(on, AT, turn=(0, size), **how) for size in sizes])

    assert turns(7, 23, 30, 20) == [1, 1, 0, 40]
    assert turns(*[15] * 8) == [1.2, 1.2, 0, 0], "a fine wheel"
    assert turns(-53, -67, key=CONTROL) == [0.835, 0.835, 0, 0], "a pinch"


def test_an_axis_of_probability_stays(app):
    app.load(clouds(features=1))
    canvas = app.window.canvas
    assert effect(app, canvas, lambda on: swipe(on, AT, 40, 40)) == [1, 1, 40, 0]
    assert effect(app, canvas, lambda on: pinch(on, AT, 0.5)) == [1.5, 1, 0, 0]


def test_on_a_surface(app):
    app.load(clouds())
    app.state.view.tab = "likelihood"
    app.choose(likelihood_page="probability_surface")
    app.settle()
    plot = next(each for each in app.window.findChildren(SurfacePlot) if each.isVisible())
    turn, tilt = plot.camera.turn, plot.camera.tilt
    effect(app, plot, lambda on: swipe(on, AT, 50, 25))
    assert (plot.camera.turn, plot.camera.tilt) == pytest.approx((turn - 20, tilt + 10))
    whole = plot.frame
    assert effect(app, plot, lambda on: scroll(on, AT, turn=(0, -120))) == [1, 1, 0, 0], "it is whole already"
    assert effect(app, plot, lambda on: pinch(on, AT, 1)) == [2, 2, 0, 0]
    assert effect(app, plot, lambda on: swipe(on, AT, 50, 25)) == [1, 1, 50, 25]
    effect(app, plot, lambda on: scroll(on, AT, turn=(0, -1200)))
    assert plot.frame == whole
    effect(app, plot, lambda on: pinch(on, AT, 1))
    app.press_button("Turn back")
    app.settle()
    assert not plot.turned and np.allclose(plot.frame.unit, whole.unit, rtol=0.2)


@pytest.mark.parametrize("inverted", [False, True])
def test_on_the_timeline(app, inverted):
    app.load(clouds(), steps=400, rate=0.01)
    timeline = app.find("timeline")
    swipe(timeline, QPoint(9, 9), -50 if inverted else 50, 5, inverted=inverted)  # the fingers go left
    app.settle()
    assert app.fit.step == pytest.approx(400 * (1 - 50 / timeline.width()), abs=1)
    step = app.fit.step
    scroll(timeline, QPoint(9, 9), turn=(0, -120))
    app.settle()
    assert step - 10 <= app.fit.step < step
