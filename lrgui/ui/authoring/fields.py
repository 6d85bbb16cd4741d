"""The editor's fields. Each is tied to a place in the draft's keys."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QPlainTextEdit

from lrgui.app.text import as_tooltip, one_line
from lrgui.core.validation import Keys
from lrgui.drawing.guard import guarded
from lrgui.drawing.theme import Look
from lrgui.drawing.widgets import describe
from lrgui.ui.authoring.draft import Draft, versions

T = TypeVar("T")
KeyPath = tuple[str | int, ...]  # the keys that lead to a value, from the step or, for the title, from the lesson


def holder_of(keys: Any, place: KeyPath) -> Keys:
    """An empty one, if the step has none."""
    try:
        for key in place[:-1]:
            keys = keys[key]
    except LookupError:
        return {}
    holder: Keys = keys
    return holder


class WordsField:
    """Words in the language being written in. Until there are any, it shows the other language's faintly."""

    def __init__(self, draft: Callable[[], Draft], place: KeyPath, name: str, longest: int, hint: str = "") -> None:
        self._draft, self._place, self._hint = draft, place, hint
        self.widget: QLineEdit | QPlainTextEdit
        if place == ("text",):
            self.widget = text = QPlainTextEdit(tabChangesFocus=True)
            text.textChanged.connect(lambda: self._write(text.toPlainText()))
        else:
            self.widget = line = QLineEdit(maxLength=longest)
            line.textEdited.connect(self._write)
        self.widget.setObjectName("_".join(map(str, ("author", *place))))
        describe(self.widget, name)
        self._shown_for: object = None

    def refresh(self) -> None:
        draft, widget, place = self._draft(), self.widget, self._place
        words = holder_of(draft.keys if place == ("title",) else draft.step, place).get(str(place[-1]))
        text = versions(words).get(draft.language, "")
        widget.setPlaceholderText(one_line(draft.said(words)) or self._hint)
        shown = widget.text() if isinstance(widget, QLineEdit) else widget.toPlainText()
        situation = draft, draft.position, draft.language
        if one_line(shown) != one_line(text) or situation != self._shown_for:
            self._shown_for = situation
            with QSignalBlocker(widget):
                if isinstance(widget, QLineEdit):
                    widget.setText(one_line(text))
                    widget.setCursorPosition(0)
                else:
                    widget.setPlainText(one_line(text))

    def _write(self, text: str) -> None:
        draft, place = self._draft(), self._place
        with draft.editing(place) if place == ("title",) else draft.editing_step(place) as keys:
            draft.write(holder_of(keys, place), str(place[-1]), text)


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


def form(look: Look) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(look.px(10))
    layout.setVerticalSpacing(look.px(6))
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return layout
