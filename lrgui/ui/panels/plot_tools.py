"""What the mouse can do with any plot: a few buttons in the corner of the one under it, and a context menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QHoverEvent, QIcon
from PySide6.QtWidgets import QMenu, QPushButton, QWidget
from shiboken6 import isValid

from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.plot import Plot
from lrgui.drawing.theme import icon_file
from lrgui.drawing.widgets import button, describe, row
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.views.canvas.how_sure_menu import pop_up_questions


class PlotTools(QWidget):
    """It hears of the pointer through `host`, which holds them all, so a plot in any tab has these without asking."""

    def __init__(self, host: QWidget, plot_area: PlotArea, add_figure_actions: Callable[[QMenu, Plot], None]) -> None:
        super().__init__(host)
        self._host, self._plot_area, self._look = host, plot_area, plot_area.state.look
        self._add_figure_actions = add_figure_actions
        self._plot: Plot | None = None
        self._figure = self._button(tr("Copy, save or record this plot"), self._show_figure_menu)
        self._figure.setIcon(QIcon(icon_file("figure", self._look.theme.ink)))
        self._enlarge = self._button(tr("Fill the window"), self._toggle)
        self._enlarge.setObjectName("enlarge_plot")
        self._sure = self._button(tr("How sure is the model?"), lambda: pop_up_questions(plot_area.state, self._sure))
        self._sure.setText("±")
        self._sure.setObjectName("how_sure_corner")
        self.setLayout(row(self._sure, self._figure, self._enlarge, spacing=self._look.px(3)))
        self.hide()
        self._host.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._host.installEventFilter(self)
        plot_area.rearranged.connect(self.hide)
        plot_area.state.frame.connect(self._follow)

    @property
    def plot(self) -> Plot | None:
        """The one under the pointer, unless it has been hidden or deleted since."""
        return self._plot if self._plot and isValid(self._plot) and self._plot.isVisible() else None

    def _follow(self) -> None:
        """A key or a longer notice can move the plot, or take it away, while the pointer rests."""
        if self.isVisible():
            self._move_to(self.plot)

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QHoverEvent):
            position = event.position().toPoint()
            if event.type() == QEvent.Type.HoverLeave:
                self._move_to(None)
            elif self.isHidden() or not self.geometry().contains(position):
                self._move_to(self._plot_at(position))
        elif event.type() == QEvent.Type.Resize:
            self.hide()
        elif isinstance(event, QContextMenuEvent):
            plot, by_mouse = self._plot_at(event.pos()), event.reason() == QContextMenuEvent.Reason.Mouse
            if plot and not (by_mouse and plot is self._plot_area.canvas):  # where a right-click adds a point
                self._show_menu(plot, event.globalPos())
                return True
        return False

    def _plot_at(self, position: QPoint) -> Plot | None:
        widget = self._host.childAt(position)
        while widget and not isinstance(widget, Plot):
            widget = widget.parentWidget()
        return widget if isinstance(widget, Plot) else None

    @guarded
    def _move_to(self, plot: Plot | None) -> None:
        """In the lower right corner, the one place that no plot writes in."""
        if plot and self.isHidden():
            alone = self._plot_area.enlarged is not None
            self._enlarge.setIcon(QIcon(icon_file("shrink" if alone else "enlarge", self._look.theme.ink)))
            describe(self._enlarge, self._enlarge_text(), self._enlarge_text() + " (Z)")
            self.raise_()
        self._plot = plot
        self.setVisible(plot is not None)
        if plot:
            state = self._plot_area.state
            wanted = state.fit and state.data.planar and state.document.source  # a wider table has a button of its own
            self._sure.setVisible(plot is self._plot_area.canvas and bool(wanted))
            for each in (self._sure, self._figure, self._enlarge):
                each.setFixedSize((QSize(34, 34) if state.view.touch else QSize(24, 21)) * self._look.scale)
            self.adjustSize()
            corner = plot.mapTo(self._host, plot.viewport().visibleRegion().boundingRect().bottomRight())
            self.move(corner - self.rect().bottomRight())

    def _button(self, tip: str, clicked: Callable[[], None]) -> QPushButton:
        result = button("", tip, clicked, "corner")
        result.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menus do the same from the keyboard
        result.setIconSize(QSize(14, 14) * self._look.scale)
        return result

    def _enlarge_text(self) -> str:
        return tr("Back to all plots") if self._plot_area.enlarged else tr("Fill the window")

    def _toggle(self) -> None:
        if self.plot:
            self._plot_area.toggle(self.plot)

    def _show_figure_menu(self) -> None:
        if self.plot:
            self._show_menu(self.plot, self._figure.mapToGlobal(self._figure.rect().bottomLeft()))

    def _show_menu(self, plot: Plot, position: QPoint) -> None:
        menu = QMenu(self._plot_area)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        plot.destroyed.connect(menu.close)
        menu.addAction(self._enlarge_text(), partial(self._plot_area.toggle, plot))
        menu.addSeparator()
        self._add_figure_actions(menu, plot)
        menu.popup(position)
