"""A scene's table and its choice of columns, as members of a zip file. docs/files.md describes them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TypeVar
from zipfile import ZipFile, ZipInfo

import msgspec
import numpy as np

from lrgui.core.limits import MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.carrying import Lineage
from lrgui.data.dataset import Dataset
from lrgui.formats.archive import Archive, write_array
from lrgui.formats.source import Source
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.table import Block, Column, Table

T = TypeVar("T")

TEST_FOLDER = "test/"  # holds the same members for the table of a second file


@dataclass(frozen=True)
class _Part:
    """A block, less its cells and the numbers of its rows."""

    rows: int
    size: int
    short: tuple[int, ...] = ()


@dataclass(frozen=True)
class _Heading:
    columns: tuple[Column, ...]
    has_header: bool
    separator: str | None
    decimal: str | None
    blocks: tuple[_Part, ...]
    file: str | None = None  # the name that a file of test rows had


@dataclass(frozen=True)
class _Use:
    choice: Choice
    classes: tuple[str | None, ...]
    percentages: tuple[str, ...] = ()


def write_table(archive: ZipFile, table: Table, folder: str = "") -> None:
    parts = tuple(_Part(len(block.numbers), len(block.packed), block.short) for block in table.blocks)
    name = table.file.name if table.file else None
    heading = _Heading(table.columns, table.has_header, table.separator, table.decimal, parts, name)
    _write_json(archive, folder + "table.json", heading)
    write_array(archive, folder + "numbers.npy", table.row_numbers, "<i8")
    with archive.open(folder + "cells.txt", "w") as member:
        for block in table.blocks:
            member.write(block.packed)
    if table.test:
        write_table(archive, table.test, TEST_FOLDER)


def write_choice(archive: ZipFile, source: Source) -> None:
    _write_json(archive, "choice.json", _Use(source.choice, source.lineage.classes, source.percentages))
    write_array(archive, "erased.npy", source.lineage.erased, "<i8")


def read_source(scene: Archive, holder: Archive, data: Dataset) -> Source:
    """`holder` has the table, and is usually the scene itself."""
    table, use = _read_table(holder), _read_json(scene, "choice.json", _Use)
    if TEST_FOLDER + "table.json" in holder.names:
        test = _read_table(holder, TEST_FOLDER)
        _require(test.file is not None and len(test.columns) == len(table.columns))
        table = replace(table, test=test)
    choice, erased = use.choice, scene.whole_numbers("erased.npy", 0, 2**62)
    roles = [*choice.features, choice.label, *choice.counting]
    _require(len(set(roles)) == len(roles) and all(0 <= k < len(table.columns) for k in choice.used | choice.marked))
    _require(bool(choice.features) and choice.notation.dates in (None, "dmy", "mdy"))
    _require(len(use.classes) == len(data.classes) and choice.notation.decimal in (None, ".", ","))
    return Source(table, choice, Lineage(use.classes, erased), use.percentages)


def _read_table(archive: Archive, folder: str = "") -> Table:
    heading = _read_json(archive, folder + "table.json", _Heading)
    columns = heading.columns
    _require(len({column.name for column in columns}) == len(columns) and heading.decimal in (None, ".", ","))
    blocks = tuple(_blocks(archive, heading, folder))
    file = Path(heading.file) if folder and heading.file else None
    return Table(columns, blocks, heading.has_header, separator=heading.separator, decimal=heading.decimal, file=file)


def _blocks(archive: Archive, heading: _Heading, folder: str) -> Iterator[Block]:
    parts, cells = heading.blocks, archive.read(folder + "cells.txt")
    numbers = archive.whole_numbers(folder + "numbers.npy", 1, 2**60)
    _require(all(part.rows > 0 and part.size >= 0 and all(0 < k < 2**60 for k in part.short) for part in parts))
    _require(0 < sum(part.rows for part in parts) == len(numbers) <= MAX_POINTS and bool((np.diff(numbers) > 0).all()))
    _require(sum(part.size for part in parts) == len(cells))
    spans = pairwise(accumulate((part.size for part in parts), initial=0))
    rows = pairwise(accumulate((part.rows for part in parts), initial=0))
    for part, (start, stop), (first, last) in zip(parts, spans, rows, strict=True):
        packed = cells[start:stop]
        width, over = divmod(packed.count(0) + 1, part.rows)
        _require(not over and width >= len(heading.columns))
        _require(packed.isascii() or packed.decode(errors="replace").encode() == packed)
        yield Block(packed, numbers[first:last], part.short)


def _write_json(archive: ZipFile, name: str, value: object) -> None:
    archive.writestr(ZipInfo(name), msgspec.json.encode(value, enc_hook=np.generic.item))


def _read_json(archive: Archive, name: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(archive.read(name), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise _damaged() from error


def _require(condition: bool) -> None:
    if not condition:
        raise _damaged()


def _damaged() -> InputError:
    return InputError(tr("Its table is damaged, or does not match its choice of columns."))
