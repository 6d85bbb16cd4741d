"""The main window: it lays out the panels and the menus, and can build them again in another look or language."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QSplitter, QWidget

from lrgui.core.messages import phrase, tr
from lrgui.ui.actions import Menu
from lrgui.ui.files.document import Document
from lrgui.ui.guard import guarded
from lrgui.ui.lessons.panel import LessonPanel
from lrgui.ui.lessons.player import LessonPlayer
from lrgui.ui.menus import edit, file, lessons, train, view
from lrgui.ui.panels.notice_line import NoticeLine
from lrgui.ui.panels.top_bar import TopBar
from lrgui.ui.panels.transport import Transport
from lrgui.ui.panels.views import Views
from lrgui.ui.plots.canvas import Canvas
from lrgui.ui.state import AppState
from lrgui.ui.theme import palette, style_sheet
from lrgui.ui.widgets import card, column

MENUS: list[tuple[str, Callable[[Menu], None]]] = [
    (phrase("File"), file.fill),
    (phrase("Edit"), edit.fill),
    (phrase("Train"), train.fill),
    (phrase("Lessons"), lessons.fill),
    (phrase("View"), view.fill),
]


class Window(QMainWindow):
    def __init__(self, language: str | None = None) -> None:
        self.state = AppState()
        super().__init__()
        self.commands: dict[str, QAction] = {}
        self.followers: list[Callable[[], None]] = []  # keep the actions in line with the state
        self._menus: list[QMenu] = []
        self.document = Document(self)
        self.lessons = LessonPlayer(self.state)
        self.resize(self.screen().availableSize().boundedTo(QSize(1366, 800)))
        self.state.frame.connect(self._follow)
        self.rebuild()

    def rebuild(self) -> None:
        """The state lives outside the widgets, so new ones take over where the old ones were."""
        look = self.state.look
        for old in (*self._menus, self.takeCentralWidget()):
            if old:
                old.setParent(None)
                old.deleteLater()
        for action in self.actions():
            self.removeAction(action)
        QApplication.setPalette(palette(look.theme))
        self.setStyleSheet(style_sheet(look))
        self._build_menus()
        self._build_panels()
        self._follow()

    def popover_anchor(self) -> QWidget:
        return self.findChild(QWidget, "model") or self

    def _build_menus(self) -> None:
        self.menuBar().clear()
        self.commands, self.followers = {}, []
        self._menus = [QMenu(tr(title), self) for title, _ in MENUS]
        for widget, (_, fill) in zip(self._menus, MENUS, strict=True):
            self.menuBar().addMenu(widget)
            fill(Menu(self, widget))

    def _build_panels(self) -> None:
        state, px = self.state, self.state.look.px
        self.canvas = Canvas(state)
        splitter = QSplitter(Qt.Orientation.Horizontal, handleWidth=px(10), childrenCollapsible=False)
        splitter.addWidget(card(self.canvas, NoticeLine(state)))
        splitter.addWidget(Views(state))
        splitter.setSizes([5700, 4300])
        layout = column(
            TopBar(state, self.commands), LessonPanel(self), splitter, Transport(state, self.commands), spacing=px(9)
        )
        layout.setStretch(2, 1)
        layout.setContentsMargins(px(12), px(4), px(12), px(10))
        central = QWidget()
        central.setLayout(layout)
        self.setCentralWidget(central)
        self.canvas.setFocus()

    def _follow(self) -> None:
        for follow in self.followers:
            follow()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self.state.trainer.held():
            return super().event(event)

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.document.close()
        self.state.close()
        super().closeEvent(event)
