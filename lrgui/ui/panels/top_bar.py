"""The row of controls above the canvas."""

import math
from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from lrgui.app.columns import ColumnChange
from lrgui.app.equivalents import shown_rate
from lrgui.app.text import as_menu_text, one_line
from lrgui.core.messages import phrase, tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.core.typed_numbers import to_digits
from lrgui.data.labels import listed
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import NumberField, action_button, button, describe, group, label, row, show_position, slider
from lrgui.formats.source import Source
from lrgui.ui.panels.bar import Bar, ShrinkStep
from lrgui.ui.panels.class_chips import ClassChips
from lrgui.ui.panels.model_popover import ModelPopover

TOOLS = {
    "point": (phrase("Point"), phrase("Add, move and select points"), "P"),
    "spray": (phrase("Spray"), phrase("Spray many points"), "S"),
    "erase": (phrase("Erase"), phrase("Erase points"), "E"),
}
NOTCHES = 20  # of the α slider, for each power of ten


def _drop_down(text: str, tip: str, actions: Iterable[QAction]) -> QPushButton:
    result = button(text, tip)
    menu = QMenu(result)
    menu.addActions(list(actions))
    menu.aboutToHide.connect(lambda: result.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))  # or it stays lit
    result.setMenu(menu)
    return result


class TopBar(Bar):
    def __init__(
        self, state: LiveState, actions: Mapping[str, QAction], menus: Sequence[QMenu], change: ColumnChange
    ) -> None:
        super().__init__(state)
        self._change = change
        px = state.look.px
        self._tools = {name: action_button(actions[f"tool_{name}"], tr(TOOLS[name][0])) for name in TOOLS}
        for tool in self._tools.values():
            tool.setCheckable(True)
        self._tool = _drop_down("", tr("The tool"), (actions[f"tool_{name}"] for name in TOOLS))
        self._optimizer = _drop_down("", tr("The optimiser"), (actions[f"optimizer_{name}"] for name in OPTIMIZERS))

        self._rate = slider(name := tr("Learning rate α"), -4 * NOTCHES, 2 * NOTCHES, self._slide_rate)
        self._rate.setMinimumWidth(px(70))
        self._rate_field = NumberField(state, name, lambda rate: state.document.configure(rate=rate), 62)
        describe(self._rate_field, name, tr("Type α, or leave it empty for a safe value."))

        tip = tr("Loss, penalty, degree, standardising and weights")
        self._model = button(tr("Model") + " ▾", tip, self._open_model)
        self._model.setObjectName("model")
        self._chips = ClassChips(state)
        self._columns = button("", "", self._open_columns)
        self._columns.setObjectName("columns_button")
        self._columns.hide()
        self._source: Source | None = None
        self._offers_a_choice = False
        last = export = action_button(actions["export_weights"], tr("Export weights…"))
        if state.look.presenting:
            export.hide()  # but a lesson may show it
            last = _drop_down(tr("Menu") + " ▾", tr("All the menus"), (menu.menuAction() for menu in menus))
            last.menu().addSeparator()
            last.menu().addAction(actions["present"])
        for widget, name in ((export, "export_button"), (self._optimizer, "optimizer")):
            widget.setObjectName(name)
        layout = row(
            self._chips,
            self._columns,
            group(row(*self._tools.values(), self._tool, spacing=px(4)), name="tools"),
            self._optimizer,
            group(rate := row(label("α"), self._rate, self._rate_field), name="rate"),
            self._model,
            *dict.fromkeys([export, last]),
            spacing=px(8),
        )
        layout.setStretch(0, 1)
        self._rate.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        rate.setStretch(1, 1)
        self.setLayout(layout)
        steps: list[ShrinkStep] = [self._fold_tools, self._rate.setHidden, self._name_columns, self._name_convention]
        steps.append(self._chips.drop_names)
        if not state.look.presenting:
            titles = export.text(), tr("Export…")
            steps = [lambda brief: export.setText(titles[brief]), *steps, export.setHidden]
        self.shrink_steps = [*steps, self._drop_columns]

    def _name_convention(self, brief: bool) -> None:
        settings = self.state.settings
        named = not brief and settings.convention != Settings.convention
        self._model.setText((tr("Model: {name}", name=tr(settings.book.title)) if named else tr("Model")) + " ▾")

    def _fold_tools(self, fold: bool) -> None:
        fold |= self.state.look.presenting
        self._tool.setVisible(fold)
        for tool in self._tools.values():
            tool.setVisible(not fold)

    def _name_columns(self, brief: bool) -> None:
        names = listed(map(one_line, self.state.data.features), 8)
        shown = self.fontMetrics().elidedText(names, Qt.TextElideMode.ElideRight, self.state.look.px(140))
        self._columns.setText((tr("Columns") if brief else tr("Columns: {names}", names=as_menu_text(shown))) + " ▾")
        describe(self._columns, tr("Columns"), tr("Columns: {names}", names=names))

    def _drop_columns(self, drop: bool) -> None:
        self._columns.setVisible(self._offers_a_choice and not drop)

    def _follow_table(self) -> None:
        """One or two plain numbers and their label, with nothing beside them, leave the bar as it is."""
        source, data = self.state.document.source, self.state.data
        if source is not self._source:
            self._source = source
            plain = data.planar and not (data.encoding or data.hidden) and data.cases is None
            self._offers_a_choice = bool(source and (source.unused or not plain))

    def refresh(self) -> None:
        settings = self.state.settings
        for name, tool in self._tools.items():
            tool.setChecked(name == self.state.view.tool)
        self._tool.setText(tr(TOOLS[self.state.view.tool][0]) + " ▾")
        optimizer = OPTIMIZERS[settings.optimizer]
        self._optimizer.setText(tr(optimizer.title) + " ▾")
        has_rate = optimizer.default_rate is not None
        self._rate.setEnabled(has_rate)
        self._rate_field.setEnabled(has_rate)
        rate = shown_rate(self.state)
        self._rate_field.setPlaceholderText(tr("safe") if has_rate else "–")
        self._rate_field.show_value(rate, 3)
        if has_rate:
            show_position(self._rate, round(NOTCHES * math.log10(rate * self._rate_scale() if rate else 1)))
        self._chips.refresh()
        self._follow_table()
        data, columns = self.state.data, self._offers_a_choice and self.state.data.features
        chosen = settings.optimizer, settings.convention, self.state.view.tool
        self.fit(data.classes, columns, chosen, self._rate_field.minimumWidth())

    def _rate_scale(self) -> int:
        """The slider is of the mean's α, so that it reaches the useful values in any convention."""
        return (settings := self.state.settings).rate_scale(settings.batch_size(self.state.cases))

    def _slide_rate(self, notch: int) -> None:
        self.state.document.configure(rate=to_digits(10 ** (notch / NOTCHES) / self._rate_scale(), 2))

    def _open_columns(self) -> None:
        from lrgui.ui.files.table_popover import ColumnsPopover

        if source := self.state.document.source:
            ColumnsPopover(self.state, self._columns, source, self._change).pop_up()

    def _open_model(self) -> None:
        ModelPopover(self.state, self._model).pop_up()
