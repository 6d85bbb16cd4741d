"""What every teaching page is built from: a picture, and under it formulas, live numbers and a sentence or two."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QLabel, QSizePolicy, QWidget

from lrgui.app.text import number
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import Item, Panel, RoundSlider, ValueLabel, card, column, describe, label, row

Align = Qt.AlignmentFlag


def stretched(layout: QBoxLayout, *shares: int) -> QBoxLayout:
    """Divide the spare room among the layout's items."""
    for at, share in enumerate(shares):
        layout.setStretch(at, share)
    return layout


def inset(state: LiveState, *items: Item) -> QBoxLayout:
    """Text and controls in a card, in line with the titles of its plots."""
    px = state.look.px
    layout = column(*items, spacing=px(4))
    layout.setContentsMargins(px(7), px(3), px(7), px(5))
    return layout


def lay_out(page: Panel, picture: QWidget, notes: QWidget, heading: Item = None, *, least: int = 150) -> QBoxLayout:
    """The picture's card takes whatever room the others leave. A short window scrolls rather than flattening it.

    `least` is the height of a lone plot, and is lower where the numbers under it matter more.
    """
    if len(plots := list(picture.findChildren(Plot))) == 1:
        plots[0].setMinimumHeight(max(plots[0].minimumHeight(), page.state.look.px(least)))
    layout = stretched(column(picture, notes, spacing=page.state.look.px(8)), 1)
    if heading:
        layout.insertWidget(0, card(inset(page.state, heading)))
    page.setLayout(layout)
    return layout


class Sentence(QLabel):
    """It keeps room for two lines, or for the most that it has needed at this width, so the page holds still."""

    def __init__(self, text: str = "", name: str = "") -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Align.AlignTop)
        self.setObjectName(name)
        self.setProperty("role", "muted")

    def say(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self._make_room()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
            self._make_room()

    def _make_room(self) -> None:
        self.setMinimumHeight(max(self.minimumHeight(), self.heightForWidth(self.width())))


def reading(role: str = "", align: Align = Align.AlignLeft, name: str = "") -> QLabel:
    """Live numbers, whose length moves nothing."""
    result = label(role=role)
    result.setObjectName(name)
    result.setAlignment(align | Align.AlignVCenter)
    result.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return result


class FormulaRow(QWidget):
    """A formula, with `share` per cent of the width, and its live numbers beside it."""

    def __init__(self, state: LiveState, latex: str, height: int, share: int = 55) -> None:
        super().__init__()
        self.formula, self.numbers = Formula(state, latex, height), reading(align=Align.AlignRight, name="numbers")
        self.numbers.setFixedHeight(self.formula.height())
        self.setLayout(stretched(row(self.formula, self.numbers), share, 100 - share))


class SliderRow(QWidget):
    """A symbol, a slider that moves in round steps, and its value."""

    def __init__(self, state: LiveState, symbol: str, title: str, moved: Callable[[float], object], name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self._slider = RoundSlider(title, moved)
        self._symbol, self._value = label(symbol, "strong"), ValueLabel(state.look.px(60))
        self._symbol.setFixedHeight(state.look.px(22))
        if len(symbol) == 1:  # so that such sliders line up
            self._symbol.setFixedWidth(state.look.px(16))
        self._value.setFixedHeight(state.look.px(22))
        self.setLayout(row(self._symbol, self._slider, self._value))

    def show_value(self, value: float, low: float, high: float, decimals: int = 2) -> None:
        self._slider.show_value(value, low, high)
        self._value.setText(number(value, decimals))


def switch(name: str, text: str, tip: str, switched: Callable[[bool], object]) -> QCheckBox:
    result = QCheckBox(text)
    result.setObjectName(name)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    describe(result, text, tip)
    result.clicked.connect(lambda on: switched(on))
    return result


def standardise_switch(state: LiveState) -> QCheckBox:
    tip = tr("Off, the weights are in the data's own units, and every number matches a calculation by hand.")
    return switch("page_standardize", tr("Standardise"), tip, lambda on: state.document.configure(standardize=on))


def joined(*notes: str) -> str:
    return " · ".join(filter(None, notes))
