"""Changing the columns of the scene's table, in the background, while training goes on."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from lrgui.app.jobs import Job, part
from lrgui.app.ranges import view_around
from lrgui.app.state import AppState
from lrgui.app.view import Notice
from lrgui.core.messages import InputError, tr
from lrgui.data.carrying import Lost
from lrgui.data.dataset import Dataset
from lrgui.data.labels import listed
from lrgui.formats.source import Chosen, Source, chosen_again, shown_choice, without_unused_columns
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.table import Progress

T = TypeVar("T")


class ColumnChange:
    """One at a time: a later change replaces one that is still being worked out."""

    def __init__(self, state: AppState) -> None:
        self._state, self._job = state, Job()
        self._job.stop()
        self.on_error: Callable[[InputError], object] | None = None  # else it is a notice

    @property
    def under_way(self) -> bool:
        return not self._job.over

    def start(self, choice: Choice) -> None:
        def read(source: Source, data: Dataset, progress: Progress) -> Chosen:
            return chosen_again(source, data, choice, degree, progress)

        degree = self._state.settings.degree
        self._run(read, self.show)

    def test_on_rows(self, rule: tuple[int, str] | None) -> None:
        """Those with this value in this column, which stops being a feature; or none."""

        def read(source: Source, data: Dataset, progress: Progress) -> Chosen:
            table = replace(source.table, test=None) if source.table.test else source.table
            choice = replace(shown_choice(source, data), test_rows=rule)
            choice = choice.with_features(k for k in choice.features if k not in choice.splitting)
            return chosen_again(source, data, choice, degree, progress, table)

        def show(chosen: Chosen) -> None:
            dropped = [name for name in self._state.data.features if name not in chosen.data.features]
            self._state.document.choose_columns(chosen.data, chosen.source)
            text = tr("“{name}” now marks the test rows, so it is no longer a feature.", name=listed(dropped))
            self.report(chosen, [text] * bool(dropped))

        degree = self._state.settings.degree
        self._run(read, show)

    def test_on_file(self, path: Path) -> None:
        from lrgui.formats.tables.second_file import join_test_file

        def read(source: Source, data: Dataset, progress: Progress) -> Chosen:
            table = join_test_file(source.table, path, progress=part(progress, 0, 0.5))
            choice = replace(shown_choice(source, data), test_rows=None)
            return chosen_again(source, data, choice, degree, part(progress, 0.5, 1), table)

        def cancel() -> None:
            self._job.stop()
            self._state.view.say(None)

        degree = self._state.settings.degree
        self._run(read, self.show)
        self._state.view.say(Notice(tr("Reading {name}…", name=path.name), tr("Cancel"), cancel))

    def show(self, chosen: Chosen) -> None:
        before = self._state.document.source
        self._state.document.choose_columns(chosen.data, chosen.source)
        if before and before.choice.notation != chosen.source.choice.notation:  # a −999 has come or gone
            self._state.view.fit(view_around(chosen.data))
        self.report(chosen, [each for each in chosen.points.remarks if each not in chosen.source.table.remarks])

    def report(self, chosen: Chosen, remarks: list[str], remedy: Notice | None = None) -> None:
        """Say what the reader has remarked. Lost edits come first, and their remedy before any other."""
        state, choice, codes = self._state, chosen.source.choice, chosen.points.suspects
        text = " ".join(remarks)
        if any(chosen.lost):
            text = f"{_not_kept(chosen.lost)} {text}".strip()
            state.view.say(Notice(text, tr("Undo"), state.document.undo_stack.undo, warning=True))
        elif codes:
            notation = replace(choice.notation, missing=(*choice.notation.missing, *codes))
            title = tr("Leave out {codes}", codes=listed(codes).replace("-", "−"))
            state.view.say(Notice(text, title, partial(self.start, replace(choice, notation=notation)), warning=True))
        elif text:
            state.view.say(replace(remedy, text=text) if remedy else Notice(text))

    def forget_unused(self) -> None:
        def show(source: Source) -> None:
            self._state.document.choose_columns(self._state.document.committed, source)
            text = tr("The scene no longer has the unused columns. A file saved earlier has them until you save again.")
            self._state.view.say(Notice(text))

        self._run(lambda source, _, progress: without_unused_columns(source, progress), show)

    def _run(self, work: Callable[[Source, Dataset, Progress], T], show: Callable[[T], object]) -> None:
        def finish(outcome: Future[T]) -> None:
            if document.source is not source:  # an Undo, or another scene, has overtaken it
                return
            if document.scene.data is not data:  # the points have been edited meanwhile, or are being dragged
                self._run(work, show)
            elif self.on_error and isinstance(error := outcome.exception(), InputError):
                self.on_error(error)
            else:
                show(outcome.result())

        self._job.stop()
        document = self._state.document
        source, data = document.source, document.committed
        if source:
            self._job = self._state.jobs.start_long(partial(work, source, data), finish)


def _not_kept(lost: Lost) -> str:
    edits = (
        (lost.erased, tr("erased points: {count:,}")),
        (lost.moved, tr("moved points: {count:,}")),
        (lost.relabelled, tr("relabelled points: {count:,}")),
        (lost.added, tr("added points: {count:,}")),
        (lost.classes, tr("the names and the order of the classes")),
    )
    message = tr("Some of your edits do not fit these columns ({edits}). Undo brings them back.")
    return message.format(edits="; ".join(text.format(count=count) for count, text in edits if count))
