"""Grids over the plane, and the lines along which a value is constant. There is no Qt here."""

from functools import lru_cache

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.geometry import leads
from lrgui.core.model import Model
from lrgui.formats.saved_scene import ViewRange

FINE = 112  # grid points along each axis
COARSE = 40


def grid(view: ViewRange, size: int) -> tuple[Floats, Floats]:
    return np.linspace(*view[0], size), np.linspace(*view[1], size)


@lru_cache(8)
def _mesh(view: ViewRange, size: int) -> tuple[Floats, ...]:
    return tuple(np.meshgrid(*grid(view, size)))


def grid_spots(view: ViewRange, size: int) -> Floats:
    """[size, size, 2], with one row for each y."""
    return np.stack(_mesh(view, size), axis=-1)


@lru_cache(6)
def grid_design(basis: Basis, view: ViewRange, size: int) -> Floats:
    return basis.design(at_levels(basis, grid_spots(view, size).reshape(-1, 2)))


def at_levels(basis: Basis, places: Floats) -> Floats:
    """The features at these places. With one, height plays no part; and a level fills the band around it."""
    x = places[:, : len(basis.center)].copy()
    for j, levels, _ in basis.encoding.categories:
        x[:, j] = x[:, j].round().clip(0, len(levels) - 1)
    return x


def is_straight(model: Model) -> bool:
    """One straight boundary."""
    return model.basis.additive and not model.basis.encoding.categories and len(model.classes) == 2


def boundary(model: Model, view: ViewRange, threshold: float, size: int = FINE) -> list[Floats]:
    """The lines, each [points, 2], where the predicted class changes."""
    size = 2 if is_straight(model) else size  # interpolating between the corners is then exact
    rows = leads(model.weights @ grid_design(model.basis, view, size), threshold)
    return [line for row in rows for line in contour(row.reshape(size, size), view, 0)]


def contour(values: Floats, view: ViewRange, level: float) -> list[Floats]:
    """`values` is a square grid over `view`, with one row for each y."""
    from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

    if not values.min() < level < values.max():
        return []
    # Directly, as contourpy.contour_generator spends longer on its checks than on the lines.
    x, y = _mesh(view, len(values))
    generator = SerialContourGenerator(
        x,
        y,
        values,
        None,  # type: ignore[arg-type]
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterCode,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    return [np.asarray(line) for line in generator.lines(level)]
