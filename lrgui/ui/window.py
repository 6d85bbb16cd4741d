"""The main window: it lays out the panels and the menus, and can build them again in another look or language."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QCloseEvent, QFileOpenEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from lrgui.core.messages import phrase, tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import icon_file, palette, style_sheet
from lrgui.drawing.widgets import column
from lrgui.lessons.host import StageHost
from lrgui.lessons.panel import LessonPanel
from lrgui.lessons.player import LessonPlayer
from lrgui.ui.actions import Menu
from lrgui.ui.appearance import Appearance
from lrgui.ui.authoring.bar import AuthoringBar
from lrgui.ui.authoring.session import Authoring
from lrgui.ui.files.autosave_warning import AutosaveWarning
from lrgui.ui.files.opening import Opener
from lrgui.ui.files.workspace import Workspace
from lrgui.ui.key_cursor import KeyCursor
from lrgui.ui.keyboard import needs_key, tab_in_reading_order
from lrgui.ui.language import prepare_qt
from lrgui.ui.menus import edit, examples, file, help, lessons, train, view
from lrgui.ui.menus.figures import Figures
from lrgui.ui.mnemonics import add_mnemonics
from lrgui.ui.narrator import Narrator
from lrgui.ui.panels.example_popover import Examples
from lrgui.ui.panels.playback_bar import PlaybackBar
from lrgui.ui.panels.plot_area import PlotArea
from lrgui.ui.panels.plot_tools import PlotTools
from lrgui.ui.panels.top_bar import TopBar
from lrgui.ui.touch import Touch, TouchButtons
from lrgui.views.tabs import OPTIONS


class Window(QMainWindow):
    def __init__(self, language: str | None = None) -> None:
        """`language` overrides the user's choice and the system's, for this window only."""
        self.state = LiveState(OPTIONS)
        super().__init__()
        self.commands: dict[str, QAction] = {}
        self._followers: list[Callable[[], None]] = []  # called on every frame
        self.menus: list[QMenu] = []
        self.setWindowIcon(QIcon(icon_file("lrgui")))
        self.appearance = Appearance(self.state, self, language, self.rebuild)
        self.touch = Touch(self.state, self, self.appearance.chosen)
        self.lessons = LessonPlayer(self.state)
        self.workspace = Workspace(self.state, self.lessons, self)
        self.opener = Opener(self.workspace, self.lessons)
        self.authoring = Authoring(self.workspace, self.lessons)
        self.figures = Figures(self.workspace, lambda: self.plot_area)
        self._examples = Examples(self.workspace, self._popover_anchor)
        self.state.frame.connect(self.lessons.watch)
        self.state.frame.connect(lambda: self.appearance.allow_for_strip(self.lessons.in_a_strip))
        self.state.frame.connect(self._follow)
        self.rebuild()

    def rebuild(self) -> None:
        """The state lives outside the widgets, so new ones take over where the old ones were."""
        look = self.state.look
        if self.menus:
            self._discard_widgets()
        prepare_qt()
        QApplication.setPalette(palette(look.theme))
        self.setStyleSheet(style_sheet(look, touch=self.state.view.touch))
        self.appearance.make_room()
        self._build_plots(central := StageHost(self.state, self.lessons))
        self._build_menus()
        self._lay_out(central)
        self._follow()

    def _popover_anchor(self) -> QWidget:
        return self.findChild(QWidget, "model") or self

    def _discard_widgets(self) -> None:
        """They are deleted only later, as one of them may be asking for this."""
        self.canvas.release()
        self.menuBar().clear()
        for action in self.actions():
            self.removeAction(action)
        for old in filter(None, (*self.menus, self.takeCentralWidget())):
            old.setParent(None)
            old.deleteLater()

    def _build_plots(self, central: QWidget) -> None:
        self.plot_area = PlotArea(self.state, self.appearance.chosen.split, self.lessons.derive)
        self.plot_area.splitterMoved.connect(lambda: self.appearance.chosen.change(split=self.plot_area.split))
        self.canvas = self.plot_area.canvas
        self.key_cursor, self.narrator = KeyCursor(self.canvas), Narrator(self.canvas)
        self.plot_tools = PlotTools(central, self.plot_area, self.figures.add_for_plot)

    def _build_menus(self) -> None:
        def menu(title: str) -> Menu:
            self.menus.append(widget := QMenu(tr(title), self))
            widget.setObjectName(f"{title.lower()}_menu")
            self.menuBar().addMenu(widget)
            return Menu(self.state, widget, self.commands, self._followers)

        self.menus, self.commands, self._followers = [], {}, []
        file.fill(menu(phrase("File")), self.workspace, self.opener, self.figures, self.lessons)
        edit.fill(menu(phrase("Edit")), self)
        train.fill(menu(phrase("Train")), self._popover_anchor)
        examples.fill(menu(phrase("Examples")), self._examples)
        lessons.fill(menu(phrase("Lessons")), self.lessons, self.plot_area, self.authoring)
        view.fill(menu(phrase("View")), self.appearance, self.plot_area, self.key_cursor, self.plot_tools, self.touch)
        help.fill(menu(phrase("Help")), self, self.menus)
        add_mnemonics(self.menuBar())
        self.addActions([each for each in self.commands.values() if each.shortcuts()])  # for a hidden menu bar
        self.menuBar().setVisible(not self.state.look.presenting)

    def _lay_out(self, central: StageHost) -> None:
        state, px = self.state, self.state.look.px
        top, bottom = TopBar(state, self.commands, self.menus, self.opener.columns), PlaybackBar(state, self.commands)
        lesson = LessonPanel(state, self.lessons, self.commands, self)
        warning = AutosaveWarning(state, self.workspace.autosave, self.workspace.save_failed)
        self._followers.append(warning.refresh)  # while it is hidden too
        TouchButtons(self.canvas, self.commands)
        authoring = AuthoringBar(self.authoring)
        layout = column(top, lesson, self.plot_area, warning, bottom, spacing=px(9))
        layout.setStretch(2, 1)
        layout.insertWidget(0, authoring)
        layout.setContentsMargins(px(12), px(8 if state.look.presenting else 4), px(12), px(10))
        central.instruments.setLayout(layout)
        central.commands, central.strip, self.plot_area.staged = self.commands, lesson, central.staged_plots
        self.setCentralWidget(central)
        central.show()
        self.plot_area.take_focus()

    def _follow(self) -> None:
        for follow in self._followers:
            follow()

    @guarded
    def focusNextPrevChild(self, forward: bool) -> bool:
        tab_in_reading_order(self, forward=forward)
        return True

    @guarded
    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            with self.state.playback.trainer.held():
                return super().event(event)
        if event.type() == QEvent.Type.WindowBlocked and (dialog := QApplication.activeModalWidget()):
            dialog.addAction(self.commands["quit"])  # a dialog shuts out the window's keys
        if isinstance(event, QFileOpenEvent) and event.file():
            self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
            self.opener.open(Path(event.file()))
            return True
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and needs_key(self.focusWidget(), event):
            event.accept()
            return True
        return super().event(event)

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self.state.jobs.stop_long()
        if not (self.authoring.may_close() and self.workspace.may_close()):
            event.ignore()
            return
        self.appearance.remember_size()
        self.authoring.close()
        self.workspace.close()
        self.state.close()
        super().closeEvent(event)
