"""A walk through the window in Chinese, reading all that is painted, hinted or spoken, finds no English."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import clouds, require_a_chinese_font, spin
from file_driver import open_file, shown_dialog
from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QPainter, QTextDocumentFragment
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QMenu, QTextBrowser, QWidget
from sweep import thorough

from lrgui.data.examples import EXAMPLES
from lrgui.views.tabs import OPTIONS, TABS

NAMES = "lrgui Sigmoid Softmax softmax Adam BFGS ROC AIC scikit learn NumPy Python JSON CSV ONNX LaTeX GIF English exp"
STATISTICS = "sigmoid BIC McFadden Cox Snell Nagelkerke Hosmer Lemeshow Pearson"
FORMATS = "SPSS Stata SAS Weka Markdown"
KEYS = "Ctrl Shift Alt Esc Enter Tab PageDown PgUp PgDown Home Del"
CREDITS = "for pyqtgraph Fisher Allison Horst Alison Hill Kristen Gorman Bliss Bickel Hammel Connell"
KNOWN = set(f"{NAMES} {STATISTICS} {FORMATS} {KEYS} {CREDITS}".split())
NOT_WORDS = re.compile(r"^/\S*|\.[a-z][a-z0-9]*|\\[A-Za-z]+|l1_ratio")


@pytest.fixture
def app(app):
    require_a_chinese_font()
    app.trigger("language_zh")
    return app


def painted(widget):
    """Painting into SVG gives the text of plots and tables too."""
    file, picture = QBuffer(), QSvgGenerator()
    picture.setOutputDevice(file)
    with QPainter(picture) as painter:
        widget.render(painter, QPoint())
    return [each.text or "" for each in ElementTree.fromstring(file.data().data()).iterfind(".//{*}text")]


def unpainted(widget):
    for each in (widget, *widget.findChildren(QWidget)):
        yield from (each.windowTitle(), each.toolTip(), each.accessibleName(), each.accessibleDescription())
        if isinstance(each, QAbstractButton):
            yield each.text()
        elif isinstance(each, QComboBox):
            yield from map(each.itemText, range(each.count()))
        elif isinstance(each, QTextBrowser):
            yield each.toPlainText()
        elif isinstance(each, QMenu):
            each.aboutToShow.emit()
            yield from (text for action in each.actions() for text in (action.text(), action.toolTip()))


def english(texts, also=""):
    """Words of three Latin letters or more, with their texts. Paths, suffixes and LaTeX's commands do not count."""
    plain = {QTextDocumentFragment.fromHtml(text).toPlainText() for text in set(texts)}
    assert any(re.search("[\u4e00-\u9fff]", text) for text in plain)
    words = {word: text for text in plain for word in re.findall("[A-Za-z]{3,}", NOT_WORDS.sub(" ", text))}
    return {word: text[:60] for word, text in words.items() if word not in KNOWN and word not in also.split()}


def english_in(widget, also=""):
    return english([*painted(widget), *unpainted(widget)], also)


def test_the_walk_would_see_english(app):
    app.load(clouds())
    app.trigger("language_en")
    assert {"lowest", "Recent", "Timeline"} <= set(english_in(app.window))  # in a plot, in a menu, and spoken


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (clouds(), {"holdout": 0.3}),
        *thorough(
            (None, {}),
            (clouds(features=1), {"optimizer": "adam", "loss": "squared", "l2": 0.1, "steps": 20}),
            (clouds(60, classes=3), {"optimizer": "newton", "degree": 2}),
        ),
    ],
    ids=["two classes", "empty", "one feature", "three classes"],
)
def test_every_page(app, data, settings):
    if data:
        app.load(data, **settings)
        app.hover(*data.x[0] if len(data.features) == 2 else (data.x[0, 0], 0))
    texts = []
    for tab in TABS:
        for page in TABS[tab].pages:
            app.state.view.tab = tab
            app.state.view.choose(OPTIONS[f"{tab}_page"], page)
            app.settle()
            texts += painted(app.window)
    assert english([*texts, *unpainted(app.window)]) == {}


def test_every_example(app):
    texts = []
    for name in EXAMPLES:
        app.trigger(f"example_{name}")
        app.wait(lambda: app.state.fit)
        texts += [*painted(app.window), *app.state.data.features, *app.state.data.classes]
    assert english(texts) == {}


@pytest.mark.parametrize("command", ["model_settings", "type_weights", "vary_example"])
def test_popovers(app, command):
    app.trigger("example_clouds")
    app.trigger(command)
    assert english_in(QApplication.activePopupWidget()) == {}
    QApplication.activePopupWidget().close()


@pytest.mark.parametrize("command", ["keys", "about", "rename_class"])
def test_small_dialogs(app, command):
    app.trigger(command)
    assert english_in(shown_dialog(app)) == {}


def test_the_table_dialog(app, tmp_path):
    path = tmp_path / "西瓜"
    path.write_text("色泽,密度,含糖率,重量,好瓜\n青绿,0.7,0.46,3,是\n乌黑,0.6,0.09,5,否\n浅白,0.5,0.2,4,否\n", "utf-8")
    open_file(app, path)
    spin()
    dialog = shown_dialog(app)
    encodings = dialog.findChild(QComboBox, "encoding")
    names = re.sub("[^A-Za-z]", " ", " ".join(map(encodings.itemText, range(encodings.count()))))
    assert english_in(dialog, also=names) == {}


@pytest.mark.parametrize("command", ["open", "save_as", "export_weights", "save_figure"])
def test_the_file_dialogs(app, command, tmp_path):
    app.load(clouds(), playing=False)
    app.trigger(command)
    dialog = shown_dialog(app)
    dialog.setDirectory(str(tmp_path))
    spin(20)
    words = english_in(dialog, also=f"{Path.home().name} weights plots json png")  # suggested file names
    assert [word for word in words if word not in str(tmp_path)] == []  # a long path is drawn in pieces
