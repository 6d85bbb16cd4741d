"""The place that the full window and a lesson's stage share."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import Panel, action_button
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.stage.borrowing import layout_around
from lrgui.views.common.options import ENLARGED

if TYPE_CHECKING:
    from lrgui.lessons.stage.stage import Stage


class StageHost(Panel):
    """While the stage is up, the instruments wait out of sight at their full size, and feed what it borrows."""

    def __init__(self, state: LiveState, player: LessonPlayer) -> None:
        super().__init__(state)
        self._player = player
        self.instruments = QWidget(self)
        self.commands: Mapping[str, QAction] = {}
        self.strip: QWidget | None = None  # the lesson as the full window shows it
        self._stage: Stage | None = None  # not built before it is needed, to keep start-up quick
        self._to_stage: QPushButton | None = None
        state.playback.passing = None  # a new look may have discarded a stage in mid-move
        player.before_a_move, player.presenting = self._begin_transition, state.look.presenting

    @property
    def stage(self) -> "Stage | None":
        """While it is up."""
        return self._stage if self._stage and not self._stage.isHidden() else None

    def staged_plots(self) -> list[Plot]:
        return self.stage.pictures.plots() if self.stage else []

    def refresh(self) -> None:
        player = self._player
        if self.stage and self.state.view[ENLARGED]:
            player.show_everything(True)
        if player.lesson and not self._to_stage:  # in the bar below, before the stage borrows from it
            self._to_stage = action_button(self.commands["lesson_everything"], tr("Back to the lesson"), "remedy")
            layout_around(self.instruments.findChildren(QWidget, "state")[0]).addWidget(self._to_stage)
        if self._to_stage:
            self._to_stage.setVisible(player.everything and not player.in_a_strip)
        if bool(player.shown) == bool(self.stage):
            return
        if player.shown:
            self.state.view.choose(ENLARGED, None)
        if not self._stage:
            from lrgui.lessons.stage.stage import Stage

            self._stage = Stage(self.state, player, self.commands, self.instruments)
            self._stage.setParent(self)
        if not player.shown:
            self._stage.transition.end()
            self._stage.pictures.clear()
        self._stage.setObjectName("lesson" if player.shown else "")
        if self.strip:
            self.strip.setObjectName("" if player.shown else "lesson")
        self.instruments.setEnabled(not player.shown)  # so that Tab passes them by
        self._stage.setGeometry(self.rect())
        self._stage.setVisible(bool(player.shown))
        self._place()
        self.state.redraw()

    def _begin_transition(self, same_picture: bool) -> None:
        if self.stage and self.isVisible():
            self.stage.transition.begin(same_picture=same_picture)

    def _place(self) -> None:
        self.instruments.setGeometry(self.rect().translated(0, self.height() if self.stage else 0))
        if self._stage:
            self._stage.setGeometry(self.rect())

    @guarded
    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt also calls this when the focused control goes away. Its neighbour would take Space and the arrows."""
        focused = self.window().focusWidget()
        gone = focused and not (focused.isVisible() and focused.isEnabled())
        if gone and (self._player.shown or (self._stage and self._stage.isAncestorOf(focused))):
            self.window().setFocus()
            return True
        return super().focusNextPrevChild(forward)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    @guarded
    def minimumSizeHint(self) -> QSize:
        return self.instruments.minimumSizeHint()
