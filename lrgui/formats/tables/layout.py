"""Where a table starts and ends among its rows, and how wide it is."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.first_row import may_be_data, may_be_names, resembles_data
from lrgui.formats.tables.header import find_header, is_orange_types
from lrgui.formats.tables.numbers import is_number
from lrgui.formats.tables.opening import Opening, counts_columns, extent, filled
from lrgui.formats.tables.table import UNKNOWN, Block, Expected, Row, check_shape

_ORANGE_PREFIX = re.compile(r"([cmi]?)([CDST]?)(?<=\w)#(.+)")
_ORANGE_ASIDE = {"meta", "m", "ignore", "i", "weight", "w"}


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...] | None  # None without a header; an empty name is allowed
    width: int
    needed: int  # a row may stop after this many cells, since the later columns are mostly empty
    first_row: int
    is_comment: Callable[[list[str], int], bool]  # of a row's cells and the width
    row_names: bool  # the header has no name for the first column, as R writes it
    unclear_header: Row | None
    marked_label: int | None
    marked_counts: int | None
    set_aside: frozenset[int]  # the columns that the file marks as no features
    discrete: dict[int, str]  # the columns that Orange declares to have levels, each with its declaration
    remarks: tuple[str, ...]

    def block(self, rows: list[Row]) -> Block:
        """Give each row the table's width. Nothing says which cell a short row lacks, so none of it is used."""
        even, short, comments = [], [], []
        for row in rows:
            number, cells = row
            if cells and "#" in cells[0] and self.is_comment(cells, self.width):
                comments.append(number)
            elif len(cells) == self.width:
                even.append(row)
            elif extent(row) > self.width:
                message = tr("Row {row} has {count} cells, but the table has {width} columns.")
                raise InputError(message.format(row=number, count=extent(row), width=self.width))
            elif len(cells) >= self.needed or (self.width == 1 and not cells):
                even.append(Row(number, (cells + [""] * self.width)[: self.width]))
            elif any(map(is_number, cells)):
                even.append(Row(number, ["?"] * self.width))
                short.append(number)
            elif filled(row):
                even.append(Row(number, [" ".join(cells)] + [""] * (self.width - 1)))
        return Block.of(even, tuple(short), tuple(comments))


def find_layout(
    all_rows: list[Row], separator: str | None, quoted: bool, header: bool | None, expected: Expected
) -> Layout:
    """Study the opening rows, whose first cells may be `quoted`. `header` says whether the first row holds names."""
    rows = [row for row in all_rows if any(map(str.strip, row.cells))]
    check_shape(0, max((len(row.cells) for row in rows), default=0))
    opening = Opening(rows, UNKNOWN if header is False else expected)
    place, start = find_header(opening)
    if header is False and place is not None:
        start = place
        place = None
    elif header and place is None:
        place, start = start, start + 1
    if start >= len(rows):
        raise InputError(tr("The table has no rows of data."))
    names = None if place is None else _names(_with_merged_names(rows, place), opening.width)
    row_names = False
    if names is not None and place is not None:
        lacking = max(opening.usually_filled, default=0) + 1 - len(names)
        if row_names := lacking == 1 and _have_row_names(rows[start:], separator, quoted):
            names = ["", *names]
        elif separator == " " and len(names) != opening.width:
            names = None  # a title after all
        elif lacking > 0:
            message = tr("The header in row {row} has {count} names, but the rows below it have {width} cells.")
            raise InputError(message.format(row=rows[place].number, count=len(names), width=len(names) + lacking))
    remarks = []
    if place is not None and header is None and resembles_data(opening, rows[place]):
        message = tr("Row {row} ({cells}) is taken as the header.")
        remarks.append(message.format(row=rows[place].number, cells=listed(filled(rows[place]))))
    orange = place is not None and is_orange_types(opening, place + 1)
    skipped = [row for k, row in enumerate(rows[: place if orange else start]) if k != place or names is None]
    if skipped:
        remarks.append(tr("Rows skipped above the data: {rows}.", rows=listed(str(row.number) for row in skipped)))
    flags = [cell.strip() for cell in rows[start - 1].cells] if orange and start - 3 == place else []
    types = [cell.strip() for cell in rows[place + 1].cells] if orange and place is not None else []
    if names and any(prefixed := [_ORANGE_PREFIX.fullmatch(name) for name in names]):
        flags = [match[1] if match else "" for match in prefixed]
        types = [match[2].lower() if match else "" for match in prefixed]
        names = [match[3] if match else name for match, name in zip(prefixed, names, strict=True)]
    flags = flags or _flags_of_exported_points(names or [])
    if place is not None and counts_columns(rows[place]):
        names = None
    width = max(opening.width, len(names or ()))
    first_row = rows[start].number
    if names is not None or (start == 0 and separator):  # a first row of data may have nothing but gaps
        above = rows[start - 1].number if start else 0
        first_row = next(row.number for row in all_rows if row.number > above and (row.cells or width == 1))
    first = start if place is None else place
    unclear = header is None and (may_be_names if place is None else may_be_data)(opening, opening.rows[first])
    return Layout(
        names=None if names is None else (*names, *[""] * (width - len(names))),
        width=width,
        needed=width if separator == " " else max(opening.usually_filled, default=0) + 1,
        first_row=first_row,
        is_comment=opening.is_comment,
        row_names=row_names,
        unclear_header=rows[first] if unclear else None,
        marked_label=next((k for k, flag in enumerate(flags[:width]) if flag in ("class", "c")), None),
        marked_counts=next((k for k, flag in enumerate(flags[:width]) if flag in ("weight", "w")), None),
        set_aside=frozenset(k for k, flag in enumerate(flags) if flag in _ORANGE_ASIDE),
        discrete={k: text for k, text in enumerate(types) if text in ("d", "discrete") or " " in text},
        remarks=tuple(remarks),
    )


def _with_merged_names(rows: list[Row], place: int) -> Row:
    """In a header of two rows, a name that is merged over both is stored in the upper one."""
    number, cells = header = rows[place]
    if place == 0 or rows[place - 1].number + 1 != number or len(filled(rows[place - 1])) < 2:
        return header
    above = rows[place - 1].cells + [""] * len(cells)
    first = next(k for k, cell in enumerate(cells) if cell.strip())  # to its left is an index, which needs no name
    return Row(number, [cell if k < first or cell.strip() else above[k] for k, cell in enumerate(cells)])


def _names(header: Row, width: int) -> list[str]:
    names = [" ".join(cell.split()) for cell in header.cells]
    if names[0] == "#" and len(names) == width + 1:  # as numpy.savetxt writes it
        return names[1:]
    return names if names[0].startswith("# of ") else [names[0].removeprefix("# "), *names[1:]]


def _have_row_names(rows: list[Row], separator: str | None, quoted: bool) -> bool:
    """R gives its row names no heading. Unquoted decimal commas look alike, and must not be taken for them."""
    cells = [row.cells[0].strip().removesuffix(".") for row in rows[:300]]
    if len(set(cells)) < len(cells):
        return False
    lone_decimals = separator == "," and len(rows[0].cells) == 2  # 1,2 and 2,0 under one name
    if quoted or (cells == [str(k + 1) for k in range(len(cells))] and not lone_decimals):
        return True
    return not any(is_number(cell) and (separator == "," or not cell.isdecimal()) for cell in cells)


def _flags_of_exported_points(names: list[str]) -> list[str]:
    """They end in the label, any count and test_row, P(class), … and predicted, which would give the label away."""
    own = len(names) - 1
    while own > 2 and re.fullmatch(r"P\(.*\)_*", names[own - 1], re.DOTALL):
        own -= 1
    if own > len(names) - 3 or names[-1].rstrip("_") != "predicted":
        return []
    own -= own > 2 and names[own - 1].rstrip("_") == "test_row"
    roles = ["class", "weight"] if own > 2 and names[own - 1].rstrip("_") == "count" else ["class"]
    return [""] * (own - len(roles)) + roles + ["meta"] * (len(names) - own)
