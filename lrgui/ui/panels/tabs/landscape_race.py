"""A race between optimisers, learning rates or losses."""

from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy

from lrgui.core.losses import LOSSES
from lrgui.core.messages import tr
from lrgui.core.optimizers import OPTIMIZERS, safe_rate
from lrgui.core.run import Run
from lrgui.core.settings import RANGES, Settings
from lrgui.core.teaching.landscape import Plane, destination
from lrgui.core.teaching.race import STEPS, Lane, Race, Standings
from lrgui.training.snapshot import Fit
from lrgui.ui.guard import guarded
from lrgui.ui.jobs import Latest
from lrgui.ui.panels.tabs.explanation import Explanation, shared
from lrgui.ui.panels.tabs.landscape_pages import chosen_axes, units
from lrgui.ui.plots.race import DASHES, Moment, RaceBoundaries, RaceLosses, RacePaths, draw_line, lane_colour
from lrgui.ui.plots.sketch import Frame, Sketch
from lrgui.ui.plots.terrain import Survey
from lrgui.ui.state import AppState
from lrgui.ui.text import number
from lrgui.ui.widgets import Choice, Panel, button, card, column, describe, row

MOMENT = 0.005  # seconds of racing for each frame: longer, and drawing would have to queue for the interpreter
USUAL_OPTIMIZERS = ["gd", "sgd", "momentum", "newton"]
RATE_FACTORS = 0.03, 0.3, 3, 30


class Entry(NamedTuple):
    title: str
    settings: Settings


def _safe_rate(run: Run) -> float:
    return run.default_rate or safe_rate(run.objective, run.objective.size)


def entries_for(kind: str, fit: Fit, rates: object) -> dict[str, Entry]:
    """Everyone who may take part. Apart from what the race is about, each has the window's settings."""
    own = replace(fit.run.settings, threshold=0.5, steps=None)
    if kind == "losses":
        return {name: Entry(tr(loss.title), replace(own, loss=name)) for name, loss in LOSSES.items()}
    if kind == "optimizers":
        return {
            name: Entry(tr(method.title), own if name == own.optimizer else replace(own, optimizer=name, rate=None))
            for name, method in OPTIMIZERS.items()
        }
    _, low, high = RANGES["rate"]
    listed = rates if isinstance(rates, list | tuple) else []
    chosen = [rate for rate in listed if type(rate) in (int, float) and low <= rate <= high][: len(DASHES)]
    if not chosen:
        safe = _safe_rate(fit.run)
        chosen = [float(f"{factor * safe:.1g}") for factor in RATE_FACTORS]
    own = own if fit.run.default_rate else replace(own, optimizer="gd")  # Newton and BFGS have no α
    return {f"{rate:g}": Entry(f"α = {rate:g}", replace(own, rate=rate)) for rate in chosen}


class Key(QAbstractButton):
    """A runner in the legend: its number, its line, its name and its loss. An optimiser can be switched off."""

    def __init__(self, state: AppState, place: int) -> None:
        super().__init__()
        self._look, self._place, self.value = state.look, place, ""
        self.setObjectName(f"runner_{place + 1}")
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedHeight(state.look.px(19))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_runner(self, title: str, lane: Lane | None, step: int) -> None:
        if title != self.text():
            self.setText(title)
            describe(self, title)
        self.setChecked(lane is not None)
        value = number(lane.values[lane.reached(step)]) if lane else ""
        if value != self.value:
            self.value = value
            self.setAccessibleDescription(value)
            self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        look, px, middle = self._look, self._look.px, Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(13))
            painter.setPen(QColor(lane_colour(look.theme, self._place) if self.isChecked() else look.theme.muted))
            painter.drawText(self.rect(), middle, str(self._place + 1) if self.isChecked() else "+")
            painter.setPen(QColor(look.theme.ink if self.isChecked() else look.theme.muted))
            painter.drawText(self.rect(), middle | Qt.AlignmentFlag.AlignRight, self.value)
            room = self.rect().adjusted(px(38), 0, -painter.fontMetrics().horizontalAdvance(self.value) - px(4), 0)
            painter.drawText(
                room, middle, painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            )
            if self.hasFocus():
                painter.drawRect(self.rect())
            painter.setOpacity(1 if self.isChecked() else 0.3)
            swatch = Sketch(painter, Frame(QRectF(px(11), 0, px(23), self.height()), ((0, 1), (-1, 1))), look)
            draw_line(swatch, np.array([0.0, 1.0]), np.zeros(2), self._place)


class RacePage(Panel):
    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self._survey = Survey(state, margin=0.4)
        self._progress: Latest[tuple[object, Standings]] = Latest(state.workers)
        self._entered: object = None
        self._entries: dict[str, Entry] = {}
        self._paths, self._boundaries = RacePaths(state, "race_paths", tr("Paths")), RaceBoundaries(state)
        self._losses = RaceLosses(state)
        kinds = {"optimizers": tr("Optimisers"), "rates": tr("Rates"), "losses": tr("Losses")}
        self._kind = Choice(tr("What is raced"), kinds, partial(state.choose, "race_kind"), "page")
        self._passes = button(tr("By passes"), tr("Plot the loss by passes over the data"), self._switch_axis, "page")
        self._passes.setCheckable(True)
        again = button(tr("Run again"), tr("Play the race from its start"), self._run_again, "page")
        self._keys = [Key(state, place) for place in range(len(DASHES))]
        legend = QGridLayout()
        legend.setHorizontalSpacing(state.look.px(12))
        legend.setVerticalSpacing(0)
        legend.setContentsMargins(state.look.px(7), 0, state.look.px(7), 0)
        for place, key in enumerate(self._keys):
            key.clicked.connect(partial(self._switch_runner, place))
            legend.addWidget(key, place // 2, place % 2)
        self._explanation = Explanation(state, ("", 24, 50))
        plots = card(
            shared(column(row(self._paths, self._boundaries, spacing=0), self._losses, legend, spacing=0), 5, 4)
        )
        controls = shared(row(self._kind, self._passes, again, spacing=state.look.px(12)), 3, 1, 1)
        self.setLayout(shared(column(controls, plots, self._explanation, spacing=state.look.px(6)), 0, 1))

    def refresh(self) -> None:
        if not (fit := self.state.snapshot.fit):
            return
        choices = self.state.choices
        kind = choices["race_kind"] if choices.get("race_kind") in ("rates", "losses") else "optimizers"
        entries = self._entries = entries_for(kind, fit, choices.get("race_rates"))
        running = self._chosen_optimizers() if kind == "optimizers" else list(entries)
        standings = self._standings(fit, {name: entries[name].settings for name in running})
        self._kind.show_value(kind)
        self._passes.setChecked(choices.get("race_axis") == "passes")
        # When the window's own run has ended, the slower runners are shown to their end too.
        step = STEPS if fit.resting and fit.step == fit.last_step else min(STEPS, int(fit.step - fit.trace.steps[0]))
        lanes = {at: standings.lanes[name] for at, name in enumerate(entries) if standings and name in standings.lanes}
        titles = [entry.title for entry in entries.values()]
        for place, key in enumerate(self._keys):
            key.setVisible(place < len(titles))
            key.setEnabled(kind == "optimizers")
            if place < len(titles):
                key.show_runner(titles[place], lanes.get(place), step)
        self._show(fit, Moment(standings, lanes, step) if standings else None)
        if standings:
            self._explain(kind, standings)

    def _chosen_optimizers(self) -> list[str]:
        chosen = self.state.choices.get("race_optimizers")
        return [name for name in OPTIMIZERS if isinstance(chosen, list | tuple) and name in chosen] or USUAL_OPTIMIZERS

    def _standings(self, fit: Fit, entries: dict[str, Settings]) -> Standings | None:
        """Each frame asks for one more moment of the race, until it is over. The answer may be of the race before."""
        start = fit.trace.thetas[0]
        if (entered := (fit.problem, start.tobytes(), entries)) != self._entered:
            self._entered, self._race = entered, cache(partial(Race, fit.run, start, entries))
        race, latest = self._race, self._progress.value
        if not latest or latest[0] is not race or not latest[1].over:
            self._progress.get((race, latest), lambda: (race, race().advance(MOMENT)))
        return latest[1] if latest and latest[1].start.shape == start.shape else None

    def _show(self, fit: Fit, moment: Moment | None) -> None:
        self._paths.moment = self._boundaries.moment = moment
        self._losses.show_moment(moment, by_passes=self._passes.isChecked())
        if not moment:
            self._paths.show_terrain(None, "log")
            return
        course, start = moment.standings.course, moment.standings.start
        plane, loss = Plane.through(destination(course), chosen_axes(self.state, fit)), course.settings.loss
        terrain = self._survey.terrain(course, [loss], plane, plane.spots(start)[None], self._paths.frame.box.size())
        self._paths.show_terrain(terrain, loss)
        self._paths.caption = units(terrain) if terrain else ""
        notes = [tr("sample of {count}", count=course.objective.size)] * moment.standings.sampled
        reached = max(lane.reached(moment.step) for lane in moment.lanes.values()) if moment.lanes else 0
        self._losses.caption = " · ".join([tr("step {step}", step=reached), *notes])

    def _explain(self, kind: str, standings: Standings) -> None:
        course, start = standings.course, standings.start
        if kind == "rates":
            latex = r"\theta\leftarrow\theta-\alpha\nabla J"
            numbers = tr("a safe α is {value}", value=number(_safe_rate(course), 2))
        elif kind == "losses":
            latex = r"-\ln P(y\mid x),\quad(p-y)^2"
            values = ", ".join(number(lane.values[0]) for lane in list(standings.lanes.values())[:2])
            numbers = tr("at the start {values}", values=values)
        else:
            latex = r"J(\theta_0)\;\to\;\min\,J"
            lowest = number(course.optimum.value, 4) if course.objective.loss.convex else "?"
            numbers = f"{number(course.objective.value(start), 4)} → {lowest}"
        self._explanation.formulas[0].show_latex(latex)
        self._explanation.show_numbers(numbers)
        if start.size == 2:
            text = tr("All start from the same weights. Click among the paths to move the start.")
        elif course.optimum.located:
            text = tr("Click among the paths to move the start. The map holds the other weights at the optimum.")
        else:
            text = tr("Click among the paths to move the start. The map holds the other weights far downhill.")
        self._explanation.sentence.setText(text)

    def _switch_axis(self) -> None:
        self.state.choose("race_axis", "passes" if self._passes.isChecked() else "steps")

    def _switch_runner(self, place: int) -> None:
        chosen = set(self._chosen_optimizers())
        chosen = chosen ^ {list(OPTIMIZERS)[place]} or chosen  # the last one stays in
        self.state.choose("race_optimizers", [name for name in OPTIMIZERS if name in chosen])

    def _run_again(self) -> None:
        self.state.seek(0)
        self.state.set_playing(True)
