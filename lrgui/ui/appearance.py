"""The window's theme, scale, language and size, and presenting."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMetaObject, QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from lrgui.app.view import Notice
from lrgui.core.messages import language, set_language, tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.theme import THEMES, Look
from lrgui.ui.language import can_draw, no_chinese_face, system_language
from lrgui.ui.preferences import SCALES, SYSTEM, Preferences

LEAST = QSize(800, 480)  # the smallest window that holds everything, at 100%
ROOMY = QSize(1200, 680)
WITH_A_STRIP = QSize(800, 760)  # the whole window under a lesson's words
TITLE_BAR = QSize(0, 32)


def scales_within(room: QSize, needed: QSize = LEAST) -> list[int]:
    most = 100 * min(room.width() / needed.width(), room.height() / needed.height())
    return [scale for scale in SCALES if scale <= most] or [SCALES[0]]


def system_theme() -> str:
    hints = QApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


class Appearance(QObject):
    """It sets `state.look` and the language, and has the window built again when either changes."""

    def __init__(self, state: LiveState, window: QWidget, language: str | None, rebuild: Callable[[], None]) -> None:
        super().__init__(window)
        self._state, self._rebuild = state, rebuild
        self._window, self.chosen = window, Preferences.load()
        self.language = language or self.chosen.language  # one given at launch is not remembered
        self.presenting = self._has_strip = False
        self._was_full = False  # before presenting
        self._screen_link: QMetaObject.Connection | None = None
        window.resize(QSize(self.chosen.width, self.chosen.height).boundedTo(self._desktop()))
        if self.chosen.maximized:
            window.setWindowState(Qt.WindowState.WindowMaximized)
        self._apply_language()
        state.look = self._look()
        hints = QApplication.styleHints()
        hints.colorSchemeChanged.connect(self._apply)
        hints.accessibility().contrastPreferenceChanged.connect(self._apply)
        window.installEventFilter(self)

    @property
    def scales(self) -> list[int]:
        """Those at which everything still fits on this screen."""
        window = self._window
        return scales_within(window.screen().size() if self.presenting else self._desktop().expandedTo(window.size()))

    @property
    def scale(self) -> int:
        wanted = (self.chosen.presenting_scale or self._presenting_scale()) if self.presenting else self.chosen.scale
        return min(wanted, self.scales[-1])

    @property
    def full_screen(self) -> bool:
        return self._window.isFullScreen()

    def set_theme(self, name: str) -> None:
        self.chosen.change(theme=name)
        self._apply()

    def set_scale(self, scale: int | None) -> None:
        """None is the usual one."""
        if self.presenting:
            self.chosen.change(presenting_scale=scale or 0)
        else:
            self.chosen.change(scale=scale or Preferences.scale)
        self._apply()

    def step_scale(self, steps: int) -> None:
        state, position = self._state, self.scales.index(self.scale) + steps
        too_large = Notice(tr("Any larger would not fit on this screen."))
        if position >= len(self.scales):
            state.view.say(too_large)
        elif position >= 0:
            state.view.say(None if state.view.notice == too_large else state.view.notice)
            self.set_scale(self.scales[position])

    def set_language(self, code: str) -> None:
        before, self.language = language(), code
        if self._apply_language():
            self.chosen.change(language=code)
        if language() != before:
            self._state.view.say(None)
            self._rebuild()

    def present(self, on: bool) -> None:
        if on == self.presenting:
            return
        window = self._window
        self._was_full = window.isFullScreen() and (on or self._was_full)
        self.presenting = on
        window.setMinimumSize(QSize(1, 1))  # the one for the other scale would stretch the window on its way back
        self.fill_screen(on or self._was_full)
        self._apply()

    def fill_screen(self, on: bool) -> None:
        """By itself, this changes nothing inside the window."""
        window, full = self._window, Qt.WindowState.WindowFullScreen
        self.remember_size()
        window.setWindowState(window.windowState() | full if on else window.windowState() & ~full)

    def allow_for_strip(self, shown: bool) -> None:
        """While presenting, the window under a lesson's strip gets smaller type rather than scroll bars."""
        if shown != self._has_strip:
            self._has_strip = shown
            self._apply()

    def make_room(self) -> None:
        """Grow the window to what its scale needs, inside the screen. Presenting leaves the size to go back to."""
        window, before = self._window, self._window.size()
        least = (LEAST * self._state.look.scale).boundedTo(self._desktop())
        window.setMinimumSize(QSize(1, 1) if self.presenting else least)
        if window.size() != before and window.isVisible():
            over = window.frameGeometry().bottomRight() - window.screen().availableGeometry().bottomRight()
            window.move(window.x() - max(0, over.x()), window.y() - max(0, over.y()))

    def remember_size(self) -> None:
        window = self._window
        if not window.isFullScreen():
            self.chosen.change(maximized=int(window.isMaximized()))
            if not window.isMaximized():
                self.chosen.change(width=window.width(), height=window.height())

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowStateChange:
            QTimer.singleShot(0, self, self._follow_full_screen)
        elif event.type() == QEvent.Type.Show and not self._screen_link:
            self._window.windowHandle().screenChanged.connect(self._suit_screen)
            self._watch_screen()
        return False

    def _watch_screen(self) -> None:
        if self._screen_link:
            QObject.disconnect(self._screen_link)
        self._screen_link = self._window.screen().availableGeometryChanged.connect(self._suit_screen)

    def _suit_screen(self) -> None:
        """A projector has been plugged in, or the window has moved to one."""
        window = self._window
        self._watch_screen()
        window.setMinimumSize(QSize(1, 1))
        if not (window.isFullScreen() or window.isMaximized()):
            window.resize(window.size().boundedTo(self._desktop()))
        self._apply()
        self.make_room()

    def _follow_full_screen(self) -> None:
        """The system has its own ways in and out. Only the way out concerns presenting."""
        if not self._window.isFullScreen():
            self.present(False)
        self._state.redraw()

    def _desktop(self) -> QSize:
        return self._window.screen().availableSize() - TITLE_BAR

    def _presenting_scale(self) -> int:
        """A quarter larger than usual, and more on a large screen, but short of a squeeze."""
        screen = self._window.screen().size()
        larger = next((scale for scale in SCALES if scale >= 1.25 * self.chosen.scale), SCALES[-1])
        snug = scales_within(screen, QSize(LEAST.width(), 600))[-1]
        usual = max(min(larger, snug), scales_within(screen, ROOMY)[-1], 110)
        most = max(scales_within(screen, WITH_A_STRIP)[-1], 100) if self._has_strip else usual
        return max(min(usual, most), self.chosen.scale)

    def _look(self) -> Look:
        theme = system_theme() if self.chosen.theme == SYSTEM else self.chosen.theme
        return Look(THEMES[theme], self.scale / 100, self.presenting)

    def _apply(self) -> None:
        if (look := self._look()) != self._state.look:
            self._state.look = look
            self._rebuild()

    def _apply_language(self) -> bool:
        code = system_language() if self.language == SYSTEM else self.language
        if not (readable := can_draw(code)):
            self.language = code = "en"
            QTimer.singleShot(0, self, self._ask_for_a_font)  # later, as opening a file at launch clears the notice
        set_language(code)
        return readable

    def _ask_for_a_font(self) -> None:
        self._state.view.say(Notice(no_chinese_face(), warning=True))
