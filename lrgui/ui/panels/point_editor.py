"""The class and the values of the selected point."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QLineEdit

from lrgui.app.numerals import abridged
from lrgui.app.text import GLYPHS, one_line
from lrgui.core.feature_matrix import as_numbers
from lrgui.core.formula import display_name
from lrgui.core.messages import tr
from lrgui.data.edits import Patch
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, Panel, button, describe, label, reported, row
from lrgui.views.common.pickers import Picker


def delete_point(state: LiveState) -> None:
    """The selected point, or else the one under the pointer."""
    row = state.view.hovered if state.view.selected is None else state.view.selected
    if row is not None and row < len(state.document.committed):
        state.document.patch(Patch(removed=np.array([row])))


def _set_value(state: LiveState, feature: int, value: float | None) -> None:
    data = state.document.committed
    if (at := state.view.selected) is not None and value is not None and feature < len(data.features):
        point = data.x[at].copy()
        point[feature] = value
        state.document.patch(Patch.changing(at, point, int(data.y[at])))


class _Coordinates(Panel):
    """Of one or two numbers."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._names = [label(), label()]
        self._fields = [NumberField(state, tr("Coordinate"), partial(_set_value, state, axis), 84) for axis in range(2)]
        for axis, field in enumerate(self._fields):
            field.setObjectName(f"point_x{axis + 1}")
        self.setLayout(row(None, self._names[0], self._fields[0], self._names[1], self._fields[1]))

    def refresh(self) -> None:
        data = self.state.data
        if (selected := self.state.view.selected) is None:
            return
        for axis, (name, field) in enumerate(zip(self._names, self._fields, strict=True)):
            name.setVisible(axis < len(data.features))
            field.setVisible(axis < len(data.features))
            if axis < len(data.features):
                title = one_line(display_name(data.features[axis]))
                name.setText(title if len(title) <= 3 else ("x₁", "x₂")[axis])
                field.setAccessibleName(title)
                field.show_value(float(data.x[selected, axis]), 7)


class _OneCell(Panel):
    """Of a table's row: a list of its features, and the chosen one's number, level or date."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._feature = 0
        self._features, self._level = Picker(tr("Feature"), self._choose), Picker(tr("Level"), self._enter)
        self._number, self._date = NumberField(state, tr("Value"), self._enter, 84), QLineEdit()
        describe(self._date, tr("Date, such as 2024-03-31"))
        self._date.editingFinished.connect(self._read_date)
        self._date.returnPressed.connect(self._date.clearFocus)
        widgets = {"feature": self._features, "level": self._level, "number": self._number, "date": self._date}
        for name, widget in widgets.items():
            widget.setObjectName(f"point_{name}")
        self.setLayout(row(*widgets.values()))

    def refresh(self) -> None:
        data = self.state.data
        if (selected := self.state.view.selected) is None:
            return
        j = self._feature = min(self._feature, len(data.features) - 1)
        value, category, is_date = float(data.x[selected, j]), data.encoding.category.get(j), j in data.encoding.dates
        self._features.show_entries(list(map(abridged, data.features)), j)
        self._level.setVisible(category is not None)
        self._date.setVisible(is_date)
        self._number.setVisible(not (category or is_date))
        if category:
            self._level.show_entries(list(map(abridged, category.levels)), int(value))
        elif not is_date:
            self._number.show_value(value, 7)
        elif not self._date.isModified() and (text := data.encoding.text(j, value)) != self._date.text():
            self._date.setText(text)

    def _choose(self, feature: int) -> None:
        self._number.editingFinished.emit()  # what was typed is of the feature before
        self._read_date()
        self._feature = feature
        self.state.redraw()

    def _enter(self, value: float | None) -> None:
        _set_value(self.state, self._feature, value)

    def _read_date(self) -> None:
        if self._date.isModified():
            self._date.setModified(False)
            with reported(self.state):
                if text := self._date.text().strip():
                    self._enter(as_numbers([text], self._features.currentText(), dates=True)[0])
            self.state.redraw()


class PointEditor(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._class = ButtonRow(tr("Class of the point"), dict(enumerate(GLYPHS)), self._relabel)
        self._coordinates, self._cell = _Coordinates(state), _OneCell(state)
        delete = button(tr("Delete"), tr("Delete point"), lambda: delete_point(state))
        layout = row(self._class, self._coordinates, self._cell, delete)
        for stretching in (self._coordinates, self._cell):
            layout.setStretchFactor(stretching, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        data = self.state.data
        if (selected := self.state.view.selected) is None:
            return
        self._class.show_value(int(data.y[selected]))
        for class_id, choice in self._class.buttons.items():
            choice.setVisible(class_id < len(data.classes))
        self._coordinates.setVisible(data.planar)
        self._cell.setVisible(not data.planar)

    def _relabel(self, class_id: int) -> None:
        if (at := self.state.view.selected) is not None and class_id < len(self.state.data.classes):
            self.state.document.patch(Patch.changing(at, self.state.document.committed.x[at], class_id))
