"""What can be seen of a surface, and how it is lit. There is no Qt here.

Each column of the picture is an upright cut through the surface. Going away along it, a place is in sight if it is
above all that came before, or below all of it, where the underside shows. That is the floating horizon method.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lrgui.core.arrays import Flags, Floats
from lrgui.core.link import sigmoid
from lrgui.drawing.surface.camera import CORNERS, Camera

TONES, LIGHTS = 256, 128  # the size of a palette: by height, and from dark to bright
LAMP = np.array([-0.5, -0.25, 0.83]).tolist()  # to the right, away and up; it moves with the camera
BESIDE = np.array([[-0.5], [0.5]])
UNDERSIDE = 0.45  # of the light


def _clipped(values: Floats, low: float, high: float) -> Floats:
    """Several times as quick as `clip` for few values."""
    return np.minimum(np.maximum(values, low), high)


@dataclass(frozen=True, eq=False)
class Terrain:
    """Heights over the floor of the box."""

    values: Floats  # a square grid, with one row for each y
    logistic: bool = False  # they are scores, whose sigmoid is the height: a coarse grid then holds the steepest cliff

    @cached_property
    def _layers(self) -> NDArray[np.float32]:
        """The values, and their slopes along x and y."""
        along_y, along_x = np.gradient(self.values, 2 / (len(self.values) - 1))
        return np.array([self.values, along_x, along_y], np.float32).reshape(3, -1)

    def heights(self, x: Floats, y: Floats) -> Floats:
        values = self._interpolated(self._layers[:1], x, y)[0]
        return sigmoid(values) if self.logistic else values

    def with_slopes(self, x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
        values, along_x, along_y = self._interpolated(self._layers, x, y)
        if not self.logistic:
            return values, along_x, along_y
        p = sigmoid(values.clip(-30, 30))
        return p, along_x * (slope := p * (1 - p)), along_y * slope

    def _interpolated(self, layers: NDArray[np.float32], x: Floats, y: Floats) -> Floats:
        size = len(self.values)
        x, y = ((each + 1) * ((size - 1) / 2) for each in (x, y))
        column, row = (_clipped(np.floor(each), 0, size - 2) for each in (x, y))
        cells, x, y = (row * size + column).astype(np.intp), x - column, y - row
        a, b, c, d = (layers[:, corner:].take(cells, axis=1, mode="clip") for corner in (0, 1, size, size + 1))
        near, far = a + (b - a) * x, c + (d - c) * x
        return np.asarray(near + (far - near) * y)


class Relief:
    """A terrain as a camera sees it, in `columns` cuts of `samples` places each."""

    def __init__(self, terrain: Terrain, camera: Camera, columns: int, samples: int) -> None:
        self.terrain, self.camera, self.samples = terrain, camera, samples
        self.reach = float(camera.turned(*CORNERS.T)[0].max())  # to the left and to the right
        self._width = 2 * self.reach / columns
        across = (np.arange(columns) + 0.5) * self._width - self.reach
        self._near, self._far = camera.floor_span(across)
        near, far = (each.astype(np.float32)[:, None] for each in (self._near, self._far))
        self._away = near + (far - near) * np.linspace(0, 1, samples, dtype=np.float32)
        self._heights, *self._slopes = terrain.with_slopes(
            *camera.unturned(across.astype(np.float32)[:, None], self._away)
        )
        up = camera.up(self._away, self._heights)
        self._upper, self._lower = np.maximum.accumulate(up, axis=1), np.minimum.accumulate(up, axis=1)
        self.bottom, self.top = float(self._lower[:, -1].min()), float(self._upper[:, -1].max())

    def sees(self, x: Floats, y: Floats, heights: Floats, margin: float = 0.002) -> Flags:
        """Whether the surface leaves these places in sight, or covers them by no more than `margin`."""
        across, away = self.camera.turned(x, y)
        up, (columns, samples) = self.camera.up(away, heights), self._away.shape
        # Either of the cuts beside a place will do, or a slope would hide what lies on it.
        column = _clipped((across + self.reach) / self._width + BESIDE, 0, columns - 1).astype(np.intp)
        near, far = self._near.take(column), self._far.take(column)
        before = (away - near) / (far - near) * (samples - 1) - 0.5
        at = column * samples + _clipped(before, 0, samples - 1).astype(np.intp)
        seen = (before < 0) | (up >= self._upper.take(at) - margin) | (up <= self._lower.take(at) + margin)
        return np.asarray(seen[0] | seen[1])

    def place_at(self, across: float, up: float) -> Floats | None:
        """The x and y of the surface at this spot of the picture."""
        if abs(across) >= self.reach:
            return None
        column = int((across + self.reach) / self._width)
        upper, lower, away = self._upper[column], self._lower[column], self._away[column]
        if not lower[-1] <= up <= upper[-1]:
            return None
        distance = np.interp(up, upper, away) if up >= upper[0] else np.interp(-up, -lower, away)
        return np.array(self.camera.unturned(across, distance)).clip(-1, 1)

    def picture(self, palette: NDArray[np.uint32], rows: int) -> NDArray[np.uint32]:
        """[rows, columns] of ARGB, from `top` to `bottom`. `palette` is [TONES, LIGHTS] of RGB."""
        columns, samples = self._away.shape
        # Down each column come the upper horizon from far to near, and then the lower one from near to far.
        down = np.hstack([self._upper[:, ::-1], self._lower])
        down = (self.top - down) * (rows / max(self.top - self.bottom, 1e-9))
        shades = np.empty((columns, 2 * samples), complex)  # tone and light together, as one search then finds both
        tones, light = self._heights.clip(0, 1) * (TONES - 1), self._light() * (LIGHTS - 1)
        shades.real[:, :samples], shades.real[:, samples:] = tones[:, ::-1], tones
        shades.imag[:, :samples], shades.imag[:, samples:] = light[:, ::-1], light * UNDERSIDE
        first, last = down[:, :1], down[:, -1:]
        middles = np.arange(rows, dtype=np.float32) + 0.5
        starts = np.arange(columns)[:, None] * (rows + 2.0)  # lays the columns end to end
        found = np.interp(
            np.minimum(np.maximum(middles, first), last) + starts, (down + starts).ravel(), shades.ravel()
        )
        colours = palette.take(found.real.astype(np.int32) * LIGHTS + found.imag.astype(np.int32), mode="clip")
        cover = (np.minimum(middles - first, last - middles) + 0.5).clip(0, 1)
        return np.ascontiguousarray((colours | (cover * 255).astype(np.uint32) << 24).T)

    def _light(self) -> Floats:
        """From 0 to 1. It wraps round to the slopes that face away from the lamp, so that they keep their shape."""
        (x, y), (along_x, along_y), height = self.camera.unturned(*LAMP[:2]), self._slopes, self.camera.height
        facing = LAMP[2] - along_x * (x * height) - along_y * (y * height)
        cosine = facing / np.sqrt(1 + (along_x**2 + along_y**2) * height**2) / math.hypot(*LAMP)
        light: Floats = (0.5 + 0.5 * cosine) ** 2
        return light


def hidden_share(terrain: Terrain, camera: Camera, places: Floats) -> float:
    """Roughly, of the upper side of the surface at these places of the floor."""
    x, y = places.T
    return 1 - float(Relief(terrain, camera, 32, 32).sees(x, y, terrain.heights(x, y) + 0.04).mean())


def densified(line: Floats) -> Floats:
    """The same line, [points, 2], with further points between its corners, so that it can follow a surface."""
    lengths = np.hypot(*np.diff(line, axis=0).T).clip(max=30)
    pieces = np.ceil(lengths / max(0.03, lengths.sum() / 600)).clip(min=1)  # of a long line, about 600 in all
    corners = np.r_[0, pieces.cumsum()]
    return np.column_stack([np.interp(np.arange(corners[-1] + 1), corners, each) for each in line.T])
