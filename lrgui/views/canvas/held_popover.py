"""Setting the values at which a slice holds the features that it does not show."""

import numpy as np
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from lrgui.core.feature_matrix import as_numbers
from lrgui.core.formula import display_name
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import tr
from lrgui.core.validation import checked, within
from lrgui.data.dataset import Dataset
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import (
    NumberField,
    Popover,
    button,
    column,
    describe,
    label,
    reported,
    row,
    show_position,
    slider,
)
from lrgui.views.canvas.numbers.projection import columns_of
from lrgui.views.canvas.options import HELD, chosen_axes
from lrgui.views.common.pickers import Picker
from lrgui.views.common.typical import held_values, rounded, typical
from lrgui.views.common.wording import short

PAGE = 8  # features at a time
NOTCHES = 200


class HeldValue:
    """One feature's controls: a list of levels, or a slider beside a field."""

    def __init__(self, state: LiveState, data: Dataset, j: int) -> None:
        self._state, self._data, self._j = state, data, j
        self._low, self._high = typical(data).lows[j], typical(data).highs[j]
        name = short(display_name(data.features[j]))
        self._control: Picker | NumberField | QLineEdit
        self._slider = None
        if category := data.encoding.category.get(j):
            self._control = Picker(name, lambda at: self._choose(category.levels[at]))
            self._control.show_entries([short(level, 40) for level in category.levels], 0)
        else:
            self._slider = slider(name, 0, NOTCHES, self._slide)
            self._control = QLineEdit() if j in data.encoding.dates else NumberField(state, name, self._type, 84)
        if type(self._control) is QLineEdit:
            describe(self._control, name)
            self._control.editingFinished.connect(self._type_date)
        self._control.setObjectName(f"held_{data.features[j]}")
        self.title, self.controls = label(name), row(*filter(None, [self._slider]), self._control)

    def show_value(self, value: float) -> None:
        if isinstance(self._control, Picker):
            self._control.setCurrentIndex(int(value))
        elif isinstance(self._control, NumberField):
            self._control.show_value(value, 7)
        elif not self._control.isModified():
            self._control.setText(self._data.encoding.text(self._j, value))
        if self._slider and self._high > self._low:
            share = min(max((value - self._low) / (self._high - self._low), 0), 1)
            show_position(self._slider, round(share * NOTCHES))

    def _slide(self, notch: int) -> None:
        value, spread = self._low + (self._high - self._low) * notch / NOTCHES, typical(self._data).spreads[self._j]
        self._choose(rounded(value, spread, date=self._j in self._data.encoding.dates))

    def _type(self, value: float | None) -> None:
        self._choose(None if value is None else checked(value, within(float, -MAX_MAGNITUDE, MAX_MAGNITUDE)))

    def _type_date(self) -> None:
        if isinstance(field := self._control, QLineEdit) and field.isModified():
            field.setModified(False)
            with reported(self._state):
                days = as_numbers(np.array([field.text().strip()]), self._data.features[self._j], dates=True)[0]
                self._choose(None if np.isnan(days) else float(days))

    def _choose(self, value: float | str | None) -> None:
        """None goes back to the typical value."""
        chosen = (self._state.view[HELD] or {}) | {self._data.features[self._j]: value}
        self._state.view.choose(HELD, {name: each for name, each in chosen.items() if each is not None} or None)


class HeldPopover(Popover):
    def __init__(self, state: LiveState, anchor: QWidget) -> None:
        super().__init__(state, anchor)
        self._data = data = state.document.committed
        held, px = chosen_axes(state).held(len(data.features)), state.look.px
        self._pages = [held[start : start + PAGE] for start in range(0, len(held), PAGE)]
        self._values: dict[int, HeldValue] = {}
        self._page = QWidget()
        pages = Picker(tr("Held values"), self._turn_to)
        ends = [[short(display_name(data.features[j])) for j in (page[0], page[-1])] for page in self._pages]
        pages.show_entries([tr("{first} to {last}", first=first, last=last) for first, last in ends], 0)
        tip = tr("The median of each number, and the most common level of each category")
        reset = button(tr("Typical values"), tip, lambda: state.view.choose(HELD, None))
        self._layout = column(row(label(tr("Held values"), "strong"), None, reset), pages, self._page, margin=px(12))
        self.setLayout(self._layout)
        pages.setVisible(len(self._pages) > 1)
        self._turn_to(0)

    def _turn_to(self, at: int) -> None:
        old, self._page = self._page, QWidget()
        self._page.setMinimumWidth(self.state.look.px(320))
        self._values = {j: HeldValue(self.state, self._data, j) for page in self._pages[at : at + 1] for j in page}
        grid = QGridLayout(self._page)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(1, 1)
        for line, value in enumerate(self._values.values()):
            grid.addWidget(value.title, line, 0)
            grid.addLayout(value.controls, line, 1)
        self._layout.replaceWidget(old, self._page)
        old.hide()
        old.deleteLater()
        self.refresh()

    def refresh(self) -> None:
        data = self.state.document.committed
        if columns_of(data) != columns_of(self._data):
            self.close()
            return
        values = held_values(data, self.state.view[HELD])
        for j, value in self._values.items():
            value.show_value(values[j])
