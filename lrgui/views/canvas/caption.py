"""The lines between the equation and the plot: what the picture holds, and what is under the pointer."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtGui import QFont, QFontMetricsF

from lrgui.drawing.page_parts import joined
from lrgui.drawing.theme import Look

GAP = "    "


class Caption:
    """It takes another line rather than leave anything out, and keeps it, so that the plot below holds still."""

    def __init__(self, look: Look) -> None:
        self.font = look.font(13)
        self._metrics = QFontMetricsF(self.font)
        self._situation: object = None
        self._laid_out: object = None
        self.notes: list[str] = []
        self.sentence: list[str] = []  # stronger, on lines of its own
        self.height = 0  # in lines

    def lay_out(self, notes: list[str], sentence: str, room: float, situation: object) -> None:
        """Lines are given back only when the `situation` changes."""
        if (notes, sentence, room) != self._laid_out:
            self._laid_out = notes, sentence, room
            self.notes = self._filled([part for note in notes for part in self._broken(note, room)], joined, room)
            self.sentence = self._broken(sentence, room)
        kept = self.height if (situation, room) == self._situation else 0
        self._situation, self.height = (situation, room), max(kept, len(self.notes) + len(self.sentence))

    def _broken(self, text: str, room: float) -> list[str]:
        if self._metrics.horizontalAdvance(text) <= room:
            return [text] * bool(text)
        return self._filled(re.split(r"(?<=[ ，。；])", text), str.__add__, room)

    def _filled(self, parts: list[str], join: Callable[[str, str], str], room: float) -> list[str]:
        lines = parts[:1]
        for part in parts[1:]:
            longer = join(lines[-1], part)
            lines[-1:] = [longer] if self._metrics.horizontalAdvance(longer) <= room else [lines[-1], part]
        return lines


def fullest(wordings: Sequence[Sequence[str]], font: QFont, room: float) -> str:
    """The first that fits on a line, or else the last."""
    metrics, lines = QFontMetricsF(font), [GAP.join(filter(None, each)) for each in wordings]
    return next((line for line in lines if metrics.horizontalAdvance(line) <= room), lines[-1])
