"""The strip that shows a lesson's step above the full window."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QAction, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QMenu, QSizePolicy, QWidget

from lrgui.app.text import as_menu_text, as_tooltip
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import Panel, action_button, button, column, label, row, set_role
from lrgui.lessons.buttons import AnswerButtons, NextButton
from lrgui.lessons.lesson import Lesson, Step
from lrgui.lessons.measures import COMMANDS
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.ring import Highlighter
from lrgui.lessons.wording import all_replies, lesson_title, reply, step_title, step_words, unbroken
from lrgui.views.common.details import TAKEN

GAP, MARGIN, SIDE = 6, 9, 280  # pixels
CROWDED = 0.65  # answers that take more of the width than this have their reply below them
ACROSS, DOWN = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom


class LessonPanel(Panel):
    """The words on the left; the title, the formula and the buttons on the right. One height serves a whole lesson."""

    def __init__(self, state: LiveState, player: LessonPlayer, commands: Mapping[str, QAction], host: QWidget) -> None:
        """A step may ring any widget inside `host`."""
        super().__init__(state)
        self._player, self._commands, self._host = player, commands, host
        self._built = False  # not before the first lesson, to keep start-up quick
        self._shown: object = None
        self._highlighter = Highlighter(host, self.state.look)
        self.setObjectName("lesson")
        self.setAccessibleName(tr("Lesson"))
        self.setProperty("role", "card")
        self.setVisible(False)
        for name in COMMANDS:
            commands[name].triggered.connect(partial(self._player.hear, name))
        self.state.frame.connect(self._follow_player)
        self.state.redraw()

    def _build(self) -> None:
        px, commands = self.state.look.px, self._commands
        self._text, self._reply = self._words("lesson_text"), self._words("lesson_reply")
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._answers = AnswerButtons(commands)
        self._title = label(role="accent")
        self._formula = Formula(self.state, height=46)
        self._count = button("", tr("Go to a step"))
        self._count.setObjectName("lesson_count")
        self._count.setMenu(steps := QMenu(self._count))
        steps.aboutToShow.connect(self._list_steps)
        self._next = NextButton(self._player, commands, "lesson_next")
        self._to_stage = action_button(commands["lesson_everything"], tr("Back to the lesson"), "remedy")
        back, leave = action_button(commands["lesson_back"], tr("Back")), action_button(commands["lesson_leave"], "×")
        buttons = row(back, self._count, self._next, leave, spacing=px(4))
        buttons.setStretch(2, 1)
        self._side = QWidget()
        self._side.setLayout(column(self._title, None, self._formula, self._to_stage, None, buttons, spacing=px(2)))
        self._side.setFixedWidth(px(SIDE))
        self._choices = row(*self._answers, spacing=px(GAP))
        self._task = row(self._choices, self._reply, spacing=px(GAP))
        self._task.setStretch(1, 1)
        words = column(self._text, self._task, spacing=px(2))
        words.setStretch(1, 1)
        layout = row(words, self._side, spacing=px(2 * MARGIN))
        layout.setContentsMargins(px(MARGIN), px(GAP), px(MARGIN), px(GAP))
        self.setLayout(layout)
        self._built = True

    def _words(self, name: str) -> QLabel:
        words = label(wrap=True)
        words.setObjectName(name)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        return words

    def _follow_player(self) -> None:
        if not self._host.isAncestorOf(self):  # a rebuild has discarded it
            return
        player = self._player
        wanted = player.in_a_strip
        if wanted and not self._built:
            self._build()
        if self.isHidden() == wanted:
            self.setVisible(wanted)
        if (taken := wanted * (self.height() + self.state.look.px(MARGIN))) != (self._host.property(TAKEN) or 0):
            self._host.setProperty(TAKEN, taken)
            self.state.redraw()
        self._highlighter.follow(player.setup, player.done)

    def refresh(self) -> None:
        player = self._player
        lesson, step = player.lesson, player.step
        if not (lesson and step and self._built):
            return
        if (shown := (step, player.setup, player.answer, player.done, self.width())) == self._shown:
            return
        self._shown, title = shown, lesson_title(player.name, lesson.title)
        metrics = QFontMetrics(self.state.look.font(bold=True))
        self._title.setText(metrics.elidedText(title, Qt.TextElideMode.ElideRight, self._side.maximumWidth()))
        self._title.setToolTip(as_tooltip(title))
        self._text.setText(_text_of(step))
        self._to_stage.setVisible(player.everything)
        self._formula.setVisible(not player.everything)
        self._formula.show_latex(step.formula)
        text, role = ("", "") if step.number else reply(step, player.answer, player.done)
        self._reply.setText(text)
        set_role(self._reply, role)
        self._answers.offer(step.answers, player.answer)
        self._count.setText(f"{player.position + 1} / {len(lesson.steps)} ▾")
        self._next.refresh()
        self._fit(lesson, step)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _fit(self, lesson: Lesson, shown: Step) -> None:
        """As tall as the lesson's longest step, so that the plots hold still and no word is cut off."""
        px = self.state.look.px
        for words in (self._text, self._reply):
            words.setStyleSheet(f"font-size: {px(self._type_size)}px; font-weight: normal;")
        room = self.contentsRect().width() - self._side.maximumWidth() - 2 * px(MARGIN) - px(2 * MARGIN)
        steps = [shown] if self._player.everything else lesson.steps
        needed = max(self._height_of(_text_of(step), room) + self._height_of_task(step, room) for step in steps)
        self._text.setFixedHeight(self._height_of(self._text.text(), room))
        crowding = self._width_of_answers(shown) / max(room, 1)
        self._task.setDirection(DOWN if crowding > CROWDED else ACROSS)
        self._choices.setDirection(DOWN if crowding > 1 else ACROSS)
        self.setFixedHeight(max(needed + px(2), self._side.sizeHint().height()) + 2 * px(GAP) + 2)

    @property
    def _type_size(self) -> int:
        """Smaller where the words would crowd out the plots; larger for the back row, or where lines get long."""
        width, look = self.width() / self.state.look.scale, self.state.look
        return 13 if width < 900 else 15 if width < (1200 if look.presenting else 1600) else 18

    def _width_of_answers(self, step: Step) -> int:
        look = self.state.look
        metrics, padding = QFontMetrics(look.font()), 2 * look.px(10) + look.px(GAP) + 6
        return sum(metrics.horizontalAdvance(str(answer.text)) + padding for answer in step.answers)

    def _height_of_task(self, step: Step, room: int) -> int:
        taken, a_row = self._width_of_answers(step), self._next.sizeHint().height() if step.answers else 0
        below = taken > CROWDED * room
        words = max(self._height_of(text, room if below else room - taken) for text in all_replies(step))
        rows = len(step.answers) if taken > room else 1
        return words + rows * (a_row + self.state.look.px(GAP)) if below else max(words, a_row)

    def _height_of(self, text: str, width: int) -> int:
        look = self.state.look
        box = QRect(0, 0, max(width, look.px(150)), 0)
        return QFontMetrics(look.font(self._type_size)).boundingRect(box, Qt.TextFlag.TextWordWrap, text).height()

    def _list_steps(self) -> None:
        menu, player = self._count.menu(), self._player
        menu.clear()
        for position, step in enumerate(player.lesson.steps if player.lesson else ()):
            title = self.fontMetrics().elidedText(
                f"{position + 1}. {step_title(step)}", Qt.TextElideMode.ElideRight, self.state.look.px(440)
            )
            action = menu.addAction(as_menu_text(title), partial(player.go_to, position))
            action.setCheckable(True)
            action.setChecked(position == player.position)


def _text_of(step: Step) -> str:
    return unbroken(" ".join(filter(None, step_words(step))))
