"""Files and file dialogs for tests of the window."""

import numpy as np
from driver import LEFT, spin, type_into
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog, QLineEdit, QMenu, QTableView


def write_table(path, data):
    rows = [",".join([*map(repr, x), data.classes[y]]) for x, y in zip(data.x.tolist(), data.y, strict=True)]
    path.write_text("\n".join([",".join([*data.features, data.label]), *rows]), "utf-8")
    return path


def same_points(first, second):
    return np.array_equal(first.x, second.x) and np.array_equal(first.y, second.y)


def open_file(app, path):
    app.window.opener.open(path)
    app.settle()


def shown_dialog(app, kind=QDialog):
    return next((each for each in app.window.findChildren(kind) if each.isVisible()), None)


def type_path(app, path):
    """Over whatever the dialog suggests, as a script would."""
    dialog = shown_dialog(app, QFileDialog)
    field = dialog.findChild(QLineEdit, "fileNameEdit")
    type_into(field, str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.window.activateWindow()  # as a window manager would
    app.settle()


def through_dialog(app, action, path):
    app.trigger(action)
    type_path(app, path)
    return path


def pick(app, name, text):
    box = shown_dialog(app).findChild(QComboBox, name)
    wanted = box.findText(text, Qt.MatchFlag.MatchStartsWith)
    assert wanted >= 0, text
    while box.currentIndex() != wanted:
        QTest.keyClick(box, Qt.Key.Key_Down if box.currentIndex() < wanted else Qt.Key.Key_Up)
        app.settle()


def column_list(app):
    return next(each for each in app.window.findChildren(QTableView, "column_list") if each.isVisible())


def cell(app, name, heading):
    model = column_list(app).model()
    headings = [model.headerData(k, Qt.Orientation.Horizontal) for k in range(model.columnCount())]
    row = next(k for k in range(model.rowCount()) if model.index(k, 0).data() == name)
    return model.index(row, headings.index(heading))


def click_cell(app, name, heading="Column", entry=None):
    """And then this entry of the menu that opens."""
    view, index = column_list(app), cell(app, name, heading)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
    if entry:
        click_entry(entry)
    app.settle()


def click_entry(text):
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(action for action in menu.actions() if action.text() == text))
    QTest.keyClick(menu, Qt.Key.Key_Return)


def recent(app):
    menu = app.find("recent", QMenu)
    menu.popup(app.window.pos())
    spin()
    menu.hide()
    return [action for action in menu.actions() if action.isEnabled() and action.text()]


def title(app):
    return app.window.windowHandle().title()
