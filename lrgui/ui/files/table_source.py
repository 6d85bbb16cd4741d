"""A table in memory, from which other columns can be chosen later."""

from dataclasses import dataclass, replace
from pathlib import Path

from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.reader import read_pasted, read_table
from lrgui.formats.tables.table import Progress, Table


@dataclass(frozen=True, eq=False)
class TableSource:
    origin: Path | str  # a file, or pasted text
    table: Table | None = None
    choice: Choice | None = None
    percentages: tuple[str, ...] = ()  # the chosen features that are written with a per cent sign

    def read(
        self, progress: Progress, sheet: str | None = None, encoding: str | None = None, header: bool | None = None
    ) -> "TableSource":
        if isinstance(self.origin, Path):
            table = read_table(self.origin, sheet=sheet, encoding=encoding, header=header, progress=progress)
        else:
            table = read_pasted(self.origin, header=header, progress=progress)
        return replace(self, table=table, choice=None)
