"""The settings that are not needed in the first minute."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from lrgui.app.equivalents import choose_convention
from lrgui.app.status import highest_degree
from lrgui.core.conventions import CONVENTIONS
from lrgui.core.features import MAX_DEGREE
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import GIVEN, INVERSE, Settings
from lrgui.core.typed_numbers import whole_if_it_is
from lrgui.data.edits import with_one_feature, with_two_features
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, Popover, ValueLabel, button, describe, label
from lrgui.training.long_work import weight_count
from lrgui.ui.panels.equivalents_table import EquivalentsTable
from lrgui.ui.panels.weights_popover import WeightsPopover
from lrgui.views.common.pickers import Picker

# The settings here, in order. Those that are chosen with buttons have a title for each value.
SHOWN: dict[str, dict[Any, str] | None] = {
    "degree": {degree: str(degree) for degree in range(1, MAX_DEGREE + 1)},
    "loss": {name: loss.title for name, loss in LOSSES.items()},
    **dict.fromkeys(
        ("standardize", "balance", "convention", "l2", "l1", *INVERSE, "batch", "seed", "steps", "shuffle")
    ),
}
EMPTY = {"C": math.inf, "l1_ratio": 0.0}  # what an empty field means, where the setting has no default
FIELD = 116  # pixels
LEFT = Qt.AlignmentFlag.AlignLeft


def _set_feature_count(state: LiveState, count: int) -> None:
    if state.data.planar and count != len(state.data.features):
        state.document.replace_data((with_one_feature if count == 1 else with_two_features)(state.document.committed))


def _size_text(state: LiveState) -> str:
    """What the degree does to these columns."""
    if not state.data.basis(1).numbers:
        return tr("Categories have no powers, so the degree changes nothing.")
    if state.settings.degree > (highest := highest_degree(state)):
        return tr("Too many weights: these columns allow degree {degree} at most.", degree=highest)
    return tr("{count:,} weights", count=weight_count(state.document.scene))


def _value(settings: Settings, name: str) -> Any:
    if name == "C":
        return settings.inverse_penalty if settings.penalty else None
    return getattr(settings, name)


class ModelPopover(Popover):
    def __init__(self, state: LiveState, anchor: QWidget) -> None:
        super().__init__(state, anchor)
        px = state.look.px
        self._features = ButtonRow(tr("Features"), {1: tr("One"), 2: tr("Two")}, partial(_set_feature_count, state))
        self._size = ValueLabel(px(120), "muted")
        self._equivalents = EquivalentsTable(state)
        controls = self._controls = {name: self._control(name) for name in SHOWN}
        describe(box := controls["standardize"], box.text(), tr("Off, every number matches a hand calculation."))
        describe(box := controls["shuffle"], box.text(), tr("Off, the steps go through the rows in order."))
        controls["steps"].setPlaceholderText(tr("no limit"))
        controls["C"].setPlaceholderText("∞")

        grid = QGridLayout(self)
        grid.setVerticalSpacing(px(5 if state.look.presenting else 8))
        grid.setHorizontalSpacing(px(14))
        grid.setContentsMargins(*[px(14)] * 4)
        grid.setColumnStretch(2, 1)
        typing = button(tr("Type weights…"), tr("Train from weights of your own"), self._type_weights)
        lines = {"features": self._features, "degree": controls["degree"], "size": self._size}
        lines |= {name: control for name, control in controls.items() if name != "shuffle"} | {"weights": typing}
        self._titles, place = {}, {}
        for line, (name, control) in enumerate(lines.items()):
            titled = isinstance(control, ButtonRow | NumberField | Picker)
            self._titles[control], place[name] = label(control.accessibleName() * titled), line
            grid.addWidget(self._titles[control], line, 0)
            grid.addWidget(control, line, 1, 1, 1 if isinstance(control, NumberField | Picker) else 2, LEFT)
        grid.addWidget(controls["shuffle"], place["seed"], 2)
        grid.addWidget(self._equivalents, len(place), 0, 1, 3)  # where it hides no canvas, and moves no control

    def refresh(self) -> None:
        settings, planar = self.state.settings, self.state.data.planar
        if planar:
            self._features.show_value(len(self.state.data.features))
        else:
            self._size.setText(_size_text(self.state))
        for name, control in self._controls.items():
            value = _value(settings, name)
            if isinstance(control, Picker):
                control.show_entries([tr(book.title) for book in CONVENTIONS.values()], list(CONVENTIONS).index(value))
            else:
                (control.setChecked if isinstance(control, QCheckBox) else control.show_value)(value)
        self._controls["l1_ratio"].setEnabled(bool(settings.penalty))
        self._show_line(self._features, planar)
        self._show_line(self._size, not planar)
        self._controls["shuffle"].setVisible(bool(OPTIMIZERS[settings.optimizer].batch))
        self._show_line(self._controls["batch"], settings.optimizer == "minibatch" or not self.state.look.presenting)
        for name in ("l2", "l1", *INVERSE):
            self._show_line(self._controls[name], (name in INVERSE) == settings.book.inverse)
        self._equivalents.refresh()

    def _show_line(self, control: QWidget, shown: bool) -> None:
        control.setVisible(shown)
        self._titles[control].setVisible(shown)

    def _control(self, name: str) -> Any:
        title, enter = tr(GIVEN[name].title), partial(self._enter, name)
        control: QWidget
        if buttons := SHOWN[name]:
            control = ButtonRow(title, {value: tr(text) for value, text in buttons.items()}, enter)
        elif name == "convention":
            control = Picker(title, lambda at: choose_convention(self.state, list(CONVENTIONS)[at]))
            control.setFixedWidth(self.state.look.px(FIELD))
            describe(control, title, tr("Whose α and λ you type: books differ in what they divide by m."))
        elif GIVEN[name].type is bool:
            describe(control := QCheckBox(title), title)
            control.clicked.connect(lambda on: enter(on))
        else:
            control = NumberField(self.state, title, enter, FIELD)
        control.setObjectName(f"model_{name}")
        return control

    def _enter(self, name: str, value: object) -> None:
        if value is None:
            value = EMPTY.get(name, GIVEN[name].default)
        elif GIVEN[name].type is int and isinstance(value, float):
            value = whole_if_it_is(value)
        self.state.document.configure(**{name: value})

    def _type_weights(self) -> None:
        self.close()
        WeightsPopover.show_for(self.state, self.anchor)
