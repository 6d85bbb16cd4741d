"""Touch controls: larger targets, and buttons for what a mouse does with its wheel and its right button."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QInputDevice, QTouchEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrgui.app.text import class_title
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.markers import class_icon
from lrgui.drawing.theme import style_sheet
from lrgui.drawing.widgets import action_button, button, column, describe
from lrgui.ui.preferences import Preferences
from lrgui.views.canvas.canvas import Canvas

WIDTH, HEIGHT = 48, 230  # of the column of buttons
SETTLING_MS = 150  # Windows follows a touch with a click, which must find its button where it was


class Touch(QObject):
    """They come at the first touch. A whiteboard may pass for a mouse, so they can also be chosen, for good."""

    def __init__(self, state: LiveState, window: QWidget, chosen: Preferences) -> None:
        super().__init__(window)
        self._state, self._window, self._chosen = state, window, chosen
        self._declined = False
        state.view.touch = bool(chosen.touch)
        self._lifted = QTimer(self, singleShot=True, interval=SETTLING_MS)
        self._lifted.timeout.connect(lambda: self._switch(True))
        window.installEventFilter(self)

    def toggle(self) -> None:
        self._declined = self._state.view.touch
        self._chosen.change(touch=int(not self._declined))
        self._lifted.stop()
        self._switch(not self._declined)

    def _switch(self, on: bool) -> None:
        """With no rebuilding, which would close whatever the touch has opened."""
        self._state.view.touch = on
        self._window.setStyleSheet(style_sheet(self._state.look, touch=on))

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and watched is self._window:
            self._window.windowHandle().installEventFilter(self)  # widgets hear only of touches that they ask for
        elif isinstance(event, QTouchEvent) and event.deviceType() == QInputDevice.DeviceType.TouchScreen:
            if event.type() == QEvent.Type.TouchEnd and not (self._declined or self._state.view.touch):
                self._lifted.start()
            else:
                self._lifted.stop()
        return False


class TouchButtons(QWidget):
    """They lie in the canvas's margin, so they go with it onto a lesson's stage. An empty canvas has none."""

    def __init__(self, canvas: Canvas, commands: Mapping[str, QAction]) -> None:
        super().__init__(canvas)
        self._canvas, self._state = canvas, (state := canvas.state)
        self._shown: object = None
        self.setObjectName("touch_buttons")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)  # a near miss adds no point
        self._class = button("", "", lambda: state.view.use_class(state.other_class))
        self._class.setIconSize(QSize(18, 18) * state.look.scale)
        texts = {"undo": tr("Undo"), "zoom_in": "+", "zoom_out": "−", "fit_view": tr("Fit##the view")}
        buttons = [action_button(commands[name], text) for name, text in texts.items()]
        for each in (self._class, *buttons):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has a key
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self._class, *buttons, spacing=state.look.px(4)))
        self.hide()
        state.frame.connect(self._follow)

    def _follow(self) -> None:
        state, px = self._state, self._state.look.px
        self._canvas.keep_free(px(WIDTH) * state.view.touch)  # from the start, so that a first point moves nothing
        wanted = state.view.touch and bool(len(state.data) or (self.isVisible() and not state.suspended))
        self.setVisible(wanted)
        if wanted:
            if (shown := (state.view.active_class, state.data.classes)) != self._shown:
                self._shown, name = shown, class_title(state.data.classes[state.view.active_class])
                self._class.setIcon(class_icon(state.look, state.view.active_class))
                describe(self._class, tr("Class to add"), tr("A tap adds {name}. Tap here for the next.", name=name))
            box = self._canvas.frame.box.toRect()
            self.setGeometry(box.right() + px(12), box.top(), px(WIDTH), min(px(HEIGHT), box.height()))
