"""A race between optimisers, learning rates or losses."""

from functools import cache, partial
from itertools import zip_longest

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from lrgui.app.background_value import BackgroundValue
from lrgui.app.numerals import brief
from lrgui.app.text import number
from lrgui.core.messages import tr
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.drawing.frame import Frame
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Sentence, inset, joined, lay_out, stretched
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.widgets import Panel, button, card, column, describe, group, row, toggle
from lrgui.training.snapshot import Fit
from lrgui.views.common.pickers import Picker
from lrgui.views.common.wording import sample_of
from lrgui.views.landscape.numbers.loss_map import MapWorker
from lrgui.views.landscape.numbers.race import STEPS, Entry, Race, RaceAtStep, RaceResult, RunnerPath, entries_for
from lrgui.views.landscape.numbers.surface import Plane, destination
from lrgui.views.landscape.options import (
    RACE,
    RACE_AXIS,
    RACES,
    RUNNERS,
    chosen_axes,
    chosen_optimizers,
    chosen_rates,
    usual_rate,
)
from lrgui.views.landscape.race_plots import RaceBoundaries, RaceLosses, RacePaths, RacePredictions, draw_line

SECONDS_PER_FRAME = 0.0015  # of racing; four times that while nothing trains
FEW_WEIGHTS = 60  # up to this many, racing between frames holds them up less than a worker would


class LegendEntry(QWidget):
    """A runner in the legend: its line, its name and its loss."""

    def __init__(self, state: LiveState, slot: int) -> None:
        super().__init__()
        self._look, self._place, self.title, self.value = state.look, 0, "", ""
        self.setObjectName(f"runner_{slot + 1}")
        self.setFixedHeight(state.look.px(20))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_runner(self, place: int, title: str, path: RunnerPath | None, step: int) -> None:
        shown = place, title, number(path.values[path.reached(step)]) if path else ""
        if shown != (self._place, self.title, self.value):
            self._place, self.title, self.value = shown
            describe(self, title)
            self.setAccessibleDescription(self.value)
            self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        look, px, middle = self._look, self._look.px, Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(13))
            metrics, value = painter.fontMetrics(), f"  {self.value}"
            room = self.width() - px(30) - metrics.horizontalAdvance(value)
            title = metrics.elidedText(self.title, Qt.TextElideMode.ElideRight, room)
            for text, left, colour in (
                (title, 0, look.theme.ink),
                (value, metrics.horizontalAdvance(title), look.theme.muted),
            ):
                painter.setPen(QColor(colour))
                painter.drawText(self.rect().adjusted(px(30) + left, 0, 0, 0), middle, text)
            swatch = Sketch(painter, Frame(QRectF(0, 0, px(25), self.height()), ((0, 1), (-1, 1))), look)
            draw_line(swatch, np.array([0.0, 1.0]), np.zeros(2), self._place)


class RacePage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._maps = MapWorker(state, margin=0.4)
        self._progress: BackgroundValue[tuple[object, RaceResult]] = BackgroundValue(state)
        self._entered: object = None
        self._entries: BackgroundValue[dict[str, Entry]] = BackgroundValue(state)
        self._map, self._boundaries = RacePaths(state, "race_paths", tr("Paths")), RaceBoundaries(state)
        self._predictions = RacePredictions(state)
        self._losses, self._sentence = RaceLosses(state), Sentence()
        self._kind = Picker(tr("What is raced"), lambda at: state.view.choose(RACE, list(RACES)[at]))
        self._passes = toggle(tr("By passes"), tr("Plot the loss by passes over the data"), self._switch_axis)
        again = button(tr("Run again"), tr("Play the race from its start"), self._run_again)
        self._runners, self._menu = button(tr("Runners ▾"), tr("Choose the optimisers that race")), QMenu(self)
        self._runners.setObjectName("runners")
        self._runners.setMenu(self._menu)
        for name, method in OPTIMIZERS.items():
            self._menu.addAction(tr(method.title), partial(self._switch_runner, name)).setCheckable(True)
        self._legend = [LegendEntry(state, slot) for slot in range(len(OPTIMIZERS))]  # no race has more
        legend = QGridLayout()
        legend.setHorizontalSpacing(state.look.px(10))
        legend.setVerticalSpacing(0)
        for slot, entry in enumerate(self._legend):
            legend.addWidget(entry, slot // 2, slot % 2)
        upper = row(self._map, self._boundaries, self._predictions, spacing=0)
        picture = card(stretched(column(upper, self._losses, spacing=0), 5, 4))
        notes = card(inset(state, group(legend, name="race_legend"), stretched(row(self._sentence, self._runners), 1)))
        lay_out(self, picture, notes, row(self._kind, self._passes, again))

    def refresh(self) -> None:
        if not (fit := self.state.fit):
            return
        kind = self.state.view[RACE]
        asked = kind, fit.run, chosen_rates(self.state, fit) if kind == "rates" else []
        entries = self._entries.get(asked, partial(entries_for, *asked), quick=True) or {}
        running = chosen_optimizers(self.state) if kind == "optimizers" else list(entries)
        result = self._result(fit, {name: entries[name].settings for name in running})
        self._kind.show_entries([tr(title) for title in RACES.values()], list(RACES).index(kind))
        self._passes.setChecked(self.state.view[RACE_AXIS] == "passes")
        self._runners.setVisible(kind == "optimizers")
        for name, action in zip(OPTIMIZERS, self._menu.actions(), strict=True):
            action.setChecked(name in running)
        # When the window's own run has ended, the slower runners are shown to their end too.
        step = STEPS if fit.resting and fit.step == fit.last_step else min(STEPS, int(fit.step - fit.trace.steps[0]))
        paths = {at: result.paths[name] for at, name in enumerate(entries) if result and name in result.paths}
        for entry, name in zip_longest(self._legend, running):
            entry.setVisible(name is not None)
            if name is not None:
                place = list(entries).index(name)
                entry.show_runner(place, entries[name].title, paths.get(place), step)
        self._show(fit, RaceAtStep(result, paths, step) if result else None)
        self._sentence.say(_explanation(kind, fit))

    def _result(self, fit: Fit, entries: dict[str, Settings]) -> RaceResult | None:
        """Each frame asks for one more moment of the race, until it is over. The answer may be of the race before."""
        start = fit.trace.thetas[0]
        if (entered := (fit.problem, start.tobytes(), entries)) != self._entered:
            self._entered, self._race = entered, cache(partial(Race, fit.run, start, entries))
        race, latest = self._race, self._progress.value
        if not latest or latest[0] is not race or not latest[1].over:
            quick = latest is not None and latest[0] is race and start.size <= FEW_WEIGHTS
            seconds = SECONDS_PER_FRAME * (1 if self.state.playback.running else 4)
            self._progress.get((race, latest), lambda: (race, race().advance(seconds)), quick=quick)
            if quick:
                self.state.redraw()
        return latest[1] if latest and latest[1].start.shape == start.shape else None

    def _show(self, fit: Fit, race: RaceAtStep | None) -> None:
        self._map.race = self._boundaries.race = self._predictions.race = race
        self._boundaries.setVisible(planar := self.state.data.planar)
        self._predictions.setVisible(not planar)
        if not planar:
            self._predictions.refresh()
        self._losses.show_race(race, by_passes=self._passes.isChecked())
        if not race:
            self._map.show_map(None, "log")
            return
        base, start = race.result.base, race.result.start
        plane, loss = Plane.through(destination(base), chosen_axes(self.state, fit), base.penalty), base.settings.loss
        loss_map = self._maps.latest(base, [loss], plane, plane.spots(start)[None], self._map.shape)
        self._map.show_map(loss_map, loss)
        self._losses.title = tr("Loss") + " J/m" * fit.run.settings.book.summed_loss
        self._map.title = tr("Paths") if plane.whole else tr("Paths on a slice")
        self._map.caption = tr("standardised") if base.settings.standardize else ""
        sample = sample_of(base.objective.total) * race.result.sampled
        reached = max((path.reached(race.step) for path in race.paths.values()), default=0)
        self._losses.caption = joined(tr("step {step:,}", step=reached), sample)

    def _switch_axis(self) -> None:
        self.state.view.choose(RACE_AXIS, "passes" if self._passes.isChecked() else "steps")

    def _switch_runner(self, name: str) -> None:
        chosen = set(chosen_optimizers(self.state))
        chosen = chosen ^ {name} or chosen  # the last one stays in
        self.state.view.choose(RUNNERS, [each for each in OPTIMIZERS if each in chosen])

    def _run_again(self) -> None:
        self.state.playback.seek(0)
        self.state.playback.set_playing(True)


def _explanation(kind: str, fit: Fit) -> str:
    if kind == "rates":
        text = tr("A small α crawls and a large one overshoots. On these points, α = {rate} is safe.")
        return text.format(rate=brief(usual_rate(fit.run), 2))
    if kind == "losses":
        return tr("Each curve shows its own loss, so compare their shapes and not their heights.")
    if fit.state.theta.size == 2:
        return tr("All start from the same weights. Click the map to move the start.")
    if fit.run.optimum.located:
        return tr("Click the map to move the start. It holds the other weights at the optimum.")
    if fit.run.optimum.separated:
        return tr("There is no minimum, even if this slice has one. Click the map to move the start.")
    return tr("Click the map to move the start. It holds the other weights far downhill.")
