"""`lrgui check`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from lrgui.cli.arguments import check_parser
from lrgui.cli.commands import chosen_scene, given_settings
from lrgui.cli.terminal import counter, printable, standard_output
from lrgui.core.messages import InputError, tr

if TYPE_CHECKING:
    from lrgui.solver.checking.history import History

WRONG, UNDECIDED = 3, 4  # exit codes, on request


def check(arguments: list[str]) -> int:
    from lrgui.solver.checking.judge import check_steps

    options = (parser := check_parser()).parse_args(arguments)
    given = given_settings(parser, options)
    try:
        scene, history = chosen_scene(parser, options, given), _history(options.history)
        with counter(lambda _: tr("Checking the steps. Ctrl+C stops.")) as progress:
            verdict = check_steps(scene, history, given, lambda: progress(0) if progress else None)
    except InputError as error:
        if not options.label_file and _are_swapped(options.file, options.history):
            message = tr("{first} seems to hold the weights, and {second} the data. Give the data first: {command}")
            first, second = options.file, options.history
            command = f"lrgui check {second} {first}"
            raise InputError(message.format(first=first.name, second=second.name, command=command)) from error
        raise
    with standard_output():
        sys.stdout.writelines(printable(line) + "\n" for line in str(verdict).split("\n"))
    return {None: 0, "undecided": UNDECIDED}.get(verdict.fault, WRONG) if options.exit_code else 0


def _history(path: Path) -> "History":
    from lrgui.formats.histories import read_history
    from lrgui.formats.tables.table import in_file

    try:
        return read_history(path)
    except InputError as error:
        if str(path) in str(error):
            raise
        raise InputError(in_file(path, str(error))) from error


def _are_swapped(file: Path, history: Path) -> bool:
    from lrgui.formats.histories import read_history
    from lrgui.formats.history_signs import may_be_a_history, signs_of
    from lrgui.formats.scenes import SUFFIX
    from lrgui.formats.tables.reader import read_table

    if not (file.is_file() and history.is_file()):  # a pipe cannot be read again
        return False
    try:
        has_labels = history.suffix.lower() == SUFFIX or not may_be_a_history(read_table(history))
        return has_labels and not signs_of(read_history(file), None, ()).of_points
    except InputError:
        return False
