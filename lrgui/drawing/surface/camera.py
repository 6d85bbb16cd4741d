"""Where a surface is seen from. There is no perspective, so equal lengths look equal anywhere in the picture.

A surface stands in a box, with x and y from −1 to 1 and heights from 0 to 1.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.validation import within

LOWEST_TILT, HIGHEST_TILT = 5, 90
Turn, Tilt = within(float, -180, 180), within(float, LOWEST_TILT, HIGHEST_TILT)
CORNERS = np.array([(-1.0, -1.0), (1, -1), (1, 1), (-1, 1)])  # of the floor, anticlockwise
OBLIQUE = (30.0, -30.0, 60.0, -60.0, 120.0, -120.0, 150.0, -150.0)  # turns at which both axes of the floor can be read


@dataclass(frozen=True)
class Camera:
    turn: float  # degrees anticlockwise round the box; at 0, x runs to the right and y away
    tilt: float  # degrees above the floor
    height: float = 1  # of the box, whose sides are 2 long

    def turned(self, x: Any, y: Any) -> tuple[Any, Any]:
        """How far to the right, and how far away."""
        cos, sin = math.cos(math.radians(self.turn)), math.sin(math.radians(self.turn))
        return x * cos + y * sin, y * cos - x * sin

    def unturned(self, across: Any, away: Any) -> tuple[Any, Any]:
        y, x = self.turned(away, across)
        return x, y

    def up(self, away: Any, heights: Any) -> Any:
        tilt = math.radians(self.tilt)
        return away * math.sin(tilt) + heights * (self.height * math.cos(tilt))

    def project(self, x: Any, y: Any, heights: Any) -> tuple[Any, Any]:
        """Across and up the picture, from the middle of the floor."""
        across, away = self.turned(x, y)
        return across, self.up(away, heights)

    def floor_span(self, across: Floats) -> tuple[Floats, Floats]:
        """How far away the floor begins and ends, at these places across the picture."""
        starts, ways = np.array(self.unturned(across, 0)), np.array(self.unturned(0, 1))[:, None]
        ways = np.where(np.abs(ways) < 1e-9, 1e-9, ways)
        ends = (np.array([-1, 1])[:, None, None] - starts) / ways
        return ends.min(axis=0).max(axis=0), ends.max(axis=0).min(axis=0)


def wrapped(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


def off_aslant(uphill: Floats, turn: float) -> float:
    """By how many degrees a camera misses looking up this slope aslant, where both its face and its profile show."""
    return abs(abs(wrapped(turn - math.degrees(math.atan2(-uphill[0], uphill[1])))) - 55) if uphill.any() else 0
