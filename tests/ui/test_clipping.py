"""No field or label cuts off its number, however long that is."""

from dataclasses import replace

import numpy as np
import pytest
from driver import clouds, dataset, require_a_chinese_font
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit
from sweep import thorough

from lrgui.app.numerals import brief
from lrgui.views.tabs import OPTIONS, TABS

DATA = clouds(118)
AWKWARD = dataset(DATA.x * (-1.234567e-11, 1.234567e-13) - 3e-11, DATA.y)


@pytest.fixture(params=["en", *thorough("zh")])
def app(app, request):
    if request.param == "zh":
        require_a_chinese_font()
        app.trigger("language_zh")
    app.window.resize(1024, 768)
    return app


def clipped(top):
    for widget in (*top.findChildren(QLabel), *top.findChildren(QLineEdit)):
        field = isinstance(widget, QLineEdit)
        text = widget.text() or (widget.placeholderText() if field else "")
        if not (widget.isVisible() and text) or (not field and widget.wordWrap()):
            continue
        needed = widget.fontMetrics().size(0, text).width() + (12 if field else 0)  # a field has a frame and padding
        room = (widget.geometry() & widget.parentWidget().rect()).width()
        if needed > room:
            yield text, needed, room


def test_the_model_popover_grows_with_its_numbers(app):
    app.load(DATA, playing=False)
    app.trigger("model_settings")
    popover = QApplication.activePopupWidget()
    app.state.document.configure(seed=2**32 - 1, steps=2_000_000_000, batch=2_000_000)
    for l2 in (1 / 118, 100.0, 1e-8, 1.23456e-120):
        app.type(popover.findChild(QLineEdit), repr(l2))
        app.settle()
        assert any(each.text() == f"C = {brief(1 / (118 * l2), 3)}" for each in popover.findChildren(QLabel))
        assert list(clipped(popover)) == []
        assert popover.geometry().right() <= app.window.geometry().right()
    popover.close()


def test_typed_weights(app):
    app.load(clouds(), playing=False, degree=2)
    app.state.set_weights(replace(app.state.model, weights=np.full((1, 6), -1.23456e-120)))
    app.settle()
    app.trigger("type_weights")
    popover = QApplication.activePopupWidget()
    assert list(clipped(popover)) == []
    popover.close()


@pytest.mark.parametrize("data", [AWKWARD, *thorough(DATA)], ids=["awkward", "plain"])
def test_every_page(app, data):
    app.load(data, l2=1.23456e-5, rate=1.23456e-1, threshold=1.23456e-9, holdout=0.25, steps=30)
    app.state.playback.set_pace(10_000)
    faults = set()
    for tab in TABS:
        for page in TABS[tab].pages:
            app.state.view.tab = tab
            app.state.view.selected = 0
            app.state.view.choose(OPTIONS[f"{tab}_page"], page)
            app.settle()
            faults |= {(page, *fault) for fault in clipped(app.window)}
    assert not faults, "\n".join(map(str, sorted(faults)))
