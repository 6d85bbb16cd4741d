"""The sub-pages of a teaching tab."""

import weakref
from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import NOT_IN_FIGURES, ButtonRow, Panel, button, card, column, describe, label, row
from lrgui.solver.problem import Problem
from lrgui.views.common.options import Tab
from lrgui.views.common.pickers import PairChooser

MANY_NUMBERS = 10_000  # in a design


class Remedy(QWidget):
    """The button of a notice. It hides when there is nothing to offer."""

    def __init__(self) -> None:
        super().__init__()
        self._action: Callable[[], object] | None = None
        self._button = button("", "", lambda: self._action and self._action(), "remedy")
        self.setLayout(row(None, self._button, None))

    def show_notice(self, notice: Notice | None) -> None:
        self._action = notice.action if notice else None
        self.setVisible(self._action is not None)
        if notice:
            self._button.setText(notice.remedy)
            describe(self._button, notice.remedy)


def build_page(state: LiveState, tab: Tab, name: str) -> QWidget:
    module, _, widget = tab.pages[name].widget.partition(":")
    page: QWidget = getattr(import_module(f"lrgui.views.{tab.name}.{module}"), widget)(state)
    return page


class PagedTab(Panel):
    """A page is built when it is first shown. An obstacle hides it."""

    def __init__(self, state: LiveState, tab: Tab, *beside: QWidget) -> None:
        """`beside` ends the row of pages."""
        super().__init__(state)
        self._tab = tab
        self._built: dict[str, QWidget] = {}
        titles = {name: tr(page.title) for name, page in tab.pages.items() if not page.further}
        self._choice = ButtonRow(tr("Page"), titles, partial(state.view.choose, tab.page), "page")
        self._choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._choice.setProperty(NOT_IN_FIGURES, True)
        self._more = self._more_button() if len(titles) < len(tab.pages) else None
        self._pair, self._reason, self._remedy = PairChooser(state), label(role="muted", wrap=True), Remedy()
        self._reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._instead = card(column(None, self._reason, self._remedy, None), margin=state.look.px(24))
        pages = row(self._choice, *beside, spacing=3)
        pages.setStretch(0, 1)
        self._layout = column(pages, self._pair, self._instead, spacing=state.look.px(8))
        self.setLayout(self._layout)
        self._problem: Callable[[], Problem | None] = lambda: None
        state.frame.connect(self._drop_outdated_pages)

    def _drop_outdated_pages(self) -> None:
        """A hidden page holds on to the points that it last showed. If they were many, it is built anew."""
        if not (fit := self.state.fit) or (old := self._problem()) is fit.problem:
            return
        self._problem = weakref.ref(fit.problem)
        if old and old.objective.design.size > MANY_NUMBERS:
            shown = self.state.view[self._tab.page] if self.state.view.tab == self._tab.name else None
            for name in self._built.keys() - {shown}:
                self._built.pop(name).deleteLater()

    def _more_button(self) -> QPushButton:
        more, menu = button(tr("More ▾"), tr("Further pages"), role="page"), QMenu(self)
        for name, page in self._tab.pages.items():
            if page.further:
                menu.addAction(tr(page.title), partial(self.state.view.choose, self._tab.page, name))
        more.setObjectName("more_pages")
        more.setMenu(menu)
        self._choice.add(more)
        return more

    def refresh(self) -> None:
        for name, choice in self._choice.buttons.items():
            choice.setVisible(self._tab.pages[name].offered(self.state))
        if not self._tab.pages[self.state.view[self._tab.page]].offered(self.state):
            self.state.view.choose(self._tab.page, self._tab.page.default)
        page = self._tab.pages[name := self.state.view[self._tab.page]]
        obstacle = page.obstacle(self.state) if page.obstacle else None
        if self._more:
            self._more.setText(f"{tr(page.title)} ▾" if page.further else tr("More ▾"))
        if self._more and page.further:
            self._more.setChecked(True)
        else:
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
            self._built[name] = build_page(self.state, self._tab, name)
            self._layout.addWidget(self._built[name], 1)
        self._built[name].show()
