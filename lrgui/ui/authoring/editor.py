"""The lesson editor: its steps on the left, and the one that is chosen on the right."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from lrgui.app.background_value import BackgroundValue
from lrgui.app.keys import key_name
from lrgui.app.text import one_line
from lrgui.core.messages import LANGUAGES, InputError, tr
from lrgui.core.validation import Keys
from lrgui.drawing.guard import guarded
from lrgui.drawing.widgets import ButtonRow, button, column, describe, label, row, set_role
from lrgui.lessons.course import SUFFIX
from lrgui.lessons.reader import LONGEST
from lrgui.ui.actions import bindings
from lrgui.ui.authoring.draft import Draft
from lrgui.ui.authoring.fields import WordsField
from lrgui.ui.authoring.problems import formula_fits, problem
from lrgui.ui.authoring.session import Authoring
from lrgui.ui.authoring.step_form import StepForm
from lrgui.ui.files.choosers import ask_to_save
from lrgui.ui.files.work import Work
from lrgui.views.derivations.options import DERIVATIONS

SIZE, LIST_WIDTH = QSize(860, 690), 216
UNDO, REDO = "Ctrl+Z", "Ctrl+Shift+Z"
PAUSE_MS = 350  # in typing, after which the step is checked
OfDraft = Callable[[Draft], object]


class Editor(QWidget):
    def __init__(self, authoring: Authoring) -> None:
        super().__init__(authoring.window, Qt.WindowType.Dialog)
        self._authoring, look = authoring, authoring.state.look
        px, theme = look.px, look.theme
        self.setObjectName("lesson_editor")
        self.setStyleSheet(f"""
            QPlainTextEdit, QListWidget {{ background: {theme.card}; border: 1px solid {theme.border};
                                           border-radius: {px(6)}px; outline: none; }}
            QPlainTextEdit:focus, QListWidget:focus {{ border: 2px solid {theme.ink}; }}
            QListWidget::item {{ padding: {px(5)}px {px(3)}px; }}
            QListWidget::item:selected {{ background: {theme.accent_soft}; color: {theme.ink}; }}
        """)
        self._title = WordsField(authoring, ("title",), tr("Title"), LONGEST["question"])
        self._language = ButtonRow(tr("The language that you are writing in"), LANGUAGES, self._write_in)
        self._steps = QListWidget()
        self._steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._steps.setObjectName("author_steps")
        self._steps.setFixedWidth(px(LIST_WIDTH))
        self._steps.currentRowChanged.connect(lambda row: self._command(lambda: authoring.draft.go_to(row))())
        describe(self._steps, tr("The lesson's steps"))
        self._enabled_if: dict[QPushButton, OfDraft] = {}
        steps = self._list_with_buttons()
        self._form = StepForm(authoring, self._command)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self._form)
        text = tr(
            "Close this, arrange the window as the class should see it, and choose Lessons › Add this view as a step."
        )
        self._empty = label(text, "muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._status = label(wrap=True)
        self._status.setObjectName("author_status")
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(label(tr("Title")), self._title.widget, label(tr("Writing in")), self._language, spacing=px(10))
        middle = row(steps, self._scroll, self._empty, spacing=px(14))
        middle.setStretch(1, 1)
        middle.setStretch(2, 1)
        layout = column(top, middle, self._status, self._foot(), spacing=px(10), margin=px(14))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.resize((SIZE * look.scale).boundedTo(self.screen().availableSize() - QSize(16, 48)))
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(authoring.state.redraw)
        self._formulas: BackgroundValue[set[str]] = BackgroundValue(authoring.state)
        self._checked = False
        self._shown: tuple[object, ...] = ()
        self._keys_shown: Keys | None = None
        self._problem, self._calls = "", -1
        self.addActions([action for action in authoring.window.actions() if action.objectName() == "quit"])
        QShortcut(QKeySequence("Esc"), self, self.close)
        for field in (*self.findChildren(QLineEdit), *self.findChildren(QPlainTextEdit)):
            field.installEventFilter(self)

    def follow(self) -> None:
        """For every frame, of which few concern it."""
        authoring = self._authoring
        if not authoring.editing:
            if self.isVisible():
                self.hide()
                authoring.window.activateWindow()
            return
        draft = authoring.draft
        shown = draft, draft.position, draft.language, draft.file, draft.unsaved
        if shown != self._shown or draft.keys is not self._keys_shown:
            moved, self._shown, self._keys_shown = shown[:2] != self._shown[:2], shown, draft.keys
            self._refresh()
            self._checked = False
            (self._pause.stop if moved else self._pause.start)()
        if not (self._checked or self._pause.isActive()):
            self._check()
        self._show_status()
        if self._calls != authoring.calls:
            self._calls = authoring.calls
            self.show()
            self.raise_()
            self.activateWindow()
            self._form.take_focus()

    @guarded
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undo is the whole lesson's, whichever field has the cursor."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        return QKeySequence(event.keyCombination()) in map(QKeySequence, (UNDO, REDO))

    @guarded
    def closeEvent(self, event: QCloseEvent) -> None:
        self._form.asking.commit()
        self._authoring.hide()

    def _list_with_buttons(self) -> QWidget:
        add, widget = self._button, QWidget()
        up = add("↑", tr("Move the step up"), lambda draft: draft.move(-1), lambda draft: draft.position)
        down = add("↓", tr("Move the step down"), lambda draft: draft.move(1), lambda d: d.steps[d.position + 1 :])
        duplicate = add(tr("Duplicate"), tr("Duplicate the step"), Draft.duplicate)
        delete = add(tr("Delete"), tr("Delete the step"), Draft.delete)
        undo = add(tr("Undo"), "", Draft.undo, lambda draft: draft.done, UNDO)
        redo = add(tr("Redo"), "", Draft.redo, lambda draft: draft.undone, REDO)
        widget.setLayout(column(self._steps, row(column(up, down), column(duplicate, delete), column(undo, redo))))
        return widget

    def _foot(self) -> QBoxLayout:
        authoring, add = self._authoring, self._button
        tip = tr("Play it on the stage from this step. Leaving the lesson brings you back here.")
        return row(
            add(tr("Discard"), tr("Start again with an empty lesson"), lambda _: authoring.discard()),
            None,
            add(tr("Try it"), tip, lambda _: authoring.try_out(), key="F5"),
            add(tr("Save as…"), "", lambda _: authoring.save(self._ask_for_a_name, anew=True), key="Ctrl+Shift+S"),
            add(tr("Save"), "", lambda _: authoring.save(self._ask_for_a_name), key="Ctrl+S"),
            button(tr("Back to the window"), tr("Your draft is kept"), self.close, "primary"),
        )

    def _button(
        self, text: str, tip: str, run: OfDraft, enabled: OfDraft = lambda draft: draft.steps, key: str = ""
    ) -> QPushButton:
        tip = (tip or text) + (f" ({key_name(key)})" if key else "")
        result = button(text, tip, self._command(lambda: run(self._authoring.draft)))
        if key:
            shortcut = QShortcut(QKeySequence(), self, result.click)  # the button's own would wait for its animation
            shortcut.setKeys(bindings(key))
        self._enabled_if[result] = enabled
        return result

    def _command(self, run: Callable[[], object]) -> Callable[[], None]:
        def command() -> None:
            self._form.asking.commit()
            try:
                run()
            except InputError as error:
                self._authoring.say(str(error), warning=True)
            self.follow()  # now, or the next click or key would meet the form of a step that has gone

        return command

    def _write_in(self, code: str) -> None:
        self._authoring.draft.language = code
        self._authoring.state.redraw()

    def _ask_for_a_name(self, save: Callable[[Path], None]) -> None:
        draft = self._authoring.draft
        title = draft.said(draft.keys["title"]).replace(".", "_")
        name = str(draft.file.path) if draft.file else Work(title).stem.strip("_ ")
        ask_to_save(self, tr("Save the lesson"), name, {SUFFIX: tr("Lesson")}, save, None)

    def _refresh(self) -> None:
        draft = self._authoring.draft
        name = one_line(draft.file.path.name if draft.file else tr("My lesson")).replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – lrgui")
        self.setWindowModified(draft.unsaved)
        self._title.refresh()
        self._language.show_value(draft.language)
        with QSignalBlocker(self._steps):
            while self._steps.count() > len(draft.steps):
                self._steps.takeItem(self._steps.count() - 1)
            self._steps.addItems([""] * (len(draft.steps) - self._steps.count()))
            for at, step in enumerate(draft.steps):
                self._steps.item(at).setText(f"{at + 1}. {self._heading(step)}")
            self._steps.setCurrentRow(draft.position)
        for each, enabled in self._enabled_if.items():
            each.setEnabled(bool(enabled(draft)))
        self._scroll.setVisible(bool(draft.steps))
        self._empty.setVisible(not draft.steps)
        if draft.steps:
            self._form.refresh()

    def _heading(self, step: Keys) -> str:
        said, derivation = self._authoring.draft.said, DERIVATIONS.get(step.get("derivation", ""))
        heading = said(step.get("question")) or (derivation and tr(derivation.question)) or said(step.get("text"))
        return one_line(heading)[: LONGEST["question"]] or "…"

    def _check(self) -> None:
        """It waits for a worker to try the formulas, after which they are known at once."""
        draft = self._authoring.draft
        formulas = {step["formula"].strip(" ") for step in draft.steps if "formula" in step}
        fitting = self._formulas.get(formulas, lambda: set(filter(formula_fits, formulas)), quick=not formulas)
        if not self._formulas.running:
            self._checked, self._problem = True, problem(draft, draft.step) if draft.steps else ""
            latex = draft.step.get("formula", "").strip(" ")
            self._form.typeset.show_latex(latex if latex in (fitting or ()) else "")

    def _show_status(self) -> None:
        failure, message = self._authoring.failure, self._authoring.message
        if message and (message.warning or not failure):
            text, role = message.text, "warning" if message.warning else "good"
        else:
            text, role = (failure, "warning") if failure else (self._problem, "accent")
        self._status.setText(text or " ")
        set_role(self._status, role)
