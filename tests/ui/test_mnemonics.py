"""Every entry of every menu has a letter of its own, which shows nowhere else."""

import re

import pytest
from driver import clouds, require_a_chinese_font
from file_driver import open_file, recent, write_table
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QTextBrowser, QWidget

from lrgui.app.keys import on_a_mac
from lrgui.app.text import as_menu_text
from lrgui.ui.mnemonics import add_mnemonics, plain

pytestmark = pytest.mark.skipif(on_a_mac(), reason="macOS has no mnemonics")


@pytest.fixture(params=["en", "zh"])
def spoken(request, app):
    if request.param == "zh":
        require_a_chinese_font()
        app.trigger("language_zh")
    for menu in app.window.menus:
        menu.popup(app.window.pos())
        menu.hide()
    app.window.activateWindow()  # as a window manager would
    app.settle()
    return request.param


def letters(menu):
    return [QKeySequence.mnemonic(action.text()).toString() for action in menu.actions() if action.text()]


def test_each_entry_has_its_own_letter(app, spoken):
    bar = app.window.menuBar()
    assert letters(bar) == [f"Alt+{letter}" for letter in "FETXLVH"]
    assert bar.actions()[0].text() == {"en": "&File", "zh": "文件(&F)"}[spoken]
    assert app.window.commands["open"].text() == {"en": "&Open…", "zh": "打开(&O)…"}[spoken]
    for menu in (each for top in app.window.menus for each in (top, *top.findChildren(QMenu))):
        found = list(filter(None, letters(menu)))
        assert len(set(found)) == len(found) == min(len(letters(menu)), 36), menu.title()


def test_the_letters_work(app, spoken):
    app.load(clouds())
    QTest.keyClick(app.window.windowHandle(), Qt.Key.Key_E, Qt.KeyboardModifier.AltModifier)
    app.wait(QApplication.activePopupWidget)
    QTest.keyClicks(QApplication.activePopupWidget(), "u")
    app.wait(lambda: not len(app.state.data))


def test_they_show_nowhere_else(app, spoken):
    app.window.lessons.start_named("line")
    app.trigger("keys")
    texts = [app.find("keys").findChild(QTextBrowser).toPlainText()]
    texts += [action.toolTip() for action in app.window.commands.values()]
    widgets = [each for each in app.window.findChildren(QWidget) if not isinstance(each, QMenu)]
    texts += [text for each in widgets for text in (each.toolTip(), each.accessibleName())]
    assert [text for text in texts if re.search(r"&amp;|&(?![#\w]+;)|[\u4e00-\u9fff]\([A-Z]\)", text)] == []


def test_an_ampersand_of_the_users_stays_text(app, tmp_path):
    open_file(app, write_table(tmp_path / "R&D (&x).csv", clouds()))
    assert [plain(action.text()) for action in recent(app)] == ["R&D (&x).csv"]
    menu, names = QMenu(), ["R&D", "&R", "研发(&D)", "R && D"]
    for name in names:
        menu.addAction(as_menu_text(name))
    for _ in range(2):
        add_mnemonics(menu)
    assert [plain(action.text()) for action in menu.actions()] == names
