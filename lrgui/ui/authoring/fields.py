"""The editor's fields. Each is tied to a place in the draft's keys."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QPlainTextEdit

from lrgui.app.text import as_tooltip, one_line
from lrgui.core.messages import tr
from lrgui.drawing.guard import guarded
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import describe
from lrgui.ui.authoring.draft import KeyPath, versions
from lrgui.ui.authoring.session import Authoring

T = TypeVar("T")


class WordsField:
    """Words in the language being written in. Until there are any, it shows the other language's faintly."""

    def __init__(self, authoring: Authoring, place: KeyPath, name: str, longest: int, hint: str = "") -> None:
        self._authoring, self._place, self._hint = authoring, place, hint
        self.widget: QLineEdit | QPlainTextEdit
        if place == ("text",):
            self.widget = text = QPlainTextEdit(tabChangesFocus=True)
            text.textChanged.connect(lambda: authoring.draft.write(place, text.toPlainText()))
        else:
            self.widget = line = QLineEdit(maxLength=longest)
            line.textEdited.connect(lambda typed: authoring.draft.write(place, typed))
        self.widget.setObjectName("_".join(map(str, ("author", *place))))
        describe(self.widget, name)
        self._shown_for: object = None

    def refresh(self, default: str = "") -> None:
        """`default` is what the step says if it has no words here."""
        draft, widget = self._authoring.draft, self.widget
        words = draft.get(self._place)
        text = one_line(versions(words).get(draft.language, ""))
        widget.setPlaceholderText(one_line(draft.said(words)) or default or self._hint)
        shown = widget.text() if isinstance(widget, QLineEdit) else widget.toPlainText()
        situation = draft, draft.position, draft.language
        if one_line(shown) != text or situation != self._shown_for:
            self._shown_for = situation
            with QSignalBlocker(widget):
                if isinstance(widget, QLineEdit):
                    widget.setText(text)
                    widget.setCursorPosition(0)
                else:
                    widget.setPlainText(text)


class Chooser(QComboBox, Generic[T]):
    def __init__(self, name: str, title: str, chosen: Callable[[T], object]) -> None:
        super().__init__(minimumContentsLength=10)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setObjectName(name)
        self.setMaxVisibleItems(20)
        describe(self, title)
        self._offers: dict[T, str] = {}
        self.obstacles: Callable[[], Mapping[T, str]] = dict  # why some do not apply; asked as the list opens
        self.activated.connect(lambda index: chosen(list(self._offers)[index]))

    def offer(self, offers: Mapping[T, str], current: T) -> None:
        if list(offers.items()) != list(self._offers.items()):
            self._offers = dict(offers)
            self.clear()
            self.addItems(list(offers.values()))
        self.setCurrentIndex(list(offers).index(current))
        self.setEnabled(len(offers) > 1)

    @guarded
    def showPopup(self) -> None:
        obstacles, model = self.obstacles(), self.model()
        assert isinstance(model, QStandardItemModel)
        for index, value in enumerate(self._offers):
            model.item(index).setEnabled(value not in obstacles)
            model.item(index).setToolTip(as_tooltip(obstacles[value]) if value in obstacles else "")
        super().showPopup()

    @guarded
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # the wheel scrolls the form


def check_box(authoring: Authoring, place: KeyPath, text: str, name: str, tip: str = "") -> QCheckBox:
    box = QCheckBox(text)
    box.clicked.connect(lambda on: authoring.draft.put(place, on))
    describe(box, name, tip)
    return box


def play_box(authoring: Authoring, place: KeyPath) -> QCheckBox:
    name = tr("Training runs")
    return check_box(authoring, place, name, name, tr("Training runs from the weights of that view"))


def form(look: Look) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(look.px(10))
    layout.setVerticalSpacing(look.px(6))
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout
