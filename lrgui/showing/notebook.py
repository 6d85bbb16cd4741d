"""The player in a notebook."""

import base64
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel
from lrgui.formats.saved_scene import SavedScene
from lrgui.formats.tables.table import Progress

QUIET = 3  # seconds before progress is worth showing


def in_a_notebook() -> bool:
    """Spyder's console has a kernel too, but it shows no web pages."""
    shell = _shell()
    return getattr(shell, "kernel", None) is not None and not type(shell).__module__.startswith("spyder")


def show_player(saved: SavedScene) -> FittedModel | None:
    from lrgui.lessons.handout import inline_player

    if _shell() is None:
        raise InputError(tr("inline=True needs a notebook. “lrgui handout” makes a web page of a saved scene."))
    with _counting() as progress:
        player = inline_player(saved, progress, reach=saved.scene.settings.steps or 0)
    words = tr("The run, step by step. If this does not play, trust the notebook, or pass inline=False for the window.")
    _display({"text/html": player.html, "image/png": base64.b64encode(player.png).decode(), "text/plain": words})
    return player.model


def _shell() -> Any:
    """Where IPython has not been imported, it is not running."""
    return sys.modules["IPython"].get_ipython() if sys.modules.get("IPython") else None


def _display(forms: dict[str, str], **more: Any) -> Any:
    return import_module("IPython.display").display(forms, raw=True, **more)


@contextmanager
def _counting() -> Iterator[Progress]:
    due, line = time.monotonic() + QUIET, None

    def show(share: float) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due, words = time.monotonic() + 0.5, {"text/plain": tr("Drawing the run: {share:.0%}", share=share)}
            if line:
                line.update(words, raw=True)
            else:
                line = _display(words, display_id=True)

    try:
        yield show
    finally:
        if line:
            line.update({"text/plain": ""}, raw=True)
