"""A Table from NumPy's .npy. No size in it is trusted, and nothing is unpickled."""

import io
import warnings
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrgui.core.messages import InputError, tr
from lrgui.formats.tables.declared import (
    Variable,
    blocks_of,
    check_shape,
    declared_table,
    number_cells,
    pack_columns,
    pack_numbers,
    text_cell,
)
from lrgui.formats.tables.table import Progress, Table

_NUMBERS, _TEXT_AND_DATES = "biuf", "SUM"  # as `dtype.kind` has them


def is_npy(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY")


def read_npy(data: bytes, progress: Progress | None) -> Table:
    array, names = npy_array(data)
    if not names:
        array = array[:, np.newaxis] if array.ndim == 1 else array

    def pack(rows: slice) -> bytes:
        if names:
            return pack_columns(_cells(array[field][rows]) for field in array.dtype.names or ())
        return pack_numbers(array[rows]) if array.dtype.kind in _NUMBERS else pack_columns([_cells(array[rows])])

    variables = list(map(Variable, names or [""] * array.shape[1]))
    return declared_table(variables, blocks_of(len(array), len(variables), pack, progress))


def npy_array(data: bytes, most_dimensions: int = 2) -> tuple[NDArray[Any], tuple[str, ...]]:
    """A view of the data, and the names of its fields if it has any."""
    file = io.BytesIO(data)
    try:
        version, _ = np.lib.format.read_magic(file)
        read_header = np.lib.format.read_array_header_1_0 if version == 1 else np.lib.format.read_array_header_2_0
        with warnings.catch_warnings(action="ignore"):  # about files from Python 2
            shape, by_column, dtype = read_header(file)
        # Version 3 differs from 2 only in that its names are UTF-8.
        names = tuple(name.encode("latin-1").decode() if version == 3 else name for name in dtype.names or ())
    except Exception as error:  # NumPy and Python's parser raise a dozen kinds between them
        raise _damaged() from error
    if dtype.hasobject:
        raise InputError(tr("The array holds Python objects, and reading them could run code. Save it as numbers."))
    for each in [dtype[k] for k in range(len(names))] or [dtype]:
        if each.kind not in _NUMBERS + _TEXT_AND_DATES or not each.itemsize:
            raise InputError(tr("The array holds {type}, but a table holds real numbers, text or dates.", type=each))
    if not 1 <= len(shape) <= (1 if names else most_dimensions):
        raise InputError(tr("The array has the shape {shape}, but a table has only rows and columns.", shape=shape))
    check_shape(shape[0], len(names) or prod(shape[1:]))
    if min(shape) < 0 or prod(shape) * dtype.itemsize != len(data) - file.tell():
        raise _damaged()
    return np.frombuffer(data, dtype, offset=file.tell()).reshape(shape, order="F" if by_column else "C"), names


def _cells(values: NDArray[Any]) -> list[str]:
    if values.dtype.kind in _NUMBERS:
        return number_cells(values)
    values = values.ravel()
    try:
        if values.dtype.kind == "M":
            return list(map(text_cell, values.astype("datetime64[us]").tolist()))
        if values.dtype.kind == "S":
            return [text_cell(value.decode()) for value in values.tolist()]
        values.astype(values.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")  # NumPy does not check its text
    except (ValueError, OverflowError) as error:
        raise _damaged() from error
    return list(map(text_cell, values.tolist()))


def _damaged() -> InputError:
    return InputError(tr("The file is damaged or incomplete."))
