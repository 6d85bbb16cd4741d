"""Weights out to files and the clipboard, and back in. A format is one module and one line in a table."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lrgui.core.messages import InputError, phrase, tr
from lrgui.core.model import FittedModel, Model
from lrgui.formats.archive import reading
from lrgui.formats.atomic import atomic_write
from lrgui.formats.weights import csv_file, json_file, npz_file, onnx_file, python_file
from lrgui.formats.weights.json_file import weights_json
from lrgui.formats.weights.keys import MAX_BYTES
from lrgui.formats.weights.latex import latex
from lrgui.formats.weights.plain_text import plain_text
from lrgui.formats.weights.spreadsheet import spreadsheet_formula

__all__ = ["TEXT_FORMATS", "WEIGHT_FORMATS", "read_weights", "weight_format", "weights_json", "write_weights"]


@dataclass(frozen=True)
class WeightFormat:
    title: str
    encode: Callable[[FittedModel], bytes]
    decode: Callable[[bytes], FittedModel] | None = None  # None: it cannot be read back


@dataclass(frozen=True)
class TextFormat:
    title: str
    function: Callable[[Model], str]  # may raise InputError


WEIGHT_FORMATS = {
    ".json": WeightFormat(phrase("JSON weights"), json_file.encode, json_file.decode),
    ".csv": WeightFormat(phrase("CSV table"), csv_file.encode, csv_file.decode),
    ".npz": WeightFormat(phrase("NumPy arrays"), npz_file.encode, npz_file.decode),
    ".py": WeightFormat(phrase("Python module"), python_file.encode),
    ".onnx": WeightFormat(phrase("ONNX model"), onnx_file.encode),
}

TEXT_FORMATS = {
    "text": TextFormat(phrase("Plain text"), plain_text),
    "latex": TextFormat(phrase("LaTeX"), latex),
    "spreadsheet": TextFormat(phrase("Spreadsheet formula"), spreadsheet_formula),
}


def weight_format(path: Path) -> WeightFormat:
    """The format that `path` would be written in."""
    if path.suffix.lower() not in WEIGHT_FORMATS:
        message = tr("The suffix picks the format, so {path} must end in one of {suffixes}.")
        raise InputError(message.format(path=path, suffixes=", ".join(WEIGHT_FORMATS)))
    return WEIGHT_FORMATS[path.suffix.lower()]


def write_weights(model: FittedModel, path: Path | str) -> None:
    content = weight_format(Path(path)).encode(model)
    with atomic_write(Path(path)) as file:
        file.write(content)


def read_weights(path: Path | str) -> FittedModel:
    """Any suffix that is not in the table is taken for JSON, which is what `lrgui fit` prints."""
    path = Path(path)
    decode = WEIGHT_FORMATS.get(path.suffix.lower(), WEIGHT_FORMATS[".json"]).decode
    if decode is None:
        readable = ", ".join(suffix for suffix, kind in WEIGHT_FORMATS.items() if kind.decode)
        message = tr("{path} is for other programs. lrgui reads weights from {suffixes}.")
        raise InputError(message.format(path=path, suffixes=readable))
    with reading(path, MAX_BYTES) as content:
        return decode(content)
