"""A stage out of sight, of a size that suits a phone."""

import time
from dataclasses import replace

from PIL import Image
from PySide6.QtCore import QEvent, QMargins, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from PySide6.QtWidgets import QApplication, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import style_sheet
from lrgui.drawing.widgets import Panel, column
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons import ring
from lrgui.lessons.handout.contents import Drawing, Frame, as_webp
from lrgui.lessons.handout.plan import panes_of
from lrgui.lessons.lesson import Setup, Step, Text
from lrgui.lessons.parts import CONTROLS, DERIVATION, PAGE
from lrgui.lessons.stage.pictures import Pictures
from lrgui.training.pace import FLAT_OUT
from lrgui.ui.figures.still import Figure, as_pixels
from lrgui.ui.handout.wording import alt_text, remark, status
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.views.common.options import ENLARGED
from lrgui.views.derivations.numbers.live import LiveNumbers
from lrgui.views.derivations.numbers.notes import INVITATION
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import OPTIONS

WINDOW = QSize(1200, 720)
WIDTH, PAGE_WIDTH = 460, 480
FIRST_HEIGHT, TABLE_HEIGHT, OTHER_HEIGHT, PAGE_HEIGHT = 410, 500, 200, 540
SHARP, MOVING = 2, 1.4  # pixels for each of the screen's
LONGEST_SIDE = 8_000  # pixels
TIMEOUT = 120  # seconds, after which a page that is still at work is drawn as it is


class Pane(Panel):
    """The parts that go into one image."""

    def __init__(self, state: LiveState, instruments: QWidget) -> None:
        super().__init__(state)
        self.pictures = Pictures(state, instruments)
        self.setLayout(column(self.pictures, self.pictures.controls))  # in a figure, a slider becomes its value
        self.step, self.lines = Step(None), 1
        self.parts: tuple[str, ...] = ()

    def refresh(self) -> None:
        self.pictures.present(self.step, self.parts, self.lines)
        self.resize(self._room())

    def _room(self) -> QSize:
        """The plots get theirs, and tables and sliders add what they need."""
        inner, plots = self.pictures.layout(), self.pictures.plots()
        assert inner is not None
        least = inner.totalMinimumSize()
        if PAGE in self.parts:
            return QSize(PAGE_WIDTH, max(PAGE_HEIGHT, inner.totalMinimumHeightForWidth(PAGE_WIDTH))).expandedTo(least)
        first = TABLE_HEIGHT if "canvas" in self.parts and not self.state.data.planar else FIRST_HEIGHT
        tables = max(0, least.height() - sum(plot.minimumSizeHint().height() for plot in plots))
        sliders = 0 if self.pictures.controls.isHidden() else self.pictures.controls.sizeHint().height()
        height = (first + OTHER_HEIGHT * (len(plots) - 1) if plots else OTHER_HEIGHT) + tables + sliders
        return QSize(WIDTH, height).expandedTo(least)


class Studio(QWidget):
    def __init__(self, *, small: bool = False) -> None:
        """`small` spends fewer pixels on the frames that only pass by."""
        super().__init__()
        self._moving = 1 if small else MOVING
        self.state = state = LiveState(OPTIONS)
        self._highlight: str | int | None = None
        self._live: LiveNumbers | None = None
        self._show: tuple[str, ...] = ()
        state.frame.connect(self._follow)  # before any view hears of the frame
        state.playback.set_pace(FLAT_OUT)
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.setUpdatesEnabled(False)  # only figures are painted
        self.setStyleSheet(style_sheet(state.look))
        instruments = QWidget(self)
        instruments.setLayout(column(PlotArea(state, 50, lambda _: None)))
        instruments.resize(WINDOW)
        self._panes = [Pane(state, instruments), Pane(state, instruments)]
        for pane in self._panes:
            pane.setParent(self)
        self.resize(WINDOW)
        self.show()

    def lay_out(self, step: Step, setup: Setup | None, saved: SavedScene) -> None:
        """Paused."""
        for pane in self._panes:
            pane.pictures.clear()
        self.state.restore(replace(saved, playing=False, options=saved.options or {}))
        self.state.view.choose(ENLARGED, None)
        self.state.view.probe, self._highlight = (setup.probe, setup.highlight) if setup else (None, None)
        self._live = LiveNumbers(self.state, DERIVATIONS[step.derivation]) if step.derivation else None
        self._show = setup.show if setup else (DERIVATION,) * bool(step.derivation)
        for pane, parts in zip(self._panes, [*panes_of(self._show, saved, brief=not setup), (), ()], strict=False):
            pane.step, pane.parts, pane.lines = replace(step, caption=Text()), parts, 1
        self._wait_for_the_trainer()

    def train(self, most_steps: int) -> int:
        """Until it rests, without drawing. Gives the last step."""
        playback = self.state.playback
        playback.set_playing(True)
        self._wait_for_the_trainer()
        while not playback.trainer.idle and (fit := playback.trainer.latest.fit) and fit.step < most_steps:
            time.sleep(0.002)
        playback.set_playing(False)
        self._wait_for_the_trainer()
        return min(self.state.fit.step, most_steps) if self.state.fit else 0

    def frame(self, lines: int, *, moving: bool = False, in_a_run: bool = False) -> Frame:
        for pane in self._panes:
            pane.lines = lines
        self.settle()
        pictures = (self._drawing(pane, self._moving if moving else SHARP) for pane in self._panes if pane.parts)
        shown = {*(self._show or (*CONTROLS, "notice_line")), *["step_count"] * in_a_run}
        ending = remark(self.state) if "notice_line" in shown else ""
        said = status(self.state, shown)
        ringed = said.get(str(self._highlight), "")
        return Frame(tuple(filter(None, pictures)), " · ".join(said.values()), self._values(), ending, ringed)

    def settle(self) -> None:
        give_up = time.monotonic() + TIMEOUT
        self.state.redraw()
        while not self.state.at_rest and time.monotonic() < give_up:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.001)

    def _wait_for_the_trainer(self) -> None:
        trainer = self.state.playback.trainer
        while self.state.homework.checking:
            self.state.jobs.collect()
            time.sleep(0.003)
        while trainer.latest.serial != trainer.sent:
            trainer.catch_up(0.1)
        self.state.playback.poll()

    def _follow(self) -> None:
        if self.state.view.hovered != (row := self._highlight if isinstance(self._highlight, int) else None):
            self.state.view.hovered = row
        if self._live:
            self._live.numbers()  # they may need a job of their own

    def _drawing(self, pane: Pane, ratio: float) -> Drawing | None:
        figure = Figure([], pane)
        if (size := figure.size).height() < self.state.look.px(20):  # nothing but buttons
            return None
        plots = pane.pictures.plots()
        for plot in plots:
            plot.caption = plot.caption.replace(tr(INVITATION), "")
        image = figure.image(min(ratio, LONGEST_SIDE / size.height()))
        target = ring.find_part(pane, self._highlight) if isinstance(self._highlight, str) else None
        if target and (place := figure.place_of(target)).isValid():
            self._ring(image, place, image.width() / size.width())
        alt = alt_text(self.state, plots, pane)
        return Drawing(alt, size.width(), size.height(), as_webp(Image.fromarray(as_pixels(image))))

    def _ring(self, image: QImage, place: QRect, ratio: float) -> None:
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(ratio, ratio)
            painter.setPen(QPen(QColor(self.state.look.theme.warning), ring.WIDTH))
            painter.drawRoundedRect(place + (QMargins() + 2), ring.RADIUS, ring.RADIUS)

    def _values(self) -> tuple[str, ...]:
        if not (numbers := self._live and self._live.numbers()):
            return ()
        return tuple(numbers.say(line.value).replace("\n", " ") for line in numbers.derivation.lines)
