"""What the user chose last time. A value that is damaged or unknown gives way to its default."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import Annotated, get_args

from lrgui.core.messages import LANGUAGES
from lrgui.core.validation import checked, one_of, within
from lrgui.drawing.preferences_file import preferences
from lrgui.drawing.theme import THEMES

SYSTEM = "system"
SCALES = (80, 90, 100, 110, 125, 150, 175, 200, 250, 300)  # per cent


@dataclass
class Preferences:
    theme: Annotated[str, one_of(*THEMES)] = SYSTEM
    language: Annotated[str, one_of(*LANGUAGES)] = SYSTEM
    scale: Annotated[int, one_of(*SCALES)] = 100
    presenting_scale: Annotated[int, one_of(*SCALES)] = 0  # 0 suits it to the screen
    width: Annotated[int, within(int, 200, 19_999)] = 1366
    height: Annotated[int, within(int, 200, 19_999)] = 800
    maximized: Annotated[int, one_of(0, 1)] = 0
    touch: Annotated[int, one_of(0, 1)] = 0  # touch controls from the start
    split: Annotated[int, within(int, 10, 90)] = 57  # the canvas's share of the width, per cent

    @classmethod
    def load(cls) -> "Preferences":
        result, stored = cls(), preferences()
        for field in fields(cls):
            text = str(stored.value(f"window/{field.name}"))
            with suppress(ValueError):
                setattr(result, field.name, checked(int(text) if text.isdecimal() else text, get_args(field.type)[1]))
        return result

    def change(self, **values: object) -> None:
        """Only what differs is written, so that another window's choices stay."""
        stored, old = preferences(), asdict(self)
        for name, value in values.items():
            if value != old[name]:
                setattr(self, name, value)
                stored.setValue(f"window/{name}", value)
        stored.sync()
