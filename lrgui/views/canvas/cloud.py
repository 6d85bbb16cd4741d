"""The points in view: one by one while they can be told apart, else as a density or a sample."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from lrgui.core.arrays import Flags, Floats, Ints, Labels, sample_rows
from lrgui.core.features import Basis
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.drawing.frame import Frame
from lrgui.drawing.images import as_image, rgb
from lrgui.drawing.stacks import Stacks, tally, wholly_held
from lrgui.drawing.theme import Theme
from lrgui.formats.saved_scene import ViewRange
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
    rows: Ints  # one for each marker; empty when there is a density instead
    counts: Ints
    hollow: Flags  # held out
    density: QImage | None
    sampled: bool
    _designs: dict[Basis, Floats] = field(default_factory=dict)

    @classmethod
    def of(cls, data: Dataset, cut: Slice | None, frame: Frame, theme: Theme, held: Ints | None) -> "Cloud":
        """Along w there is no `cut`: the points move at every step, so all count as in view."""
        inside = _inside(data, cut, frame.view) if cut else np.ones(len(data), bool)
        counted = None if are_many(data, inside) else tally(data, np.flatnonzero(inside), MOST_MARKERS, held)
        if counted:
            return cls(data, frame, *counted, density=None, sampled=False)
        if cut and data.planar:
            rows, counts, density = np.empty(0, np.intp), np.empty(0, np.intp), _density(data, cut, frame, theme)
        else:  # a density could neither follow the steps nor fade
            (rows, counts), density = np.unique(_sample(data, inside), return_counts=True), None
        return cls(data, frame, rows, counts, wholly_held(data, rows, held), density, not data.planar)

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


def are_many(data: Dataset, inside: Flags | None = None) -> bool:
    """Whether a glance at a sample shows too many different rows for markers. Rows differ if their sums do."""
    if len(data) <= MOST_MARKERS:
        return False
    rows = sample_rows(len(data), 2 * MOST_MARKERS)
    return len(np.unique(data.x[rows if inside is None else rows[inside[rows]]].sum(axis=1))) > MOST_MARKERS


def _sample(data: Dataset, inside: Flags) -> Ints:
    if inside.all():
        return data.sample(MOST_MARKERS)
    within = np.flatnonzero(inside)
    if data.cases is None:  # which spares copying the rows
        return within[sample_rows(len(within), MOST_MARKERS)]
    return within[data.rows(within).sample(MOST_MARKERS)]


def _chunks(data: Dataset, cut: Slice, view: ViewRange) -> Iterator[tuple[slice, Floats, Floats, Flags]]:
    """Some rows, their places, and which are in view. A million at once would take as much memory as the data."""
    (left, right), (bottom, top) = view
    for start in range(0, max(len(data), 1), CHUNK):
        part = slice(start, start + CHUNK)
        x, y = cut.places(data.x[part], data.y[part])
        yield part, x, y, (x >= left) & (x < right) & (y >= bottom) & (y < top)


def _inside(data: Dataset, cut: Slice, view: ViewRange) -> Flags:
    return np.concatenate([inside for *_, inside in _chunks(data, cut, view)])


def _density(data: Dataset, cut: Slice, frame: Frame, theme: Theme) -> QImage:
    """Each cell has the mean colour of its points, and is the more opaque the more it holds."""
    (left, right), (bottom, top) = frame.view
    columns = max(1, int(frame.box.width() / CELL))
    rows = max(1, int(frame.box.height() / (CELL if len(data.features) == 2 else 6 * CELL)))
    counts = np.zeros((rows * columns, len(data.classes)), np.float32)
    for part, x, y, inside in _chunks(data, cut, frame.view):
        column = ((x - left) * (columns / (right - left))).clip(0, columns - 1).astype(np.intp)
        row = ((y - bottom) * (rows / (top - bottom))).clip(0, rows - 1).astype(np.intp)
        cases = inside if data.cases is None else inside * data.cases[part]
        np.add.at(counts.ravel(), (row * columns + column) * len(data.classes) + data.y[part], cases.astype(np.float32))
    total = counts @ np.ones(len(data.classes), np.float32)
    channels = np.empty((rows * columns, 4), np.float32)
    channels[:, :3] = counts @ np.array([rgb(colour) for colour in theme.classes[: len(data.classes)]])
    channels[:, :3] /= np.maximum(total, 1)[:, None]
    channels[:, 3] = (total > 0) * (110 + 145 * np.log(np.maximum(total, 1)) / np.log(max(total.max(), 2)))
    image = as_image(channels.reshape(rows, columns, 4))  # stretched here, as at each frame it takes ten times as long
    return image.scaled(frame.box.size().toSize(), mode=Qt.TransformationMode.SmoothTransformation)
