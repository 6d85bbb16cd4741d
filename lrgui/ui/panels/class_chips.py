"""One button for each class: which one a click adds, how many points it has, and its menu."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QInputDialog, QMenu, QPushButton, QSizePolicy, QWidget

from lrgui.app.text import GLYPHS, as_menu_text, class_title
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import tr
from lrgui.data.edits import with_class_renamed, with_new_class
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.markers import class_icon
from lrgui.drawing.widgets import Panel, button, describe, reported, row, toggle


def add_class(state: LiveState) -> None:
    if len(state.data.classes) < MAX_CLASSES:
        state.document.replace_data(with_new_class(state.document.committed))
        state.view.active_class = len(state.data.classes) - 1


def remove_class(state: LiveState, class_id: int) -> None:
    if len(state.data.classes) > 2:
        others = [k for k in range(len(state.data.classes)) if k != class_id]
        state.document.replace_data(state.document.committed.with_classes(others))


def swap_classes(state: LiveState) -> None:
    if len(state.data.classes) == 2:
        state.document.replace_data(state.document.committed.with_classes([1, 0]))


def rename_class(state: LiveState, class_id: int, parent: QWidget) -> None:
    def rename(name: str) -> None:
        with reported(state):
            state.document.replace_data(with_class_renamed(state.document.committed, class_id, name))

    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(tr("Rename class"))
    dialog.setLabelText(tr("Name of class {glyph}", glyph=GLYPHS[class_id]))
    dialog.setTextValue(state.data.classes[class_id])
    dialog.textValueSelected.connect(rename)
    dialog.open()


class ClassChips(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._chips = [self._chip(k) for k in range(MAX_CLASSES)]
        self._swap = button("⇄", "", lambda: swap_classes(state))
        self._add = button("+", tr("Add a class"), lambda: add_class(state))
        self._add.setObjectName("add_class")
        self.setObjectName("class_chips")
        self._shown: object = None
        self._named = True
        self.setLayout(row(*self._chips, self._swap, self._add, None, spacing=state.look.px(4)))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def _chip(self, class_id: int) -> QPushButton:
        chip = toggle("", "", partial(self._choose, class_id))
        chip.setIcon(class_icon(self.state.look, class_id))
        chip.setIconSize(QSize(1, 1) * self.state.look.px(18))
        chip.setMinimumWidth(self.state.look.px(30))
        chip.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        chip.customContextMenuRequested.connect(lambda: self._show_menu(class_id))
        chip.setVisible(False)
        return chip

    def _choose(self, class_id: int) -> None:
        if class_id < len(self.state.data.classes):  # a chip outlasts its class by a frame
            self.state.view.active_class = class_id

    def drop_names(self, drop: bool) -> None:
        """Ask for no more room than the markers need."""
        self._named = not drop
        self.updateGeometry()

    @guarded
    def minimumSizeHint(self) -> QSize:
        count, px = len(self.state.data.classes), self.state.look.px
        names = count * px({2: 80, 3: 60}.get(count, 20)) if self._named else -count * px(12)
        return QSize(self._width_without_text() + names, super().minimumSizeHint().height())

    @guarded
    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _width_without_text(self) -> int:
        px, extras = self.state.look.px, (self._swap, self._add)
        beside = sum(each.sizeHint().width() + px(4) for each in extras if each.isVisibleTo(self))
        return beside + px(48) * len(self.state.data.classes)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        data = self.state.data
        for k, chip in enumerate(self._chips):
            chip.setChecked(k == self.state.view.active_class)
        if (shown := (data.classes, data.counts, self.width())) == self._shown:
            return
        self._shown, two = shown, len(data.classes) == 2
        # Classes called 0 and 1 say for themselves which is y = 1.
        self._swap.setVisible(two and data.classes != ("0", "1"))
        describe(self._swap, tr("Swap classes"), tr("“{name}” is y = 1. Click to swap.", name=data.classes[1]))
        self._add.setVisible(len(data.classes) < MAX_CLASSES)
        for k, chip in enumerate(self._chips):
            chip.setVisible(k < len(data.classes))
        for k, (chip, name, count) in enumerate(zip(self._chips, data.classes, data.counts, strict=False)):
            tip = tr("{name}: {count:,} points. Key {key}; right-click to rename or remove.")
            if data.cases is not None:
                tip = tr("{name}: {count:,} cases. Key {key}; right-click to rename or remove.")
            describe(chip, class_title(name), tip.format(name=class_title(name), count=count, key=k))
        self._write_what_fits()

    def _write_what_fits(self) -> None:
        data, px, metrics = self.state.data, self.state.look.px, self.fontMetrics()
        room = self.width() - self._width_without_text()
        names = [metrics.elidedText(class_title(name), Qt.TextElideMode.ElideRight, px(120)) for name in data.classes]
        short = [metrics.elidedText(name, Qt.TextElideMode.ElideRight, room // len(names)) for name in names]
        counts = [f"{count:,}" for count in data.counts]
        options = [
            [name if count == "0" else f"{name} ({count})" for name, count in zip(names, counts, strict=True)],
            names,
            *[short] * (room > px(50) * len(names)),
            counts,
        ]
        for texts in (*options, [""] * len(names)):
            for chip, text in zip(self._chips, texts, strict=False):
                chip.setText(as_menu_text(text))
            shown = [each for each in (*self._chips, self._swap, self._add) if each.isVisibleTo(self)]
            if sum(each.sizeHint().width() + px(4) for each in shown) <= self.width():
                break
        if layout := self.layout():  # now, or a frame could show the new texts in the old widths
            layout.activate()

    def _show_menu(self, class_id: int) -> None:
        state, chip, menu = self.state, self._chips[class_id], QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Rename class…"), lambda: rename_class(state, class_id, self.window()))
        if len(state.data.classes) > 2:
            menu.addAction(tr("Remove class"), lambda: remove_class(state, class_id))
        else:
            menu.addAction(tr("Swap classes"), lambda: swap_classes(state))
        menu.popup(chip.mapToGlobal(chip.rect().bottomLeft()))
