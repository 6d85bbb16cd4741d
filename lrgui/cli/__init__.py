"""The command line. Anything heavy is imported by the command that needs it, and only the window loads Qt."""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence

import lrgui
from lrgui.cli.arguments import attach_lists, window_parser
from lrgui.cli.check import check
from lrgui.cli.commands import fit, predict, report
from lrgui.cli.handout import handout
from lrgui.cli.language import follow_terminal
from lrgui.cli.terminal import OutputClosed, prepare_streams, say
from lrgui.core.messages import LANGUAGES, InputError, set_language, tr

COMMANDS: dict[str, Callable[[list[str]], int | None]] = {
    command.__name__: command for command in (fit, report, predict, check, handout)
}


def main(arguments: Sequence[str] | None = None) -> int:
    if getattr(sys, "frozen", False):  # a bundle starts the process of formats/tables/isolated.py by running itself
        import multiprocessing

        multiprocessing.freeze_support()
    # Idle BLAS threads spin, and take the core that the window needs. This has to be set before NumPy loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    prepare_streams()
    follow_terminal()
    try:
        return _run(attach_lists(sys.argv[1:] if arguments is None else arguments))
    except InputError as error:
        say([str(error)])
        return 1
    except KeyboardInterrupt:
        say([tr("Interrupted.")])
        return 130
    except OutputClosed as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        if error.reader_gone:
            return 141
        say([tr("Could not write the output: {reason}.", reason=error)])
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
    if rest and rest[0] in COMMANDS:
        return COMMANDS[rest[0]](rest[1:]) or 0
    from lrgui.cli.failure import start_visibly

    return start_visibly(lambda: _open_window(rest, chosen.lang))


def _open_window(arguments: list[str], language: str | None) -> int:
    from lrgui.ui.launch import launch

    (options, others), read = window_parser().parse_known_args(arguments), None
    if others or options.history:
        from lrgui.cli.window import read_for_window

        parser = window_parser(with_fit_options=True)
        options = parser.parse_args(arguments)
        read = read_for_window(parser, options)
    return launch(options.file, language, options.lesson, read)
