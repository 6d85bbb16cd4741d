"""What α and λ come to in each convention."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from lrgui.app.equivalents import equivalents
from lrgui.core.conventions import CONVENTIONS
from lrgui.core.messages import tr
from lrgui.core.notation import penalty_text
from lrgui.core.settings import Settings
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import ValueLabel, label, set_role

COLUMNS = 3  # α, and two for the penalty


def _objective(settings: Settings) -> str:
    """What the convention minimises, with L2 as the example until there is a penalty."""
    loss = tr("Σ loss") if settings.book.summed_loss else tr("mean loss")
    penalty = penalty_text(settings if settings.penalty else replace(settings, l2=1))
    return tr("Minimises {objective}").format(objective=f"{loss} + {penalty}")


class EquivalentsTable(QWidget):
    def __init__(self, state: LiveState) -> None:
        super().__init__()
        self._state = state
        self.setObjectName("equivalents")
        self._objective, self._heading = label(), label(role="muted")
        self._rows = {
            name: [label(tr(book.title)), *(ValueLabel(0) for _ in range(COLUMNS))]
            for name, book in CONVENTIONS.items()
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, state.look.px(6), 0, 0)
        grid.setHorizontalSpacing(state.look.px(10))
        grid.setVerticalSpacing(state.look.px(2))
        grid.addWidget(self._objective, 0, 0, 1, COLUMNS + 2)
        grid.addWidget(self._heading, 1, 0, 1, COLUMNS + 2)
        for line, cells in enumerate(self._rows.values(), 2):
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place)
        grid.setColumnStretch(COLUMNS + 1, 1)
        grid.setRowStretch(len(self._rows) + 2, 1)

    def refresh(self) -> None:
        """Its owner calls this, as it is hidden until the user has a number of their own."""
        state, settings = self._state, self._state.settings
        numbers = equivalents(state)
        own = settings.penalty or settings.rate or settings.convention != Settings.convention
        self.setVisible(bool(own))
        self._objective.setText(_objective(settings))
        text = tr("Alike for m = {count:,}, on raw weights:")
        if settings.standardize:
            text = tr("Alike for m = {count:,}, on standardised weights:")
        self._heading.setText(text.format(count=state.cases))
        self._heading.setVisible(listed := bool(numbers[settings.convention] and len(state.data)))
        for name, (title, *cells) in self._rows.items():
            for cell, text in zip(cells, numbers[name] + [""] * COLUMNS, strict=False):
                cell.setText(text)
            for cell in (title, *cells):
                cell.setVisible(listed and bool(cell.text()))
                set_role(cell, "" if name == settings.convention else "muted")
