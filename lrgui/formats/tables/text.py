"""Rows from delimited text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from lrgui.core.messages import InputError, phrase, tr
from lrgui.formats.tables.layout import Layout
from lrgui.formats.tables.separator import SPACES, find_separator
from lrgui.formats.tables.table import BLOCK_SIZE, Block, Row

CODE_PAGES = {  # hardly anybody knows theirs by its name
    "gb18030": phrase("simplified Chinese"),
    "big5hkscs": phrase("traditional Chinese"),
    "cp949": phrase("Korean"),
    "cp932": phrase("Japanese"),
    "cp1250": phrase("Central European"),
    "cp1251": phrase("Cyrillic"),
    "cp1252": phrase("Western European"),
}
ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES)
MAX_LINE = 1_000_000

_OPENING = 12_000  # characters, which with 30 more lines have to reach past any title
_DETECTED = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be")  # any that Python knows can be asked for


def detect_encoding(data: bytes) -> str:
    import chardet

    # Rows of digits drown the few words of a table, so chardet stops soon after the first of them.
    enough = 128 + (0 if data.isascii() else int(np.argmax(np.frombuffer(data, np.int8) < 0)))
    encoding = chardet.detect(data, max_bytes=enough, include_encodings=_DETECTED, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError(tr("This is not a table: it is neither text nor a workbook."))
    return encoding


def with_script(name: str) -> str:
    """Such as cp949 (Korean)."""
    script = CODE_PAGES.get(name.lower())
    return f"{name} ({tr(script)})" if script else name


def read_line(file: io.TextIOWrapper) -> str:
    line = file.readline(MAX_LINE)
    if len(line) == MAX_LINE:
        raise InputError(tr("A line is longer than the limit of {limit:,} characters.", limit=MAX_LINE))
    return line


class TextSource:
    """Gives the opening rows, from which the layout is found, and then the rest in blocks."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self._size, self._bytes = len(data), io.BytesIO(data)
        self._file = io.TextIOWrapper(self._bytes, encoding)
        self._lines_read = 0
        opening = (self._file.read(_OPENING) + "".join(self._line() for _ in range(30))).removeprefix("\ufeff")
        if declared := re.match(r'"?sep=([^"\n\w])"?\n', opening):  # a hint for Excel
            self.separator, opening = declared[1], opening[declared.end() - 1 :]
        else:
            self.separator = find_separator(opening)
        self.opening = self._rows(self._tidy(opening))
        self.first_cells_quoted = 2 * opening.count('\n"') >= len(self.opening)

    @property
    def share_read(self) -> float:
        return self._bytes.tell() / self._size

    def rest(self, layout: Layout) -> Iterator[Block]:
        while text := self._tidy(self._file.read(BLOCK_SIZE) + self._line()):
            if text.isspace() and layout.width > 1:  # in one column, a blank line is a missing value
                self._lines_read += text.count("\n")
            else:
                yield self._regular_block(text, layout.width) or layout.block(self._rows(text))

    def _line(self) -> str:
        return read_line(self._file)

    def _tidy(self, text: str) -> str:
        """Whole lines, without the padding that would be taken for cells or for a broken quotation."""
        if text and not text.endswith("\n"):
            text += "\n"
        text = text.replace("\0", "") if "\0" in text else text  # looking is ten times as fast
        if self.separator == SPACES:
            return "\n".join(map(" ".join, map(str.split, text.split("\n"))))
        return re.sub(rf'" +(?=[{re.escape(self.separator)}\n])', '"', text) if '"' in text and '" ' in text else text

    def _regular_block(self, text: str, width: int) -> Block | None:
        """The quick way, for lines that all have the right number of cells and at most simple quotes."""
        separator = self.separator
        if '"' in text:
            parts = text.split('"')
            quoted = "".join(parts[1::2])
            opening_quotes = text.count(separator + '"') + text.count('\n"') + text.startswith('"')
            if separator in quoted or "\n" in quoted or 2 * opening_quotes + 1 != len(parts):
                return None
            text = "".join(parts)
        if not separator.isascii():
            text, separator = text.replace(separator, "\0"), "\0"
        data = np.frombuffer(bytearray(text, "utf-8"), np.uint8)
        line_ends = data == ord("\n")
        breaks, height = np.flatnonzero(line_ends | (data == ord(separator))), int(np.count_nonzero(line_ends))
        if "#" in text or len(breaks) != height * width or not line_ends[breaks[width - 1 :: width]].all():
            return None  # a # may start a comment
        data[breaks] = 0
        first, self._lines_read = self._lines_read + 1, self._lines_read + height
        return Block(data[:-1].tobytes(), np.arange(first, first + height))

    def _rows(self, text: str) -> list[Row]:
        lines = list(io.StringIO(text))
        more = map(self._tidy, iter(self._line, ""))  # a quoted cell may run on past the end of the text
        reader = csv.reader(chain(lines, more), delimiter=self.separator, skipinitialspace=True, strict=True)
        rows = []
        while reader.line_num < len(lines):
            number = self._lines_read + reader.line_num + 1
            try:
                rows.append(Row(number, next(reader)))
            except csv.Error as error:
                if '\\"' in lines[number - self._lines_read - 1]:
                    message = tr(
                        "Row {row}: a backslash does not escape a quotation mark. Double it, as write.csv does."
                    )
                else:
                    message = tr("Row {row}: a quotation mark is not closed, or a cell is far too long.")
                raise InputError(message.format(row=number)) from error
        self._lines_read += reader.line_num
        return rows
