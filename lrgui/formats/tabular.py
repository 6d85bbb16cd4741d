"""A simple table as aligned text, TSV, CSV, Markdown, LaTeX or HTML. Whatever its texts hold, they stay text."""

import html
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral

from lrgui.formats.cells import FORMULA, text_cell
from lrgui.formats.weights.latex import SYMBOLS, typeset_width

RAISED, LOWERED = "⁻⁰¹²³⁴⁵⁶⁷⁸⁹ᵀ", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ"
_LEVELLED = str.maketrans(RAISED + LOWERED, "-0123456789T" + "0123456789ijk")
# Besides those of users' names, the signs that lrgui's own tables have.
_SIGNS = (
    r"∂\partial ∇\nabla →\to ←\leftarrow ‖\Vert √\surd ŷ\hat{y} ℓ\ell ′' "
    r"●\bullet ▲\triangle ■\rule{1ex}{1ex} ◆\diamond ▼\bigtriangledown ★\star ✚+ ✖\times"
)
_MATHS = SYMBOLS | {entry[0]: entry[1:] for entry in _SIGNS.split()}
_NOT_TEXT = re.compile(f"[{RAISED}]+|[{LOWERED}]+|[{re.escape(''.join(_MATHS))}]|(?<=[-!?`',])(?=[-`',])")
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$#]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True)
class Rounded:
    """A number with the text to show for it. A spreadsheet gets every digit, and a reader the text."""

    value: float
    text: str


Cell = str | float | Rounded  # a plain number is written in full, and NaN as an empty cell


@dataclass(frozen=True, eq=False)
class Tabular:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]  # each as long as the headers
    notes: Sequence[str] = ()  # sentences under the table

    def text(self) -> str:
        """Aligned for a terminal."""
        header, *body = ("  ".join(row).rstrip() for row in self._aligned(_one_line, _in_full))
        return _paragraphs([_one_line(self.title)], [header, *body], map(_one_line, self.notes))

    def csv(self, separator: str = ",") -> str:
        """The headers and the rows alone, so that any reader takes it."""
        rows = ((_for_spreadsheet(cell) for cell in row) for row in (self.headers, *self.rows))
        return "".join(separator.join(row) + "\n" for row in rows)

    def tsv(self) -> str:
        return self.csv("\t")

    def markdown(self) -> str:
        header, *body = self._aligned(_markdown, _in_full, least=3)
        rule = ["-" * (_width(cell) - 1) + "-:"[right] for cell, right in zip(header, self._on_right(), strict=True)]
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *body)]
        notes = ([re.sub(r"^(\d*)([-+.)])(?= )", r"\1\\\2", _markdown(note))] for note in self.notes)  # not a list
        return _paragraphs([f"**{_markdown(self.title)}**" if self.title.strip() else ""], lines, *notes)

    def latex(self, room: float = math.inf) -> str:
        """A `tabular` that needs no package. Chinese needs a document that has a font for it, as with ctex.

        A row's name gets a line of its own where the table would otherwise be wider than `room` digits.
        """
        cells = self._aligned(_latex, _latex_number)
        columns_of_numbers = list(zip(*cells, strict=True))[1:]
        room -= sum(max(map(_latex_width, column)) for column in columns_of_numbers)
        for row in cells[1:]:
            if _latex_width(row[0]) > room:
                row[0] = rf"\multicolumn{{{len(row)}}}{{l}}{{{row[0].strip()}}} \\" + "\n"
        header, *body = (" & ".join(row) + r" \\" for row in cells)
        columns = "".join("lr"[right] for right in self._on_right())
        table = [rf"\begin{{tabular}}{{{columns}}}", r"\hline", header, r"\hline", *body, r"\hline", r"\end{tabular}"]
        title = rf"\noindent\textbf{{{_latex(self.title)}}}" if self.title.strip() else ""
        return _paragraphs([title], table, *([rf"\noindent {_latex(note)}"] for note in self.notes))

    def html(self, *, titled: bool = True) -> str:
        """Without its title and notes, it pastes into a spreadsheet as the same cells as `tsv` does."""
        sides = [("left", "right")[right] for right in self._on_right()]

        def line(tag: str, row: Sequence[Cell]) -> str:
            cells = (
                _html_cell(tag, side, cell if titled else _no_formula(cell))
                for side, cell in zip(sides, row, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        lines = ['<table style="border-collapse:collapse">']
        lines += [f"<caption>{html.escape(self.title)}</caption>"] if titled and self.title else []
        lines += [f"<thead>{line('th', self.headers)}</thead>", "<tbody>", *(line("td", row) for row in self.rows)]
        lines += ["</tbody>", "</table>", *(f"<p>{html.escape(note)}</p>" for note in self.notes if titled)]
        return _paragraphs(lines)

    def _on_right(self) -> list[bool]:
        """A column that has any number is aligned as numbers are."""
        return [any(not isinstance(row[k], str) for row in self.rows) for k in range(len(self.headers))]

    def _aligned(self, text: Callable[[str], str], number: Callable[[float], str], least: int = 0) -> list[list[str]]:
        def written(cell: Cell) -> str:
            if isinstance(cell, Rounded):
                return _latex_numeral(cell.text) if text is _latex else text(cell.text)
            return text(cell) if isinstance(cell, str) else number(cell)

        columns = []
        for cells, right in zip(zip(self.headers, *self.rows, strict=True), self._on_right(), strict=True):
            texts = list(map(written, cells))
            widths = list(map(_width, texts))
            most = max(least, *widths)
            gaps = (" " * (most - width) for width in widths)
            columns.append([gap + each if right else each + gap for each, gap in zip(texts, gaps, strict=True)])
        return [list(row) for row in zip(*columns, strict=True)] or [[]]


def _paragraphs(*blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, blocks))) + "\n"


def _width(text: str) -> int:
    """In a terminal, where Chinese is twice as wide and an accent takes no room."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _one_line(text: str) -> str:
    """Also without the codes that would steer a terminal."""
    return " ".join((text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)).split())


def _in_full(value: float) -> str:
    if isinstance(value, Integral):
        return str(int(value))
    return "" if math.isnan(value) else repr(float(value) + 0.0)


def _for_spreadsheet(cell: Cell) -> str:
    if isinstance(cell, str):
        return text_cell(cell)
    value = cell.value if isinstance(cell, Rounded) else cell
    return _in_full(value).replace("inf", "∞").replace("-∞", "−∞")  # -inf would be read as a formula


def _markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _one_line(text))


def _latex(text: str) -> str:
    def as_maths(found: re.Match[str]) -> str:
        if not (part := found[0]):
            return "{}"  # apart, -- is no dash
        if part[0] in RAISED + LOWERED:
            return f"${'^' if part[0] in RAISED else '_'}{{{part.translate(_LEVELLED)}}}$"
        return "\\" + part if part in "#$%&_{}" else f"${_MATHS[part]}$"

    text = _NOT_TEXT.sub(as_maths, _one_line(unicodedata.normalize("NFC", text)))
    return "{}" + text if text.startswith(("[", "*")) else text  # the \\ before it would take these as its own


def _latex_width(cell: str) -> float:
    """With the gap between two columns."""
    return typeset_width(cell.strip().replace("$", "")) + 1.5


def _latex_number(value: float) -> str:
    return _latex_numeral(_in_full(value))


def _latex_numeral(text: str) -> str:
    """With a true minus and a power of ten."""
    if not (found := re.fullmatch(r"(-?[\d.]+|-?inf)(?:e([-+]\d+))?", text)):
        return _latex(text)
    return "$" + found[1].replace("inf", r"\infty") + (rf" \times 10^{{{int(found[2])}}}" if found[2] else "") + "$"


def _no_formula(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _html_cell(tag: str, side: str, cell: Cell) -> str:
    style, kind = f"text-align:{side};padding:2px 8px" + ";border-bottom:1px solid gray" * (tag == "th"), ""
    if isinstance(cell, str):
        text = _one_line(cell)
        style += r";mso-number-format:'\@'"  # Excel and Calc would make 7 of 007, and a date of 1-2
        kind = ' sdnum="1033;0;@"'
    else:
        full = _for_spreadsheet(cell)
        text = cell.text if isinstance(cell, Rounded) else full
        if full[-1:].isdigit():  # for Excel and Calc, whichever decimal mark they expect
            kind = f' x:num="{full}" sdval="{full}"'
    return f'<{tag} style="{style}"{kind}>{html.escape(text)}</{tag}>'
