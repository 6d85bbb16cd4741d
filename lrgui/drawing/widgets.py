"""Small pieces that the panels are built from."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent, QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from lrgui.app.ranges import round_up
from lrgui.app.text import as_tooltip
from lrgui.app.view import Notice
from lrgui.core.messages import InputError
from lrgui.core.typed_numbers import read_number, to_digits
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.slider import Slider

T = TypeVar("T")
Item = QWidget | QLayout | None  # None is empty space that stretches
NOT_IN_FIGURES = "not_in_figures"  # a widget with this property set is left out of exported figures


class Panel(QFrame):
    """A widget that follows the state. While it is hidden, it costs nothing."""

    def __init__(self, state: LiveState) -> None:
        super().__init__()
        self.state = state
        state.frame.connect(self._follow)

    def refresh(self) -> None:
        """Bring what is shown in line with the state."""

    @guarded
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()


class Popover(Panel):
    closes_with_its_scene = True

    def __init__(self, state: LiveState, anchor: QWidget) -> None:
        super().__init__(state)
        self.setParent(anchor, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # a click on the canvas closes it, and adds no point
        self.setProperty("role", "popover")
        kept = ("quit", "lesson_next", "lesson_back")  # a popup shuts out the window's keys
        self.addActions([action for action in anchor.window().actions() if action.objectName() in kept])
        self._restorations = state.restorations
        self.anchor = anchor

    def _follow(self) -> None:
        if self.closes_with_its_scene and self._restorations != self.state.restorations:
            self.close()
        super()._follow()

    def pop_up(self) -> None:
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)  # it grows with what it shows
        self.refresh()
        self.adjustSize()
        self._place()
        self.show()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        """Under the anchor, between the sides of its window, and on the screen."""
        corner, window = self.anchor.mapToGlobal(QPoint(0, self.anchor.height() + 4)), self.anchor.window()
        corner.setX(max(window.x(), min(corner.x(), window.geometry().right() - self.width() - 8)))
        screen = window.screen().geometry()
        corner.setY(max(screen.y(), min(corner.y(), screen.bottom() + 1 - self.height())))
        self.move(corner)


class ButtonRow(QFrame, Generic[T]):
    """A row of buttons, one of which is down."""

    def __init__(self, name: str, options: Mapping[T, str], chosen: Callable[[T], object], role: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {value: toggle(text, name, partial(chosen, value), role) for value, text in options.items()}
        for each in self.buttons.values():
            each.setAutoExclusive(True)
        self._row = row(*self.buttons.values(), spacing=3)
        self.setLayout(self._row)

    def add(self, other: QPushButton) -> None:
        """One more, which its owner puts down."""
        other.setCheckable(True)
        other.setAutoExclusive(True)
        self._row.addWidget(other)

    def show_value(self, value: T) -> None:
        self.buttons[value].setChecked(True)


class NumberField(QLineEdit):
    """A number that can be typed. What the user is typing is left alone, and text that is not changed is not read."""

    def __init__(self, state: LiveState, name: str, entered: Callable[[float | None], object], width: int = 76) -> None:
        super().__init__()
        self._state, self._entered = state, entered
        self.setProperty("role", "number")
        self.setFixedWidth(state.look.px(width))
        describe(self, name)
        self.editingFinished.connect(self._read)
        self.returnPressed.connect(self.hand_back_the_keys)

    def show_value(self, value: float | None, digits: int = 6) -> None:
        text = "" if value is None else str(value) if isinstance(value, int) else f"{value:z.{digits}g}"
        if self.isModified():
            return
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self.ensurePolished()  # until then, it does not have its font
        needed = self.fontMetrics().horizontalAdvance(text) + self._state.look.px(16)
        self.setFixedWidth(max(self.minimumWidth(), needed))

    def _read(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        with reported(self._state):
            self._entered(read_number(self.text()) if self.text().strip() else None)
        self._state.redraw()

    def hand_back_the_keys(self) -> None:
        if self.window().windowType() == Qt.WindowType.Window:
            self.clearFocus()


class RoundSlider(Slider):
    """It covers a range in round steps, at most 200 of them."""

    def __init__(self, name: str, moved: Callable[[float], object]) -> None:
        super().__init__()
        self._first, self._step = 0, 1.0  # position n, which has only 32 bits, stands for (first + n) · step
        describe(self, name)
        self.valueChanged.connect(lambda position: moved(to_digits((self._first + position) * self._step, 15)))

    def show_value(self, value: float, low: float, high: float, *, whole: bool = False) -> None:
        if not self.isSliderDown():
            self._step = max(round_up(max((high - low) / 200, abs(low) / 1e14, 1e-300)), whole)
            self._first = math.ceil(low / self._step - 1e-9)
            with QSignalBlocker(self):
                self.setMaximum(max(0, math.floor(high / self._step + 1e-9) - self._first))
                self.setValue(round(min(max(value / self._step - self._first, 0), self.maximum())))


class ValueLabel(QLabel):
    """A number that changes. It widens to show it whole, and never narrows, so that its neighbours hold still."""

    def __init__(self, width: int, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._width = width
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    @guarded
    def sizeHint(self) -> QSize:
        needed = super().sizeHint()
        self._width = max(self._width, needed.width())
        return QSize(self._width, needed.height())


@contextmanager
def reported(state: LiveState) -> Iterator[None]:
    """Unusable input becomes a notice."""
    try:
        yield
    except InputError as error:
        state.view.say(Notice(str(error), warning=True))


def describe(widget: QWidget, name: str, tip: str = "") -> None:
    """For screen readers and for the pointer."""
    widget.setAccessibleName(name)
    widget.setToolTip(as_tooltip(tip or name))


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text, so that a user's names stay text."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setProperty("role", role)
    return result


def button(text: str, tip: str, clicked: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    result = QPushButton(text)
    result.setProperty("role", role)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves Space and the arrows to the training controls
    describe(result, text if any(map(str.isalpha, text)) else tip, tip)
    if clicked:
        result.clicked.connect(lambda: clicked())
    return result


def toggle(text: str, tip: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    result = button(text, tip, clicked, role)
    result.setCheckable(True)
    return result


def action_button(action: QAction, text: str, role: str = "") -> QPushButton:
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    result = button(text, action.toolTip() + (f" ({keys})" if keys else ""), action.trigger, role)
    result.setEnabled(action.isEnabled())
    action.enabledChanged.connect(result.setEnabled)
    return result


def slider(name: str, low: int, high: int, moved: Callable[[int], object]) -> QSlider:
    result = Slider()
    result.setRange(low, high)
    describe(result, name)
    result.valueChanged.connect(moved)
    return result


def show_position(control: QSlider, value: int) -> None:
    """Move the handle without telling anyone, unless the user is holding it."""
    if not control.isSliderDown():
        with QSignalBlocker(control):
            control.setValue(value)


def card(*items: Item, margin: int = 4) -> QFrame:
    result = QFrame()
    result.setProperty("role", "card")
    result.setLayout(column(*items, margin=margin, spacing=2))
    return result


def group(*items: Item, name: str = "") -> QWidget:
    """Hide a group rather than what is in it, which a lesson's stage may have borrowed."""
    result = QWidget()
    result.setObjectName(name)
    result.setLayout(column(*items, spacing=2))
    return result


def row(*items: Item, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: Item, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def _filled(layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        if item is None:
            layout.addStretch()
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
