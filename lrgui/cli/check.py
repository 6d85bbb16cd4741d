"""`lrgui check`."""

import sys
from argparse import ArgumentParser

from lrgui.cli.commands import chosen_scene, given_settings
from lrgui.cli.terminal import counter, printable, standard_output
from lrgui.core.messages import InputError, tr

WRONG, UNDECIDED = 3, 4  # exit codes, on request


def check(parser: ArgumentParser, arguments: list[str]) -> int:
    from lrgui.formats.histories import read_history
    from lrgui.formats.tables.table import in_file
    from lrgui.solver.checking.judge import check_steps

    options = parser.parse_args(arguments)
    given = given_settings(parser, options)
    scene = chosen_scene(parser, options, given)
    try:
        history = read_history(options.history)
    except InputError as error:
        if str(options.history) in str(error):
            raise
        raise InputError(in_file(options.history, str(error))) from error
    with counter(lambda _: tr("Checking the steps. Ctrl+C stops.")) as progress:
        verdict = check_steps(scene, history, given, lambda: progress(0) if progress else None)
    with standard_output():
        sys.stdout.writelines(printable(line) + "\n" for line in str(verdict).split("\n"))
    return {None: 0, "undecided": UNDECIDED}.get(verdict.fault, WRONG) if options.exit_code else 0
