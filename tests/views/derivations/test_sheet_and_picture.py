"""The sheet and the picture, in a window of the least size that they are given."""

import numpy as np
import pytest
from driver import NONE, clouds, dataset, require_a_chinese_font
from page_driver import near, read
from PySide6.QtCore import QCoreApplication, QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent
from sweep import sweep

from lrgui.core.messages import set_language
from lrgui.core.settings import Settings
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.training.pace import FLAT_OUT
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.derivations.pictures.diagram import Diagram
from lrgui.views.derivations.pictures.picture import Picture
from lrgui.views.derivations.sheet import DerivationSheet

FOUR = dataset([1, 2, 3, 4], [0, 1, 0, 1])


def train(app, data, **settings):
    app.state.restore(SavedScene(Scene(data, Settings(**settings)), None, 0, True))
    app.state.playback.set_pace(FLAT_OUT)
    app.settle()


@pytest.fixture
def shown(app, qtbot):
    def show(widget):
        qtbot.addWidget(widget)
        widget.resize(440, 440)
        widget.show()
        app.settle()
        return widget

    return show


@pytest.mark.parametrize("language", sweep(["en", "zh"], "en"))
def test_every_sheet_fits_in_readable_type(app, shown, language):
    if language == "zh":
        require_a_chinese_font()
    train(app, FOUR, steps=2)
    set_language(language)
    for name in DERIVATIONS:
        sheet = shown(DerivationSheet(app.state, name))
        assert sheet.em >= 16 and all(sheet.values), name
        for place in sheet.places:
            assert QRectF(sheet.rect()).adjusted(0, 0, 0, 0.5).contains(place.whole), name
            assert place.whole.contains(place.formula) and not place.formula.intersects(place.value), name
        sheet.hide()


def test_lines_appear_in_turn_and_keep_their_places(app, shown):
    train(app, FOUR, steps=2)
    sheet = shown(DerivationSheet(app.state, "gradient"))

    def seen(at):
        return sheet.grab(sheet.places[at].whole.adjusted(0, 2, 0, -2).toRect()).toImage()

    def line(at, count):
        sheet.reveal(-1)  # from which no line fades in
        sheet.reveal(count)
        return seen(at)

    assert line(0, 2) == line(0, 5) != line(0, 1)
    assert line(3, 1) == line(3, 2) != line(3, 3) != line(3, 4)  # empty, then “Next”, then the line
    lit = line(1, 2)
    line(1, 1)
    sheet.reveal(2)
    assert seen(1) != lit
    app.wait(lambda: seen(1) == lit)


def test_the_values_follow_the_pointer_in_the_picture(app, shown):
    train(app, FOUR, standardize=False, rate=0.1, steps=1)  # b = 0 and w = 0.025
    sheet, picture = shown(DerivationSheet(app.state, "gradient")), shown(Picture(app.state, "gradient"))
    picture.grab()
    at = picture.frame.point(3, 0)
    moved = QMouseEvent(QEvent.Type.MouseMove, at, at, NONE, NONE, Qt.KeyboardModifier.NoModifier)
    QCoreApplication.sendEvent(picture.viewport(), moved)
    app.settle()
    assert app.state.view.hovered == 2
    assert sheet.values[3] == f"{3 / (1 + np.exp(-0.075)):.3f}"


def test_a_tangent_is_drawn_with_the_slope_that_its_label_gives(app, shown, monkeypatch):
    train(app, FOUR, standardize=False, rate=0.1, steps=8)
    drawn = []
    monkeypatch.setattr(Diagram, "tangent", lambda _, sketch, text, x, y, slope: drawn.append((text, slope)))
    checked = 0
    for name in ("slope", "cost_slope", "gradient", "convex", "density", "update", "secant"):
        picture = shown(Picture(app.state, name))
        for count in range(len(DERIVATIONS[name].lines)):
            picture.reveal(count + 1)
            picture.grab()
        for text, slope in drawn:
            if "= {" in text:
                assert read(picture.numbers.say(text)) == near([slope]), (name, text)
                checked += 1
        drawn.clear()
        picture.hide()
    assert checked >= 7


AWKWARD = {
    "zero weights": (FOUR, {"steps": 0}),
    "huge scores": (dataset([-1000, 1000], [0, 1]), {"standardize": False, "rate": 0.1, "steps": 3}),
    "constant feature": (dataset([[5, 1], [5, 2], [5, 3], [5, 4]], [0, 1, 0, 1]), {}),
    "tiny units": (dataset(FOUR.x * 1e-6, FOUR.y), {"optimizer": "newton"}),
    "three classes": (clouds(600, 3), {"steps": 5, "degree": 2, "holdout": 0.2}),
}


@pytest.mark.parametrize("case", sweep(AWKWARD, "tiny units"))
def test_every_line_paints_on_awkward_data(app, shown, case):
    data, settings = AWKWARD[case]
    train(app, data, **settings)
    for name, derivation in DERIVATIONS.items():
        picture = shown(Picture(app.state, name))
        assert (picture.numbers is None) == bool(derivation.obstacle(app.state)), name
        pictures = {}
        for count, line in enumerate(derivation.lines, 1):
            picture.reveal(count)
            pictures[line.part] = picture.grab().toImage()
        first, *others = pictures.values()
        assert picture.numbers is None or any(each != first for each in others), name
        picture.hide()


def test_a_setting_in_the_way_has_a_remedy(app):
    for settings in {"loss": "squared"}, {"l2": 0.1}, {"l1": 0.01}, {"balance": True}:
        train(app, FOUR, steps=2, **settings)
        DERIVATIONS["update"].obstacle(app.state).action()
        app.settle()
        assert not any(derivation.obstacle(app.state) for derivation in DERIVATIONS.values())
