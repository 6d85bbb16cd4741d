"""A Table from an SPSS, Stata or SAS file, with value labels in place of codes."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrgui.core.label_types import label_key, name_of
from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.formats.archive import damaged
from lrgui.formats.tables.declared import Variable, table_of_columns, text_cell
from lrgui.formats.tables.levels import in_class_order
from lrgui.formats.tables.questions import UnclearEncoding
from lrgui.formats.tables.table import MAX_CELLS, Progress, Table, check_shape

ValueLabels = Mapping[Any, str]  # by code, which is a number or text


class Format(NamedTuple):
    program: str
    reader: str  # in pyreadstat
    signature: bytes  # a pattern for the start of the file


_FORMATS = (
    Format("SPSS", "read_sav", rb"\$FL[23]@\(#\)"),
    Format("SPSS", "read_por", rb"(?s).{456,480}SPSSPORT"),
    Format("Stata", "read_dta", rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\x00"),
    Format("SAS", "read_sas7bdat", rb"\x00{12}\xc2\xea\x81\x60"),
    Format("SAS", "read_xport", rb"HEADER RECORD\*{7}LIB"),
)


def statistical_format(data: bytes) -> Format | None:
    return next((each for each in _FORMATS if re.match(each.signature, data)), None)


def read_statistical(data: bytes, kind: Format, path: Path, encoding: str | None, progress: Progress | None) -> Table:
    options = {"encoding": encoding} if encoding and kind.reader != "read_por" else {}
    if kind.reader == "read_xport" and len(data) % 80:  # nothing else shows that it was cut short
        raise damaged()
    _, about = _parse(data, kind, metadataonly=True, **options)
    width = len(about.column_names)
    check_shape(about.number_rows or 0, width)  # not every file states its rows
    values, about = _parse(data, kind, row_limit=min(MAX_POINTS, MAX_CELLS // width) + 1, **options)
    columns, height = list(values.values()), max(map(len, values.values()), default=0)
    check_shape(height, len(columns))
    if any(len(column) != height for column in columns):
        raise damaged()
    declared, remarks = about.variable_value_labels, list[str]()
    if kind.reader == "read_sas7bdat":
        declared, remarks = _from_catalogue(path, kind, about.original_variable_types, options)
    labels = [_labels_in_use(column, declared.get(name, {})) for name, column in values.items()]
    levels = [in_class_order(tuple(words.values())) for words in labels]
    variables = [Variable(name or "", each) for name, each in zip(values, levels, strict=True)]
    table = table_of_columns(variables, list(map(_array, columns, labels)), progress)
    weight = _weight_column(data, about) if kind.reader == "read_sav" else None
    return replace(table, encoding=encoding, remarks=tuple(remarks), marked_counts=weight)


def _weight_column(data: bytes, about: Any) -> int | None:
    """SPSS's WEIGHT BY, which pyreadstat does not tell. The header gives it as one of a row's 8-byte slots, from 1."""
    slot, first = int.from_bytes(data[76:80], "little" if data[64] else "big"), 1
    for place, name in enumerate(about.column_names):
        if first == slot:
            return place
        width = about.variable_storage_width[name]
        pieces = (width - 1) // 252 if width > 255 else 0  # of a long text: each holds 252 bytes in 32 slots
        first += 32 * pieces + max(1, -(-(width - 252 * pieces) // 8))
    return None


def _parse(data: bytes, kind: Format, **options: object) -> tuple[dict[str, list[Any]], Any]:
    """The columns, with None for every kind of missing value, and what the file says about them."""
    import pyreadstat

    try:
        with warnings.catch_warnings(action="ignore"):  # about repeated names, which it makes unique
            values, about = getattr(pyreadstat, kind.reader)(io.BytesIO(data), output_format="dict", **options)
    except Exception as error:  # damage shows as many kinds, from OverflowError to its own
        if isinstance(error, UnicodeError) or re.search("encoding|character set", str(error)):
            message = tr("The text in this {program} file is damaged, or in another encoding.", program=kind.program)
            raise UnclearEncoding(message) from error
        message = tr("This {program} file cannot be read: {reason}.")
        raise InputError(message.format(program=kind.program, reason=str(error).rstrip("."))) from error
    return values, about


def _from_catalogue(
    path: Path, kind: Format, formats: Mapping[str, str | None], options: Mapping[str, str]
) -> tuple[dict[str, ValueLabels], list[str]]:
    """SAS keeps value labels in a second file, under the names of the columns' formats. Returns a remark too."""
    for catalogue in (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")):
        if catalogue.is_file():
            try:
                _, about = _parse(catalogue.read_bytes(), kind._replace(reader="read_sas7bcat"), **options)
            except (InputError, OSError):
                return {}, [tr("The value labels in {name} cannot be read, so the codes stay.", name=catalogue.name)]
            known = {name.upper(): labels for name, labels in about.value_labels.items()}
            names = {column: (name or "").rstrip("0123456789.").upper() for column, name in formats.items()}
            if found := {column: known[name] for column, name in names.items() if name in known}:
                return found, [tr("Value labels are taken from {name}.", name=catalogue.name)]
    return {}, []


def _labels_in_use(column: list[Any], labels: ValueLabels) -> ValueLabels:
    """The labels of the column's values, in the order of their codes; none unless every value has one."""
    codes = set(column) - {None, ""} if labels else set()
    words = {code: " ".join(text_cell(labels.get(code)).split()) for code in codes}
    if not all(words.values()):
        return {}
    uses = Counter(map(label_key, words.values()))  # two codes with one label are still two values
    return {
        code: f"{word} ({name_of(code)})" if uses[label_key(word)] > 1 else word for code, word in sorted(words.items())
    }


def _array(values: list[Any], labels: ValueLabels) -> NDArray[Any]:
    if labels:
        return np.array(list(map(labels.get, values)), object)
    first = next((value for value in values if value is not None), None)
    return np.array(values, np.float64 if isinstance(first, int | float) else object)
