"""A dot for each step of the lesson. A click goes to it."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from lrgui.app.text import as_tooltip
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel
from lrgui.lessons.player import LessonPlayer
from lrgui.lessons.wording import step_title

SPACING = 22


class Dots(Panel):
    def __init__(self, state: LiveState, player: LessonPlayer) -> None:
        super().__init__(state)
        self._player, self._shown = player, (0, 0)
        self.setObjectName("stage_dots")
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def refresh(self) -> None:
        lesson = self._player.lesson
        if lesson and (shown := (self._player.position, len(lesson.steps))) != self._shown:
            self._shown = shown
            self.setAccessibleName(tr("Step {number} of {count}", number=shown[0] + 1, count=shown[1]))
            self.update()

    def centre(self, position: int) -> QPointF:
        offset = (position - (self._shown[1] - 1) / 2) * self._spacing
        return QPointF(self.width() / 2 + offset, self.height() / 2)

    @property
    def _spacing(self) -> float:
        return min(self.state.look.px(SPACING), self.width() / max(1, self._shown[1]))

    def _under(self, event: QMouseEvent) -> int | None:
        position = round((event.position().x() - self.centre(0).x()) / max(self._spacing, 1))
        return position if 0 <= position < self._shown[1] else None

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        theme, (now, count) = self.state.look.theme, self._shown
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for position in range(count):
                radius = self._spacing * (0.32 if position == now else 0.22)
                painter.setBrush(QColor(theme.accent) if position <= now else faded(theme.muted, 0.35))
                painter.drawEllipse(self.centre(position), radius, radius)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        lesson, position = self._player.lesson, self._under(event)
        self.setToolTip(as_tooltip(step_title(lesson.steps[position])) if lesson and position is not None else "")

    @guarded
    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (position := self._under(event)) is not None:
            self._player.go_to(position)
