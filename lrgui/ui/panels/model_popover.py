"""The settings that are not needed in the first minute."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from lrgui.app.status import highest_degree
from lrgui.core.features import MAX_DEGREE
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.settings import SETTINGS
from lrgui.data.edits import with_one_feature, with_two_features
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, Popover, ValueLabel, button, describe, label, row
from lrgui.training.long_work import weight_count
from lrgui.ui.panels.weights_popover import WeightsPopover

# The settings here, in order. Those that are chosen with buttons have a title for each value.
SHOWN: dict[str, dict[Any, str] | None] = {
    "degree": {degree: str(degree) for degree in range(1, MAX_DEGREE + 1)},
    "loss": {name: loss.title for name, loss in LOSSES.items()},
    **dict.fromkeys(("standardize", "balance", "l2", "l1", "batch", "seed", "steps")),
}


def set_feature_count(state: LiveState, count: int) -> None:
    if count == len(state.data.features) or not state.data.planar:
        return
    if count == 1:
        state.document.replace_data(with_one_feature(state.document.committed))
    else:
        state.document.replace_data(with_two_features(state.document.committed))


def _size_text(state: LiveState) -> str:
    """What the degree does to these columns."""
    if not state.data.basis(1).numbers:
        return tr("Categories have no powers, so the degree changes nothing.")
    if state.settings.degree > (highest := highest_degree(state)):
        return tr("Too many weights: these columns allow degree {degree} at most.", degree=highest)
    return tr("{count:,} weights", count=weight_count(state.document.scene))


class ModelPopover(Popover):
    def __init__(self, state: LiveState, anchor: QWidget) -> None:
        super().__init__(state, anchor)
        self._features = ButtonRow(tr("Features"), {1: tr("One"), 2: tr("Two")}, partial(set_feature_count, state))
        self._inverse_penalty = ValueLabel(state.look.px(170), "muted")
        self._l1_ratio = ValueLabel(state.look.px(170), "muted")
        self._size = ValueLabel(state.look.px(120), "muted")
        self._controls = {name: self._control(name) for name in SHOWN}
        describe(box := self._controls["standardize"], box.text(), tr("Off, every number matches a hand calculation."))
        self._controls["steps"].setPlaceholderText(tr("no limit"))

        form = self._form = QFormLayout(self, verticalSpacing=state.look.px(8), horizontalSpacing=state.look.px(14))
        form.setContentsMargins(*[state.look.px(14)] * 4)
        beside = {"l2": [self._inverse_penalty], "l1": [self._l1_ratio]}
        for name, control in {"features": self._features, **self._controls}.items():
            title = "" if isinstance(control, QCheckBox) else control.accessibleName()
            form.addRow(label(title), row(control, *beside.get(name, []), None))
            if name == "degree":
                form.addRow("", self._size)
        form.addRow(
            "", row(button(tr("Type weights…"), tr("Train from weights of your own"), self._type_weights), None)
        )

    def refresh(self) -> None:
        settings, fit = self.state.settings, self.state.fit
        self._form.setRowVisible(0, self.state.data.planar)
        self._form.setRowVisible(self._size, not self.state.data.planar)
        if self.state.data.planar:
            self._features.show_value(len(self.state.data.features))
        else:
            self._size.setText(_size_text(self.state))
        for name, control in self._controls.items():
            (control.setChecked if isinstance(control, QCheckBox) else control.show_value)(getattr(settings, name))
        inverse = f"{fit.inverse_penalty:.4g}".replace("inf", "∞") if fit else "1/(λm)"
        self._inverse_penalty.setText(tr("scikit-learn's C = {value}", value=inverse) if settings.loss == "log" else "")
        mixed = settings.l1 and settings.loss == "log"
        self._l1_ratio.setText(f"l1_ratio = {settings.l1 / (settings.l1 + settings.l2):.4g}" if mixed else "")

    def _control(self, name: str) -> Any:
        title, enter = tr(SETTINGS[name].title), partial(self._enter, name)
        if buttons := SHOWN[name]:
            return ButtonRow(title, {value: tr(text) for value, text in buttons.items()}, enter)
        if SETTINGS[name].type is not bool:
            return NumberField(self.state, title, enter, 96)
        describe(box := QCheckBox(title), title)
        box.clicked.connect(lambda on: enter(on))
        return box

    def _enter(self, name: str, value: object) -> None:
        if value is None:
            value = SETTINGS[name].default
        elif SETTINGS[name].type is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        self.state.document.configure(**{name: value})

    def _type_weights(self) -> None:
        self.close()
        WeightsPopover.show_for(self.state, self.anchor)
