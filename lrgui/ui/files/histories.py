"""Opening a student's history, or one bare vector of weights, on the points that are open."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.data.scene import Scene, same_data
from lrgui.formats.histories import history_in_text, read_history
from lrgui.formats.history_signs import may_be_a_history, signs_of
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.source import Origin
from lrgui.formats.tables.table import Progress, Table
from lrgui.solver.checking.history import History
from lrgui.solver.checking.judge import follows_a_rule
from lrgui.solver.checking.lone_vector import Reading, has_usual_width, is_lone_vector, readings
from lrgui.solver.checking.words import BIASES
from lrgui.training.both_runs import BothRuns, both_runs
from lrgui.ui.files.progress import Show
from lrgui.ui.files.question import QuestionDialog
from lrgui.ui.files.recent import remember
from lrgui.ui.files.workspace import Workspace

Start = Callable[[Callable[[Progress], Show]], object]  # runs a reader in the background

FIRST_ROWS = 12  # enough to know a descent by


@dataclass(frozen=True)
class HistoryOpening:
    """Its public methods run on the reading thread."""

    workspace: Workspace
    scene: Scene  # as it was when the reading began
    origin: Origin | None  # None for a history that has been read already
    start: Start

    def read(self, history: History | None, progress: Progress) -> Show:
        """What the user has said is a history."""
        history, table = history or self._history(), None
        if not self._has_data:
            return self._say(tr("Open the data that your program was trained on first, and then the history."))
        if is_lone_vector(history, self.scene) and self.origin:
            with suppress(InputError):
                table = self.origin.read(progress)
        return self._checked(history, signs_of(history, table, self.scene.data.features).bias, progress)

    def recognise(self, table: Table | None, as_points: Show, progress: Progress) -> Show | None:
        """None if it is a table of points. `table` is None if it could not be read as one."""
        if table and not may_be_a_history(table):
            return None
        try:
            history = self._history()
        except InputError:
            return None
        signs, lone = signs_of(history, table, self.scene.data.features), is_lone_vector(history, self.scene)
        likely = (signs.of_weights or lone) and not signs.of_points and (lone or history.rows.shape[1] > 1)
        if not self._has_data:
            text = tr("This looks like weights, not points. Open the data that they were trained on first.")
            return self._say(text, as_points) if likely and history.rows.size > 1 else None
        start = replace(history, rows=history.rows[:FIRST_ROWS])
        try:
            if likely or (not lone and follows_a_rule(self.scene, start, lambda: progress(0))):
                return self._checked(history, signs.bias, progress)
        except InputError as error:
            return self._say(str(error), as_points) if likely else None
        headed = signs.of_weights and table and table.has_header
        if lone or (signs.of_points and not headed) or not has_usual_width(history, self.scene):
            return None
        return partial(self._ask_what_it_is, history, as_points)

    @property
    def _has_data(self) -> bool:
        return sum(map(bool, self.scene.data.counts)) > 1

    @property
    def _path(self) -> Path | None:
        return self.origin.content if self.origin and isinstance(self.origin.content, Path) else None

    def _history(self) -> History:
        assert self.origin
        content = self.origin.content
        return read_history(content) if isinstance(content, Path) else history_in_text(content)

    def _checked(self, history: History, bias: int | None, progress: Progress) -> Show:
        if is_lone_vector(history, self.scene):
            return partial(self._show_vector, readings(self.scene, history, bias))
        return partial(self._show_history, both_runs(self.scene, history, lambda: progress(0)))

    def _say(self, text: str, as_points: Show | None = None) -> Show:
        notice = Notice(text, tr("Open it as points") if as_points else "", as_points, warning=True)
        return partial(self.workspace.state.view.say, notice)

    # Back on the GUI thread

    def _ask_what_it_is(self, history: History, as_points: Show) -> None:
        answers: dict[str, Show] = {
            tr("A history of weights, to check"): partial(self.start, partial(self.read, history)),
            tr("A table of points"): as_points,
        }
        reason = tr("It has as many columns as the model has weights, and its numbers could be either.")
        self._ask(tr("Is this a history of weights, or a table of points?"), reason, answers)

    def _show_history(self, runs: BothRuns) -> None:
        if saved := self._on_these_points(runs.scene):
            self.workspace.state.homework.known = runs
            self._open(replace(saved, history=runs.history))

    def _show_vector(self, possible: list[Reading]) -> None:
        def title(reading: Reading) -> str:
            text = tr("{bias} That gives {correct:,} of {count:,} correct.")
            return text.format(bias=tr(BIASES[reading.bias]), correct=reading.correct, count=reading.cases)

        if len(possible) > 1:
            reason = tr("One vector of weights does not show it. They are taken to be in the data's own units.")
            self._ask(tr("Where is the bias?"), reason, {title(r): partial(self._show_vector, [r]) for r in possible})
        elif not possible:
            self._say(tr("These weights do not fit the features that are open."))()
        elif saved := self._on_these_points((reading := possible[0]).scene):
            self._open(replace(saved, model=reading.model, playing=False))
            texts = [tr("These are your weights. Training is paused."), tr(BIASES[reading.bias])]
            texts += [tr("The features are standardised.")] * reading.standardised
            texts += [tr("Read that way, they are an optimum, as far as their digits show.")] * reading.optimal
            self.workspace.state.view.say(Notice(" ".join(texts)))

    def _on_these_points(self, scene: Scene) -> SavedScene | None:
        own = self.workspace.state.own_work()
        if not same_data(before := own.scene.data, self.scene.data):
            self._say(tr("The points have changed in the meantime. Open the weights again."))()
            return None
        view = own.view if scene.data.features == before.features else None
        return SavedScene(scene, view=view, tab=own.tab, source=own.source and own.source.following(before, scene.data))

    def _open(self, saved: SavedScene) -> None:
        if path := self._path:
            self.workspace.work.weights_file = path
            remember(path)
        self.workspace.open(saved, self.workspace.work)

    def _ask(self, question: str, reason: str, answers: Mapping[str, Show]) -> None:
        QuestionDialog(self.workspace.widget, self.workspace.state.look, question, reason, answers).open()
