"""Taking the weights, the points and the loss history out of the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from lrgui.app.view import Notice
from lrgui.core.messages import InputError, language, set_language, tr
from lrgui.core.model import FittedModel, Model
from lrgui.data.labels import listed
from lrgui.drawing.live import LiveState
from lrgui.formats.results import write_history, write_points
from lrgui.formats.weights import TEXT_FORMATS, WEIGHT_FORMATS, write_weights
from lrgui.formats.weights.spreadsheet import column_letters
from lrgui.training.snapshot import Fit, Snapshot
from lrgui.ui.files.choosers import Kinds
from lrgui.ui.files.unfinished import UnfinishedLine, finish_training, not_the_optimum
from lrgui.ui.files.workspace import Workspace

Export = tuple[Callable[[], object], str]  # the writing, and what to say once it is done


def export_weights(workspace: Workspace) -> None:
    state = workspace.state

    def prepare(path: Path) -> Export:
        snapshot = state.snapshot
        if snapshot.model and not snapshot.fit:
            text = tr("The weights are in {path}.", path=path)
            return partial(_write_weights, untested(snapshot.model), path), text
        text = tr("The weights of step {step:,} are in {path}.", step=fit_of(snapshot).step, path=path)
        return partial(_write_model, snapshot, path), text

    if not state.model:
        _require_a_fit(state)
    kinds = {suffix: tr(kind.title) for suffix, kind in WEIGHT_FORMATS.items()}
    _export(workspace, tr("Export weights"), "weights", kinds, prepare)


def export_points(workspace: Workspace) -> None:
    state = workspace.state

    def prepare(path: Path) -> Export:
        text = tr("The points are in {path}.", path=path)
        return partial(write_points, _as_csv(path), state.document.committed, state.actual_model), text

    if not len(state.document.committed):
        raise InputError(tr("There are no points to export yet."))
    _export(workspace, tr("Export points"), "points", {".csv": tr("CSV table")}, prepare)


def export_history(workspace: Workspace) -> None:
    def prepare(path: Path) -> Export:
        trace = fit_of(workspace.state.snapshot).trace
        held_out = None if np.isnan(trace.held_out).all() else trace.held_out
        text = tr("The loss history is in {path}.", path=path)
        return partial(write_history, _as_csv(path), trace.steps, trace.values, held_out), text

    _require_a_fit(workspace.state)
    _export(workspace, tr("Export the loss history"), "loss", {".csv": tr("CSV table")}, prepare, warn=False)


def copy_model(workspace: Workspace, kind: str) -> None:
    state = workspace.state
    if not (model := state.actual_model):
        raise _no_weights(state.snapshot)
    QApplication.clipboard().setText(TEXT_FORMATS[kind].function(model))
    fit, cells = state.fit, f" {_cells_read(model)}" if kind == "spreadsheet" and not state.data.planar else ""
    if fit and fit.status in ("stopped", "diverged"):
        text = tr("Copied the model of step {step:,}, which is not the optimum.", step=fit.step)
        state.view.say(Notice(text + cells, tr("Finish training"), partial(finish_training, state, workspace.widget)))
    else:
        state.view.say(Notice(tr("Copied the model.") + cells))


def _cells_read(model: Model) -> str:
    """A table may well have its columns elsewhere."""
    cells = [f"{column_letters(j)}2 = {name}" for j, name in enumerate(model.features)]
    return tr("It reads {cells}.", cells=listed(cells, 6))


def _write_model(snapshot: Snapshot, path: Path) -> None:
    if model := snapshot.report():
        _write_weights(model, path)


def _write_weights(model: FittedModel, path: Path) -> None:
    """Importing onnx keeps the GIL for most of a second, so on a mere thread it would freeze the window."""
    if path.suffix.lower() != ".onnx":
        write_weights(model, path)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(1, get_context("spawn"), set_language, (language(),)) as process:
        process.submit(write_weights, model, path).result()


def untested(model: Model) -> FittedModel:
    """Weights with no points to judge them on. Those from a file keep what it said of them."""
    if isinstance(model, FittedModel):
        return model
    return FittedModel(**vars(model), status="stopped", steps=0, samples=0, loss=np.nan, accuracy=np.nan)


def _as_csv(path: Path) -> Path:
    """CSV under a name such as points.xlsx would not open."""
    if path.suffix.lower() not in (".csv", ".txt"):
        raise InputError(tr("This is written as CSV, so {path} must end in .csv.", path=path))
    return path


def _export(
    workspace: Workspace, title: str, name: str, kinds: Kinds, prepare: Callable[[Path], Export], *, warn: bool = True
) -> None:
    """`prepare` takes what is shown once a name is chosen; training may go on while the file is written."""
    state = workspace.state

    def footer() -> UnfinishedLine | None:
        """Without one, the dialog can be the platform's own."""
        still = state.playback.caught_up and not state.playback.running
        return UnfinishedLine(state, workspace.widget) if warn and (not still or not_the_optimum(state.fit)) else None

    workspace.ask_to_save(title, name, kinds, lambda path: workspace.export(path, *prepare(path)), footer)


def has_a_run(state: LiveState) -> bool:
    """If not, it says so."""
    if not state.fit:
        state.view.say(Notice(tr("There is no run to record yet. Add points of two classes first."), warning=True))
    return bool(state.fit)


def _require_a_fit(state: LiveState) -> None:
    """One that is on its way will be there by the time that a name is chosen."""
    if state.playback.caught_up:
        fit_of(state.snapshot)


def fit_of(snapshot: Snapshot) -> Fit:
    if not snapshot.fit:
        raise _no_weights(snapshot)
    return snapshot.fit


def _no_weights(snapshot: Snapshot) -> InputError:
    return InputError(tr("Nothing has been trained yet. {reason}", reason=snapshot.obstacle or ""))
