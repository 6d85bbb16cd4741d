"""Typing the weights."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from lrgui.app.text import GLYPHS, one_line
from lrgui.app.view import Notice
from lrgui.core.formula import display_name, term_names
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, Popover, button, column, label, row

LARGEST = 1e30
ROWS = 7


class WeightsPopover(Popover):
    """Opening it pauses training, so that the numbers hold still while they are typed."""

    @classmethod
    def show_for(cls, state: LiveState, anchor: QWidget) -> None:
        if model := state.model:
            state.playback.set_playing(False)
            cls(state, anchor, model).pop_up()
        else:
            state.view.say(Notice(tr("Add points of two classes first.")))

    def __init__(self, state: LiveState, anchor: QWidget, model: Model) -> None:
        super().__init__(state, anchor)
        self._model, self._score = model, 0
        names = ["b", *term_names(model, [one_line(display_name(name))[:24] for name in model.features])]
        self._fields = [NumberField(state, name, partial(self._enter, at), 110) for at, name in enumerate(names)]
        grid = QGridLayout()
        for at, (name, field) in enumerate(zip(names, self._fields, strict=True)):
            grid.addWidget(label(name), at % ROWS, 2 * (at // ROWS), Qt.AlignmentFlag.AlignRight)
            grid.addWidget(field, at % ROWS, 2 * (at // ROWS) + 1)
        glyphs = {score: GLYPHS[class_id] for score, class_id in enumerate(state.snapshot.class_ids)}
        self._classes = ButtonRow(tr("Class"), glyphs, self._choose_score)
        notes = [
            label(f"u{'₁₂'[j]} = ({one_line(display_name(name))[:24]} − {center:.6g}) / {scale:.6g}", "muted")
            for j, (name, center, scale) in enumerate(
                zip(model.features, model.basis.center, model.basis.scale, strict=True)
            )
            if (center, scale) != (0, 1)
        ]
        train = button(tr("Train from here"), tr("Close, and train from these weights"), self._train, "primary")
        self.setLayout(column(row(self._classes, None), row(grid, None), *notes, train, margin=state.look.px(14)))
        self._classes.setVisible(len(model.classes) > 2)
        self._fields[0].setFocus()

    def refresh(self) -> None:
        self._classes.show_value(self._score)
        for field, weight in zip(self._fields, self._model.weights[self._score], strict=True):
            field.show_value(float(weight))

    def _choose_score(self, score: int) -> None:
        self._score = score
        self.refresh()

    def _enter(self, position: int, value: float | None) -> None:
        if not abs(value or 0) <= LARGEST:
            raise InputError(tr("A weight must be a number between −{limit:g} and {limit:g}.", limit=LARGEST))
        weights = np.array(self._model.weights)
        weights[self._score, position] = value or 0
        self._model = replace(self._model, weights=weights)
        self.state.set_weights(self._model)

    def _train(self) -> None:
        for field in self._fields:
            field.editingFinished.emit()
        self.close()
        self.state.playback.set_playing(True)
