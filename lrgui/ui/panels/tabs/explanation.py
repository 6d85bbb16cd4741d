"""What stands under a page's picture: sliders, formulas with their live numbers, and a sentence or two."""

import math
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QBoxLayout, QComboBox, QFrame, QLabel, QSizePolicy, QWidget

from lrgui.ui.plots.ranges import round_up
from lrgui.ui.state import AppState
from lrgui.ui.text import number
from lrgui.ui.typeset import Formula
from lrgui.ui.widgets import column, describe, label, row, show_position, slider

Policy = QSizePolicy.Policy


def shared(layout: QBoxLayout, *shares: int) -> QBoxLayout:
    """Divide the spare room among the layout's items."""
    for at, share in enumerate(shares):
        layout.setStretch(at, share)
    return layout


class Explanation(QFrame):
    """Each formula comes with the height of its strip and its percentage of the width. Numbers move nothing."""

    def __init__(self, state: AppState, *formulas: tuple[str, int, int], sentence: str = "") -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.formulas = [Formula(state, latex, height) for latex, height, _ in formulas]
        self.numbers = [numbers_beside(formula) for formula in self.formulas]
        self.sentence = label(sentence, "muted", wrap=True)
        lines = zip(self.formulas, self.numbers, formulas, strict=True)
        rows = [shared(row(formula, numbers), width, 100 - width) for formula, numbers, (_, _, width) in lines]
        self.setLayout(column(*rows, self.sentence, spacing=state.look.px(3), margin=state.look.px(9)))
        self.setSizePolicy(Policy.Preferred, Policy.Maximum)

    def show_numbers(self, *texts: str) -> None:
        for target, text in zip(self.numbers, texts, strict=True):
            target.setText(text)


def numbers_beside(formula: Formula) -> QLabel:
    result = label()
    result.setObjectName("numbers")
    result.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    result.setSizePolicy(Policy.Ignored, Policy.Fixed)
    result.setFixedHeight(formula.height())
    return result


def note(state: AppState) -> QLabel:
    """A changing line of text under a plot."""
    result = label(role="muted")
    result.setSizePolicy(Policy.Ignored, Policy.Fixed)
    result.setFixedHeight(state.look.px(22))
    result.setContentsMargins(state.look.px(7), 0, 0, 0)
    return result


class Dial(QWidget):
    """A symbol, a slider that moves in round steps, and its value."""

    def __init__(self, state: AppState, symbol: str, name: str, moved: Callable[[float], object]) -> None:
        super().__init__()
        self._step = 1.0
        self._slider = slider(name, 0, 1, lambda position: moved(float(f"{position * self._step:.12g}")))
        self._symbol, self._value = label(symbol, "strong"), label()
        self._symbol.setFixedSize(state.look.px(16), state.look.px(22))
        self._value.setFixedSize(state.look.px(72), state.look.px(22))
        self.setLayout(row(self._symbol, self._slider, self._value))
        self.setContentsMargins(state.look.px(9), 0, 0, 0)

    def show_value(self, value: float, low: float, high: float, decimals: int = 2) -> None:
        if not self._slider.isSliderDown():
            self._step = round_up((high - low) / 200)
            with QSignalBlocker(self._slider):
                self._slider.setRange(math.ceil(low / self._step - 1e-9), math.floor(high / self._step + 1e-9))
        show_position(self._slider, round(min(max(value, low), high) / self._step))
        self._value.setText(number(value, decimals))


class Picker(QComboBox):
    """A list whose entries follow the state. It takes the room that it is given, however long they are."""

    def __init__(self, name: str, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._entries: list[str] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(Policy.Expanding, Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        describe(self, name)
        self.activated.connect(picked)

    def show_entries(self, entries: list[str], current: int) -> None:
        if entries != self._entries:
            self._entries = entries
            self.clear()
            self.addItems(entries)
        self.setCurrentIndex(current)


def chosen_number(state: AppState, key: str) -> float | None:
    """A lesson file may have put anything there."""
    value = state.choices.get(key)
    return float(value) if isinstance(value, int | float) and abs(value) < 1e150 else None
