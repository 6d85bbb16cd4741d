"""From a command's options to a table and a choice of its columns."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from lrgui.cli.arguments import DECIMAL_MARKS, split_list
from lrgui.cli.terminal import say
from lrgui.core.features import Basis
from lrgui.core.label_types import label_key
from lrgui.core.messages import InputError, tr
from lrgui.data.labels import listed
from lrgui.data.testing import refuse_two_ways
from lrgui.formats.tables import questions
from lrgui.formats.tables.choice import Choice, choose, find_column, header_question
from lrgui.formats.tables.label_file import join_label_file
from lrgui.formats.tables.numbers import Notation, is_number
from lrgui.formats.tables.points import Points, read_points
from lrgui.formats.tables.reader import read_table
from lrgui.formats.tables.second_file import join_test_file
from lrgui.formats.tables.table import FEATURE_KINDS, UNKNOWN, Expected, Row, Table
from lrgui.formats.tables.text import CODE_PAGES, with_script


def chosen_points(options: Namespace) -> tuple[Table, Choice, Points]:
    refuse_two_ways(file=bool(options.test), rows=bool(options.test_rows), holdout=options.holdout)
    with opened_table(options, label=options.label) as table:
        label, header = options.label, header_given(options)
        if options.label_file:
            table = join_label_file(table, options.label_file, label, encoding=options.encoding, header=header)
            label = table.columns[-1].name
        if options.test:
            table = join_test_file(table, options.test.absolute(), encoding=options.encoding, header=header)
        choice = choose(table, column_names(options.features, table), label, **_roles(options, table))
        _check_terms(table, choice, options.degree or 1)
        points = read_points(table, choice)
    if options.features is None:
        points = points._replace(remarks=(*points.remarks, *_unused(table, choice)))
    return table, choice, points


@contextmanager
def opened_table(options: Namespace, expected: Expected = UNKNOWN, label: str | None = None) -> Iterator[Table]:
    """Read the table. Where the user has to choose something about it, add the option that does so."""
    table = None
    try:
        expected = expected._replace(missing=notation(options).missing)
        read = partial(read_table, options.file, sheet=options.sheet, encoding=options.encoding, expected=expected)
        table = read(header=header_given(options))
        if question := header_question(table):
            if not _is_named_in(table.unclear_header, label):
                raise question
            table = table if table.has_header else read(header=True)
        yield table
    except questions.Question as error:
        raise InputError(_with_answer(error, options, table)) from error


def header_given(options: Namespace) -> bool | None:
    return None if options.header is None else options.header == "yes"


def notation(options: Namespace, percent_as_points: bool = False) -> Notation:
    missing = split_list(options.missing or "")
    return Notation(DECIMAL_MARKS.get(options.decimal), missing, percent_as_points, options.dates)


def column_names(text: str | None, table: Table) -> tuple[str, ...] | None:
    if text is None:
        return None
    return (text,) if any(column.name == text for column in table.columns) else split_list(text)  # it has a comma


def remark(remarks: Iterable[str], suspects: tuple[str, ...], options: Namespace) -> None:
    say(remarks)
    if suspects:
        codes = ",".join([*notation(options).missing, *suspects])
        say([tr("To leave such rows out, use --missing={codes}.", codes=codes)])


def _is_named_in(row: Row | None, label: str | None) -> bool:
    """To call the label by a word in the row says that it is the header."""
    return bool(row and label and not is_number(label) and label_key(label) in map(label_key, row.cells))


def _roles(options: Namespace, table: Table) -> dict[str, Any]:
    counting = {role: getattr(options, role) for role in ("counts", "trials", "failures")}
    levels = (_halves(item, "=", table, "--reference rank=4") for item in split_list(options.reference or ""))
    pairs = (_halves(item, ":", table, "--interactions sex:age") for item in split_list(options.interactions or ""))
    return {
        "classes": None if options.classes is None else split_list(options.classes),
        "notation": notation(options),
        "categorical": tuple(find_column(table, name) for name in column_names(options.categorical, table) or ()),
        "reference": tuple(levels),
        "interactions": tuple((first, find_column(table, name)) for first, name in pairs),
        "test_rows": _halves(options.test_rows, "=", table, "--test-rows year=2005") if options.test_rows else None,
        **{role: find_column(table, name) for role, name in counting.items() if name is not None},
    }


def _halves(item: str, sign: str, table: Table, example: str) -> tuple[int, str]:
    """A column and what follows it. A name or a level may have this sign too, as in income=>=50K."""
    cuts = [k for k, letter in enumerate(item) if letter == sign or (letter, sign) == ("：", ":")]
    if not cuts:
        raise InputError(tr("“{text}” lacks its “{sign}”, as in {example}.", text=item, sign=sign, example=example))
    names = {column.name for column in table.columns}
    cut = next((k for k in reversed(cuts) if item[:k].strip() in names), cuts[0])
    return find_column(table, item[:cut]), item[cut + 1 :].strip()


def _check_terms(table: Table, choice: Choice, degree: int) -> None:
    """Refuse an option that would have no effect, and too many weights before the numbers are parsed."""
    for k in sorted(choice.marked):
        if k not in choice.features:
            known = listed((table.columns[j].name for j in choice.features), 60)
            message = tr("“{name}” is not one of the features: {known}.")
            raise InputError(message.format(name=table.columns[k].name, known=known))
    numbers = [k for k, kind in choice.requests(table)[: len(choice.features)] if kind != "words"]
    for k in dict(choice.reference).keys() & numbers:
        message = tr("“{name}” is read as a number, and only a category has a reference level.")
        raise InputError(tr("{problem} Use --categorical.", problem=message.format(name=table.columns[k].name)))
    Basis.raw(len(numbers), degree).products  # noqa: B018


def _unused(table: Table, choice: Choice) -> Iterator[str]:
    used = choice.used
    unused = [column for k, column in enumerate(table.columns) if k not in used]
    if unused and (len(table.columns) > 4 or any(column.kind in FEATURE_KINDS for column in unused)):
        message = tr("Columns left out, as identifiers, free text, constants or mostly empty: {columns}.")
        yield message.format(columns=listed((column.name for column in unused), 60))


def _typed(name: str) -> str:
    return name if name.replace("_", "").isalnum() else f'"{name}"'


def _with_answer(question: questions.Question, options: Namespace, table: Table | None) -> str:
    match question:
        case questions.AmbiguousNumbers():
            return tr("{problem} Use --decimal point or --decimal comma.", problem=question)
        case questions.AmbiguousDates():
            return tr("{problem} Use --dates dmy or --dates mdy.", problem=question)
        case questions.UnclearEncoding():
            return tr(
                "{problem} Use --encoding: {names}.", problem=question, names=listed(map(with_script, CODE_PAGES))
            )
        case questions.UnclearHeader():
            return tr("{problem} Use --header yes or --header no.", problem=question)
        case questions.UnclearClasses():
            return tr("{problem} List the classes to keep with --classes.", problem=question)
        case questions.LikelyCounts():
            message = tr(
                "{problem} If so, use {options}. If each row is one case, say so by giving both --features and --label."
            )
            answer = " / ".join(f"--{role}" for role in question.roles)
            if table is not None and (likely := question.likely):
                label, column = (_typed(table.columns[k].name) for k in (likely.label, likely.column))
                answer = f"--label {label} --{likely.role} {column}"
            return message.format(problem=question, options=answer)
    if "label" in options:
        return tr("{problem} Use --label, and --features unless every other column is one.", problem=question)
    return tr("{problem} Use --features.", problem=question)
