"""A slider and a typed value for each weight."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QGridLayout

from lrgui.app.numerals import brief, term_titles
from lrgui.app.ranges import round_up
from lrgui.app.state import AppState
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats
from lrgui.core.formula import symbols
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import (
    NOT_IN_FIGURES,
    ButtonRow,
    NumberField,
    Panel,
    column,
    describe,
    label,
    row,
    show_position,
    slider,
)
from lrgui.views.common.pickers import Picker

LARGEST = 1e30
ROWS = 3
ROUND_LIMITS = (1, 2, 3, 5, 10)
LEAST = 5  # that the bias can go either way
STEEPEST = 16  # the rise in z across the points that a slider's end gives, at the least


def with_weight(model: Model, score: int, term: int, value: float | None) -> Model:
    """For a value that was typed. An empty field is 0."""
    if not abs(value or 0) <= LARGEST:
        raise InputError(tr("A weight must be a number between −{limit:g} and {limit:g}.", limit=LARGEST))
    weights = np.array(model.weights)
    weights[score, term] = value or 0
    return replace(model, weights=weights)


def _slider_limits(state: AppState, model: Model) -> Floats:
    """How far each weight may usefully go: to a steep curve anywhere among the points, and past the best fit."""
    data, fit = state.document.committed, state.fit
    middles, spans = np.zeros(model.coef.shape[1]), np.full(model.coef.shape[1], 8.0)
    if len(data):
        terms = model.basis.design(data.x[data.sample(500)])[1:]
        middles, spans = terms.mean(axis=1), np.ptp(terms, axis=1)
        spans[np.isin(terms, (0, 1)).all(axis=1)] = STEEPEST / LEAST  # a level only adds to the bias
    slopes = STEEPEST / np.where(spans > 0, spans, 8)
    result = np.r_[max(LEAST, (slopes * np.abs(middles)).max()), slopes]
    if fit and not fit.run.optimum.separated:
        best = np.abs(fit.problem.model(fit.run.optimum.theta).weights).max(axis=0)
        result = np.maximum(result, 1.25 * best) if best.shape == result.shape else result
    return np.asarray(result.clip(1 / LARGEST, LARGEST))


class _Row:
    """Its ends hold still until the weight leaves them, or the points call for a range of another size."""

    def __init__(self, state: LiveState, chosen: Callable[[float | None], None]) -> None:
        self._state, self._chosen, self._limit, self._decimals = state, chosen, 0.0, 0
        self.title, self._low, self._high = label(role="strong"), label(role="muted"), label(role="muted")
        self._low.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for end in (self._low, self._high):
            end.setProperty(NOT_IN_FIGURES, True)
        self.slider, self.field = slider("w", -1, 1, self._slide), NumberField(state, "w", chosen, 70)
        self.widgets = self.title, self._low, self.slider, self._high, self.field

    def name(self, text: str) -> None:
        room = self._state.look.px(130)
        self.title.setText(self.title.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, room))
        describe(self.slider, text)
        describe(self.field, text)
        self._limit = 0

    def show_value(self, value: float, wanted: float) -> None:
        wanted = min(max(wanted, abs(value)), LARGEST)
        fitting = abs(value) <= self._limit and self._limit / 4 < wanted < 1.3 * self._limit
        if not fitting and not self.slider.isSliderDown():
            self._limit = limit = round_up(wanted, ROUND_LIMITS)
            self._decimals = -math.floor(math.log10(limit / 200) + 1e-9)
            with QSignalBlocker(self.slider):
                self.slider.setRange(-self._notch(limit), self._notch(limit))
            self.slider.setSingleStep(self._notch(round_up(limit / 60)))
            self.slider.setPageStep(5 * self.slider.singleStep())
            self._low.setText(brief(-limit))
            self._high.setText(brief(limit))
        show_position(self.slider, self._notch(min(max(value, -self._limit), self._limit)))
        self.field.show_value(0.0 if abs(value) < 1e-12 * self._limit else value, 4)

    def _notch(self, value: float) -> int:
        return round(value * 10.0**self._decimals)

    def _slide(self, notch: int) -> None:
        self._chosen(float(f"{notch}e{-self._decimals}"))


class WeightSliders(Panel):
    """The weights in the equation's order, a few at a time. Moving one pauses training."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self.setObjectName("sliders")
        self._model: Model | None = None  # ahead of the state's, while the trainer has yet to hear of a move
        self._score = self._page = 0
        self._terms: list[int] = []
        self._named_for: object = None
        self._limits: tuple[object, Floats] = None, np.empty(0)
        self._rows = [_Row(state, partial(self._choose, at)) for at in range(ROWS)]
        grid = QGridLayout()
        grid.setHorizontalSpacing(state.look.px(8))
        grid.setVerticalSpacing(state.look.px(3))
        for at, each in enumerate(self._rows):
            for place, widget in enumerate(each.widgets):
                grid.addWidget(widget, at, place)
        grid.setColumnStretch(2, 1)
        self._pages = Picker(tr("The weights that are shown"), self._turn_to)
        self._classes = ButtonRow(tr("Class"), dict(enumerate(GLYPHS)), self._choose_class)
        self._waiting = label(tr("Add points of two classes first."), "muted")
        self.setLayout(column(row(self._classes, self._pages, None), grid, self._waiting, spacing=state.look.px(3)))

    def refresh(self) -> None:
        state = self.state
        alike = self._model and state.model and self._model.features == state.model.features
        if state.playback.caught_up or state.playback.passing or not alike:
            self._model = state.model
        model, ids = self._model, state.snapshot.class_ids
        situation = model and (model.features, model.basis.products, ids, self._page, state.restorations)
        if (situation,) != self._named_for:
            self._named_for = (situation,)
            self._name_rows(model, ids)
        if not model or len(model.features) != len(state.document.committed.features):  # the points are ahead
            return
        if (key := (state.fit and state.fit.problem, state.document.committed, situation)) != self._limits[0]:
            self._limits = key, _slider_limits(state, model)
        if len(model.weights) > 1:
            self._classes.show_value(ids[min(self._score, len(ids) - 1)])
        for each, term in zip(self._rows, self._terms, strict=False):
            each.show_value(float(model.weights[self._score, term]), float(self._limits[1][term]))

    def _name_rows(self, model: Model | None, class_ids: list[int]) -> None:
        names = [*self._weight_names(model), "b"] if model else []
        pages = [names[start : start + ROWS] for start in range(0, len(names), ROWS)]
        self._page = self._page if self._page < len(pages) else 0
        self._score = self._score if model and self._score < len(model.weights) else 0
        self._terms = [*range(1, len(names)), 0][ROWS * self._page : len(names)][:ROWS]
        self._pages.show_entries([", ".join(page) for page in pages], self._page)
        self._pages.setVisible(len(pages) > 1)
        self._classes.setVisible(bool(model and len(model.weights) > 1))
        for class_id, each in self._classes.buttons.items():
            each.setVisible(class_id in class_ids)
        self._waiting.setVisible(not model)
        for at, entry in enumerate(self._rows):
            for widget in entry.widgets:
                widget.setVisible(at < len(self._terms))
            if at < len(self._terms):
                entry.name(pages[self._page][at])

    def _weight_names(self, model: Model) -> list[str]:
        if self.state.data.planar and model.basis.degree == 1:
            return symbols("w", len(model.features))
        return [f"w({name})" for name in term_titles(model)]

    def _choose(self, at: int, value: float | None) -> None:
        if self._model and at < len(self._terms):
            self._model = with_weight(self._model, self._score, self._terms[at], value)
            self.state.playback.set_playing(False)
            self.state.set_weights(self._model)

    def _turn_to(self, page: int) -> None:
        self._page = page
        self.refresh()

    def _choose_class(self, class_id: int) -> None:
        if class_id in (ids := self.state.snapshot.class_ids):
            self._score = ids.index(class_id)
        self.refresh()
