"""Predictions, points and the loss history as CSV, at full precision."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.arrays import Floats
from lrgui.core.link import decide, probabilities
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.formats.atomic import atomic_write
from lrgui.formats.cells import BOM, text_cell

Columns = list[NDArray[Any]]  # of numbers, or of finished cells in UTF-8

ROWS_COMPUTED_AT_ONCE = 16_384
CELLS_BETWEEN_PAUSES = 8_192  # formatting holds the GIL, and the window needs it many times a frame


def write_predictions(file: BinaryIO, model: Model, x: Floats, *, for_excel: bool = False) -> None:
    """A row with a missing value gets empty cells. `for_excel` adds the byte order mark that a pipe should not get."""
    blocks = (_predictions(model, x[rows]) for rows in _blocks(len(x)))
    _write(file, _prediction_header(model), blocks, for_excel=for_excel)


def write_points(path: Path | str, data: Dataset, model: Model | None) -> None:
    header = [*data.features, data.label, *(_prediction_header(model) if model else [])]
    labels = _cells(data.classes)
    blocks = (
        [*data.x[rows].T, labels[data.y[rows]], *(_predictions(model, data.x[rows]) if model else [])]
        for rows in _blocks(len(data))
    )
    with atomic_write(Path(path)) as file:
        _write(file, header, blocks)


def write_history(path: Path | str, steps: ArrayLike, losses: ArrayLike, held_out_losses: ArrayLike | None) -> None:
    columns: dict[str, NDArray[Any]] = {"step": np.asarray(steps, np.int64), "loss": np.asarray(losses, np.float64)}
    if held_out_losses is not None:
        columns["held_out_loss"] = np.asarray(held_out_losses, np.float64)
    with atomic_write(Path(path)) as file:
        _write(file, list(columns), [list(columns.values())])


def _prediction_header(model: Model) -> list[str]:
    return [*(f"P({name})" for name in model.classes), "predicted"]


def _predictions(model: Model, x: Floats) -> Columns:
    with np.errstate(all="ignore"):  # NaN marks the rows that have no answer
        scores = model.scores(x)
        p = probabilities(scores)
    classes = _cells(model.classes)[decide(scores, model.threshold)]
    classes[np.isnan(p[0])] = b""
    return [*p, classes]


def _cells(names: Sequence[str]) -> NDArray[Any]:
    return np.array([text_cell(name).encode() for name in names], object)


def _blocks(count: int, size: int = ROWS_COMPUTED_AT_ONCE) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def _write(file: BinaryIO, header: Sequence[str], blocks: Iterable[Columns], *, for_excel: bool = True) -> None:
    file.write((BOM * for_excel + ",".join(map(text_cell, header)) + "\n").encode())
    for columns in blocks:
        for rows in _blocks(len(columns[0]), CELLS_BETWEEN_PAUSES // len(header)):
            lines = zip(*(_written(column[rows]) for column in columns), strict=True)
            file.write(b"\n".join(map(b",".join, lines)) + b"\n")
            time.sleep(0)


def _written(column: NDArray[Any]) -> list[bytes]:
    """A number gets the shortest digits that read back exactly, or none if it is not finite."""
    import orjson  # many times faster than repr()

    if column.dtype == object:
        return list(column.tolist())
    array = orjson.dumps(np.ascontiguousarray(column), option=orjson.OPT_SERIALIZE_NUMPY)
    return array[1:-1].replace(b"null", b"").split(b",")
