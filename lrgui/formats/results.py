"""Predictions, points and the loss history as CSV, at full precision."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lrgui.core.arrays import Floats
from lrgui.core.encoding import SECONDS_A_DAY
from lrgui.core.link import decide, probabilities
from lrgui.core.model import Model
from lrgui.core.uncertainty import Uncertainty
from lrgui.data.dataset import Dataset
from lrgui.formats.atomic import atomic_write
from lrgui.formats.cells import BOM, distinct_names, text_cell

Columns = list[NDArray[Any]]  # of numbers, or of finished cells in UTF-8

MOST_DAYS = 1e8  # a point that was dragged further from 1970 than this is no date
ROWS_COMPUTED_AT_ONCE = 16_384
CELLS_BETWEEN_PAUSES = 8_192  # formatting holds the GIL, and the window needs it many times a frame


def write_predictions(
    file: BinaryIO, model: Model, x: Floats, spread: Uncertainty | None = None, *, for_excel: bool = False
) -> None:
    """A row with a missing value gets empty cells. `for_excel` adds the byte order mark that a pipe should not get."""
    blocks = ([*_predictions(model, x[rows]), *_interval(spread, x[rows])] for rows in _blocks(len(x)))
    _write(file, _prediction_header(model) + ["low", "high"] * bool(spread), blocks, for_excel=for_excel)


def write_points(path: Path | str, data: Dataset, model: Model | None) -> None:
    """As a table would have them: levels as words, dates as dates, each row's count, and 1 to mark a test row."""
    given, predicted = [*data.features, data.label], _prediction_header(model) if model else []
    notes: dict[str, NDArray[Any]] = {} if data.cases is None else {"count": data.cases}
    if data.test is not None and data.has_test_rows:
        notes["test_row"] = data.test.astype(np.uint8)
    header = [*given, *distinct_names([*notes, *predicted], given)]
    labels, writers = _cells(data.classes), [_writer(data, j) for j in range(len(data.features))]
    blocks = (
        [
            *(write(column) for write, column in zip(writers, data.x[rows].T, strict=True)),
            labels[data.y[rows]],
            *(note[rows] for note in notes.values()),
            *(_predictions(model, data.x[rows]) if model else []),
        ]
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


def _writer(data: Dataset, feature: int) -> Callable[[Floats], NDArray[Any]]:
    """What turns values of this feature into a column."""
    if category := data.encoding.category.get(feature):
        levels = _cells(category.levels)
        return lambda places: levels[places.astype(np.intp)]
    days = data.x[:, feature]
    if feature not in data.encoding.dates or not (np.abs(days) < MOST_DAYS).all():
        return np.asarray
    moments = _moments(days)
    unit = next(unit for unit in ("D", "s", "ms") if (moments.astype(f"M8[{unit}]") == moments).all())
    return lambda days: np.strings.replace(_moments(days).astype(f"M8[{unit}]").astype("S"), b"T", b" ").astype(object)


def _moments(days: Floats) -> NDArray[Any]:
    return np.round(days * SECONDS_A_DAY * 1000).astype("M8[ms]")


def _prediction_header(model: Model) -> list[str]:
    return [*(f"P({name})" for name in model.classes), "predicted"]


def _predictions(model: Model, x: Floats) -> Columns:
    with np.errstate(all="ignore"):  # NaN marks the rows that have no answer
        scores = model.scores(x)
        p = probabilities(scores)
    classes = _cells(model.classes)[decide(scores, model.threshold)]
    classes[np.isnan(p[0])] = b""
    return [*p, classes]


@np.errstate(all="ignore")
def _interval(spread: Uncertainty | None, x: Floats) -> Columns:
    return list(spread.interval(x)) if spread else []


def _cells(names: Sequence[str]) -> NDArray[Any]:
    return np.array([text_cell(name).encode() for name in names], object)


def _blocks(count: int, size: int = ROWS_COMPUTED_AT_ONCE) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def _write(file: BinaryIO, header: Sequence[str], blocks: Iterable[Columns], *, for_excel: bool = True) -> None:
    file.write((BOM * for_excel + ",".join(map(text_cell, header)) + "\n").encode())
    for columns in blocks:
        for rows in _blocks(len(columns[0]), max(1, CELLS_BETWEEN_PAUSES // len(header))):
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
