"""The rows of the editor for what a step asks of the class, and what the answer reveals."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QCheckBox, QFormLayout, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.widgets import NumberField, button, label, row
from lrgui.lessons.reader import LONGEST, MAX_ANSWERS
from lrgui.ui.authoring.draft import KeyPath
from lrgui.ui.authoring.fields import Chooser, WordsField, check_box, play_box
from lrgui.ui.authoring.session import Authoring
from lrgui.ui.authoring.staging import place_of, place_title

KINDS = ("answer", "number", "try")


class AskingRows:
    def __init__(self, authoring: Authoring, rows: QFormLayout) -> None:
        self._authoring, self._rows = authoring, rows
        self._fields: list[WordsField] = []
        self._shown_if: list[tuple[QWidget | QBoxLayout, Callable[[], object]]] = []
        self._kind = Chooser[str]("author_asks", tr("The class"), self._ask)
        rows.addRow(tr("The class"), self._kind)
        self._right: list[QCheckBox] = []
        self._removers: list[QWidget] = []
        for at in range(MAX_ANSWERS):
            self._add_row_for_answer(at)
        more = row(button(tr("Add an answer"), "", self._add_answer), None)
        self._add("", more, lambda: 0 < len(self._answers) < MAX_ANSWERS)
        self._numbers = {
            key: NumberField(authoring.state, name, partial(self._set_number, key), 110)
            for key, name in (("value", tr("Right number")), ("within", tr("How far off it may be")))
        }
        for key, field in self._numbers.items():
            field.setObjectName(f"author_number_{key}")
        self._numbers["within"].setPlaceholderText("0")
        numbers = row(self._numbers["value"], label("±"), self._numbers["within"], None)
        self._add(tr("Right number"), numbers, partial(self._has, "number"))
        for place, name, hint in (
            (("number", "reply"), tr("If right"), tr("Why it is right")),
            (("number", "hint"), tr("If wrong"), tr("A hint (optional)")),
            (("try", "text"), tr("Task"), ""),
            (("try", "done"), tr("Once done"), ""),
        ):
            self._add(name, self._words(place, name, "reply", hint), partial(self._has, place[0]))
        self._outcome = button("", tr("Arrange what the class sees once it has answered"), self._arrange)
        self._outcome.setObjectName("author_outcome")
        self._forget = button("×", tr("Reveal no other view"), lambda: authoring.draft.put(("then",), None))
        self._play = play_box(authoring, ("then", "play"))
        outcome = row(self._outcome, self._forget, self._play, None)
        self._add(tr("Then show"), outcome, lambda: any(map(self._has, KINDS)))

    def refresh(self) -> None:
        draft = self._authoring.draft
        step = draft.step
        offers = {"": tr("Only watches"), "answer": tr("Chooses an answer"), "number": tr("Types a number")}
        offers |= {"try": tr("Does a task")} if "try" in step else {}
        self._kind.offer(offers, next(filter(self._has, KINDS), ""))
        for item, wanted in self._shown_if:
            self._rows.setRowVisible(item, bool(wanted()))
        for field in self._fields:
            field.refresh()
        for answer, right, remover in zip(self._answers, self._right, self._removers, strict=False):
            right.setChecked(bool(answer.get("right")))
            remover.setEnabled(len(self._answers) > 2)
        for key, number in self._numbers.items():
            number.show_value(step.get("number", {}).get(key), 15)
        then = step.get("then")
        place = place_title(place_of(draft.common, step, then or {}))
        self._outcome.setText(tr("Another view…") if then is None else f"{place}…")
        for each in (self._forget, self._play):
            each.setVisible(then is not None)
        self._play.setChecked(bool(then and (setup := self._authoring.setup("outcome")) and setup.play))

    def commit(self) -> None:
        """A number that is still being typed."""
        for number in self._numbers.values():
            number.editingFinished.emit()

    @property
    def _answers(self) -> list[dict[str, object]]:
        return list(self._authoring.draft.step.get("answer", ()))

    def _has(self, key: str) -> bool:
        return key in self._authoring.draft.step

    def _add(self, title: str, item: QWidget | QBoxLayout, wanted: Callable[[], object]) -> None:
        self._rows.addRow(title, item)
        self._shown_if.append((item, wanted))

    def _words(self, place: KeyPath, name: str, kind: str, hint: str) -> QWidget:
        self._fields.append(WordsField(self._authoring, place, name, LONGEST[kind], hint))
        return self._fields[-1].widget

    def _add_row_for_answer(self, at: int) -> None:
        name = tr("Answer {number}", number=at + 1)
        text = self._words(("answer", at, "text"), name, "answer", tr("The answer"))
        reply = self._words(("answer", at, "reply"), tr("The reply to it"), "reply", tr("The reply to it"))
        right = check_box(self._authoring, ("answer", at, "right"), tr("Right##answer"), tr("This answer is right"))
        right.setObjectName(f"author_right_{at}")
        self._right.append(right)
        self._removers.append(button("×", tr("Remove this answer"), partial(self._remove_answer, at)))
        line = row(text, reply, right, self._removers[-1])
        line.setStretch(0, 2)
        line.setStretch(1, 3)
        self._add(name, line, lambda: at < len(self._answers))

    def _ask(self, kind: str) -> None:
        with self._authoring.draft.editing_step() as step:
            for other in {*KINDS, *([] if kind else ["then"])} - {kind}:
                step.pop(other, None)
            if kind:
                step.setdefault(kind, [{}, {}] if kind == "answer" else {})

    def _add_answer(self) -> None:
        self._authoring.draft.put(("answer",), [*self._answers, {}])

    def _remove_answer(self, at: int) -> None:
        self._authoring.draft.put(("answer",), self._answers[:at] + self._answers[at + 1 :])

    def _set_number(self, key: str, value: float | None) -> None:
        self._authoring.draft.put(("number", key), abs(value) if value and key == "within" else value)

    def _arrange(self) -> None:
        self.commit()
        self._authoring.arrange("outcome")
