"""Tables on the clipboard, read back as a spreadsheet or a word processor would."""

import csv
import io
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from driver import clouds, dataset, spin
from page_driver import show
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QTextDocument, QTextTable
from PySide6.QtWidgets import QApplication
from scipy.special import expit
from sklearn.metrics import confusion_matrix

from lrgui.app.exact_text import Numeral, as_cell
from lrgui.formats.tabular import Rounded


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QApplication.clipboard().clear()


def pasted(separator="\t"):
    return list(csv.reader(io.StringIO(QApplication.clipboard().text()), delimiter=separator))


def pick(app, table, *entries):
    widget, at = app.find(table).childAt(10, 10) or app.find(table), QPoint(10, 10)
    QApplication.sendEvent(widget, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at)))
    menu = popup = QApplication.activePopupWidget()
    for entry in entries:
        action = next(action for action in menu.actions() if action.text() == entry)
        menu = action.menu()
    action.trigger()
    popup.close()


def show_points(app, count):
    app.load(clouds(count), optimizer="newton", standardize=False)
    show(app, "points", details=True)
    return expit(app.fit.problem.model(app.fit.previous.theta).scores(app.state.data.x)[0])


def test_every_line_is_copied_with_every_digit(app):
    p = show_points(app, 200)
    app.keys("Ctrl+C")
    header, *rows, footer = pasted()
    assert len(app.find("step_points").shown()) < 30
    assert [float(row[header.index("p")]) for row in rows] == pytest.approx(p, rel=1e-13)
    assert footer[0] == "mean: the gradient"
    document = QTextDocument()
    document.setHtml(QApplication.clipboard().mimeData().html())
    (table,) = (frame for frame in document.rootFrame().childFrames() if isinstance(frame, QTextTable))
    assert (table.rows(), table.columns()) == (202, len(header))


def test_the_digits_shown_can_be_had_instead(app):
    p = show_points(app, 20)
    pick(app, "step_points", "With the digits shown", "Copy table as CSV")
    header, *rows, _ = pasted(",")
    assert [float(row[header.index("p")]) for row in rows] == p.round(3).tolist()


@pytest.mark.parametrize("classes", [("no", "=yes"), ("a", "b", "c")])
def test_the_confusion_matrix_is_counts_under_the_classes_names(app, classes):
    data = clouds(3000, len(classes))
    app.load(dataset(data.x, data.y, classes=classes), optimizer="newton")
    show(app, "threshold")
    pick(app, "confusion", "Copy table")
    header, *rows = pasted()
    expected = confusion_matrix(data.y, app.state.model.predict_proba(data.x).argmax(axis=1))
    count = len(classes)
    assert np.array_equal([[int(cell) for cell in row[1 : count + 1]] for row in rows[:count]], expected)
    assert all(header[k + 1].endswith(name) and rows[k][0].endswith(name) for k, name in enumerate(classes))


@pytest.mark.parametrize(("form", "sign"), [("Markdown", "| ---"), ("LaTeX", r"\begin{tabular}")])
def test_the_forms_for_documents(app, form, sign):
    show_points(app, 20)
    pick(app, "step_points", f"Copy table as {form}")
    assert sign in QApplication.clipboard().text()
    assert not QApplication.clipboard().mimeData().hasHtml()


def test_a_long_table_is_copied_between_frames_and_can_be_cancelled(app):
    p = show_points(app, 8_000)
    app.window.commands["copy_table_cells"].trigger()
    app.wait(lambda: app.state.view.notice)
    app.state.view.notice.action()
    spin(300)
    app.settle()
    assert (pasted(), app.state.view.notice) == ([], None)
    app.keys("Ctrl+C")
    app.wait(QApplication.clipboard().text)
    header, *rows, _ = pasted()
    assert [float(row[header.index("p")]) for row in rows] == pytest.approx(p, rel=1e-13)


def test_a_new_theme_ends_a_long_copy(app):
    show_points(app, 30_000)
    app.window.commands["copy_table_cells"].trigger()
    app.window.appearance.set_theme("dark")
    app.wait(lambda: app.state.view.notice is None and app.state.at_rest)
    spin(200)
    assert (pasted(), app.state.view.notice) == ([], None)


def test_the_runners_of_a_race_are_a_table(app):
    app.load(clouds())
    show(app, "race")
    pick(app, "runner_1", "Copy table as CSV")
    assert float(dict(pasted(","))["Newton"]) == pytest.approx(app.fit.lowest, abs=1e-3)


def test_python_exits_cleanly_with_a_table_on_the_clipboard():
    script = """
from lrgui.ui.application import application
qt = application()
from driver import Driver, clouds
from page_driver import show
app = Driver()
app.load(clouds(), optimizer="newton")
show(app, "threshold")
app.keys("Ctrl+C")
assert sorted(qt.clipboard().mimeData().formats()) == ["text/html", "text/plain"]
app.close()
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], check=True)


def test_a_page_without_a_table_says_so(app):
    app.keys("Ctrl+C")
    assert "no table" in app.state.view.notice.text


def test_a_field_keeps_its_own_copy(app):
    app.load(clouds())
    show(app, "threshold")
    field = app.find("threshold_value")
    field.setFocus()
    field.selectAll()
    app.keys("Ctrl+C")
    assert pasted() == [["0.5"]]


@pytest.mark.parametrize(
    ("text", "value"),
    [("1,234", 1234), ("−0.50", -0.5), ("3.2×10⁻⁵", 3.2e-5), ("30%", 0.3), ("×12", 12), ("TP  1,200", 1200)],
)
def test_a_number_is_read_back(text, value):
    assert as_cell(text) == Rounded(value, text)


def test_what_is_no_number_stays_text():
    texts = ["", "***", "<2×10⁻¹⁶", "1.5×10⁻⁴⁰⁰", "1,2", "rank 2"]
    assert list(map(as_cell, texts)) == texts
    assert math.isnan(as_cell("–").value)
    assert as_cell(Numeral.of(1 / 3, "0.33")) == Rounded(1 / 3, "0.33")
