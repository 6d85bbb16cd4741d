"""`lrgui fit` and `lrgui predict`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from lrgui.cli.arguments import DECIMAL_MARKS, split_list
from lrgui.cli.terminal import say, standard_output, step_counter
from lrgui.core.messages import InputError, tr

if TYPE_CHECKING:
    from lrgui.data.scene import Scene
    from lrgui.formats.tables.numbers import Notation
    from lrgui.formats.tables.questions import Question
    from lrgui.formats.tables.table import Table


_TABLE_OPTIONS = ("features", "label", "label_file", "classes", "sheet", "encoding", "decimal", "header", "missing")


def fit(parser: ArgumentParser, arguments: list[str]) -> None:
    from dataclasses import replace

    from lrgui.core.settings import SETTINGS, Settings
    from lrgui.data.inputs import start_model
    from lrgui.formats.weights import weight_format, weights_json, write_weights
    from lrgui.solver.fitting import fit_scene

    options = parser.parse_args(arguments)
    given = {name: value for name in SETTINGS if (value := getattr(options, name)) is not None}
    try:
        Settings(**given)
    except InputError as error:
        parser.error(str(error))
    if options.output:
        weight_format(options.output)
        _check_output(options.output, filter(None, [options.file, options.label_file]))
    scene = _read_scene(parser, options)
    if given.get("optimizer", scene.settings.optimizer) != scene.settings.optimizer:
        given.setdefault("rate", None)  # a saved α suits only the optimiser that it was chosen for
    scene = replace(scene, settings=replace(scene.settings, **given))
    start = None if options.start is None else start_model(options.start, scene.data, scene.settings)
    with step_counter() as progress:
        model = fit_scene(scene, start, progress)
    say(model.remarks)
    if options.output:
        write_weights(model, options.output)
    else:
        with standard_output() as file:
            file.write(weights_json(model).encode())


def _read_scene(parser: ArgumentParser, options: Namespace) -> "Scene":
    from lrgui.core.settings import Settings
    from lrgui.data.scene import Scene
    from lrgui.formats.scenes import SUFFIX, read_scene
    from lrgui.formats.tables.choice import Choice, choose
    from lrgui.formats.tables.label_file import join_label_file
    from lrgui.formats.tables.points import read_points

    if options.file.suffix.lower() == SUFFIX:
        if misplaced := [name for name in _TABLE_OPTIONS if getattr(options, name) is not None]:
            parser.error(
                tr("--{option} is for tables, and this file is a scene.", option=misplaced[0].replace("_", "-"))
            )
        return read_scene(options.file).scene
    with _table(options) as table:
        label = options.label
        if options.label_file:
            table = join_label_file(
                table, options.label_file, label, encoding=options.encoding, header=_header(options)
            )
            label = table.columns[-1].name
        columns = choose(table, _feature_names(options, table), label)
        classes = None if options.classes is None else split_list(options.classes)
        points = read_points(table, Choice(columns.features, columns.label, classes, _notation(options)))
    _remark(points.remarks, points.suspects, options)
    return Scene(points.data, Settings(optimizer="newton"))


def predict(options: Namespace) -> None:
    from lrgui.formats.atomic import atomic_write
    from lrgui.formats.results import write_predictions
    from lrgui.formats.tables.choice import features_for, find_column
    from lrgui.formats.tables.points import read_features
    from lrgui.formats.weights import read_weights

    if options.output:
        if options.output.suffix.lower() not in (".csv", ".txt", ""):
            raise InputError(tr("Predictions are written as CSV, so {path} must end in .csv.", path=options.output))
        _check_output(options.output, [options.weights, options.file])
    model = read_weights(options.weights)
    with _table(options) as table:
        if (names := _feature_names(options, table)) is None:
            places = features_for(table, model.features, model.classes)
        else:
            places = tuple(find_column(table, name) for name in names)
        if not len(set(places)) == len(places) == len(model.features):
            raise InputError(
                tr("Name one column for each of the model's features: {names}.", names=", ".join(model.features))
            )
        x, remarks, suspects = read_features(table, places, _notation(options, model.percent_as_points))
    _remark(remarks, suspects, options)
    with atomic_write(options.output) if options.output else standard_output() as file:
        write_predictions(file, model, x, for_excel=bool(options.output))


@contextmanager
def _table(options: Namespace) -> Iterator["Table"]:
    """Read the table. Where the user has to choose something about it, add the option that does so."""
    from lrgui.formats.tables.choice import header_question
    from lrgui.formats.tables.questions import Question
    from lrgui.formats.tables.reader import read_table

    try:
        table = read_table(options.file, sheet=options.sheet, encoding=options.encoding, header=_header(options))
        if question := header_question(table):
            raise question
        yield table
    except Question as error:
        raise InputError(_with_answer(error, options)) from error


def _header(options: Namespace) -> bool | None:
    return None if options.header is None else options.header == "yes"


def _with_answer(question: "Question", options: Namespace) -> str:
    from lrgui.formats.tables.questions import (
        AmbiguousNumbers,
        LikelyCounts,
        UnclearClasses,
        UnclearEncoding,
        UnclearHeader,
    )

    match question:
        case AmbiguousNumbers():
            return tr("{problem} Use --decimal point or --decimal comma.", problem=question)
        case UnclearEncoding():
            return tr("{problem} Use --encoding.", problem=question)
        case UnclearHeader():
            return tr("{problem} Use --header yes or --header no.", problem=question)
        case UnclearClasses():
            return tr("{problem} List the classes to keep with --classes.", problem=question)
        case LikelyCounts():
            message = tr(
                "{problem} That needs {options}, which lrgui does not have yet: write one row for each case. "
                "If each row is one case already, say so by giving both --features and --label."
            )
            return message.format(problem=question, options=" / ".join(f"--{role}" for role in question.roles))
    hint = tr("{problem} Use --features and --label.") if "label" in options else tr("{problem} Use --features.")
    return hint.format(problem=question)


def _notation(options: Namespace, percent_as_points: bool = False) -> "Notation":
    from lrgui.formats.tables.numbers import Notation

    return Notation(DECIMAL_MARKS.get(options.decimal), split_list(options.missing or ""), percent_as_points)


def _remark(remarks: Iterable[str], suspects: tuple[str, ...], options: Namespace) -> None:
    say(remarks)
    if suspects:
        codes = ",".join([*_notation(options).missing, *suspects])
        say([tr("To leave such rows out, use --missing={codes}.", codes=codes)])


def _feature_names(options: Namespace, table: "Table") -> tuple[str, ...] | None:
    if options.features is None:
        return None
    whole = any(column.name == options.features for column in table.columns)  # a name with a comma in it
    return (options.features,) if whole else split_list(options.features)


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse now what would otherwise fail, or do harm, only after the work."""
    from lrgui.formats.atomic import reason_for

    try:
        output.parent.stat()
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise InputError(tr("{path} is the input, and is not overwritten. Choose another name.", path=output))
    except OSError as error:
        raise InputError(tr("Could not write {path}: {reason}.", path=output, reason=reason_for(error))) from error
