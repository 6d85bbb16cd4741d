"""The files that were opened or saved last."""

from pathlib import Path

from lrgui.drawing.preferences_file import preferences, recent_files, remember_folder

MOST = 10


def remember(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files()])
    preferences().setValue("recent_files", [str(each) for each in paths][:MOST])
    remember_folder(path)
