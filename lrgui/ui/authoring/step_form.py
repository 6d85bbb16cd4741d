"""The right half of the editor: one step's words and what its stage shows."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from lrgui.core.messages import tr
from lrgui.drawing.typeset import Formula
from lrgui.drawing.widgets import button, column, describe, label, row
from lrgui.formats.typesetter import LONGEST as LONGEST_FORMULA
from lrgui.lessons.parts import DERIVATION
from lrgui.lessons.reader import LONGEST
from lrgui.ui.authoring import staging
from lrgui.ui.authoring.asking import AskingRows
from lrgui.ui.authoring.fields import Chooser, WordsField, form, play_box
from lrgui.ui.authoring.session import Authoring
from lrgui.ui.authoring.staging import Parts
from lrgui.views.derivations.options import DERIVATIONS


class StepForm(QWidget):
    def __init__(self, authoring: Authoring, command: Callable[[Callable[[], object]], Callable[[], None]]) -> None:
        """`command` makes a button's action report in the editor."""
        super().__init__()
        self._authoring, state = authoring, authoring.state
        self._rows = rows = form(state.look)
        self.setLayout(column(rows, None, spacing=0))
        self._fields = {}
        for key, name, hint in (
            ("question", tr("Question"), tr("The heading, in large type")),
            ("text", tr("Text"), tr("A few sentences")),
            ("caption", tr("Caption"), tr("A line under the picture (optional)")),
        ):
            self._fields[key] = field = WordsField(authoring, (key,), name, LONGEST[key], hint)
            rows.addRow(name, field.widget)
        self._fields["text"].widget.setFixedHeight(state.look.px(72))
        self._formula = QLineEdit(maxLength=LONGEST_FORMULA, placeholderText=tr("In LaTeX (optional)"))
        self._formula.setObjectName("author_formula")
        self._formula.textEdited.connect(self._set_formula)
        describe(self._formula, tr("Formula"), tr("In LaTeX (optional)") + r": p = \sigma(wx + b)")
        self.typeset = Formula(state, height=36)
        self._derivation = Chooser[str]("author_derivation", tr("Derivation"), self._derive)
        self._derivation.obstacles = lambda: staging.obstacles(setup.saved()) if (setup := authoring.setup()) else {}
        self._pictures = Chooser[Parts]("author_pictures", tr("The stage shows"), self._show_pictures)
        self._controls = Chooser[Parts]("author_controls", tr("Controls"), lambda new: self._show(self._parts[0] + new))
        self._play = play_box(authoring, ("play",))
        self._play.setObjectName("author_play")
        self._view = label(role="muted", wrap=True)
        arrange = command(lambda: authoring.arrange("view"))
        change = button(tr("Change…"), tr("Arrange this step's view in the window"), arrange)
        use = button(tr("Replace"), tr("Use the view that is in the window now"), command(authoring.use_view))
        view, controls = row(self._view, change, use), row(self._controls, self._play, spacing=state.look.px(10))
        for line in (view, controls):
            line.setStretch(0, 1)
        rows.addRow(tr("Formula"), self._formula)
        rows.addRow("", self.typeset)
        rows.addRow(tr("Derivation"), self._derivation)
        rows.addRow(tr("View##of a step"), view)
        rows.addRow(tr("The stage shows"), self._pictures)
        rows.addRow(tr("Controls"), controls)
        self.asking = AskingRows(authoring, rows)

    def take_focus(self) -> None:
        self._fields["question"].widget.setFocus()

    def refresh(self) -> None:
        draft, setup = self._authoring.draft, self._authoring.setup()
        step, common = draft.step, draft.common
        derivation = DERIVATIONS.get(step.get("derivation", ""))
        its_own = {"question": tr(derivation.question), "text": tr(derivation.lead)} if derivation else {}
        for key, field in self._fields.items():
            field.refresh(its_own.get(key, ""))
        if self._formula.text().strip() != step.get("formula", "").strip():
            self._formula.setText(step.get("formula", ""))
        self._rows.setRowVisible(self.typeset, "formula" in step)
        derivations = {"": tr("None##controls")} | {name: tr(each.question) for name, each in DERIVATIONS.items()}
        self._derivation.offer(derivations, step.get("derivation", ""))
        shown, controls = self._parts
        for chooser, offers, current in (
            (self._pictures, staging.pictures(step, common), shown),
            (self._controls, staging.controls(step, shown, planar=self._planar), controls),
        ):
            chooser.offer(offers | {current: offers.get(current, tr("As in the file"))}, current)
        self._play.setChecked(bool(setup and setup.play))
        place, count = staging.place_title(staging.place_of(common, step)), setup.points.base.total if setup else 0
        self._view.setText(tr("{name}, points: {count:,}", name=place, count=count))
        self.asking.refresh()

    @property
    def _planar(self) -> bool:
        return not (setup := self._authoring.setup()) or setup.points.data().planar

    @property
    def _parts(self) -> tuple[Parts, Parts]:
        """The pictures and the controls."""
        return staging.split(staging.show_of(self._authoring.draft.step, self._authoring.draft.common))

    def _set_formula(self, latex: str) -> None:
        self._authoring.draft.put(("formula",), latex if latex.strip() else None, typed=True)

    def _derive(self, name: str) -> None:
        if name != self._authoring.draft.step.get("derivation", ""):
            with self._authoring.draft.editing_step() as step:
                step.pop("derivation", None)
                step |= {"derivation": name, "show": [DERIVATION]} if name else {"show": step.get("show", [DERIVATION])}

    def _show_pictures(self, shown: Parts) -> None:
        before, controls = self._parts
        if shown != before:
            offered = staging.controls(self._authoring.draft.step, shown, planar=self._planar)
            self._show(shown + (controls if controls in offered else ()))

    def _show(self, parts: Parts) -> None:
        with self._authoring.draft.editing_step() as step:
            step["show"] = list(parts)
