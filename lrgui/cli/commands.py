"""`lrgui fit`, `lrgui report` and `lrgui predict`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lrgui.cli.arguments import TABLE_OPTIONS, fit_parser, predict_parser, report_parser, split_list
from lrgui.cli.terminal import counter, say, standard_output
from lrgui.core.messages import InputError, tr

if TYPE_CHECKING:
    from lrgui.core.model import FittedModel
    from lrgui.data.scene import Scene


def fit(arguments: list[str]) -> None:
    from lrgui.formats.weights import weight_format, weights_json, write_weights

    options = (parser := fit_parser()).parse_args(arguments)
    _, model = _fitted(parser, options, weight_format)
    say(model.remarks)
    if options.output:
        write_weights(model, options.output)
    else:
        with standard_output() as file:
            file.write(weights_json(model).encode())


def report(arguments: list[str]) -> None:
    from lrgui.formats.report import Report, report_format
    from lrgui.solver.problem import Problem
    from lrgui.solver.summary import summary_on

    options = (parser := report_parser()).parse_args(arguments)
    scene, model = _fitted(parser, options, report_format)
    with counter(lambda share: tr("Testing the features: {share:.0%}. Ctrl+C stops.", share=share)) as progress:
        result = Report(summary_on(Problem(scene), model, progress or (lambda _: None)))
    if options.output:
        say(model.remarks)
        result.save(options.output)
    else:
        with standard_output():
            sys.stdout.write(result.text())


def _fitted(
    parser: ArgumentParser, options: Namespace, format_of: Callable[[Path], object]
) -> tuple["Scene", "FittedModel"]:
    from lrgui.data.inputs import start_model
    from lrgui.solver.fitting import fit_scene

    given = given_settings(parser, options)
    if options.output:
        format_of(options.output)
        check_output(options.output, filter(None, [options.file, options.label_file, options.test]))
    scene = chosen_scene(parser, options, given)
    start = None if options.start is None else start_model(options.start, scene.data, scene.settings)
    with counter(lambda step: tr("Step {step:,}. Ctrl+C stops.", step=step)) as progress:
        return scene, fit_scene(scene, start, progress)


def chosen_scene(parser: ArgumentParser, options: Namespace, given: dict[str, Any]) -> "Scene":
    from lrgui.cli.tables import chosen_points, remark
    from lrgui.core.settings import Settings
    from lrgui.data.scene import Scene
    from lrgui.formats.scenes import read_scene

    if is_scene(parser, options):
        scene = read_scene(options.file).scene
    else:
        _, _, points = chosen_points(options)
        remark(points.remarks, points.suspects, options)
        scene = Scene(points.data, Settings(optimizer="newton"))
    return overruled(scene, given)


def given_settings(parser: ArgumentParser, options: Namespace) -> dict[str, Any]:
    from lrgui.core.settings import GIVEN, Settings

    given = {name: value for name in GIVEN if (value := getattr(options, name)) is not None}
    try:
        Settings.among(given)
    except InputError as error:
        parser.error(str(error))
    return given


def overruled(scene: "Scene", given: dict[str, Any]) -> "Scene":
    from lrgui.data.holdout import with_settings

    settings = scene.settings
    if given.get("optimizer", settings.optimizer) != settings.optimizer:
        settings = replace(settings, rate=None)  # a saved α suits only the optimiser that it was chosen for
    return with_settings(replace(scene, settings=settings), **given)


def is_scene(parser: ArgumentParser, options: Namespace) -> bool:
    from lrgui.formats.scenes import SUFFIX

    if options.file.suffix.lower() != SUFFIX:
        return False
    if misplaced := [name for name in TABLE_OPTIONS if getattr(options, name) is not None]:
        parser.error(tr("--{option} is for tables, and this file is a scene.", option=misplaced[0].replace("_", "-")))
    return True


def predict(arguments: list[str]) -> None:
    from lrgui.cli.accuracy import accuracy_remarks
    from lrgui.cli.tables import column_names, notation, opened_table, remark
    from lrgui.formats.atomic import atomic_write
    from lrgui.formats.results import write_predictions
    from lrgui.formats.tables.choice import expected_by, features_for, find_column
    from lrgui.formats.tables.points import read_features
    from lrgui.formats.weights import read_weights

    options = predict_parser().parse_args(arguments)
    if options.output:
        if options.output.suffix.lower() not in (".csv", ".txt", ""):
            raise InputError(tr("Predictions are written as CSV, so {path} must end in .csv.", path=options.output))
        check_output(options.output, [options.weights, options.file])
    model = read_weights(options.weights)
    spread = model.for_intervals() if options.interval else None
    with opened_table(options, expected_by(model, split_list(options.features or ""))) as table:
        if (names := column_names(options.features, table)) is None:
            places = features_for(table, model.features, model.classes)
        else:
            places = tuple(find_column(table, name) for name in names)
        if not len(set(places)) == len(places) == len(model.features):
            raise InputError(
                tr("Name one column for each of the model's features: {names}.", names=", ".join(model.features))
            )
        written = notation(options, model.percent_as_points)
        x, remarks, suspects = read_features(table, places, written, model.basis.encoding)
        accuracy = list(accuracy_remarks(model, table, places, x, written, options.actual))
    remark(remarks, suspects, options)
    with atomic_write(options.output) if options.output else standard_output() as file:
        write_predictions(file, model, x, spread, for_excel=bool(options.output))
    say(accuracy)


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Refuse now what would otherwise fail, or do harm, only after the work."""
    from lrgui.formats.atomic import reason_for

    try:
        output.parent.stat()
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise InputError(tr("{path} is the input, and is not overwritten. Choose another name.", path=output))
    except OSError as error:
        raise InputError(tr("Could not write {path}: {reason}.", path=output, reason=reason_for(error))) from error
