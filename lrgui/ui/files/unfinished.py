"""Saying, before an export, that the step shown is not the optimum; and getting there in one click."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from lrgui.core.messages import tr
from lrgui.core.model import FittedModel
from lrgui.core.provenance import Provenance
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel, button, label, row, set_role
from lrgui.formats.tables.table import Progress
from lrgui.solver.fitting import fit_scene
from lrgui.solver.inference import how_separated
from lrgui.training.snapshot import Fit
from lrgui.ui.files.progress import run_with_progress


def not_the_optimum(fit: Fit | None) -> str:
    """Empty if there is nothing to warn of."""
    if not fit or fit.status == "converged":
        return ""
    if fit.status == "separated":
        text = tr("{separated}, so no optimum exists. This is step {step:,}.")
        return text.format(separated=how_separated(fit.run), step=fit.step)
    if fit.status == "diverged":
        return tr("α is too large, so step {step:,} is not the optimum.", step=fit.step)
    return tr("Step {step:,} is not the optimum yet.", step=fit.step)


def finish_training(state: LiveState, parent: QWidget) -> None:
    """By Newton's method, since the optimiser on screen may never arrive. Paused, since it may not stay."""
    scene = state.document.scene
    start = None if scene.settings.loss == "log" else state.actual_model  # the start decides which local minimum
    newton = replace(scene, settings=replace(scene.settings, optimizer="newton", rate=None, steps=None))

    def train(progress: Progress) -> FittedModel:
        return fit_scene(newton, start, lambda _: progress(0))

    def show(model: FittedModel) -> None:
        if state.document.scene is scene:
            state.playback.set_playing(False)
            state.set_weights(model, Provenance.of(model))

    run_with_progress(state, parent, tr("Finishing training…"), train, show)


class UnfinishedLine(Panel):
    """For the foot of a save dialog. It follows the training that goes on behind it."""

    def __init__(self, state: LiveState, parent: QWidget) -> None:
        super().__init__(state)
        self._text = label(wrap=True)
        self._text.setObjectName("unfinished")
        tip = tr("Go straight to the optimum")
        self._finish = button(tr("Finish training"), tip, partial(finish_training, state, parent), "remedy")
        self._finish.setAutoDefault(False)  # Enter still saves
        layout = row(self._text, self._finish)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setMinimumHeight(state.look.px(40))

    def refresh(self) -> None:
        fit = self.state.fit
        warning = not_the_optimum(fit)
        self._text.setText(warning or (tr("Training has converged.") if fit else ""))
        set_role(self._text, "alert" if warning else "good")
        self._finish.setVisible(fit is not None and fit.status in ("stopped", "diverged"))
