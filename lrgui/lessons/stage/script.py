"""The left half of the stage: the question, the words, the derivation and the answers."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QAction, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import Panel, column, label, set_role
from lrgui.lessons.buttons import AnswerButtons
from lrgui.lessons.lesson import Step
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.stage.answer_field import AnswerField
from lrgui.lessons.wording import all_replies, lesson_title, reply, step_words, two_lines, unbroken, without_orphan
from lrgui.views.derivations.sheet import DerivationSheet

ROOM = QSize(1230, 704)  # the stage on which the sizes below are pixels; the type grows and shrinks with the stage
TITLE, QUESTION, TEXT, ANSWER, REPLY, FORMULA = 16, 29, 20, 19, 19, 26
MARGIN, GAP, FORMULA_HEIGHT, ANSWER_HEIGHT = 22, 12, 72, 42
SHEET_SHARE = 0.66  # of the height, for a derivation
SMALLEST, ALONE = 0.5, 1.1  # times the usual size; without a derivation, the words have room to be larger
SQUEEZED = 0.86  # the least share of its size at which a question is set, to keep it on one line


class Script(Panel):
    def __init__(self, state: LiveState, player: LessonPlayer, commands: Mapping[str, QAction]) -> None:
        super().__init__(state)
        self._player = player
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._title, self._question = _words("stage_title", "accent"), _words("stage_question", "strong")
        self._text, self._reply = _words("stage_text"), _words("stage_reply")
        self._formula = Formula(state)
        self._answers = AnswerButtons(commands)
        self._number = AnswerField(state, player)
        self._sheet: DerivationSheet | None = None
        words = self._title, self._question, self._text, self._formula
        self._layout = column(*words, *self._answers, self._number, self._reply)
        self._layout.addStretch(1)
        self.setLayout(self._layout)
        self._step: Step | None = None
        self._fitted_for: object = None

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        player = self._player
        if not (player.lesson and (step := player.step)):
            return
        if step is not self._step:
            self._step = step
            self._title.setText(lesson_title(player.name, player.lesson.title))
            self._show(step)
        if (step, self.size()) != self._fitted_for:
            self._fitted_for = step, self.size()
            self._fit(step)
        if self._sheet:
            self._sheet.reveal(player.lines)
        asking = player.lines >= len(step.lines)
        text, role = reply(step, player.answer, player.done, player.typed) if asking else ("", "")
        self._reply.setText(without_orphan(text))
        set_role(self._reply, role)
        self._answers.offer(step.answers if asking else (), player.answer)
        self._number.setVisible(asking and step.number is not None)
        self._number.show_value(player.typed)
        self._number.wait_for(step if asking and step.number and not step.number.accepts(player.typed) else None)

    def _show(self, step: Step) -> None:
        for words, said in zip((self._question, self._text), step_words(step), strict=True):
            words.setText(without_orphan(unbroken(said)))
            words.setVisible(bool(said))
        self._formula.show_latex(step.formula)
        self._formula.setVisible(bool(step.formula))
        self._number.setModified(False)
        if self._sheet:
            self._sheet.hide()
            self._sheet.deleteLater()
        self._sheet = DerivationSheet(self.state, step.derivation) if step.derivation else None
        if self._sheet:
            self._layout.insertWidget(self._layout.indexOf(self._formula) + 1, self._sheet, 1000)

    def _fit(self, step: Step) -> None:
        """The largest type at which all that the step may come to say has room, so that nothing moves later."""
        stage = self.parentWidget() or self  # the card's own size changes from step to step
        unit = min(max(stage.width() / ROOM.width(), self.state.look.scale * 0.85), stage.height() / ROOM.height())
        margin = round(MARGIN * unit)
        self._layout.setContentsMargins(margin, margin * 3 // 4, margin, margin // 2)
        width, height = self.contentsRect().width() - 2 * margin, self.height() - margin * 5 // 4 - 4
        height -= round(SHEET_SHARE * self.height() * (0.75 if step.asks else 1)) if self._sheet else 0
        size = unit if self._sheet else ALONE * unit
        while size > SMALLEST * unit and not self._set_type(step, size, min(size, unit), width, height):
            size *= 0.95

    def _set_question(self, step: Step, pixels: float, width: int) -> float:
        """Gives its size, which is a little less if that saves a line."""
        question = unbroken(step_words(step)[0])
        sizes = range(round(pixels), round(SQUEEZED * pixels) - 1, -1)
        fitting = (size for size in sizes if self._metrics(size, bold=True).horizontalAdvance(question) < width)
        metrics = self._metrics(pixels := next(fitting, pixels), bold=True)
        self._question.setText(two_lines(question, metrics.horizontalAdvance, width))
        return pixels

    def _set_type(self, step: Step, size: float, heading: float, width: int, height: int) -> bool:
        """Whether it fits. `heading` is the size for the title and the question."""
        gap, heights, question = round(GAP * size), [], self._set_question(step, QUESTION * heading, width)
        self._layout.setSpacing(gap)
        for words, pixels, bold, texts in (
            (self._title, TITLE * heading, True, [self._title.text()]),
            (self._question, question, True, [self._question.text()]),
            (self._text, TEXT * size, False, [self._text.text()]),
            (self._reply, REPLY * size, False, [without_orphan(text) for text in all_replies(step)]),
        ):
            _style(words, f"font-size: {round(pixels)}px; font-weight: {'bold' if bold else 'normal'};")
            metrics = self._metrics(pixels, bold=bold)
            boxes = [metrics.boundingRect(QRect(0, 0, width, 0), Qt.TextFlag.TextWordWrap, text) for text in texts]
            words.setFixedHeight(max(box.height() for box in boxes) + 2 if any(texts) else 0)
            heights += [words.maximumHeight()] * any(texts)
        self._formula.type_size = FORMULA * size / self.state.look.scale
        self._formula.setFixedHeight(round(FORMULA_HEIGHT * size))
        for control in (*self._answers, self._number):
            _style(control, f"font-size: {round(ANSWER * size)}px;")
            control.setFixedHeight(round(ANSWER_HEIGHT * size))
        self._number.setFixedWidth(round(180 * size))
        heights += [self._formula.maximumHeight()] * bool(step.formula)
        heights += [self._number.maximumHeight()] * (len(step.answers) + bool(step.number))
        widest = max((self._metrics(ANSWER * size).horizontalAdvance(str(a.text)) for a in step.answers), default=0)
        return sum(heights) + gap * len(heights) <= height and widest + self.state.look.px(28) <= width

    def _metrics(self, pixels: float, *, bold: bool = False) -> QFontMetrics:
        font = QFont(self.font())
        font.setPixelSize(max(1, round(pixels)))
        font.setBold(bold)
        return QFontMetrics(font)


def _style(widget: QWidget, sheet: str) -> None:
    if sheet != widget.styleSheet():  # or Qt would work out all its rules again
        widget.setStyleSheet(sheet)


def _words(name: str, role: str = "") -> QLabel:
    words = label(role=role, wrap=True)
    words.setObjectName(name)
    words.setAlignment(Qt.AlignmentFlag.AlignTop)
    words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return words
