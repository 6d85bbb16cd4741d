"""Each feature's likelihood-ratio test. Each is a fit of its own, so they are worked out in the background."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from lrgui.app.exact_text import Numeral
from lrgui.app.jobs import Job
from lrgui.app.numerals import abridged
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import inset, reading, stretched
from lrgui.drawing.widgets import button, column, describe, group, row
from lrgui.solver.feature_tests import FeatureTest, feature_tests
from lrgui.solver.run import Run
from lrgui.views.common.chances import p_value_text

QUICK = 5_000  # rows times weights, up to which the tests of one or two features take a few milliseconds
PATIENCE_MS = 250  # until then, an edit leaves the old numbers in view, so that they do not flicker


class FeatureTestsTable(QWidget):
    def __init__(self, state: LiveState) -> None:
        super().__init__()
        self._state, self._job = state, Job()
        self._run: Run | None = None
        self._tests: tuple[FeatureTest, ...] = ()
        self._marked: tuple[int, ...] = ()
        self.table = NumberTable(state, "feature_tests", tr("Likelihood-ratio tests"), most_lines=4, size=14)
        self._progress = reading("muted", name="feature_tests_progress")
        self._stop = button(tr("Cancel"), tr("Stop or carry on with the tests"), self._stop_or_carry_on)
        self._waiting = group(inset(state, stretched(row(self._progress, self._stop), 1)))
        self._waiting.hide()
        self._timer = QTimer(self, interval=PATIENCE_MS)
        self._timer.timeout.connect(self._show_progress)
        self.setLayout(column(self.table, self._waiting, spacing=0))

    def follow(self, run: Run, marked: tuple[int, ...]) -> None:
        """`marked` is the feature, or the two, whose test stands out."""
        if not self._run or self._run.optimum is not run.optimum:
            self._run = run
            self._start(run)
        if marked != self._marked:
            self._marked = marked
            self._show(self._tests)

    def limit_to(self, height: int) -> None:
        """Of the lines under the headers. It keeps one at least, which scrolls to the marked test."""
        table, lines = self.table, max(1, height // self.table.line_height)
        table.ask_for(lines)
        table.setMinimumHeight(2 * table.line_height)
        table.setMaximumHeight((1 + lines) * table.line_height + self._state.look.px(8))

    def _start(self, run: Run) -> None:
        self._job.stop()
        data = run.problem.data
        if len(data.features) <= 2 and len(data) * run.optimum.theta.size <= QUICK and run.space.whitener is None:
            self._show(feature_tests(run))
            return
        self._job = self._state.jobs.start_long(partial(feature_tests, run), self._finish)
        if not self._timer.isActive():
            self._timer.start()

    def _finish(self, outcome: Future[tuple[FeatureTest, ...]]) -> None:
        self._show(outcome.result())

    def _show(self, tests: tuple[FeatureTest, ...]) -> None:
        self._tests = tests
        crossed = {j for test in tests if len(test.features) > 1 for j in test.features}
        lines = [_line(test, crossed, strong=test.features == self._marked and len(tests) > 1) for test in tests]
        self.table.show_content(TableContent.of(tr("Likelihood-ratio test"), ["χ²", tr("df"), "p"], lines, 2))
        self._reveal()
        if self._job.over:
            self._timer.stop()
            self._waiting.setVisible(self._run is not None and not tests)
            self.table.setVisible(bool(tests))

    def _reveal(self) -> None:
        for at, test in enumerate(self._tests):
            if test.features == self._marked:
                self.table.reveal(at)

    def _show_progress(self) -> None:
        stopped, self._tests = self._job.over, ()
        running = tr("Testing the features: {share:.0%}", share=self._job.share)
        self._progress.setText(tr("The tests were stopped.") if stopped else running)
        self._stop.setText(tr("Carry on") if stopped else tr("Cancel"))
        describe(self._stop, self._stop.text(), tr("Stop or carry on with the tests"))
        self.table.hide()
        self._waiting.show()
        if stopped:
            self._timer.stop()

    def _stop_or_carry_on(self) -> None:
        if self._job.over and self._run:
            self._start(self._run)
        else:
            self._job.stop()
        self._show_progress()

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.verticalScrollBar().setValue(0)  # it may have had to scroll only while it was lower
        self._reveal()

    @guarded
    def hideEvent(self, event: QHideEvent) -> None:
        self._job.stop()
        self._timer.stop()
        self._run = None


def _line(test: FeatureTest, crossed: set[int], *, strong: bool) -> Line:
    name = ":".join(map(abridged, test.name.split(":"))) if len(test.features) > 1 else abridged(test.name)
    if len(test.features) == 1 and test.features[0] in crossed:
        name = tr("{name} + interactions", name=name)
    return Line(name, [Numeral.of(test.chi2, f"{test.chi2:,.2f}"), str(test.df), p_value_text(test.p)], strong)
