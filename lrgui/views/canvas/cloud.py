"""The points in view: one by one while they can be told apart, else as a density."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QImage

from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.data.dataset import Dataset
from lrgui.drawing.sketch import Frame, as_image, rgb
from lrgui.drawing.stacks import Stacks, tally
from lrgui.drawing.theme import Theme

MOST_MARKERS = 2_000
CELL = 3  # pixels
CHUNK = 65_536


def heights(x: Floats, y: Labels, classes: int) -> Floats:
    """Where points stand up the canvas: at their second feature, or with only one, at their label."""
    return x[:, 1] if x.shape[1] == 2 else y / (classes - 1)


@dataclass(frozen=True, eq=False)
class Cloud:
    data: Dataset
    frame: Frame
    rows: Ints  # one for each set of identical points; empty when there is a density instead
    counts: Ints
    hollow: Flags  # held out
    density: QImage | None

    @classmethod
    def of(cls, data: Dataset, frame: Frame, theme: Theme, held_out: Flags | None) -> "Cloud":
        (left, right), (bottom, top) = frame.view
        x, y = data.x[:, 0], heights(data.x, data.y, len(data.classes))
        inside = (x >= left) & (x < right) & (y >= bottom) & (y < top)
        counted = tally(data, np.flatnonzero(inside), MOST_MARKERS, held_out)
        rows, counts = counted or (np.empty(0, np.intp),) * 2
        hollow = np.zeros(len(rows), bool) if held_out is None else held_out.take(rows, mode="clip")
        return cls(data, frame, rows, counts, hollow, None if counted else _density(data, y, inside, frame, theme))

    def stacks(self, frame: Frame, scale: float) -> Stacks:
        """The markers in `frame`, which is ahead of the cloud's own while a pan is being worked out."""
        x, y = self.data.x[self.rows], self.data.y[self.rows]
        places = np.column_stack([x[:, 0], heights(x, y, len(self.data.classes))])
        cells = np.round(places / frame.unit)  # pixels that move with the data, so that panning changes nothing
        return Stacks.of(frame.pixels(*places.T), y, self.marker_size * scale, self.counts, self.hollow, cells)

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
    counts = np.bincount(cells[inside], minlength=rows * columns * len(data.classes)).astype(np.float32)
    counts = counts.reshape(rows * columns, -1)
    total = counts @ np.ones(len(data.classes), np.float32)
    channels = np.empty((rows * columns, 4), np.float32)
    channels[:, :3] = counts @ np.array([rgb(colour) for colour in theme.classes[: len(data.classes)]])
    channels[:, :3] /= np.maximum(total, 1)[:, None]
    channels[:, 3] = (total > 0) * (110 + 145 * np.log(np.maximum(total, 1)) / np.log(max(total.max(), 2)))
    return as_image(channels.reshape(rows, columns, 4))
