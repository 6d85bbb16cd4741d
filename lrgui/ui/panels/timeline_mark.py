"""The mark on the timeline where a student's history first differs."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSlider, QStyle, QStyleOptionSlider, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import describe
from lrgui.views.common.your_run import your_colour


class TimelineMark(QWidget):
    """It lies over the slider, and leaves the mouse to it."""

    def __init__(self, state: LiveState, timeline: QSlider) -> None:
        super().__init__(timeline, visible=False)
        self._state, self._timeline = state, timeline
        self.step: int | None = None
        self.setObjectName("first_difference")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def refresh(self) -> None:
        yours, timeline = self._state.yours, self._timeline
        if (step := yours.runs.first_difference if yours else None) != self.step:
            self.step, name = step, timeline.accessibleName()
            describe(timeline, name, "" if step is None else tr("Step {step:,}: the first that differs", step=step))
            self.setVisible(step is not None)
            self.update()
        if step is not None:
            self.setGeometry(timeline.rect())

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        timeline, look, option = self._timeline, self._state.look, QStyleOptionSlider()
        timeline.initStyleOption(option)
        option.sliderPosition = min(self.step or 0, timeline.maximum())
        control, handle = QStyle.ComplexControl.CC_Slider, QStyle.SubControl.SC_SliderHandle
        x = timeline.style().subControlRect(control, option, handle, timeline).toRectF().center().x()
        half, bottom = look.px(5), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour := QColor(your_colour(look.theme)), look.px(2)))
            painter.drawLine(QPointF(x, 0), QPointF(x, bottom))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            for edge, tip in ((0, 1.2 * half), (bottom, bottom - 1.2 * half)):
                painter.drawPolygon(QPolygonF([QPointF(x - half, edge), QPointF(x + half, edge), QPointF(x, tip)]))
