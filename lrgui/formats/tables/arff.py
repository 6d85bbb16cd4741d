"""A Table from Weka's ARFF."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.formats.tables.declared import Variable, declared_table, rows_in_a_block, text_cell
from lrgui.formats.tables.levels import in_class_order
from lrgui.formats.tables.table import Block, Progress, Row, Table, check_shape, report
from lrgui.formats.tables.text import read_line

Lines = Iterator[tuple[int, str]]  # each with its number

_START = re.compile(rb"(?i)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?:\s++|%[^\r\n]*+)*+@relation\s")
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_BEFORE_COMMENT = re.compile(rf"(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+")
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]++)\s*(.+)")
_VALUE = re.compile(rf"""\s*+({_QUOTED}|(?!['"])[^,]*+)\s*+(,|$)""")
_SPARSE_VALUE = re.compile(rf"""\s*+([0-9]{{1,9}})\s++({_QUOTED}|(?!['"])[^,{{}}]++)\s*+(,|$)""")
_WORD = re.compile(rf"""{_QUOTED}|\S+""")
_ISO_DATE = "yyyy-MM-dd'T'HH:mm:ss"
_DATE_FIELDS = {  # from Java's patterns to Python's
    **{"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d"},
    **{"HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "mm": "%M", "m": "%M", "ss": "%S", "s": "%S", "SSS": "%f"},
    **{"EEEE": "%A", "EEE": "%a", "a": "%p", "Z": "%z", "X": "%z", "XXX": "%z"},
}


class _Attribute(NamedTuple):
    name: str
    levels: dict[str, None]  # an ordered set
    date_format: str = ""
    zero: str = "0"  # what a sparse row leaves out


def is_arff(data: bytes) -> bool:
    utf_16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return bool(_START.match(data[:1_000_000].replace(b"\0", b"") if utf_16 else data))


def read_arff(data: bytes, encoding: str, progress: Progress | None) -> Table:
    file = io.TextIOWrapper(io.BytesIO(data), encoding)
    lines = _lines(file)
    attributes = _header(lines)
    width, height = len(attributes), 0
    checked = [(k, each) for k, each in enumerate(attributes) if each.levels or each.date_format]
    zeros = [each.zero for each in attributes]
    blocks = []
    while some := list(islice(lines, rows_in_a_block(width))):
        check_shape(height := height + len(some), width)
        rows = [_sparse_row(*each, zeros) if each[1][0] == "{" else _row(*each, width) for each in some]
        for number, cells in rows:
            for k, attribute in checked:
                if cells[k] not in attribute.levels:
                    cells[k] = _unlisted_value(cells[k], attribute, number)
        blocks.append(Block.of(rows))
        report(progress, file.buffer.tell() / len(data))
    return declared_table([Variable(each.name, in_class_order(tuple(each.levels))) for each in attributes], blocks)


def _lines(file: io.TextIOWrapper) -> Lines:
    """Those that hold more than a comment."""
    for number, line in enumerate(iter(lambda: read_line(file), ""), 1):
        if "%" in line and (match := _BEFORE_COMMENT.match(line)):
            line = match[0]
        if line := line.replace("\0", "").removeprefix("\ufeff").strip():
            yield number, line


def _header(lines: Lines) -> list[_Attribute]:
    attributes: list[_Attribute] = []
    for number, line in islice(lines, 1, None):  # after @relation
        if line.lower() == "@data":
            break
        if not (match := _ATTRIBUTE.fullmatch(line)):
            raise _unreadable(number, line)
        attributes.append(_attribute(_unquoted(match[1]), match[2], number))
        check_shape(0, len(attributes))
    check_shape(0, len(attributes))
    return attributes


def _attribute(name: str, declaration: str, number: int) -> _Attribute:
    if declaration.startswith("{") and declaration.endswith("}"):
        levels = dict.fromkeys(filter(None, _values(number, declaration[1:-1].strip())))
        return _Attribute(name, levels, zero=next(iter(levels), "?"))
    kind, *rest = declaration.split(maxsplit=1)
    match kind.lower():
        case "numeric" | "real" | "integer":
            return _Attribute(name, {})
        case "string":
            return _Attribute(name, {}, zero="?")
        case "date":
            return _Attribute(name, {}, _date_format(_unquoted(rest[0]) if rest else _ISO_DATE), zero="?")
    message = tr("Row {row}: the attribute “{name}” has the type “{type}”, which lrgui does not read.")
    raise InputError(message.format(row=number, name=listed([name]), type=listed([kind])))


def _date_format(pattern: str) -> str:
    def field(match: re.Match[str]) -> str:
        return _DATE_FIELDS.get(match[0], match[0].strip("'"))

    return re.sub(r"'[^']*'|([A-Za-z])\1*", field, pattern.replace("%", "%%"))


def _row(number: int, line: str, width: int) -> Row:
    cells = _values(number, line)
    if len(cells) != width:
        message = tr("Row {row} has {count} cells, but the table has {width} columns.")
        raise InputError(message.format(row=number, count=len(cells), width=width))
    return Row(number, cells)


def _values(number: int, line: str) -> list[str]:
    """They stand between commas or, if there are none, between spaces or tabs."""
    if "," in line and "'" not in line and '"' not in line:
        return list(map(str.strip, line.split(",")))
    words = _WORD.findall(line)
    if not any("," in word for word in words if not re.fullmatch(_QUOTED, word)):
        return list(map(_unquoted, words))
    return [_unquoted(match[1]) for match in _items(_VALUE, number, line)]


def _sparse_row(number: int, line: str, zeros: list[str]) -> Row:
    """Such as {1 2.5, 4 yes}."""
    if not line.endswith("}"):
        raise _unreadable(number, line)
    cells = zeros.copy()
    for match in _items(_SPARSE_VALUE, number, line[1:-1]) if line[1:-1].strip() else ():
        if int(match[1]) >= len(cells):
            raise _unreadable(number, line)
        cells[int(match[1])] = _unquoted(match[2])
    return Row(number, cells)


def _items(pattern: re.Pattern[str], number: int, line: str) -> Iterator[re.Match[str]]:
    """The whole line as matches of a pattern that ends in a comma or at the end."""
    start = 0
    while match := pattern.match(line, start):
        yield match
        if not match[pattern.groups]:
            return
        start = match.end()
    raise _unreadable(number, line)


def _unquoted(text: str) -> str:
    text = text.strip()
    if len(text) < 2 or text[0] not in "'\"" or text[-1] != text[0]:
        return text
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "nrt" else match[1], text[1:-1]).strip()


def _unlisted_value(cell: str, attribute: _Attribute, number: int) -> str:
    """A missing value or a date. Anything else is wrong."""
    if cell in ("?", ""):
        return cell
    place = {"row": number, "column": attribute.name, "cell": listed([cell])}
    if attribute.levels:
        message = tr("Row {row}, column “{column}”: “{cell}” is not among the declared values: {levels}.")
        raise InputError(message.format(levels=listed(attribute.levels), **place))
    try:
        return text_cell(datetime.strptime(cell, attribute.date_format))
    except (ValueError, re.error) as error:
        message = tr("Row {row}, column “{column}”: “{cell}” is not a date of the declared form.")
        raise InputError(message.format(**place)) from error


def _unreadable(number: int, line: str) -> InputError:
    return InputError(tr("Row {row} cannot be read as ARFF: {text}", row=number, text=listed([line])))
