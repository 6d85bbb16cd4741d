"""Formulas that are set one after another: two threads in ziamath at once garble its glyphs."""

import threading
from collections.abc import Callable

from PySide6.QtCore import Qt

from lrgui.ui import typeset
from lrgui.ui.jobs import Latest
from lrgui.ui.state import AppState

_turn = threading.Lock()


class _InTurn(Latest[bytes]):
    def get(self, key: object, work: Callable[[], bytes], *, quick: bool = False) -> bytes | None:
        def in_turn() -> bytes:
            with _turn:
                return work()

        return super().get(key, work if quick else in_turn, quick=quick)


class Formula(typeset.Formula):
    def __init__(
        self, state: AppState, latex: str = "", height: int = 48, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        super().__init__(state, latex, height, align)
        self._setting = _InTurn(state.workers)
