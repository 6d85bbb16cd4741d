"""Lists whose entries follow the state."""

from collections.abc import Callable
from itertools import combinations

from PySide6.QtCore import Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QListView, QSizePolicy, QStyle, QStyleOptionComboBox, QStylePainter

from lrgui.app.text import GLYPHS, class_title
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import describe
from lrgui.views.common.options import PAIR, chosen_pair


class Picker(QComboBox):
    """It takes the room that it is given, however long its entries are."""

    def __init__(self, name: str, picked: Callable[[int], object]) -> None:
        super().__init__()
        self._entries: list[str] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMaxVisibleItems(16)
        if isinstance(view := self.view(), QListView):
            view.setUniformItemSizes(True)  # or it would measure each of thousands
        describe(self, name)
        self.activated.connect(picked)

    def show_entries(self, entries: list[str], current: int) -> None:
        if entries != self._entries:
            self._entries = entries
            self.clear()
            self.addItems(entries)
        self.setCurrentIndex(current)

    @guarded
    def showPopup(self) -> None:
        longest = max(self._entries, key=len, default="")
        self.view().setMinimumWidth(self.fontMetrics().horizontalAdvance(longest + "MMMM"))
        super().showPopup()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long entry off in the middle of a letter."""
        self.initStyleOption(option := QStyleOptionComboBox())
        box = QStyle.ComplexControl.CC_ComboBox
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(self.currentText(), Qt.TextElideMode.ElideRight, room)
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)


def class_names(state: LiveState) -> list[str]:
    """Each of the scene's classes, with its glyph."""
    return [f"{GLYPHS[k]} {class_title(name)}" for k, name in enumerate(state.snapshot.scene.data.classes)]


class PairChooser(Picker):
    """Which two of three or more classes the views of one score show. Its owner calls `refresh`, as it hides itself."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(tr("The pair of classes that the plots and the equation show"), self._choose)
        self._state = state
        self._pairs: list[tuple[int, int]] = []

    def refresh(self, *, wanted: bool = True) -> None:
        ids = self._state.snapshot.class_ids
        pair = chosen_pair(self._state) if wanted and len(ids) > 2 else None
        self.setVisible(pair is not None)
        if pair:
            self._pairs, names = list(combinations(ids, 2)), class_names(self._state)
            entries = [tr("{second} against {first}", first=names[a], second=names[b]) for a, b in self._pairs]
            self.show_entries(entries, self._pairs.index(pair[1:]) if pair[1:] in self._pairs else -1)

    def _choose(self, at: int) -> None:
        self._state.view.choose(PAIR, self._pairs[at])
