"""From a Table and a Choice of columns to a data set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lrgui.core.arrays import Flags, Floats, Ints
from lrgui.core.encoding import PLAIN, Category, Encoding
from lrgui.core.feature_matrix import known_codes
from lrgui.core.features import Basis
from lrgui.core.label_types import label_key
from lrgui.core.limits import MAX_CLASSES
from lrgui.core.messages import InputError, tr
from lrgui.data.categories import level_codes, with_interactions, with_reference, without_unused_levels
from lrgui.data.counts import are_shares, with_counts, with_failures, with_trials
from lrgui.data.dataset import Dataset
from lrgui.data.labels import encode_spellings, listed
from lrgui.data.missing_codes import among_classes, among_features, among_numbers, pointed_out
from lrgui.data.testing import check_split, refuse_two_ways, with_test_rows
from lrgui.formats.tables.choice import Choice
from lrgui.formats.tables.few_words import check_encoding
from lrgui.formats.tables.levels import ordered_classes
from lrgui.formats.tables.numbers import Notation, Numbers, value_of
from lrgui.formats.tables.parsed import (
    Parsed,
    Request,
    any_missing,
    checked,
    feature_request,
    parse,
    parse_columns,
    parse_words,
    words_of,
)
from lrgui.formats.tables.questions import UnclearClasses
from lrgui.formats.tables.table import Progress, Table, about_file, in_file
from lrgui.formats.tables.totals import likely_total
from lrgui.formats.tables.usable import MANY_LEVELS, refuse_stray_words
from lrgui.formats.tables.words import TooManyValues, Words, refuse_errors

Rows = Ints | slice
ALL = slice(None)  # which copies nothing


class Points(NamedTuple):
    data: Dataset
    remarks: tuple[str, ...]  # those of the table too
    suspects: tuple[str, ...]  # numbers, such as -999, that were read as values but may stand for missing ones
    percentages: tuple[str, ...]  # the features that were written with a per cent sign


class Features(NamedTuple):
    x: Floats  # one row for each of the table's, with NaN for a missing value
    remarks: tuple[str, ...]
    suspects: tuple[str, ...]


def read_points(table: Table, choice: Choice, progress: Progress | None = None) -> Points:
    """Quick once its columns have been parsed, whatever for."""
    _check_roles(choice)
    refuse_two_ways(file=table.test is not None, rows=bool(choice.test_rows), holdout=None)
    found = parse_columns(table, choice.requests(table), choice.notation, progress)
    count = len(choice.features)
    features = [checked(each) for each in found[:count]]
    label, *counting = _label(table, choice.label, found[count]), *map(checked, found[count + 1 :])
    missing = any_missing([*features, label, *counting])
    if missing.all():
        raise InputError(tr("No row has a value in each of the chosen columns."))
    rows = np.flatnonzero(~missing) if missing.any() else ALL
    data = _unlabelled(table, choice, features, rows)
    if choice.test_rows:
        data = replace(data, test=_rows_with(table, *choice.test_rows, choice.notation)[rows])
    data = _with_terms(_with_labels(data, table, choice, label, counting, rows), choice)
    if choice.test_rows:
        check_split(data, split_rule(table, choice))
    suspects = among_features(data)
    if choice.classes is None:
        suspects = among_classes(data.classes, table.columns[choice.label].name) | suspects
    remarks = [
        *table.remarks,
        *_number_remarks([*features, label, *counting]),
        *_choice_remarks(table, choice),
        *_category_remarks(data, choice, features),
        *_left_out(table, missing),
        *(() if choice.counts_successes else _likely_typos(data)),
        *pointed_out(suspects),
    ]
    percentages = (n for n, each in zip(data.features, features, strict=True) if getattr(each, "percent", False))
    points = Points(data, tuple(remarks), tuple(suspects), tuple(percentages))
    if not (table.test and (file := table.test.file)):
        return points
    if len(orders := {each.order for each in features if isinstance(each, Numbers)} - {None}) == 1:
        choice = replace(choice, notation=replace(choice.notation, dates=orders.pop()))
    with about_file(file):
        shares = isinstance(label, Numbers) and are_shares(label.values[rows])
        test, remarks = _read_test_rows(table.test, choice, choice.requests(table), data, shares)
        remarks = [*points.remarks, *(in_file(file, each) for each in remarks)]
        return points._replace(data=with_test_rows(data, test), remarks=tuple(remarks))


def split_rule(table: Table, choice: Choice) -> str:
    """Such as Year = 2005."""
    return f"{table.columns[choice.test_rows[0]].name} = {choice.test_rows[1]}" if choice.test_rows else ""


def read_classes(table: Table, label: int, notation: Notation, progress: Progress | None = None) -> tuple[str, ...]:
    """Every class in a column, in order. There may be more than a data set can hold."""
    words = _label(table, label, parse_columns(table, [(label, "words")], notation, progress)[0])
    assert isinstance(words, Words)
    return ordered_classes(table.columns[label], words.spellings)


def read_features(table: Table, places: Sequence[int], notation: Notation, encoding: Encoding = PLAIN) -> Features:
    """The columns that hold a model's features, which have this `encoding`."""
    names, x = [table.columns[k].name for k in places], np.empty((len(places), len(table)))
    numbers = [j for j in range(len(places)) if j not in encoding.category]
    requests: list[Request] = [(places[j], "dates" if j in encoding.dates else "numbers") for j in numbers]
    found = parse(table, requests, notation)
    parsed = [checked(found[request]) for request in requests]
    for j, column in zip(numbers, parsed, strict=True):
        x[j] = _values(column)
    for j, category in encoding.category.items():
        words = parse_words(table, places[j], notation, category.levels)
        x[j] = _known_levels(table, words, category, names[j])
    missing = np.isnan(x).any(axis=0)
    suspects = {code: name for j in numbers for code, name in among_numbers(x[j][~missing], names[j]).items()}
    remarks = [*table.remarks, *_number_remarks(parsed)]
    if gaps := np.count_nonzero(missing):
        remarks.append(tr("Rows with no prediction, because a value is missing: {count:,}.", count=gaps))
    return Features(x.T, (*remarks, *pointed_out(suspects)), tuple(suspects))


def _rows_with(table: Table, place: int, value: str, notation: Notation) -> Flags:
    numeric = feature_request(table, place)[1] == "numbers" and not np.isnan(value_of(value))
    column = parse_columns(table, [(place, "numbers")], notation)[0] if numeric else None
    if isinstance(column, Numbers) and (found := column.values == value_of(value)).any():
        return np.asarray(found)
    words = words_of(table, place, notation)
    if not (found := words.among([value])).any():
        message = tr("No row has the value “{value}” in “{name}”. Its values are: {known}.")
        known = listed(ordered_classes(table.columns[place], words.spellings))
        raise InputError(message.format(value=value, name=table.columns[place].name, known=known))
    return found


def _read_test_rows(
    table: Table, choice: Choice, requests: list[Request], training: Dataset, shares: bool
) -> tuple[Dataset, list[str]]:
    """A second file's rows, parsed as those of `training` were, and the remarks on them."""
    if absent := [table.columns[k].name for k, _ in requests if table.columns[k].kind == "empty"]:
        raise InputError(tr("These columns are needed, but are not there: {columns}.", columns=listed(absent)))
    known = {choice.features[j]: levels for j, levels, _ in training.encoding.categories}
    known |= {} if choice.counts_successes else {choice.label: training.classes}
    others = [request for request in requests if request[0] not in known]
    parsed = dict(zip(dict(others), map(checked, parse_columns(table, others, choice.notation)), strict=True))
    found = [parse_words(table, k, choice.notation, known[k]) if k in known else parsed[k] for k, _ in requests]
    features, (label, *counting) = found[: len(choice.features)], found[len(choice.features) :]
    for (k, _), column in zip(requests, found, strict=True):
        if column.missing.all():
            raise InputError(tr("The column “{name}” has no values.", name=table.columns[k].name))
    wanted = ~(missing := any_missing(found))
    if isinstance(label, Words) and choice.classes:
        wanted &= label.among(choice.classes)
    if not len(rows := np.flatnonzero(wanted)):
        raise InputError(tr("No row has a value in each of the chosen columns."))
    data = _unlabelled(table, replace(choice, categorical=tuple(known)), features, rows)
    data = _with_labels(data, table, replace(choice, classes=None), label, counting, rows, shares)
    suspects = pointed_out(among_features(data))
    return data, [*table.remarks, *_number_remarks(found), *_left_out(table, missing), *suspects]


def _check_roles(choice: Choice) -> None:
    if not choice.features:
        raise InputError(tr("Choose at least one feature."))
    if len({*choice.features, choice.label}) <= len(choice.features):
        raise InputError(tr("The features and the label must be different columns."))
    if len(choice.counting) > 1:
        raise InputError(tr("Give only one of counts, trials and failures."))
    if set(choice.counting) & {*choice.features, choice.label}:
        raise InputError(tr("The column of counts, trials or failures cannot be a feature or the label too."))
    if choice.counts_successes and choice.classes is not None:
        raise InputError(tr("Successes and failures are the classes 1 and 0, so there are no classes to choose."))
    Basis.raw(len(choice.features), 1).products  # noqa: B018 (it refuses too many before any work)


def _label(table: Table, place: int, found: Parsed | InputError) -> Parsed:
    if isinstance(found, TooManyValues):
        message = tr("The column “{column}” has far more than {limit} classes: {examples}. Choose another label.")
        examples = listed(dict.fromkeys(row.cells[place] for row in table.preview()), 4)
        raise InputError(message.format(column=table.columns[place].name, limit=MAX_CLASSES, examples=examples))
    return checked(found)


def _values(column: Parsed) -> Floats:
    assert isinstance(column, Numbers)
    return column.values


def _unlabelled(table: Table, choice: Choice, features: list[Parsed], rows: Rows) -> Dataset:
    numbers = table.row_numbers[rows]
    x, categories, dates = np.empty((len(features), len(numbers))), [], []
    for j, (place, parsed) in enumerate(zip(choice.features, features, strict=True)):
        column = table.columns[place]
        if isinstance(parsed, Numbers):
            x[j] = parsed.values[rows]
            dates += [j] * (column.kind == "date")
            continue
        refuse_errors(parsed, table.row_numbers, column.name)
        if place not in choice.categorical:
            refuse_stray_words(table, place, parsed)
        levels, codes = level_codes(column.name, parsed.spellings, ordered_classes(column, parsed.spellings))
        check_encoding(table, column.name, levels)
        x[j] = codes[parsed.codes[rows]]
        categories.append(Category(j, levels))
    names = tuple(table.columns[k].name for k in choice.features)
    label = table.columns[choice.label].name if table.has_header else "y"
    encoding, y = Encoding(tuple(categories), tuple(dates)), np.zeros(len(numbers), np.uint8)
    return Dataset(x.T, y, names, label=label, encoding=encoding, table_rows=numbers)


def _with_labels(
    data: Dataset, table: Table, choice: Choice, label: Parsed, counting: list[Parsed], rows: Rows, shares: bool = False
) -> Dataset:
    if counting:
        numbers, name = _values(counting[0])[rows], table.columns[choice.counting[0]].name
        if choice.trials is not None:
            return with_trials(data, _values(label)[rows], numbers, name, shares)
        if choice.failures is not None:
            return with_failures(data, _values(label)[rows], numbers, name)
        data, rows = with_counts(data, numbers, name), np.arange(len(table))[rows][numbers > 0]
    assert isinstance(label, Words)
    words, column = label if rows is ALL else label.rows(rows), table.columns[choice.label]
    if choice.classes is None and not table.file:
        _ask_about_odd_rows(data, table, words, table.row_numbers[rows])
    refuse_errors(words, table.row_numbers[rows], column.name)
    order = ordered_classes(column, words.spellings) if choice.classes is None and column.levels else choice.classes
    y, classes, kept = encode_spellings(words.codes, words.spellings, order)
    if not choice.classes:
        check_encoding(table, column.name, classes)
    return replace(data.rows(kept), y=y, classes=classes)


def _ask_about_odd_rows(data: Dataset, table: Table, labels: Words, numbers: Ints) -> None:
    """A row with a label of its own may be a total or a comment."""
    plain = [j for j in range(len(data.features)) if j not in data.encoding.category]
    if plain and (odd := likely_total(data.x, plain, labels.codes)) is not None:
        message = tr("Is row {row} a total of the rows above it, or is its label “{name}” a class?")
    elif not plain and (odd := _likely_comment(table, labels, numbers)) is not None:
        message = tr("Is row {row} a comment, or is its label “{name}” a class?")
    else:
        return
    raise UnclearClasses(message.format(row=numbers[odd], name=labels.spellings[labels.codes[odd]]))


def _likely_comment(table: Table, labels: Words, numbers: Ints) -> int | None:
    for code in np.flatnonzero(np.bincount(labels.codes) == 1)[:MAX_CLASSES]:
        if table.row(numbers[place := int(np.argmax(labels.codes == code))]).cells[0].startswith("# "):
            return place
    return None


def _with_terms(data: Dataset, choice: Choice) -> Dataset:
    feature = {place: j for j, place in enumerate(choice.features)}
    for place, level in choice.reference:
        if feature.get(place) in data.encoding.category:
            data = with_reference(data, feature[place], level)
    pairs = [(feature[a], feature[b]) for a, b in choice.interactions if a in feature and b in feature]
    data = with_interactions(without_unused_levels(data), pairs)
    data.basis(1).products  # noqa: B018 (it refuses too many levels)
    return data


def _known_levels(table: Table, words: Words, category: Category, name: str) -> Floats:
    try:
        return np.append(known_codes(category, name, words.spellings), np.nan)[words.codes]
    except InputError as error:
        known = set(map(label_key, category.levels))
        unseen = next(k for k, spelling in enumerate(words.spellings) if label_key(spelling) not in known)
        check_encoding(table, name, words.spellings)
        row = table.row_numbers[np.argmax(words.codes == unseen)]
        raise InputError(tr("Row {row}: {problem}", row=row, problem=error)) from error


def _number_remarks(columns: Sequence[Parsed]) -> list[str]:
    return [remark for column in columns if isinstance(column, Numbers) for remark in column.remarks]


def _category_remarks(data: Dataset, choice: Choice, features: list[Parsed]) -> Iterator[str]:
    for j, levels, reference in data.encoding.categories:
        name, words, wanted = data.features[j], features[j], dict(choice.reference).get(choice.features[j])
        if dropped := words.dropped if isinstance(words, Words) else ():
            message = tr("In the column “{column}”, {words} is read as a missing value.")
            yield message.format(column=name, words=listed(dropped))
        if len(levels) > MANY_LEVELS:
            yield tr("“{name}” is read as a category with {count:,} levels.", name=name, count=len(levels))
        if wanted is not None and label_key(wanted) != label_key(levels[reference]):
            message = tr("No row with the level “{wanted}” of “{name}” is left, so the reference is “{level}”.")
            yield message.format(wanted=wanted, name=name, level=levels[reference])


def _choice_remarks(table: Table, choice: Choice) -> Iterator[str]:
    used = choice.used
    for k, column in enumerate(table.columns):
        if column.kind == "index" and k not in used and len(table.columns) <= 4:
            yield tr("Column {number} only tells the rows apart, so it is not a feature.", number=k + 1)
        if k == table.marked_counts == choice.counts:
            yield tr("The file weights its rows by “{name}”, so each stands for that many cases.", name=column.name)
        elif k == table.marked_counts:
            yield tr("The file weights its rows by “{name}”, but these weights are not used.", name=column.name)


def _left_out(table: Table, missing: Flags) -> Iterator[str]:
    numbers = table.row_numbers[missing & ~table.blank if missing.any() else missing]
    short = [number for block in table.blocks for number in block.short]
    for message, rows in (
        (tr("Rows left out for having too few cells: {count:,} ({rows})."), np.array(short)),
        (tr("Rows left out for a missing value: {count:,} ({rows})."), numbers[~np.isin(numbers, short)]),
    ):
        if len(rows):
            yield message.format(count=len(rows), rows=listed(map(str, rows), 6))


def _likely_typos(data: Dataset) -> Iterator[str]:
    if data.table_rows is not None and data.total >= (100 if len(data.classes) == 2 else 10):
        for k in (k for k, size in enumerate(data.counts) if size == 1):
            row = data.table_rows[np.argmax(data.y == k)]
            yield tr("The label “{name}” occurs only once, in row {row}. Is it a typo?", name=data.classes[k], row=row)
