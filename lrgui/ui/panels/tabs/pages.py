"""The sub-pages of a teaching tab."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrgui.core.messages import tr
from lrgui.ui.state import AppState, Notice
from lrgui.ui.widgets import Choice, Panel, button, card, column, label, row


def needs_a_fit(state: AppState) -> Notice | None:
    if state.snapshot.fit:
        return None
    return Notice(tr("This view appears once training has started. Add points of two classes on the canvas."))


@dataclass(frozen=True)
class Page:
    title: str  # a `phrase`
    build: Callable[[AppState], QWidget]
    obstacle: Callable[[AppState], Notice | None] = needs_a_fit  # why it does not apply now, and the change that helps


class PagedTab(Panel):
    """`state.choices[f"{name}_page"]` is the page shown. It is built when first shown; an obstacle hides it."""

    def __init__(self, state: AppState, name: str, pages: Mapping[str, Page]) -> None:
        super().__init__(state)
        self._key, self._pages = f"{name}_page", pages
        self._built: dict[str, QWidget] = {}
        self._obstacle: Notice | None = None
        titles = {page: tr(pages[page].title) for page in pages}
        self._choice = Choice(tr("Page"), titles, lambda page: state.choose(self._key, page), "page")
        self._choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._reason = label(role="muted", wrap=True)
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._remedy = button("", "", self._put_right, "remedy")
        reason = column(None, self._reason, row(None, self._remedy, None), None)
        self._instead = card(reason, margin=state.look.px(24))
        self._layout = column(self._choice, self._instead, spacing=state.look.px(8))
        self.setLayout(self._layout)

    def refresh(self) -> None:
        name = self.state.choices.get(self._key, "")
        name = name if name in self._pages else next(iter(self._pages))
        self._choice.show_value(name)
        obstacle = self._obstacle = self._pages[name].obstacle(self.state)
        for other, widget in self._built.items():
            if obstacle or other != name:
                widget.hide()
        self._instead.setVisible(obstacle is not None)
        if obstacle:
            self._reason.setText(obstacle.text)
            self._remedy.setText(obstacle.remedy)
            self._remedy.setAccessibleName(obstacle.remedy)
            self._remedy.setVisible(obstacle.action is not None)
            return
        if name not in self._built:
            self._built[name] = self._pages[name].build(self.state)
            self._layout.addWidget(self._built[name], 1)
        self._built[name].show()

    def _put_right(self) -> None:
        if self._obstacle and self._obstacle.action:
            self._obstacle.action()
