"""A model's summary as text, JSON, CSV, Markdown, LaTeX or HTML."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from lrgui.core.messages import InputError, phrase, tr
from lrgui.core.validation import Keys
from lrgui.formats.atomic import atomic_write
from lrgui.formats.cells import BOM
from lrgui.formats.document import to_json
from lrgui.formats.notebook import tables_in_a_cell
from lrgui.formats.tabular import Tabular

if TYPE_CHECKING:  # the window lists the formats as it starts, and needs no statistics for that
    from lrgui.solver.summary import Summary

ROWS_A_PAGE = 30  # of which each may take two lines
DIGITS_A_LINE = 82
# Seven columns fit an article's line at this size, and a title stays with its table.
BLOCK = r"""\noindent\begin{minipage}{\linewidth}\footnotesize\tabcolsep=2.5pt\parskip=4pt
%s\end{minipage}\par\bigskip
"""


class Report:
    """It prints as text, and shows as tables in a notebook. `report["aic"]` is that key of its JSON."""

    def __init__(self, summary: "Summary") -> None:
        self._summary = summary

    def text(self) -> str:
        return self._written(Tabular.text)

    def markdown(self) -> str:
        return self._written(Tabular.markdown)

    def latex(self) -> str:
        return self._written(_for_a_page)

    def html(self) -> str:
        return self._written(Tabular.html)

    def csv(self) -> str:
        from lrgui.formats.report.keys import one_table

        return one_table(self._summary).csv()

    def json(self) -> str:
        return to_json(self.to_dict()) + "\n"

    def to_dict(self) -> Keys:
        from lrgui.formats.report.keys import report_keys

        return report_keys(self._summary)

    def save(self, path: str | PathLike[str]) -> None:
        """In the format that the suffix names: .txt, .json, .csv, .md or .tex."""
        kind = report_format(Path(path))
        content = (kind.mark + kind.write(self)).encode()
        with atomic_write(Path(path)) as file:
            file.write(content)

    def __getitem__(self, key: str) -> object:
        return self.to_dict()[key]

    def __repr__(self) -> str:
        return self.text().rstrip()

    def _repr_html_(self) -> str:
        return tables_in_a_cell(self._tables())

    def _tables(self) -> list[Tabular]:
        from lrgui.formats.report.tables import report_tables

        return report_tables(self._summary)

    def _written(self, write: Callable[[Tabular], str]) -> str:
        return "\n".join(map(write, self._tables()))


def _for_a_page(table: Tabular) -> str:
    """LaTeX cannot break a table across pages, so a long one comes in parts."""
    starts = range(0, len(table.rows), ROWS_A_PAGE)
    parts = (
        replace(table, rows=table.rows[k : k + ROWS_A_PAGE], notes=table.notes if k == starts[-1] else ())
        for k in starts
    )
    return "\n".join(BLOCK % part.latex(DIGITS_A_LINE) for part in parts)


@dataclass(frozen=True)
class ReportFormat:
    title: str
    write: Callable[[Report], str]
    mark: str = ""  # at the start of a file


REPORT_FORMATS = {
    ".txt": ReportFormat(phrase("Plain text"), Report.text),
    ".md": ReportFormat(phrase("Markdown"), Report.markdown),
    ".tex": ReportFormat(phrase("LaTeX"), Report.latex),
    ".csv": ReportFormat(phrase("CSV table"), Report.csv, BOM),
    ".json": ReportFormat(phrase("JSON"), Report.json),
}


def report_format(path: Path) -> ReportFormat:
    if (suffix := path.suffix.lower() or ".txt") not in REPORT_FORMATS:
        message = tr("The suffix picks the format, so {path} must end in one of {suffixes}.")
        raise InputError(message.format(path=path, suffixes=", ".join(REPORT_FORMATS)))
    return REPORT_FORMATS[suffix]
