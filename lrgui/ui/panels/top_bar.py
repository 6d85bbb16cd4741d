"""The row of controls above the canvas."""

import math
from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from lrgui.core.messages import phrase, tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.ui.panels.class_chips import ClassChips
from lrgui.ui.panels.model_popover import ModelPopover
from lrgui.ui.state import AppState
from lrgui.ui.widgets import NumberField, Panel, action_button, button, describe, label, row, show_position, slider

TOOLS = {
    "point": (phrase("Point"), phrase("Add, move and select points"), "P"),
    "spray": (phrase("Spray"), phrase("Spray many points"), "S"),
    "erase": (phrase("Erase"), phrase("Erase points"), "E"),
}
NOTCHES = 20  # of the α slider, for each power of ten


class TopBar(Panel):
    def __init__(self, state: AppState, actions: Mapping[str, QAction]) -> None:
        super().__init__(state)
        px = state.look.px
        self._tools = {name: action_button(actions[f"tool_{name}"], tr(TOOLS[name][0])) for name in TOOLS}
        for tool in self._tools.values():
            tool.setCheckable(True)

        self._optimizer = button("", tr("The optimiser"))
        menu = QMenu(self._optimizer)
        menu.addActions([actions[f"optimizer_{name}"] for name in OPTIMIZERS])
        self._optimizer.setMenu(menu)

        self._rate = slider(tr("Learning rate α"), -4 * NOTCHES, 2 * NOTCHES, self._slide_rate)
        self._rate.setMinimumWidth(px(50))
        self._rate.setMaximumWidth(px(110))
        self._rate_field = NumberField(state, tr("Learning rate α"), lambda rate: state.configure(rate=rate), 62)
        describe(self._rate_field, tr("Learning rate α"), tr("Type α, or leave it empty for a safe value."))

        model = button(tr("Model") + " ▾", tr("Loss, penalty, degree, standardising and weights"))
        model.setObjectName("model")
        model.clicked.connect(self._open_model)
        self._model = model
        layout = row(
            ClassChips(state),
            row(*self._tools.values(), spacing=px(4)),
            self._optimizer,
            row(label("α"), self._rate, self._rate_field),
            model,
            action_button(actions["export_weights"], tr("Export weights…")),
            spacing=px(10),
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        settings, fit = self.state.settings, self.state.snapshot.fit
        for name, tool in self._tools.items():
            tool.setChecked(name == self.state.tool)
        optimizer = OPTIMIZERS[settings.optimizer]
        self._optimizer.setText(tr(optimizer.title) + " ▾")
        has_rate = optimizer.default_rate is not None
        self._rate.setEnabled(has_rate)
        self._rate_field.setEnabled(has_rate)
        rate = settings.rate or (fit.run.rate(fit.state.age) if fit else None)
        self._rate_field.setPlaceholderText(tr("safe") if has_rate else "–")
        self._rate_field.show_value(rate if has_rate else None, 3)
        if has_rate:
            show_position(self._rate, round(NOTCHES * math.log10(rate or 1)))

    def _slide_rate(self, notch: int) -> None:
        self.state.configure(rate=float(f"{10 ** (notch / NOTCHES):.2g}"))

    def _open_model(self) -> None:
        ModelPopover(self.state, self._model).pop_up()
