"""Opens the pages of the tabs, and reads what they show and draw."""

import math
import re

import pytest
from driver import dataset
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.sketch import Sketch
from lrgui.views.tabs import TABS

FOUR = dataset([1, 2, 3, 4], [0, 1, 0, 1])


def show(app, page, **choices):
    tab = next(tab for tab in TABS.values() if page in tab.pages)
    app.choose(**choices, **{tab.page.name: page})
    app.state.view.tab = tab.name
    app.settle()
    app.settle()  # a new page learns its size only once it has been laid out


def visible(app, kind):
    return [widget for widget in app.find("views").findChildren(kind) if widget.isVisible()]


def said(app):
    return " ".join(label.text() for label in visible(app, QLabel))


def read(text):
    return [float(found) for found in re.findall(r"-?\d+\.\d+", text.replace("−", "-"))]


def formula_numbers(app):
    return read(" ".join(label.text() for label in visible(app, QLabel) if label.objectName() == "numbers"))


def near(values, digits=3):
    return pytest.approx(list(values), abs=0.51 * 10.0**-digits)


def press(app, kind, name, key):
    QTest.keyClick(next(each for each in visible(app, kind) if each.accessibleName() == name), key)
    app.settle()


def take_steps(app, count=1):
    for _ in range(count):
        app.trigger("step")
    app.settle()


def table_texts(app, table):
    """By the name of each line in view; the headers are left out."""
    return {name: cells for name, *cells in app.find(table).shown()[1:]}


def table_numbers(app, table):
    def read(text):
        return math.nan if text == "–" else float(text.replace("−", "-").replace(",", "").split()[-1])

    return {name: [read(text) for text in cells if text.strip("*.")] for name, cells in table_texts(app, table).items()}


def to(decimals, expected):
    return pytest.approx(expected, abs=0.6 * 10.0**-decimals)


def calls(app, plot, method):
    """The arguments with which painting the plot calls this method of its sketch."""
    made, original = [], getattr(Sketch, method)

    def recorded(sketch, *arguments, **options):
        made.append(arguments)
        return original(sketch, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Sketch, method, recorded)
        patch.setattr(KeptPicture, "draw", lambda _, sketch, key, draw: draw(sketch))
        app.find(plot).grab()
    return made


def labels(app, plot):
    return [text for text, *_ in calls(app, plot, "_write")]
