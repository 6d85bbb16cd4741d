"""The model's report, to the clipboard or a file. It is of the optimum, as the Effects page is, if there is one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QApplication

from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.formats.report import REPORT_FORMATS, Report, report_format
from lrgui.formats.tables.table import Progress
from lrgui.ui.actions import Menu
from lrgui.ui.files.exporting import fit_of
from lrgui.ui.files.progress import run_with_progress
from lrgui.ui.files.workspace import Workspace

T = TypeVar("T")


def fill_report_menu(menu: Menu, workspace: Workspace) -> None:
    """The Effects page finds this menu by its name, and offers the same."""
    menu.widget.setObjectName("report")
    for suffix, kind in REPORT_FORMATS.items():
        title = tr("Copy the report: {format}", format=tr(kind.title))
        menu.add(f"copy_report_{suffix[1:]}", title, partial(_copy, workspace, suffix))
    menu.separate()
    menu.add("save_report", tr("Save the report…"), partial(_save, workspace))


def _copy(workspace: Workspace, suffix: str) -> None:
    def put(text: str, step: int | None) -> None:
        QApplication.clipboard().setText(text)
        best, other = tr("Copied the report of the optimum."), tr("Copied the report of step {step:,}.")
        workspace.state.view.say(Notice(best if step is None else other.format(step=step)))

    _with_report(workspace, REPORT_FORMATS[suffix].write, put)


def _save(workspace: Workspace) -> None:
    def chosen(path: Path) -> None:
        report_format(path)
        _with_report(workspace, lambda report: report, partial(write, path))

    def write(path: Path, report: Report, step: int | None) -> None:
        best, other = tr("The report of the optimum is in {path}."), tr("The report of step {step:,} is in {path}.")
        text = (best if step is None else other).format(step=step, path=path)
        workspace.export(path, partial(report.save, path), text)

    fit_of(workspace.state.snapshot)
    kinds = {suffix: tr(kind.title) for suffix, kind in REPORT_FORMATS.items()}
    workspace.ask_to_save(tr("Save the report"), "report", kinds, chosen)


def _with_report(workspace: Workspace, prepare: Callable[[Report], T], use: Callable[[T, int | None], None]) -> None:
    """`prepare` runs in the background. `use` also gets the step that the report is of, or None for the optimum."""
    from lrgui.solver.summary import has_best, summary_at_best

    fit = fit_of(snapshot := workspace.state.snapshot)

    def work(progress: Progress) -> T:
        shown = snapshot.report()
        assert shown
        return prepare(Report(summary_at_best(fit.run, shown, fit.state.theta, progress)))

    step = None if has_best(fit.run) else fit.step
    run_with_progress(workspace.state, workspace.widget, tr("Making the report…"), work, lambda made: use(made, step))
