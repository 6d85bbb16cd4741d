"""The part of the File menu that makes figures for slides."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMenu

from lrgui.app.text import as_menu_text
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, phrase, tr
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import reported
from lrgui.ui.actions import Menu
from lrgui.ui.figures import PAGE, Names
from lrgui.ui.files.exporting import has_a_run
from lrgui.ui.files.workspace import Workspace
from lrgui.ui.panels.plot_area import PlotArea

if TYPE_CHECKING:
    from lrgui.ui.figures.still import Figure


class Figures:
    def __init__(self, workspace: Workspace, plot_area: Callable[[], PlotArea]) -> None:
        self._workspace, self._state, self._plot_area = workspace, workspace.state, plot_area
        # name: the command, its title, the entry for all plots, and its keys
        self._commands: dict[str, tuple[Callable[[Names], None], str, str, list[str]]] = {
            "copy_figure": (self.copy, phrase("Copy figure"), phrase("Copy all plots"), ["Ctrl+Shift+C"]),
            "save_figure": (self.save, phrase("Save figure"), phrase("Save all plots…"), ["Ctrl+Shift+E"]),
            "record": (self.record, phrase("Record the run as a GIF"), phrase("Record all plots…"), []),
        }

    def fill(self, menu: Menu) -> None:
        for name, (run, title, for_all, keys) in self._commands.items():
            plots = menu.submenu(tr(title))
            plots.add(name, tr(for_all), partial(run, None), *keys)
            plots.separate()
            plots.widget.aboutToShow.connect(partial(self._list_plots, plots.widget, run))

    def add_for_plot(self, menu: QMenu, plot: Plot) -> None:
        for run, title, _, _ in self._commands.values():
            menu.addAction(tr(title) + "…" * (run != self.copy), partial(run, [plot.objectName()]))
        if not self._plot_area().enlarged and plot is not self._plot_area().canvas:
            menu.addSeparator()
            menu.addAction(tr("Copy the whole page"), partial(self.copy, [PAGE]))
            menu.addAction(tr("Save the whole page…"), partial(self.save, [PAGE]))

    def copy(self, names: Names) -> None:
        with reported(self._state):
            QApplication.clipboard().setImage(self._figure(names).image())
            self._state.view.say(Notice(tr("The figure is on the clipboard, ready to paste into a slide.")))

    def save(self, names: Names) -> None:
        def write(path: Path) -> None:
            self._workspace.export(path, self._figure(names).writer(path))

        formats = {".png": tr("High-resolution image"), ".pdf": tr("Vector drawing"), ".svg": tr("Editable drawing")}
        self._workspace.ask_to_save(tr("Save the figure"), names[0] if names else "plots", formats, write)

    def record(self, names: Names) -> None:
        def start(path: Path) -> None:
            from lrgui.ui.figures.film import Recording

            if path.suffix.lower() != ".gif":
                raise InputError(tr("The name of a recording must end in .gif, and {name} does not.", name=path.name))
            if fit := self._state.fit:
                self._figure(names)  # or it says that the plot has gone
                staged = [plot.objectName() for plot in self._plot_area().staged()]  # a recording has no stage
                Recording(self._plot_area(), fit, names or staged or None, path)

        if has_a_run(self._state):
            name = names[0] if names else "run"
            self._workspace.ask_to_save(tr("Record the run"), name, {".gif": tr("Animation")}, start)

    def _list_plots(self, menu: QMenu, run: Callable[[Names], None]) -> None:
        for action in menu.actions()[2:]:
            menu.removeAction(action)
            action.deleteLater()
        if not self._plot_area().enlarged:
            menu.addAction(tr("The whole page"), partial(run, [PAGE]))
        for plot in self._plot_area().plots():
            menu.addAction(as_menu_text(plot.title), partial(run, [plot.objectName()]))

    def _figure(self, names: Names) -> "Figure":
        from lrgui.ui.figures.still import Figure

        if self._state.playback.passing:  # a figure shows the step's own weights
            self._state.playback.passing = None
            self._state.frame.emit()
        if figure := Figure.of(self._plot_area(), names):
            return figure
        raise InputError(tr("That plot is no longer on the screen."))
