"""The sub-pages of a teaching tab."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from lrgui.core.messages import tr
from lrgui.ui.panels.tabs.pickers import PairChooser
from lrgui.ui.state import AppState, Notice
from lrgui.ui.status import setting_in_the_way
from lrgui.ui.widgets import Choice, Panel, button, card, column, describe, label, row


def needs_a_fit(state: AppState) -> Notice | None:
    if state.snapshot.fit:
        return None
    text = tr("This view appears once training has started. Add points of two classes on the canvas.")
    return setting_in_the_way(state) or Notice(text)


class Remedy(QWidget):
    """The button of a notice. It hides when there is nothing to offer."""

    def __init__(self) -> None:
        super().__init__()
        self._action: Callable[[], object] | None = None
        self._button = button("", "", self._put_right, "remedy")
        self.setLayout(row(None, self._button, None))

    def show_notice(self, notice: Notice | None) -> None:
        self._action = notice.action if notice else None
        self.setVisible(self._action is not None)
        if notice:
            self._button.setText(notice.remedy)
            describe(self._button, notice.remedy)

    def _put_right(self) -> None:
        if self._action:
            self._action()


@dataclass(frozen=True)
class Page:
    title: str  # a `phrase`
    build: Callable[[AppState], QWidget]
    obstacle: Callable[[AppState], Notice | None] = needs_a_fit  # why it does not apply now, and the change that helps
    paired: bool = False  # of three or more classes, it shows the chosen two


class PagedTab(Panel):
    """`state.choices[f"{name}_page"]` is the page shown. It is built when first shown; an obstacle hides it."""

    def __init__(self, state: AppState, name: str, pages: Mapping[str, Page]) -> None:
        super().__init__(state)
        self._key, self._pages = f"{name}_page", pages
        self._built: dict[str, QWidget] = {}
        titles = {page: tr(pages[page].title) for page in pages}
        self._choice = Choice(tr("Page"), titles, lambda page: state.choose(self._key, page), "page")
        self._choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._pair, self._reason, self._remedy = PairChooser(state), label(role="muted", wrap=True), Remedy()
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._instead = card(column(None, self._reason, self._remedy, None), margin=state.look.px(24))
        self._layout = column(self._choice, self._pair, self._instead, spacing=state.look.px(8))
        self.setLayout(self._layout)

    def refresh(self) -> None:
        name = self.state.choices.get(self._key, "")
        name = name if name in self._pages else next(iter(self._pages))
        page = self._pages[name]
        obstacle = page.obstacle(self.state)
        self._choice.show_value(name)
        for other, widget in self._built.items():
            if obstacle or other != name:
                widget.hide()
        self._pair.refresh(wanted=page.paired and not obstacle)
        self._instead.setVisible(obstacle is not None)
        if obstacle:
            self._reason.setText(obstacle.text)
            self._remedy.show_notice(obstacle)
            return
        if name not in self._built:
            self._built[name] = page.build(self.state)
            self._layout.addWidget(self._built[name], 1)
        self._built[name].show()
