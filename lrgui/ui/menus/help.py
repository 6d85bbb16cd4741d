"""The Help menu: the list of keys and gestures, and About."""

from collections.abc import Iterator, Sequence
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QMenu, QTextBrowser, QWidget

from lrgui.app.keys import key_name
from lrgui.core.messages import phrase, tr
from lrgui.data.examples import EXAMPLES
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import button, column, row
from lrgui.ui.actions import Menu
from lrgui.ui.mnemonics import plain

MOUSE = [
    (phrase("Click"), phrase("Add a point, or select one")),
    (phrase("Right-click"), phrase("Add a point of the other class; on any other plot, open its menu")),
    (phrase("Drag a point"), phrase("Move it")),
    (phrase("Drag the boundary"), phrase("Slide it; drag the tip of w to turn it")),
    (phrase("Drag elsewhere"), phrase("Pan")),
    (phrase("Drag a 3-D view"), phrase("Turn it; Tab to it, and the arrow keys do too")),
    (phrase("Wheel"), phrase("Zoom the canvas or a 3-D view")),
]
FINGERS = [
    (phrase("Pinch"), phrase("Zoom the canvas or a 3-D view")),
    (phrase("Two fingers"), phrase("Pan the canvas, turn a 3-D view, or move a slider")),
    (phrase("Tap"), phrase("As a click. For the other class, tap its button first")),
]
KEY_CURSOR = [
    ("← ↑ → ↓", phrase("Move the cursor; at the edge, pan")),
    ("Enter", phrase("Add a point, or select one")),
    ("Shift+Enter", phrase("Add a point of the other class")),
    ("Shift+← ↑ → ↓", phrase("Drag what is under the cursor")),
    ("N, Shift+N", phrase("Select the next or the previous point")),
    ("Tab", phrase("Go to the next control, such as the selected point's coordinates")),
]


def fill(menu: Menu, parent: QWidget, menus: Sequence[QMenu]) -> None:
    menu.add("keys", tr("Keys and mouse"), lambda: _show_keys(parent, menu.state.look, menus), "F1", "?")
    about = menu.add("about", tr("About lrgui"), lambda: _show_about(parent, menu.state.look))
    about.setMenuRole(QAction.MenuRole.AboutRole)


def _show_keys(parent: QWidget, look: Look, menus: Sequence[QMenu]) -> None:
    sections = [
        (tr("The mouse"), [(tr(gesture), tr(effect)) for gesture, effect in MOUSE]),
        (tr("A trackpad or a touch screen"), [(tr(gesture), tr(effect)) for gesture, effect in FINGERS]),
        (tr("Pointing with the keyboard (K)"), [(_named(keys), tr(effect)) for keys, effect in KEY_CURSOR]),
        *((plain(menu.title()), rows) for menu in menus if (rows := list(_keys(menu)))),
    ]
    accent, gap = look.theme.accent, look.px(12)
    lines = []
    for title, rows in sections:
        lines.append(f'<tr><th colspan=2 align=left style="color:{accent}; padding-top:{gap}px">{escape(title)}</tr>')
        lines += [
            f'<tr><td style="padding-right:{gap}px; white-space:pre"><b>{escape(keys)}</b><td>{escape(text)}</tr>'
            for keys, text in rows
        ]
    _show(parent, look, "keys", tr("Keys and mouse"), f"<table cellpadding=1>{''.join(lines)}</table>", QSize(680, 700))


def _named(keys: str) -> str:
    return ", ".join(map(key_name, keys.split(", ")))


def _show_about(parent: QWidget, look: Look) -> None:
    from importlib.metadata import version  # slow to import

    paragraphs = [
        tr("See and teach logistic regression."),
        tr("Built with Qt for Python, pyqtgraph and NumPy."),
        *dict.fromkeys(tr(example.credit) for example in EXAMPLES.values() if example.credit),
    ]
    html = f"<h2>lrgui {escape(version('lrgui'))}</h2>" + "".join(f"<p>{escape(each)}</p>" for each in paragraphs)
    _show(parent, look, "about", tr("About lrgui"), html, QSize(540, 360))


def _keys(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            rows = list(_keys(submenu))
            if rows and all(keys[-1].isdigit() for keys, _ in rows):  # one line does for a numbered series
                yield f"{rows[0][0]} … {rows[-1][0]}", plain(submenu.title())
            else:
                yield from rows
        elif key := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText):
            yield key, plain(action.text())


def _show(parent: QWidget, look: Look, name: str, title: str, html: str, size: QSize) -> None:
    px, dialog, page = look.px, QDialog(parent), QTextBrowser(openLinks=False)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setObjectName(name)
    dialog.setWindowTitle(title)
    page.document().setDocumentMargin(px(14))
    page.setFrameShape(QTextBrowser.Shape.NoFrame)
    page.setHtml(html)
    page.setAccessibleName(title)
    close = button(tr("Close"), tr("Close"), dialog.accept)
    dialog.setLayout(column(page, row(None, close), spacing=px(10), margin=px(12)))
    dialog.resize((size * look.scale).boundedTo(parent.screen().availableSize() * 0.9))
    dialog.open()
