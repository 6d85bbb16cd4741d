"""A projection places rows on the canvas's two axes. The one in use follows the choices and the weights."""

from collections.abc import Callable
from typing import NamedTuple

from lrgui.app.background_value import BackgroundValue
from lrgui.app.state import AppState
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas.numbers.along import SAMPLE, Along, leftover
from lrgui.views.canvas.numbers.apart import difference
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.options import Axes, chosen_axes, holding, shows_proportions
from lrgui.views.common.typical import held_values, typical

Projection = Slice | Along

QUICK = 40_000  # rows times terms up to which what is left is found within the frame


class Guide(NamedTuple):
    """What holds the view along w still."""

    best: Model | None  # None if there are no best weights
    left: Model


def columns_of(data: Dataset) -> object:
    return data.features, data.encoding


def layout_of(state: AppState) -> object:
    """What was worked out for another layout cannot stand in for a moment."""
    return columns_of(state.data), len(state.data.classes), chosen_axes(state)


def chosen_slice(state: AppState, axes: Axes) -> Slice:
    data, shown = state.document.committed, tuple(j for j in axes[:2] if j is not None)
    values = spreads = (0.0,) * len(data.features)
    if len(shown) < len(data.features):
        values, spreads = held_values(data, state.view[holding(state)]), typical(data).spreads
    rug = axes.against_probability and (len(data.features) > 1 or shows_proportions(state))
    return Slice(shown, values, spreads, data.encoding, len(data.classes), axes.curves, rug)


def shown_model(state: AppState, projection: Projection) -> tuple[Model | None, list[int]]:
    """With the places of its classes in the scene. Along w, it is the one that has placed the points."""
    if isinstance(projection, Along):
        return projection.model, list(projection.class_ids)
    return state.model, state.snapshot.class_ids


class Projector:
    def __init__(self, state: AppState) -> None:
        self._state = state
        self._guide: BackgroundValue[Guide] = BackgroundValue(state)
        self._looked_at: tuple[int, object] | None = None
        self._fitted: ViewRange | None = None
        self._columns: object = None
        self.frozen = False  # along w, the points wait for the eraser
        self.best: Model | None = None
        self.apart: Model | None = None  # what is up the canvas in place of what is left, beside a student's run
        self.projection: Projection
        self.follow()

    @property
    def outdated(self) -> bool:
        return self._columns != columns_of(self._state.data)

    def follow(self) -> None:
        state, axes = self._state, chosen_axes(self._state)
        if not (self.frozen and not self.outdated and axes == self.axes):
            self.axes: Axes = axes
            self.apart = None
            self.ready = True  # False while the points' places along w are not yet known
            self.projection = self._along(axes) if axes.across is None else chosen_slice(state, axes)
            self._columns = columns_of(state.data)
        self._notice_other_axes()

    def _notice_other_axes(self) -> None:
        """A zoom means nothing on them. A scene that has just been opened brings its own."""
        state, data, before = self._state, self._state.data, self._looked_at
        names = [None if j is None else (data.features[j], j in data.encoding.category) for j in self.axes[:2]]
        self._looked_at = state.restorations, (names, self.axes.across is None and len(data.classes))
        if before and before[0] == state.restorations and before != self._looked_at and not data.planar:
            state.view.fitted, self._fitted = state.view.ranges, None

    def fit_view(self, extent: Callable[[], ViewRange]) -> None:
        """Unless the user has zoomed or panned. A slice is fitted once, so that it holds still under an edit."""
        view = self._state.view
        if view.ranges is view.fitted and (view.fitted is not self._fitted or isinstance(self.projection, Along)):
            if (ranges := extent()) != view.ranges:
                view.fit(ranges)
            self._fitted = view.fitted

    def _along(self, axes: Axes) -> Along:
        state, data, model = self._state, self._state.document.committed, self._state.model
        fit, columns = state.fit if model else None, columns_of(data)

        def work() -> Guide:
            best = fit.problem.model(fit.run.optimum.theta) if fit else None
            finite = fit and not fit.run.optimum.separated
            return Guide(best if finite else None, leftover(data, best or model))

        if fit or state.playback.caught_up:
            terms = model.coef.shape[1] if model else len(data.features)
            quick = min(data.total, SAMPLE) * terms <= QUICK
            self._guide.get(fit.problem if fit else data, work, quick=quick, layout=columns)
        if not (guide := self._guide.of_layout(columns)):
            self.ready, self.best = False, None
            return Along(None, (), 0)
        self.best = guide.best if guide.best and model and guide.best.classes == model.classes else None
        if model and state.yours and axes.up is None:
            self.apart = difference(state.yours, model)
        up = (self.apart or guide.left) if axes.up is None else axes.up
        return Along(model, tuple(state.snapshot.class_ids) if model else (), up)
