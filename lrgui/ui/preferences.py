"""What the user chose last time. A value that is damaged or unknown gives way to its default."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from lrgui.core.messages import LANGUAGES
from lrgui.drawing.theme import THEMES
from lrgui.ui.home import preferences

SYSTEM = "system"
SCALES = (80, 90, 100, 110, 125, 150, 175, 200, 250, 300)  # per cent


@dataclass
class Preferences:
    theme: str = SYSTEM
    language: str = SYSTEM
    scale: int = 100
    presenting_scale: int = 0  # 0 suits it to the screen
    width: int = 1366
    height: int = 800
    maximized: int = 0
    split: int = 57  # the canvas's share of the width, per cent

    @classmethod
    def load(cls) -> "Preferences":
        result, stored = cls(), preferences()
        for name, allowed in _ALLOWED.items():
            text = str(stored.value(f"window/{name}"))
            value = int(text) if text.isdecimal() and len(text) < 6 else text
            if isinstance(value, type(getattr(result, name))) and value in allowed:
                setattr(result, name, value)
        return result

    def change(self, **values: object) -> None:
        """Only what differs is written, so that another window's choices stay."""
        stored, old = preferences(), asdict(self)
        for name, value in values.items():
            if value != old[name]:
                setattr(self, name, value)
                stored.setValue(f"window/{name}", value)
        stored.sync()


_ALLOWED: dict[str, Sequence[object]] = {
    "theme": list(THEMES),
    "language": list(LANGUAGES),
    "scale": SCALES,
    "presenting_scale": SCALES,
    "width": range(200, 20_000),
    "height": range(200, 20_000),
    "maximized": (0, 1),
    "split": range(10, 91),
}
