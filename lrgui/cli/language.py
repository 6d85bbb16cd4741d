"""Which language the command line speaks."""

import argparse
import os
import re

from lrgui.core.messages import LANGUAGES, phrase, set_language, tr

# What argparse says by itself, listed so that the catalogue has it.
ARGPARSE_TEXTS = (
    phrase("usage: "),
    phrase("positional arguments"),
    phrase("options"),
    phrase("show this help message and exit"),
    phrase("%(prog)s: error: %(message)s\n"),
    phrase("argument %(argument_name)s: %(message)s"),
    phrase("the following arguments are required: %s"),
    phrase("unrecognized arguments: %s"),
    phrase("expected one argument"),
    phrase("not allowed with argument %s"),
    phrase("ignored explicit argument %r"),
    phrase("invalid choice: %(value)r (choose from %(choices)s)"),
    phrase("invalid %(type)s value: %(value)r"),
)


def follow_terminal() -> None:
    """Speak the language of the locale's variables, which rank as they do for gettext."""
    wanted = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    set_language(next((code for code in re.split("[:_.-]", wanted) if code in LANGUAGES), "en"))
    vars(argparse)["_"] = tr  # its gettext, which would otherwise follow the environment alone and ignore --lang
