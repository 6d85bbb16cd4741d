"""A page opens on one picture and one sentence. Its tables, formulas and further pictures are one click away."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Sentence, inset, stretched
from lrgui.drawing.widgets import NOT_IN_FIGURES, Item, Panel, column, group, row, toggle
from lrgui.views.common.options import DETAILS

ROOMY = 720  # a window that is lower than this, at its scale, has no room for both a picture and a large table
TAKEN = "taken_height"  # a property of the window: what a lesson's strip takes from its pages
AROUND_A_PAGE = 190  # the height of the window's bars and tabs


def window_height(page: Panel) -> int:
    """That of a plain window which would leave the page as much room as it has, under a lesson or on its stage."""
    if page.property("staged"):
        return page.height() + page.state.look.px(AROUND_A_PAGE)
    return page.window().height() - int(page.window().property(TAKEN) or 0)


class Notes(Panel):
    """The card under a picture. The sentence and the button come last, so that they stay put when the rest opens."""

    def __init__(
        self,
        state: LiveState,
        sentence: Sentence,
        *details: Item,
        also: Sequence[QWidget] = (),
        displaces: QWidget | None = None,
    ) -> None:
        """`also` opens with the `details`, elsewhere on the page. In a low window, they hide what they `displace`."""
        super().__init__(state)
        self.setProperty("role", "card")
        tip = tr("Show the formulas, tables and further digits behind the picture")
        self._button = toggle(tr("Details"), tip, lambda: state.view.choose(DETAILS, not state.view[DETAILS]))
        self._button.setProperty(NOT_IN_FIGURES, True)
        body = group(*details)
        alike = displaces is sentence  # then the details take its very place, beside the button
        last = stretched(row(column(body, sentence, spacing=2) if alike else sentence, self._button), 1)
        last.setAlignment(self._button, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(stretched(column(*([] if alike else [body]), inset(state, last), margin=4, spacing=2), 1))
        self._opening, self._displaced = [body, *also], displaces
        for each in self._opening:
            each.hide()

    def refresh(self) -> None:
        opened = self.state.view[DETAILS]
        self._button.setChecked(opened)
        if self._displaced:
            self._displaced.setVisible(not opened or window_height(self) >= self.state.look.px(ROOMY))
        for each in self._opening:
            each.setVisible(opened)
