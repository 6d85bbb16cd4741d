"""Typing the weights."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from lrgui.app.numerals import abridged, term_titles
from lrgui.app.text import GLYPHS
from lrgui.app.view import Notice
from lrgui.core.features import Term
from lrgui.core.formula import symbols
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import stretched
from lrgui.drawing.widgets import ButtonRow, NumberField, Popover, button, column, describe, label, row
from lrgui.ui.panels.weight_sliders import with_weight
from lrgui.views.common.pickers import Picker

ROWS = 7
SYMBOL_COLUMNS, NAME_COLUMNS = 4, 2  # of weights on a page


class WeightsPopover(Popover):
    """Opening it pauses training, so that the numbers hold still while they are typed."""

    @classmethod
    def show_for(cls, state: LiveState, anchor: QWidget) -> None:
        if model := state.actual_model:
            state.playback.set_playing(False)
            cls(state, anchor, model).pop_up()
        else:
            state.view.say(Notice(tr("Add points of two classes first.")))

    def __init__(self, state: LiveState, anchor: QWidget, model: Model) -> None:
        super().__init__(state, anchor)
        self._model, self._score, self._first = model, 0, 0
        self._names = names = ["b", *term_titles(model)]
        most = ROWS * (SYMBOL_COLUMNS if state.data.planar else NAME_COLUMNS)
        self._fields = [NumberField(state, name, partial(self._enter, at), 110) for at, name in enumerate(names[:most])]
        self._labels = [label() for _ in self._fields]
        grid = QGridLayout()
        for at, (title, field) in enumerate(zip(self._labels, self._fields, strict=True)):
            grid.addWidget(title, at % ROWS, 2 * (at // ROWS), Qt.AlignmentFlag.AlignRight)
            grid.addWidget(field, at % ROWS, 2 * (at // ROWS) + 1)
        pages = Picker(tr("The weights that are shown"), lambda page: self._turn_to(page * most))
        parts = [names[start : start + most] for start in range(0, len(names), most)]
        pages.show_entries([f"{part[0]} … {part[-1]}" if part[1:] else part[0] for part in parts], 0)
        glyphs = {score: GLYPHS[class_id] for score, class_id in enumerate(state.snapshot.class_ids)}
        self._classes = ButtonRow(tr("Class"), glyphs, self._choose_score)
        self._notes = label(role="muted")
        limit = state.settings.steps
        text = tr("Train from here") if limit is None else tr("Take steps 1 to {last:,} from here", last=limit)
        ones = button(tr("All ones"), tr("Set every weight to 1"), self._set_ones)
        train = stretched(
            row(ones, button(text, tr("Close, and train from these weights"), self._train, "primary")), 0, 1
        )
        margin = state.look.px(14)
        self.setLayout(column(row(self._classes, None), pages, row(grid, None), self._notes, train, margin=margin))
        pages.setVisible(len(parts) > 1)
        self._classes.setVisible(len(model.classes) > 2)
        self._turn_to(0)
        self._fields[0].setFocus()

    def refresh(self) -> None:
        self._classes.show_value(self._score)
        for field, weight in zip(self._fields, self._model.weights[self._score, self._first :], strict=False):
            field.show_value(float(weight))

    def _turn_to(self, first: int) -> None:
        self._read_fields()
        self._first, names = first, self._names[first : first + len(self._fields)]
        for title, field, name in zip_longest(self._labels, self._fields, names):
            title.setVisible(name is not None)
            field.setVisible(name is not None)
            if name is not None:
                title.setText(
                    title.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, self.state.look.px(260))
                )
                describe(field, name)
        self._notes.setText(notes := self._scaling(self._model.basis.products[max(first - 1, 0) :][: len(names)]))
        self._notes.setVisible(bool(notes))
        self.refresh()

    def _scaling(self, terms: Sequence[Term]) -> str:
        """What u is, for the features in these terms."""
        basis, names = self._model.basis, list(map(abridged, self._model.features))
        variables = symbols("u", len(names)) if self.state.data.planar else [f"u({name})" for name in names]
        return "\n".join(
            f"{variables[j]} = ({names[j]} − {basis.center[j]:.6g}) / {basis.scale[j]:.6g}"
            for j in sorted({j for term in terms for j, _ in term})
            if (basis.center[j], basis.scale[j]) != (0, 1)
        )

    def _choose_score(self, score: int) -> None:
        self._read_fields()
        self._score = score
        self.refresh()

    def _enter(self, position: int, value: float | None) -> None:
        self._model = with_weight(self._model, self._score, self._first + position, value)
        self.state.set_weights(self._model)

    def _set_ones(self) -> None:
        self._read_fields()
        self._model = replace(self._model, weights=np.ones_like(self._model.weights))
        self.state.set_weights(self._model)
        self.refresh()

    def _read_fields(self) -> None:
        """A click on a button leaves the keyboard in the field, so what was typed there has not been read."""
        for field in self._fields:
            field.editingFinished.emit()

    def _train(self) -> None:
        self._read_fields()
        self.close()
        if self.state.settings.steps is not None:  # the limit counts from step 0
            self.state.playback.reset()
            self.state.set_weights(self._model)
        self.state.playback.set_playing(True)
