"""The points in view: one by one while they can be told apart, else as a density or a sample."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtGui import QImage

from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.core.features import Basis
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.drawing.frame import Frame
from lrgui.drawing.sketch import as_image, rgb
from lrgui.drawing.stacks import Stacks, tally
from lrgui.drawing.theme import Theme
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.canvas.numbers.projection import Projection
from lrgui.views.canvas.numbers.slice import Slice

MOST_MARKERS = 2_000
CELL = 3  # pixels
CHUNK = 65_536


@dataclass(frozen=True, eq=False)
class Cloud:
    data: Dataset
    frame: Frame
    rows: Ints  # one for each set of identical points; empty when there is a density instead
    counts: Ints
    hollow: Flags  # held out
    density: QImage | None
    sampled: bool
    _designs: dict[Basis, Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Dataset, cut: Slice | None, frame: Frame, theme: Theme, held_out: Flags | None) -> "Cloud":
        """Along w there is no `cut`: the points move at every step, so all count as in view."""
        inside, density = np.ones(len(data), bool), None
        if cut:
            (left, right), (bottom, top) = frame.view
            x, y = cut.places(data.x, data.y)
            inside = (x >= left) & (x < right) & (y >= bottom) & (y < top)
        within = np.flatnonzero(inside)
        if counted := tally(data, within, MOST_MARKERS, held_out):
            rows, counts = counted
        elif data.planar:
            rows, counts, density = within[:0], within[:0], _density(data, y, inside, frame, theme)
        else:  # a density could neither follow the steps nor fade
            visible = data if inside.all() else data.rows(within)
            rows, counts = np.unique(within[visible.sample(MOST_MARKERS)], return_counts=True)
        hollow = np.zeros(len(rows), bool) if held_out is None else held_out.take(rows, mode="clip")
        return cls(data, frame, rows, counts, hollow, density, not counted and not data.planar)

    @cached_property
    def x(self) -> Floats:
        return self.data.x[self.rows]

    @cached_property
    def y(self) -> Labels:
        return self.data.y[self.rows]

    def scores(self, model: Model) -> Floats:
        """The terms are kept, so that a step costs one product."""
        if model.basis not in self._designs:
            if len(self._designs) > 1:
                self._designs.clear()
            self._designs[model.basis] = model.basis.design(self.x)
        return model.weights @ self._designs[model.basis]

    def stacks(self, projection: Projection, which: Flags, frame: Frame, scale: float) -> Stacks:
        """Some of the markers in `frame`, which is ahead of the cloud's own while a pan is being worked out."""
        x, y, size, along = self.x, self.y, self.marker_size * scale, isinstance(projection, Along)
        places = projection.places(x, y, self.scores) if isinstance(projection, Along) else projection.places(x, y)
        spots, counts, hollow = np.column_stack(places)[which], self.counts[which], self.hollow[which]
        # Pixels that move with the data, so that panning changes nothing. Points that move would flicker in them.
        cells = None if along else np.round(spots / frame.unit)
        return Stacks.of(frame.pixels(*spots.T), y[which], size, counts, hollow, cells, upright=along)

    @property
    def crowded(self) -> bool:
        """A table's rows overlap too much for numbers and rings to be read."""
        return not self.data.planar and len(self.rows) > 150

    @property
    def marker_size(self) -> float:
        return 13 if len(self.rows) <= 150 else 10 if len(self.rows) <= 600 else 7


def _density(data: Dataset, y: Floats, inside: Flags, frame: Frame, theme: Theme) -> QImage:
    """Each cell has the mean colour of its points, and is the more opaque the more it holds."""
    (left, right), (bottom, top) = frame.view
    columns = max(1, int(frame.box.width() / CELL))
    rows = max(1, int(frame.box.height() / (CELL if len(data.features) == 2 else 6 * CELL)))
    cells = np.empty(len(data), np.int32)
    for start in range(0, len(data), CHUNK):
        part = slice(start, start + CHUNK)
        column = ((data.x[part, 0] - left) * (columns / (right - left))).clip(0, columns - 1).astype(np.int32)
        row = ((y[part] - bottom) * (rows / (top - bottom))).clip(0, rows - 1).astype(np.int32)
        cells[part] = (row * columns + column) * len(data.classes) + data.y[part]
    cases = None if data.cases is None else data.cases[inside]
    counts = np.bincount(cells[inside], cases, minlength=rows * columns * len(data.classes)).astype(np.float32)
    counts = counts.reshape(rows * columns, -1)
    total = counts @ np.ones(len(data.classes), np.float32)
    channels = np.empty((rows * columns, 4), np.float32)
    channels[:, :3] = counts @ np.array([rgb(colour) for colour in theme.classes[: len(data.classes)]])
    channels[:, :3] /= np.maximum(total, 1)[:, None]
    channels[:, 3] = (total > 0) * (110 + 145 * np.log(np.maximum(total, 1)) / np.log(max(total.max(), 2)))
    return as_image(channels.reshape(rows, columns, 4))
