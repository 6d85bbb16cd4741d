"""The command line. Anything heavy is imported by the command that needs it, and only the window loads Qt."""

import csv
import io
import os
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import lrgui
from lrgui.core.messages import LANGUAGES, InputError, set_language, tr

if TYPE_CHECKING:
    from lrgui.core.settings import Scene
    from lrgui.formats.tables import Table

_DECIMAL_MARKS = {"point": ".", "comma": ","}
_TABLE_OPTIONS = ("features", "label", "classes", "sheet", "encoding", "decimal", "header")


def main(arguments: Sequence[str] | None = None) -> int:
    # Idle BLAS threads spin, and take the core that the window needs. This has to be set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a terminal keeps its own encoding; a file or a pipe gets UTF-8
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        return _run(_attach_lists(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        _say([str(error)])
        return 1
    except KeyboardInterrupt:
        _say([tr("Interrupted.")])
        return 130
    except _OutputClosed as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        if isinstance(error.__cause__, BrokenPipeError):
            return 141
        _say([tr("Could not write the output: {reason}.", reason=error)])
        return 1


def _run(arguments: list[str]) -> int:
    common = ArgumentParser("lrgui", add_help=False, allow_abbrev=False)
    common.add_argument("--lang", choices=LANGUAGES)
    common.add_argument("--version", action="store_true")
    chosen, rest = common.parse_known_args(arguments)
    if chosen.version:
        print("lrgui", lrgui.__version__)
        return 0
    if chosen.lang:
        set_language(chosen.lang)
    if rest[:1] == ["fit"]:
        _fit(_fit_parser(), rest[1:])
    elif rest[:1] == ["predict"]:
        _predict(_predict_parser().parse_args(rest[1:]))
    else:
        options = _window_parser().parse_args(rest)
        from lrgui.ui.launch import launch

        return launch(options.file, chosen.lang, options.lesson)
    return 0


def _fit(parser: ArgumentParser, arguments: list[str]) -> None:
    from dataclasses import fields, replace

    from lrgui.core.fitting import fit_scene
    from lrgui.core.inputs import start_model
    from lrgui.core.settings import Settings
    from lrgui.formats.weights import weight_format, weights_json, write_weights

    options = parser.parse_args(arguments)
    given = {field.name: value for field in fields(Settings) if (value := getattr(options, field.name)) is not None}
    try:
        Settings(**given)
    except InputError as error:
        parser.error(str(error))
    if options.output:
        weight_format(options.output)
        _check_output(options.output, [options.file])
    scene = _read_scene(parser, options)
    if given.get("optimizer", scene.settings.optimizer) != scene.settings.optimizer:
        given.setdefault("rate", None)  # a saved α suits only the optimiser that it was chosen for
    scene = replace(scene, settings=replace(scene.settings, **given))
    start = None if options.start is None else start_model(options.start, scene.data, scene.settings)
    with _step_counter() as progress:
        model = fit_scene(scene, start, progress)
    _say(model.remarks)
    if options.output:
        write_weights(model, options.output)
    else:
        with _standard_output() as file:
            file.write(weights_json(model).rstrip("\n").encode() + b"\n")


def _read_scene(parser: ArgumentParser, options: Namespace) -> "Scene":
    from lrgui.core.settings import Scene, Settings
    from lrgui.formats.scenes import SUFFIX, read_scene
    from lrgui.formats.tables import Choice, choose, read_points

    if options.file.suffix.lower() == SUFFIX:
        if misplaced := [name for name in _TABLE_OPTIONS if getattr(options, name) is not None]:
            parser.error(tr("--{option} is for tables, and this file is a scene.", option=misplaced[0]))
        return read_scene(options.file).scene
    with _table(options) as table:
        columns = choose(table, _feature_names(options, table), options.label)
        classes = None if options.classes is None else _split(options.classes)
        choice = Choice(columns.features, columns.label, classes, _DECIMAL_MARKS.get(options.decimal))
        data, remarks = read_points(table, choice)
    _say(remarks)
    return Scene(data, Settings(optimizer="newton"))


def _predict(options: Namespace) -> None:
    from lrgui.formats.atomic import atomic_write
    from lrgui.formats.results import write_predictions
    from lrgui.formats.tables import features_for, find_column, read_features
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
        x, remarks = read_features(table, places, _DECIMAL_MARKS.get(options.decimal))
    _say(remarks)
    with atomic_write(options.output) if options.output else _standard_output() as file:
        write_predictions(file, model, x, for_excel=bool(options.output))


@contextmanager
def _table(options: Namespace) -> Iterator["Table"]:
    """Read the table. Where the user has to choose something about it, add the option that does so."""
    from lrgui.formats.tables import AmbiguousNumbers, UnclearColumns, read_table

    header = None if options.header is None else options.header == "yes"
    try:
        yield read_table(options.file, sheet=options.sheet, encoding=options.encoding, header=header)
    except AmbiguousNumbers as error:
        raise InputError(tr("{problem} Use --decimal point or --decimal comma.", problem=error)) from error
    except UnclearColumns as error:
        hint = tr("{problem} Use --features and --label.") if "label" in options else tr("{problem} Use --features.")
        raise InputError(hint.format(problem=error)) from error


def _feature_names(options: Namespace, table: "Table") -> tuple[str, ...] | None:
    if options.features is None:
        return None
    whole = any(column.name == options.features for column in table.columns)  # a name with a comma in it
    return (options.features,) if whole else _split(options.features)


def _split(text: str) -> tuple[str, ...]:
    """A list with commas, where an item that has a comma itself is in double quotes."""
    text = " ".join(text.splitlines())
    return tuple(next(csv.reader([text], delimiter="," if "," in text else "，", skipinitialspace=True)))


def _numbers(text: str) -> list[float]:
    try:
        return [float(item.replace("−", "-")) for item in _split(text)]
    except ValueError as error:
        raise ArgumentTypeError(tr("“{text}” is not a list of numbers, such as -1,0.5.", text=text)) from error


def _attach_lists(arguments: Sequence[str]) -> list[str]:
    """argparse takes the -1,2 of `--start -1,2` for an option, unless it is attached with "="."""
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] in (["--start"], ["--classes"]) and not argument.startswith("--"):
            attached[-1] += "=" + argument
        else:
            attached.append(argument)
    return attached


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse now what would otherwise fail, or do harm, only after the work."""
    try:
        output.parent.stat()
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise InputError(tr("{path} is the input, and is not overwritten. Choose another name.", path=output))
    except OSError as error:
        raise InputError(tr("Could not write {path}: {reason}.", path=output, reason=error.strerror)) from error


class _OutputClosed(Exception):
    """Standard output takes no more: its reader has gone, or its disk is full."""


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    try:
        yield sys.stdout.buffer
        sys.stdout.flush()
    except OSError as error:
        raise _OutputClosed(error.strerror) from error


def _say(lines: Iterable[str]) -> None:
    for line in lines:  # a file's control characters must not reach the terminal
        print("".join(c if c.isprintable() else " " for c in line), file=sys.stderr)


@contextmanager
def _step_counter() -> Iterator[Callable[[int], None] | None]:
    """On a terminal, count the steps of a fit that takes more than a moment, and wipe the count afterwards."""
    due, shown = time.monotonic() + 0.5, ""

    def show(step: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + 0.1, tr("Step {step:,}. Ctrl+C stops.", step=step)
            print("\r" + shown, end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr.isatty() else None
    finally:
        if shown:
            print("\r" + " " * len(shown.encode()) + "  \r", end="", file=sys.stderr, flush=True)


def _parser(name: str, description: str, examples: str) -> ArgumentParser:
    parser = ArgumentParser(name, None, description, examples, [], RawDescriptionHelpFormatter, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("the language"))
    return parser


def _window_parser() -> ArgumentParser:
    commands = [
        "  lrgui fit FILE [options]     " + tr("fit a model without a window"),
        "  lrgui predict WEIGHTS FILE   " + tr("apply a saved model to a table"),
    ]
    epilogue = "\n".join([tr("other commands, each with its own --help:"), *commands])
    parser = _parser("lrgui", tr("See and teach logistic regression. With no command, the window opens."), epilogue)
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=tr("a table, a scene or a lesson to open"))
    parser.add_argument("--lesson", metavar="NAME", help=tr("start this lesson"))
    parser.add_argument("--version", action="store_true", help=tr("show the version and exit"))
    return parser


def _fit_parser() -> ArgumentParser:
    from lrgui.core.losses import LOSSES
    from lrgui.core.optimizers import OPTIMIZERS
    from lrgui.formats.weights import WEIGHT_FORMATS

    examples = ["lrgui fit hours.csv", "lrgui fit iris.csv --features 3,4 --label species --l2 0.01 -o weights.json"]
    epilogue = "\n  ".join([tr("examples:"), *examples])
    parser = _parser("lrgui fit", tr("Fit a model and print its weights as JSON."), epilogue)
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("a table, or a scene with its saved settings"))
    written = tr("write to OUT instead, in the format of its suffix: {suffixes}", suffixes=" ".join(WEIGHT_FORMATS))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=written)
    add = _add_table_options(parser, tr("one or two columns, by name or by number from 1 (default: all but the label)"))
    add("--label", metavar="C", help=tr("the column of labels (default: the last)"))
    add("--classes", metavar="A,B", help=tr("the labels to keep, in order; of two, the second is y = 1"))
    add = parser.add_argument_group(tr("the model")).add_argument
    add("--loss", choices=LOSSES, help=tr("the loss (default: log)"))
    add("--l2", type=float, metavar="LAMBDA", help=tr("the strength of the L2 penalty (default: 0)"))
    add("--degree", type=int, metavar="N", help=tr("the polynomial degree, from 1 to 6 (default: 1)"))
    add("--threshold", type=float, metavar="P", help=tr("the probability that predicts y = 1 (default: 0.5)"))
    add = parser.add_argument_group(tr("the training")).add_argument
    add("--optimizer", choices=OPTIMIZERS, help=tr("the optimiser (default: newton)"))
    add("--rate", type=float, metavar="ALPHA", help=tr("the learning rate (default: a safe one)"))
    add("--steps", type=int, metavar="N", help=tr("the most steps (default: enough to converge)"))
    add("--batch", type=int, metavar="N", help=tr("the points in a mini-batch (default: 16)"))
    add("--seed", type=int, metavar="N", help=tr("the seed of the shuffle and of the hold-out (default: 0)"))
    add(
        "--start", type=_numbers, metavar="B,W1[,W2]", help=tr("starting weights, in the data's units (default: zeros)")
    )
    add("--holdout", type=float, metavar="SHARE", help=tr("the share of points kept out of training (default: 0)"))
    add(
        "--no-standardize", dest="standardize", action="store_const", const=False, help=tr("descend on the raw numbers")
    )
    return parser


def _predict_parser() -> ArgumentParser:
    epilogue = "\n  ".join([tr("examples:"), "lrgui predict weights.json new.csv -o predictions.csv"])
    parser = _parser("lrgui predict", tr("Print each row's probabilities and predicted class as CSV."), epilogue)
    parser.add_argument("weights", type=Path, metavar="WEIGHTS", help=tr("weights saved as .json, .csv or .npz"))
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("a table with the model's features"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=tr("write to this .csv file instead"))
    _add_table_options(parser, tr("the columns of the model's features, in its order (default: found by name)"))
    return parser


def _add_table_options(parser: ArgumentParser, features_help: str) -> Callable[..., object]:
    add = parser.add_argument_group(tr("the table")).add_argument
    add("--sheet", metavar="NAME", help=tr("a workbook's sheet, by name or by number (default: the first with data)"))
    add("--encoding", metavar="NAME", help=tr("such as utf-8, gbk or cp1252 (default: detected)"))
    add("--decimal", choices=_DECIMAL_MARKS, help=tr("the decimal mark (default: detected)"))
    add("--header", choices=("yes", "no"), help=tr("whether the first row holds names (default: detected)"))
    add("--features", metavar="A[,B]", help=features_help)
    return add
