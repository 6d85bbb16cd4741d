"""The pinned model among the scene's columns and classes, which are matched with its own by name."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.label_types import NUMBER, label_key
from lrgui.core.link import decide
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.formats.saved_scene import ViewRange
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.traces import Trace, boundary_traces, curve_traces, curves_of
from lrgui.views.common.typical import typical


@dataclass(frozen=True, eq=False)
class Pinned:
    model: Model
    own: Dataset  # that it was fitted on
    data: Dataset  # of the scene

    @property
    def places(self) -> list[int | None]:
        """Where each of its features is in the scene."""
        if self.own.x is self.data.x and len(self.own.features) == len(self.data.features):  # at most renamed
            return list(range(len(self.own.features)))
        place = {name: j for j, name in enumerate(self.data.features)}
        return [place.get(name) for name in self.own.features]

    @property
    def missing(self) -> list[int]:
        """Its features that the scene lacks. A slice holds them at their typical values."""
        return [j for j, place in enumerate(self.places) if place is None]

    @property
    def class_ids(self) -> list[int]:
        """Where each of its classes is in the scene, or −1."""
        renamed = self.own.y is self.data.y and len(self.own.classes) == len(self.data.classes)
        names = (
            self.data.classes if set(self.own.classes) == set(self.data.classes) or not renamed else self.own.classes
        )
        return [names.index(name) if name in names else -1 for name in self.model.classes]

    @property
    def obstacle(self) -> str | None:
        """Why it has no place in any picture of the scene."""
        if self.own.label != self.data.label or sum(k >= 0 for k in self.class_ids) < 2:
            return tr("the pinned model is of other classes, so it is not drawn")
        if len(self.missing) == len(self.own.features):
            return tr("the pinned model is of other features, so it is not drawn")
        return None

    def scores(self, x: Floats) -> Floats:
        """Of the scene's rows; NaN for a level that it has never seen."""
        rows = np.tile(typical(self.own).values, (len(x), 1))
        for j, place in enumerate(self.places):
            if place is not None:
                rows[:, j] = self._column(j, place, x[:, place])
        return self.model.scores(rows)

    def _column(self, j: int, place: int, values: Floats) -> Floats:
        """Numbers may be levels on either side."""
        theirs, encoding = self.own.encoding.category.get(j), self.data.encoding
        if not theirs and place not in encoding.category:
            return values
        distinct, rows = np.unique(values, return_inverse=True)
        keys = [label_key(encoding.text(place, value)) for value in distinct.tolist()]
        if theirs:
            codes = {label_key(level): float(code) for code, level in enumerate(theirs.levels)}
            return np.array([codes.get(key, np.nan) for key in keys])[rows]
        return np.array([float(key) if NUMBER.fullmatch(key) else np.nan for key in keys])[rows]

    @np.errstate(invalid="ignore")
    def traces(self, cut: Slice, view: ViewRange, class_ids: list[int]) -> list[Trace]:
        """Beside those of a model with these classes."""
        if len(cut.axes) == 2:
            return boundary_traces(view, lambda places: self.scores(cut.rows_at(places)), self.model.threshold)
        ours, theirs = curves_of(cut, class_ids), self.class_ids
        curves = [
            each._replace(row=theirs.index(class_ids[each.row])) for each in ours if class_ids[each.row] in theirs
        ]
        return curve_traces(cut, view, curves, lambda places, level: self.scores(cut.rows_at(places, level)))

    def disagrees(self, scores: Floats, decisions: Ints) -> Flags:
        """Where its own `scores` give another class of the scene than `decisions`."""
        own = np.array(self.class_ids)[decide(scores, self.model.threshold)]
        return np.asarray((own != decisions) & np.isfinite(scores).all(axis=0))
