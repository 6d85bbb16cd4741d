"""The options of each command, with their help."""

import csv
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from lrgui.core.messages import LANGUAGES, InputError, tr
from lrgui.core.typed_numbers import read_number

DECIMAL_MARKS = {"point": ".", "comma": ","}
TABLE_OPTIONS = (
    *("sheet", "encoding", "decimal", "dates", "header", "missing", "features", "label", "label_file", "classes"),
    *("categorical", "reference", "interactions", "counts", "trials", "failures", "test", "test_rows"),
)


def window_parser(*, with_fit_options: bool = False) -> ArgumentParser:
    commands = [
        "lrgui fit FILE [options]     " + tr("fit a model without a window"),
        "lrgui report FILE [options]  " + tr("fit a model and print its summary"),
        "lrgui predict WEIGHTS FILE   " + tr("apply a saved model to a table"),
        "lrgui check FILE HISTORY     " + tr("say whether your own descent is right"),
        "lrgui handout LESSON|SCENE   " + tr("write a lesson or a run as one web page"),
    ]
    description = tr("See and teach logistic regression. With no command, the window opens.")
    parser = _parser("lrgui", description, commands, tr("other commands, each with its own --help:"))
    opened = tr("a table, a scene or a lesson to open; a table or a scene may have the options of fit")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help=opened)
    parser.add_argument("--lesson", metavar="NAME", help=tr("start this lesson"))
    history = tr("weights that your own code produced, to play beside the correct run")
    parser.add_argument("--history", type=Path, metavar="HISTORY", help=history)
    parser.add_argument("--version", action="store_true", help=tr("show the version and exit"))
    if with_fit_options:
        parser.usage = "lrgui FILE [options]"
        _add_fit_options(parser, None)
    return parser


def fit_parser() -> ArgumentParser:
    from lrgui.formats.weights import WEIGHT_FORMATS

    examples = [
        "lrgui fit hours.csv",
        "lrgui fit iris.csv --features 3,4 --label species --l2 0.01 -o weights.json",
        "lrgui fit admissions.csv --label admit --categorical rank",
        "lrgui fit doses.csv --label died --trials tested",
    ]
    return _fitting_parser("lrgui fit", tr("Fit a model and print its weights as JSON."), examples, WEIGHT_FORMATS)


def report_parser() -> ArgumentParser:
    from lrgui.formats.report import REPORT_FORMATS

    examples = [
        "lrgui report admissions.csv --label admit --categorical rank",
        "lrgui report train.csv --label survived --test test.csv -o report.md",
    ]
    description = tr("Fit a model and print its coefficients, odds ratios, tests and measures of fit.")
    return _fitting_parser("lrgui report", description, examples, REPORT_FORMATS)


def check_parser() -> ArgumentParser:
    examples = ["lrgui check exams.csv history.csv", "lrgui check exams.csv history.npy --rate 0.1"]
    description = tr(
        "Say whether the weights that your own code produced are a correct descent, and if not, why.\n"
        "The optimiser, α, λ and the scaling are worked out. A --rate or --l2 that you give is compared with them."
    )
    parser = _parser("lrgui check", description, examples)
    parser.usage = "lrgui check FILE HISTORY [options]"
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("the table or the scene that was trained on"))
    history = tr("the weights at each step, one vector a row, as .csv, .txt or .npy")
    parser.add_argument("history", type=Path, metavar="HISTORY", help=history)
    parser.add_argument("--exit-code", action="store_true", help=tr("exit with 3 for a mistake, and 4 if undecided"))
    _add_fit_options(parser, None)
    return parser


def _fitting_parser(name: str, description: str, examples: list[str], suffixes: Iterable[str]) -> ArgumentParser:
    parser = _parser(name, description, examples)
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("a table, or a scene with its saved settings"))
    written = tr("write to OUT instead, in the format of its suffix: {suffixes}", suffixes=" ".join(suffixes))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=written)
    _add_fit_options(parser, "newton")
    return parser


def _add_fit_options(parser: ArgumentParser, optimizer: str | None) -> None:
    add = _add_table_options(parser, tr("columns, by name or by number from 1 (default: every usable one)"))
    add("--label", metavar="C", help=tr("the column of labels (default: the last)"))
    add("--label-file", type=Path, metavar="FILE", help=tr("a second table that holds the labels, one for each row"))
    add("--classes", metavar="A,B", help=tr("the labels to keep, in order; of two, the second is y = 1"))
    add("--categorical", metavar="A,…", help=tr("read these numbers as categories, as words are anyway"))
    add("--reference", metavar="A=LEVEL,…", help=tr("the level to compare with (default: the first)"))
    add("--interactions", metavar="A:B,…", help=tr("products of two features, added to them"))
    add = parser.add_argument_group(tr("rows that stand for many cases")).add_mutually_exclusive_group().add_argument
    add("--counts", metavar="C", help=tr("each row stands for C cases"))
    add("--trials", metavar="N", help=tr("the label counts successes out of N, or is their share"))
    add("--failures", metavar="F", help=tr("the label counts successes beside F failures"))
    add = parser.add_argument_group(tr("rows to test on, and never train on")).add_argument
    add("--test", type=Path, metavar="FILE", help=tr("a second table with the same columns"))
    add("--test-rows", metavar="A=VALUE", help=tr("the rows in which the column A has this value"))
    model, training = parser.add_argument_group(tr("the model")), parser.add_argument_group(tr("the training"))
    _add_settings(model.add_argument, training.add_argument, optimizer)
    start = tr("starting weights, in the data's units, or the word ones (default: zeros)")
    training.add_argument("--start", type=_numbers, metavar="B,W1,…", help=start)


def _add_settings(to_model: Callable[..., object], to_training: Callable[..., object], optimizer: str | None) -> None:
    """One that is not given is None, so that a scene's own stays."""
    from lrgui.core.settings import GIVEN

    for name, setting in GIVEN.items():
        add, text = to_model if setting.of_model else to_training, tr(setting.help)
        default = optimizer if optimizer and name == "optimizer" else setting.default
        if setting.type is bool:
            flag = f"--no-{name}" if default else f"--{name}"
            add(flag, dest=name, action="store_const", const=not default, help=text)
            if name == "standardize":
                add("--standardize", action="store_const", const=True, help=tr("standardise in any convention"))
            continue
        if default is not None:
            text = tr("{help} (default: {value})", help=text, value=default or 0)
        choices = get_args(setting.kind) if setting.type is str else None
        read = str if choices else partial(_read_by, setting.read)
        add("--" + name.replace("_", "-"), type=read, choices=choices, metavar=setting.metavar, help=text)


def predict_parser() -> ArgumentParser:
    examples = ["lrgui predict weights.json new.csv -o predictions.csv"]
    parser = _parser("lrgui predict", tr("Print each row's probabilities and predicted class as CSV."), examples)
    parser.add_argument("weights", type=Path, metavar="WEIGHTS", help=tr("weights saved as .json, .csv or .npz"))
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("a table with the model's features"))
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=tr("write to this .csv file instead"))
    interval = tr("add the columns low and high: the probability's 95 per cent interval")
    parser.add_argument("--interval", action="store_true", help=interval)
    add = _add_table_options(parser, tr("the columns of the model's features, in its order (default: found by name)"))
    add("--label", dest="actual", metavar="C", help=tr("the true labels, for the accuracy (default: found by name)"))
    return parser


def handout_parser() -> ArgumentParser:
    examples = ["lrgui handout odds -o odds.html", "lrgui handout run.lrgui -o run.html"]
    description = tr("Print a lesson, or the run of a scene, as one HTML page that loads nothing.")
    parser = _parser("lrgui handout", description, examples)
    source = tr("a lesson's file, the name or number of a built-in lesson, or a scene")
    parser.add_argument("source", metavar="LESSON|SCENE", help=source)
    parser.add_argument("-o", "--output", type=Path, metavar="PAGE", help=tr("write to this .html file instead"))
    return parser


def _add_table_options(parser: ArgumentParser, features_help: str) -> Callable[..., object]:
    add = parser.add_argument_group(tr("the table")).add_argument
    add("--sheet", metavar="NAME", help=tr("a workbook's sheet, by name or by number (default: the first with data)"))
    add("--encoding", metavar="NAME", help=tr("such as utf-8, gbk or cp1252 (default: detected)"))
    add("--decimal", choices=DECIMAL_MARKS, help=tr("the decimal mark (default: detected)"))
    order = tr("whether 03/04/2024 has the day or the month first (default: detected)")
    add("--dates", choices=("dmy", "mdy"), help=order)
    add("--header", choices=("yes", "no"), help=tr("whether the first row holds names (default: detected)"))
    add("--missing", metavar="CODE,…", help=tr("values that stand for a missing one, such as -999"))
    add("--features", metavar="A,B,…", help=features_help)
    return add


def _parser(name: str, description: str, examples: list[str], heading: str = "") -> ArgumentParser:
    epilogue = "\n  ".join([heading or tr("examples:"), *examples])
    parser = ArgumentParser(name, None, description, epilogue, [], RawDescriptionHelpFormatter, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=tr("the language"))
    return parser


def split_list(text: str) -> tuple[str, ...]:
    """A list with commas, where an item that has a comma itself is in double quotes."""
    text = " ".join(text.splitlines())
    return tuple(next(csv.reader([text], delimiter="," if "," in text else "，", skipinitialspace=True)))


def _read_by(read: Callable[[str], float], text: str) -> float:
    try:
        return read(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def _numbers(text: str) -> list[float] | str:
    try:
        return text if text == "ones" else list(map(read_number, split_list(text)))
    except InputError as error:
        raise ArgumentTypeError(tr("“{text}” is not a list of numbers, such as -1,0.5.", text=text)) from error


def attach_lists(arguments: Sequence[str]) -> list[str]:
    """argparse takes the -1,2 of `--start -1,2` for an option, unless it is attached with "="."""
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] in (["--start"], ["--classes"], ["--missing"]) and not argument.startswith("--"):
            attached[-1] += "=" + argument
        else:
            attached.append(argument)
    return attached
