"""The table that a scene's points came from, kept so that other columns can be chosen later."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from lrgui.core.features import TooManyTerms
from lrgui.core.limits import MAX_CLASSES, MAX_NUMBERS, MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.data.carrying import Lineage, Lost, Reading, carry_over
from lrgui.data.dataset import Dataset
from lrgui.formats.archive import MEGABYTE
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.parsed import feature_request
from lrgui.formats.tables.points import Points, read_points
from lrgui.formats.tables.table import Progress, Table, report
from lrgui.solver.problem import check_terms

MAX_TABLE_BYTES = 800 * MEGABYTE  # of its cells in UTF-8: four times the largest file, as value labels are spelt out
COUNT_ROLES = ("counts", "trials", "failures")  # fields of a Choice


@dataclass(frozen=True)
class Origin:
    content: Path | str  # a file, or pasted text
    label_file: Path | None = None

    def read(
        self, progress: Progress, sheet: str | None = None, encoding: str | None = None, header: bool | None = None
    ) -> Table:
        from lrgui.formats.tables.label_file import join_label_file  # the readers would slow the window's start
        from lrgui.formats.tables.reader import read_pasted, read_table

        if isinstance(self.content, Path):
            table = read_table(self.content, sheet=sheet, encoding=encoding, header=header, progress=progress)
        else:
            table = read_pasted(self.content, header=header, progress=progress)
        if not self.label_file:
            return table
        joined = join_label_file(table, self.label_file)
        if joined.encoding_in_doubt and encoding and not encoding.startswith(("ascii", "utf")):  # the user's answer
            return join_label_file(table, self.label_file, encoding=encoding)
        return joined


@dataclass(frozen=True, eq=False)
class Source:
    table: Table
    choice: Choice
    lineage: Lineage
    percentages: tuple[str, ...] = ()  # the chosen features that are written with a per cent sign
    origin: Origin | None = None  # which is not saved

    @property
    def unused(self) -> list[int]:
        used = self.choice.used
        return [k for k, column in enumerate(self.table.columns) if k not in used and column.kind != "empty"]

    def following(self, before: Dataset, after: Dataset) -> "Source | None":
        """For a change to the data set as a whole. Clearing the points lets go of their table."""
        if not len(after):
            return None
        source = self
        if before.classes != after.classes:
            source = replace(source, lineage=self.lineage.following(before.classes, after.classes))
        if before.percent_as_points != after.percent_as_points:
            notation = replace(self.choice.notation, percent_as_points=after.percent_as_points)
            source = replace(source, choice=replace(self.choice, notation=notation))
        return source


class Chosen(NamedTuple):
    data: Dataset  # with the edits that could be carried over
    source: Source
    points: Points  # as they were read
    lost: Lost = Lost()


def shown_choice(source: Source, data: Dataset) -> Choice:
    """The choice as the points have it now: a feature may be hidden, or loaded weights may have brought their own."""
    choice, encoding = source.choice, data.encoding
    named = {source.table.columns[k].name: k for k in choice.features}
    if not (place := {j: named[name] for j, name in enumerate(data.features) if name in named}):
        return choice
    categories = {place[j]: each for j, each in encoding.category.items() if j in place}
    reference = dict(choice.reference)
    for k, (_, levels, level) in categories.items():
        if level or reference.get(k) in levels:
            reference[k] = levels[level]
    words = {k for k in categories if feature_request(source.table, k)[1] == "words" and k not in choice.categorical}
    return replace(
        choice,
        features=tuple(place.values()),
        categorical=tuple(sorted((set(choice.categorical) - set(place.values())) | (set(categories) - words))),
        reference=tuple(reference.items()),
        interactions=tuple((place[a], place[b]) for a, b in encoding.interactions if a in place and b in place),
    )


def check_size(rows: int, features: int) -> None:
    """What passes can be saved as a scene, and opened again."""
    if rows > MAX_POINTS:
        raise InputError(tr("The limit is {limit:,} points.", limit=MAX_POINTS))
    if rows * features > MAX_NUMBERS:
        message = tr("{rows:,} rows times {features:,} features is past the limit of {limit:,} numbers.")
        raise InputError(message.format(rows=rows, features=features, limit=MAX_NUMBERS))


def chosen_from(table: Table, choice: Choice, origin: Origin | None, progress: Progress | None = None) -> Chosen:
    if sum(len(block.packed) for each in (table, table.test) if each for block in each.blocks) > MAX_TABLE_BYTES:
        from lrgui.formats.tables.reader import too_large

        raise too_large(MAX_TABLE_BYTES)
    if choice.classes is not None and not 2 <= len(choice.classes) <= MAX_CLASSES:
        raise InputError(tr("Tick from 2 to {limit} classes, or choose another label.", limit=MAX_CLASSES))
    points = read_points(table, choice, progress)
    data = replace(points.data, percent_as_points=choice.notation.percent_as_points)
    check_size(*data.x.shape)
    check_terms(data, data.basis(1))
    return Chosen(data, Source(table, choice, Lineage.of(data), points.percentages, origin), points)


def chosen_again(
    source: Source,
    edited: Dataset,
    choice: Choice,
    degree: int,
    progress: Progress | None = None,
    table: Table | None = None,
) -> Chosen:
    """Other columns of the same table, with the edits that have been made to the points, if they can be fitted.

    `table` is the same one again, with another file of test rows or none.
    """
    old = _reading(read_points(source.table, source.choice, progress).data, source)
    fresh = chosen_from(table or source.table, choice, source.origin, progress)
    data, lineage, lost = carry_over(edited, source.lineage, old, _reading(fresh.data, fresh.source))
    check_size(*data.x.shape)
    if sum(map(bool, data.counts)) < min(2, sum(map(bool, edited.counts))):
        raise InputError(tr("The rows that would remain do not have two classes between them."))
    try:
        check_terms(data, data.basis(degree))
    except TooManyTerms as error:
        raise InputError(tr("{problem} Choose fewer columns, or lower the degree.", problem=error)) from error
    return Chosen(data, replace(fresh.source, lineage=lineage), fresh.points, lost)


def _reading(data: Dataset, source: Source) -> Reading:
    test = source.table.test
    return Reading(data, source.choice.counts_successes, test.checksum if test else 0)


def without_unused_columns(source: Source, progress: Progress | None = None) -> Source:
    choice, kept = source.choice, sorted(source.choice.used)
    place = {old: new for new, old in enumerate(kept)}
    counting: dict[str, Any] = {role: place.get(getattr(choice, role)) for role in COUNT_ROLES}
    choice = replace(
        choice,
        features=tuple(place[k] for k in choice.features),
        label=place[choice.label],
        categorical=tuple(place[k] for k in choice.categorical if k in place),
        reference=tuple((place[k], level) for k, level in choice.reference if k in place),
        interactions=tuple((place[a], place[b]) for a, b in choice.interactions if a in place and b in place),
        test_rows=choice.test_rows and (place[choice.test_rows[0]], choice.test_rows[1]),
        **counting,
    )
    return replace(source, table=_narrowed(source.table, kept, progress), choice=choice, origin=None)


def _narrowed(table: Table, kept: list[int], progress: Progress | None) -> Table:
    blocks = []
    for block in table.blocks:
        blocks.append(block.with_columns(block.columns(kept)))
        report(progress, len(blocks) / len(table.blocks))
    columns, test = tuple(table.columns[k] for k in kept), table.test and _narrowed(table.test, kept, progress)
    narrow = Table(columns, tuple(blocks), table.has_header, separator=table.separator, decimal=table.decimal)
    return replace(narrow, test=test, file=table.file)
