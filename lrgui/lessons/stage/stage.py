"""The words beside the pictures, and the buttons that move through the lesson."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QWidget

from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel, action_button, column, row
from lrgui.lessons.buttons import NextButton
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.stage.dots import Dots
from lrgui.lessons.stage.pictures import Pictures
from lrgui.lessons.stage.script import Script
from lrgui.lessons.stage.transition import Transition

WORDS, WORDS_WITH_DERIVATION, MOST_WORDS = 40, 50, 57  # per cent of the width
WIDEST_LINE = 470  # pixels that a derivation would like


class Stage(Panel):
    def __init__(
        self, state: LiveState, player: LessonPlayer, commands: Mapping[str, QAction], instruments: QWidget
    ) -> None:
        super().__init__(state)
        self._player, px = player, state.look.px
        self.setAccessibleName(tr("Lesson"))
        self.pictures, self._next = Pictures(state, instruments), NextButton(player, commands, "stage_next")
        self._everything = action_button(commands["lesson_everything"], tr("Show everything"))
        buttons = row(
            action_button(commands["lesson_back"], tr("Back")),
            Dots(state, player),
            self._everything,
            self._next,
            action_button(commands["lesson_leave"], "×"),
            spacing=px(8),
        )
        if state.look.presenting:  # the stage has no menus, and a whiteboard has no keys
            buttons.insertWidget(2, action_button(commands["present"], tr("Stop presenting")))
        words = column(Script(state, player, commands), self.pictures.controls, spacing=px(9))
        words.setStretch(0, 1)
        self._halves = row(words, self.pictures, spacing=px(10))
        layout = column(self._halves, buttons, spacing=px(9))
        layout.setStretch(0, 1)
        layout.setContentsMargins(px(12), px(8 if state.look.presenting else 4), px(12), px(10))
        self.setLayout(layout)
        self.transition = Transition(state, self, self.pictures)

    def refresh(self) -> None:
        player = self._player
        if (step := player.step) and player.shown:
            wanted = 100 * self.state.look.px(WIDEST_LINE) // max(self.width(), 1)
            share = min(max(wanted, WORDS_WITH_DERIVATION), MOST_WORDS) if step.derivation else WORDS
            if share != self._halves.stretch(0):
                self._halves.setStretch(0, share)
                self._halves.setStretch(1, 100 - share)
            self.pictures.present(step, player.shown, player.lines)
            self._everything.setVisible(not player.on_own_points)
            self._next.refresh()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.transition.end()
