"""Which language the command line speaks."""

import argparse
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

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
    """Speak the language of the locale's variables, which rank as they do for gettext, or else the system's."""
    wanted = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    set_language(next((code for code in re.split("[:_.-]", wanted or _system_languages()) if code in LANGUAGES), "en"))
    vars(argparse)["_"] = tr  # its gettext, which would otherwise follow the environment alone and ignore --lang


def _system_languages() -> str:
    """As in zh_CN:en_US. Windows sets no variables, and macOS sets them only in its terminal."""
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        with suppress(Exception):  # a file that is absent or damaged, in whatever way, leaves English
            stored = (Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist").read_bytes()
            return ":".join(plistlib.loads(stored)["AppleLanguages"])
    return ""
