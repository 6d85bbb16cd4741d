"""The settings that are not needed in the first minute."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from lrgui.core.features import MAX_DEGREE
from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.settings import Settings
from lrgui.data.edits import with_one_feature, with_two_features
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ButtonRow, NumberField, Popover, ValueLabel, button, describe, label, row
from lrgui.ui.panels.weights_popover import WeightsPopover


def set_feature_count(state: LiveState, count: int) -> None:
    if count == len(state.data.features):
        return
    if count == 1:
        state.document.replace_data(with_one_feature(state.document.committed))
    else:
        state.document.replace_data(with_two_features(state.document.committed))


class ModelPopover(Popover):
    def __init__(self, state: LiveState, anchor: QWidget) -> None:
        super().__init__(state, anchor)
        losses = {name: tr(loss.title) for name, loss in LOSSES.items()}
        degrees = {degree: str(degree) for degree in range(1, MAX_DEGREE + 1)}
        self._features = ButtonRow(tr("Features"), {1: tr("One"), 2: tr("Two")}, partial(set_feature_count, state))
        self._degree = ButtonRow(
            tr("Polynomial degree"), degrees, lambda degree: state.document.configure(degree=degree)
        )
        self._loss = ButtonRow(tr("Loss"), losses, lambda loss: state.document.configure(loss=loss))
        self._standardize = QCheckBox(tr("Standardise the features"))
        describe(self._standardize, self._standardize.text(), tr("Off, every number matches a hand calculation."))
        self._standardize.clicked.connect(lambda on: state.document.configure(standardize=on))
        self._inverse_penalty = ValueLabel(state.look.px(170), "muted")
        titles = {
            "l2": tr("L2 penalty λ"),
            "batch": tr("Mini-batch size"),
            "seed": tr("Seed"),
            "steps": tr("Stop at step"),
        }
        self._fields = {
            name: NumberField(state, title, partial(self._enter, name), 96) for name, title in titles.items()
        }
        self._fields["steps"].setPlaceholderText(tr("no limit"))

        form = QFormLayout(self, verticalSpacing=state.look.px(8), horizontalSpacing=state.look.px(14))
        form.setContentsMargins(*[state.look.px(14)] * 4)
        for choice in (self._features, self._degree, self._loss):
            form.addRow(label(choice.accessibleName()), row(choice, None))
        form.addRow("", self._standardize)
        for name, field in self._fields.items():
            form.addRow(label(titles[name]), row(field, *[self._inverse_penalty] * (name == "l2"), None))
        form.addRow(
            "", row(button(tr("Type weights…"), tr("Train from weights of your own"), self._type_weights), None)
        )

    def refresh(self) -> None:
        settings, fit = self.state.settings, self.state.fit
        self._features.show_value(len(self.state.data.features))
        self._degree.show_value(settings.degree)
        self._loss.show_value(settings.loss)
        self._standardize.setChecked(settings.standardize)
        for name, field in self._fields.items():
            field.show_value(getattr(settings, name))
        inverse = f"{fit.inverse_penalty:.4g}".replace("inf", "∞") if fit else "1/(λm)"
        self._inverse_penalty.setText(tr("scikit-learn's C = {value}", value=inverse) if settings.loss == "log" else "")

    def _enter(self, name: str, value: float | None) -> None:
        if value is None:
            value = getattr(Settings, name)
        elif name != "l2" and value.is_integer():
            value = int(value)
        self.state.document.configure(**{name: value})

    def _type_weights(self) -> None:
        self.close()
        WeightsPopover.show_for(self.state, self.anchor)
