"""The files that were opened or saved last."""

from pathlib import Path

from lrgui.ui.home import preferences

MOST = 10


def recent_files() -> list[Path]:
    names = preferences().value("recent_files", [], list)
    return [Path(name) for name in names if isinstance(name, str) and name] if isinstance(names, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files()])
    preferences().setValue("recent_files", [str(each) for each in paths][:MOST])
