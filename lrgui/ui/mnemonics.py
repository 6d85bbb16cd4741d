"""The underlined letters of menus. They are chosen here, so that no text or translation has to carry them."""

import re
from functools import partial
from string import ascii_uppercase, digits

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QMenuBar

from lrgui.app.keys import on_a_mac

LETTERS = ascii_uppercase + digits


def plain(text: str) -> str:
    """A menu's text as people read it."""
    return _unmarked(text).replace("&&", "&")


def add_mnemonics(menu: QMenuBar | QMenu) -> None:
    """To all in it and below it. Lists that are filled as they open keep the user's names whole."""
    if on_a_mac():  # which has none
        return
    actions = [action for action in menu.actions() if action.text()]
    for at, letter in _shared_out([_candidates(action) for action in actions]).items():
        _mark(actions[at], letter)
    for action in actions:
        if not isinstance(submenu := action.menu(), QMenu):
            continue
        if isinstance(menu, QMenuBar):  # the first frame need not wait for two hundred entries
            submenu.aboutToShow.connect(partial(add_mnemonics, submenu), Qt.ConnectionType.SingleShotConnection)
        else:
            add_mnemonics(submenu)


def _unmarked(text: str) -> str:
    return re.sub(r"(&&)| ?\(&\w\)|&", r"\1", text)


def _candidates(action: QAction) -> list[str]:
    """The best first. A text with no Latin letters, as in Chinese, borrows those of the command's name."""
    words = plain(action.text())
    if _is_latin(words):
        return _letters_of(words)
    key = action.shortcut().toString()
    return list(dict.fromkeys([*[key] * key.isdigit(), *_letters_of(_name(action)), *LETTERS]))


def _is_latin(text: str) -> bool:
    return bool(re.search("[A-Za-z0-9]", text)) and not re.search("[\u4e00-\u9fff]", text)


def _name(action: QAction) -> str:
    if isinstance(menu := action.menu(), QMenu):
        return menu.objectName().removesuffix("_menu") or next(map(_name, menu.actions()), "")
    return action.objectName()


def _letters_of(words: str) -> list[str]:
    initials = re.findall("(?<![A-Za-z])[A-Za-z0-9]", words)
    return list(dict.fromkeys(letter.upper() for letter in initials + re.findall("[A-Za-z0-9]", words)))


def _shared_out(candidates: list[list[str]]) -> dict[int, str]:
    """A different letter for each. One that finds all its own taken makes another move over."""
    owners: dict[str, int] = {}

    def place(at: int, tried: set[str]) -> bool:
        for letter in sorted(candidates[at], key=owners.__contains__):
            if letter not in tried:
                tried.add(letter)
                if letter not in owners or place(owners[letter], tried):
                    owners[letter] = at
                    return True
        return False

    for at, letters in enumerate(candidates):
        owners.setdefault(letters[0], at)
    for at in range(len(candidates)):
        if at not in owners.values():
            place(at, set())
    unplaced = [at for at in range(len(candidates)) if at not in owners.values()]
    owners.update(zip([letter for letter in LETTERS if letter not in owners], unplaced, strict=False))
    return {at: letter for letter, at in owners.items()}


def _mark(action: QAction, letter: str) -> None:
    text = _unmarked(action.text())
    found = re.search(f"(?<![A-Z]){letter}", text, re.I | re.A) or re.search(letter, text, re.I | re.A)
    if found and _is_latin(text):
        action.setText(f"{text[: found.start()]}&{text[found.start() :]}")
    else:
        action.setToolTip(action.toolTip())  # or Qt would make it of the text, and leave the bracket in
        words = text.removesuffix("…")
        action.setText(f"{words}{' ' * _is_latin(text)}(&{letter}){text[len(words) :]}")
