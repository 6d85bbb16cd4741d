"""A Table from NumPy's .npy."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrgui.core.messages import InputError, tr
from lrgui.formats.archive import array_in, damaged
from lrgui.formats.tables.declared import NUMBER_KINDS, Variable, table_of_columns
from lrgui.formats.tables.table import Progress, Table, check_shape


def is_npy(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY")


def read_npy(data: bytes, progress: Progress | None) -> Table:
    array = npy_array(data)
    if names := array.dtype.names:
        return table_of_columns(list(map(Variable, names)), [_readable(array[name]) for name in names], progress)
    columns = _readable(array.T if array.ndim == 2 else array[None])
    return table_of_columns([Variable("")] * len(columns), columns, progress)


def npy_array(data: bytes, most_dimensions: int = 2) -> NDArray[Any]:
    array = array_in(data)
    shape, names = array.shape, array.dtype.names or ()
    for dtype in [array.dtype[name] for name in names] or [array.dtype]:
        if dtype.kind not in NUMBER_KINDS + "SUM" or not dtype.itemsize:
            raise InputError(tr("The array holds {type}, but a table holds real numbers, text or dates.", type=dtype))
    if not 1 <= len(shape) <= (1 if names else most_dimensions):
        raise InputError(tr("The array has the shape {shape}, but a table has only rows and columns.", shape=shape))
    check_shape(shape[0], len(names) or prod(shape[1:]))
    return array


def _readable(values: NDArray[Any]) -> NDArray[Any]:
    """Bytes as text, and dates in microseconds, which are the finest that Python has."""
    try:
        if values.dtype.kind == "S":
            return np.strings.decode(values, "utf-8")
        return values.astype("datetime64[us]") if values.dtype.kind == "M" else values
    except (ValueError, OverflowError) as error:
        raise damaged() from error
