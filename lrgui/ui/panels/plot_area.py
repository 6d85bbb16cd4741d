"""The canvas beside the tabs, or one plot in the place of both."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QLayout, QSplitter, QWidget

from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import card, column
from lrgui.ui.panels.notice_line import NoticeLine
from lrgui.ui.panels.tabs import Tabs
from lrgui.ui.panels.weight_sliders import WeightSliders
from lrgui.views.canvas.axes_bar import AxesBar
from lrgui.views.canvas.canvas import Canvas
from lrgui.views.canvas.options import SLIDERS
from lrgui.views.common.options import ENLARGED


def _layout_of(widget: QWidget) -> QLayout | None:
    parent = widget.parentWidget()
    return parent.layout() if parent else None


@dataclass(frozen=True)
class MovedPlot:
    """A plot taken from its tab. The tab stays alive at no width, as it may be feeding the plot."""

    plot: Plot
    placeholder: QWidget


class PlotArea(QSplitter):
    rearranged = Signal()

    def __init__(self, state: LiveState, split: int, derive: Callable[[str], None]) -> None:
        super().__init__(Qt.Orientation.Horizontal, handleWidth=state.look.px(10), childrenCollapsible=False)
        self.state, self.split = state, split
        self.canvas, self._notice, self._tabs = Canvas(state), NoticeLine(state), Tabs(state, derive)
        self._axes = AxesBar(state)
        self._axes.setObjectName("axes")
        self._notice.setObjectName("notice_line")
        self.staged: Callable[[], list[Plot]] = list  # the plots on a lesson's stage
        self.enlarged: Plot | None = None
        self._moved: MovedPlot | None = None
        self._sliders = QWidget(visible=False)  # stays behind when the stage borrows what it holds
        self._sliders.setLayout(column(WeightSliders(state)))
        self._sliders.setContentsMargins(state.look.px(10), state.look.px(4), state.look.px(10), 0)
        self._card = card(self._axes, self.canvas, self._sliders, self._notice)
        self._card.setMinimumWidth(state.look.px(340))
        self.addWidget(self._card)
        self.addWidget(self._tabs)
        self._share_width()
        self.splitterMoved.connect(self._note_split)
        state.frame.connect(self._follow)

    def plots(self) -> list[Plot]:
        """Those on the screen, in reading order."""
        return self.staged() or ([self.enlarged] if self.enlarged else self.candidates())

    def candidates(self) -> list[Plot]:
        """The canvas and the plots of the tab that is open, whether or not one fills the window."""
        places: dict[Plot, QWidget] = {plot: plot for plot in self._tabs.findChildren(Plot) if plot.isVisible()}
        if moved := self._moved:
            places[moved.plot] = moved.placeholder
        spots = {plot: place.mapTo(self, place.rect().topLeft()) for plot, place in places.items()}
        return [self.canvas, *sorted(spots, key=lambda plot: (spots[plot].y(), spots[plot].x()))]

    def enlarge(self, plot: Plot | None) -> None:
        self.state.view.choose(ENLARGED, plot.objectName() if plot else None)
        self._follow()

    def toggle(self, plot: Plot) -> None:
        self.enlarge(None if self.enlarged else plot)

    def enlarge_next(self) -> None:
        order = [None, *self.candidates()]
        self.enlarge(order[(order.index(self.enlarged) + 1) % len(order)])

    def take_focus(self) -> None:
        """Away from any control, so that Space and the arrows drive the training again."""
        (self.canvas if self.canvas.isEnabled() and not self._moved else self.window()).setFocus()

    def _follow(self) -> None:
        name, moved = self.state.view[ENLARGED], self._moved
        if moved and not moved.placeholder.isVisible() and self.isVisible() and name == moved.plot.objectName():
            self.state.view.choose(ENLARGED, name := None)  # its tab or page has gone
        if name != (self.enlarged.objectName() if self.enlarged else None):
            wanted = next((plot for plot in self.candidates() if plot.objectName() == name), None)
            if wanted is not self.enlarged:
                self._show_alone(wanted)
        self._axes.setVisible(self._moved is None and not self.state.data.planar)
        self._sliders.setVisible(self.state.view[SLIDERS])
        self._notice.setVisible(self._moved is None or self.state.view.notice is not None)

    def _show_alone(self, plot: Plot | None) -> None:
        if moved := self._moved:
            if home := _layout_of(moved.placeholder):
                home.replaceWidget(moved.placeholder, moved.plot)
            moved.plot.show()
            moved.placeholder.hide()
            moved.placeholder.deleteLater()
        self._moved, self.enlarged = None, plot
        here = self._card.layout()
        if plot and plot is not self.canvas and (home := _layout_of(plot)) and isinstance(here, QBoxLayout):
            least = plot.minimumSize().expandedTo(QSize(1, 1))  # with no width it would lose its place in the order
            self._moved = MovedPlot(plot, QWidget(minimumSize=least))
            self._moved.placeholder.setSizePolicy(plot.sizePolicy())
            home.replaceWidget(plot, self._moved.placeholder)
            here.insertWidget(0, plot)
            self._moved.placeholder.show()
            plot.show()
        self.canvas.setVisible(self._moved is None)
        self._tabs.setEnabled(plot is None)  # so that Tab passes it by
        self._share_width()
        self.take_focus()
        self.rearranged.emit()

    def _share_width(self) -> None:
        alone = self.enlarged is not None
        self.setCollapsible(1, alone)
        self.setHandleWidth(0 if alone else self.state.look.px(10))
        self.handle(1).setEnabled(not alone)
        self.setSizes([10_000, 0] if alone else [100 * self.split, 100 * (100 - self.split)])

    def _note_split(self) -> None:
        self.split = round(100 * self.sizes()[0] / sum(self.sizes()))
