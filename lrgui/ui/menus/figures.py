"""The part of the File menu that makes figures for slides."""

from collections.abc import Callable, Sequence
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
from lrgui.ui.figures.film import Recording
from lrgui.ui.figures.still import Figure
from lrgui.ui.files.choosers import ask_to_save

if TYPE_CHECKING:
    from lrgui.ui.window import Window

Names = Sequence[str] | None  # the plots' object names, which outlive a rebuild of the window; None is all


def copy_figure(window: "Window", names: Names) -> None:
    with reported(window.state):
        QApplication.clipboard().setImage(Figure(_plots(window, names)).image())
        window.state.view.say(Notice(tr("The figure is on the clipboard, ready to paste into a slide.")))


def save_figure(window: "Window", names: Names) -> None:
    def save(path: Path) -> None:
        with reported(window.state):
            Figure(_plots(window, names)).save(path)
            window.state.view.say(Notice(tr("Saved {name}.", name=path.name)))

    formats = {".png": tr("High-resolution image"), ".pdf": tr("Vector drawing")}
    ask_to_save(window, tr("Save the figure"), names[0] if names else "plots", formats, save)


def record(window: "Window", names: Names) -> None:
    def start(path: Path) -> None:
        with reported(window.state):
            if path.suffix.lower() != ".gif":
                raise InputError(tr("The name of a recording must end in .gif, and {name} does not.", name=path.name))
            if fit := window.state.fit:
                Recording(window, fit, [plot.objectName() for plot in _plots(window, names)], path)

    if window.state.fit:
        ask_to_save(window, tr("Record the run"), names[0] if names else "run", {".gif": tr("Animation")}, start)
    else:
        window.state.view.say(
            Notice(tr("There is no run to record yet. Add points of two classes first."), warning=True)
        )


Job = Callable[["Window", Names], None]

# name: the job, its title, the entry for all plots, and its keys
JOBS: dict[str, tuple[Job, str, str, tuple[str, ...]]] = {
    "copy_figure": (copy_figure, phrase("Copy figure"), phrase("Copy all plots"), ("Ctrl+Shift+C",)),
    "save_figure": (save_figure, phrase("Save figure"), phrase("Save all plots…"), ("Ctrl+Shift+E",)),
    "record": (record, phrase("Record the run as a GIF"), phrase("Record all plots…"), ()),
}


def fill(menu: Menu) -> None:
    for name, (job, title, for_all, keys) in JOBS.items():
        plots = menu.submenu(tr(title))
        plots.add(name, tr(for_all), partial(job, menu.window, None), *keys)
        plots.separate()
        plots.widget.aboutToShow.connect(partial(_list_plots, plots, job))


def add_for_plot(menu: QMenu, window: "Window", plot: Plot) -> None:
    for job, title, _, _ in JOBS.values():
        menu.addAction(tr(title) + "…" * (job is not copy_figure), partial(job, window, [plot.objectName()]))


def _list_plots(menu: Menu, job: Job) -> None:
    for action in menu.widget.actions()[2:]:
        menu.widget.removeAction(action)
        action.deleteLater()
    for plot in menu.window.stage.plots():
        menu.widget.addAction(as_menu_text(plot.title), partial(job, menu.window, [plot.objectName()]))


def _plots(window: "Window", names: Names) -> list[Plot]:
    if plots := [plot for plot in window.stage.plots() if names is None or plot.objectName() in names]:
        return plots
    raise InputError(tr("That plot is no longer on the screen."))
