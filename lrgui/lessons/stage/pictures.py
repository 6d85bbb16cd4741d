"""The pictures and the controls that a step asks for."""

from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QSlider, QWidget

from lrgui.app.view import Notice
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.widgets import card, column, label, row, set_role
from lrgui.lessons.lesson import Step
from lrgui.lessons.parts import ABOVE, BELOW, DERIVATION, PAGE, object_name
from lrgui.lessons.stage.borrowing import Borrowed
from lrgui.views.canvas.how_sure import questions
from lrgui.views.canvas.options import RESAMPLES
from lrgui.views.canvas.resampler import Controls
from lrgui.views.common.options import Page
from lrgui.views.common.paged_tab import Remedy
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.derivations.pictures.picture import Picture
from lrgui.views.tabs import TABS

PAGE_SHARE, CANVAS_SHARE, OTHER_SHARE = 6, 3, 2  # of the height, when pictures are stacked


class Pictures(QWidget):
    def __init__(self, state: LiveState, instruments: QWidget) -> None:
        """What it shows is borrowed from `instruments`."""
        super().__init__()
        self._state, self._instruments, self._borrowed = state, instruments, Borrowed()
        px = state.look.px
        self._above, self._middle = row(spacing=px(8)), column(spacing=px(6))
        self._sliders, self._buttons, self._progress = column(spacing=px(4)), row(spacing=px(7)), row(spacing=px(7))
        self.controls = card(column(self._sliders, self._buttons, self._progress, spacing=px(6)), margin=px(10))
        self.controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.controls.hide()
        self._caption, self._remedy = label(role="muted", wrap=True), Remedy()
        self._caption.setObjectName("stage_caption")
        self._caption.setStyleSheet(f"font-size: {px(15)}px;")
        self._caption.setIndent(px(6))
        foot = row(self._caption, self._remedy)
        foot.setStretch(0, 1)
        self._card = card(column(self._above, self._middle, foot, spacing=px(6)))
        self.setLayout(column(self._card))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._found: dict[str, QWidget] = {}
        self._derived: Picture | None = None
        self._arranged_for: object = None

    def plots(self) -> list[Plot]:
        """From the top down."""
        return sorted(
            (plot for plot in self.findChildren(Plot) if plot.isVisible()),
            key=lambda plot: plot.mapTo(self, plot.rect().topLeft()).toTuple()[::-1],
        )

    def present(self, step: Step, parts: tuple[str, ...], lines: int) -> None:
        obstacle = self._obstacle(step, parts)
        derivation = step.derivation if DERIVATION in parts and not obstacle else ""
        situation = parts, derivation, self._page.widget
        if situation != self._arranged_for or len(self._found) < len(parts):  # a page may be built late
            self._arranged_for = situation
            self._derive(derivation)
            self._arrange({part: widget for part in parts if (widget := self._find(part))})
        if self._derived:
            self._derived.reveal(lines)
        notice = (None if "notice_line" in parts else self._state.view.notice) or obstacle
        if isinstance(notice, Controls) and str(step.caption):  # it would stand there for the whole step
            notice = obstacle
        self._caption.setText(notice.text if notice else str(step.caption))
        self._caption.setVisible(bool(self._caption.text()))
        set_role(self._caption, "muted" if not notice else "alert" if notice.warning or notice is obstacle else "")
        self._remedy.show_notice(notice or self._another_sample(step))

    def _another_sample(self, step: Step) -> Notice | None:
        """The key that such a task asks for is out of a finger's reach."""
        if not (step.task and self._state.view[RESAMPLES]):
            return None
        command = next(each for each in questions(self._state) if each.name == "one_sample")
        return Notice("", command.title, command.run)

    def clear(self) -> None:
        self._arranged_for = None
        self._derive("")
        self._arrange({})

    @property
    def _page(self) -> Page:
        tab = TABS[self._state.view.tab]
        return tab.pages[self._state.view[tab.page]]

    def _obstacle(self, step: Step, parts: tuple[str, ...]) -> Notice | None:
        state, page = self._state, self._page
        if not (state.playback.caught_up or state.fit):
            return None
        if step.derivation:
            return DERIVATIONS[step.derivation].obstacle(state)
        return page.obstacle(state) if page.obstacle and {PAGE, *page.highlights} & {*parts} else None

    def _derive(self, name: str) -> None:
        if (old := self._derived) and old.derivation is not DERIVATIONS.get(name):
            self._middle.removeWidget(old)
            self._found.pop(DERIVATION, None)
            old.hide()
            old.deleteLater()
            self._derived = None
        if name and not self._derived:
            self._derived = Picture(self._state, name)

    def _find(self, part: str) -> QWidget | None:
        if part == DERIVATION:
            return self._derived
        places = self, self.controls, self._instruments
        if part != PAGE:
            return next(filter(None, (place.findChild(QWidget, object_name(part)) for place in places)), None)
        everywhere = (each for place in places for each in place.findChildren(QWidget))
        kind = self._page.widget.partition(":")[2]
        return next((each for each in everywhere if type(each).__name__ == kind), None)

    def _arrange(self, found: dict[str, QWidget]) -> None:
        if list(found.items()) == list(self._found.items()):
            return
        for layout in (self._above, self._middle, self._sliders, self._buttons, self._progress):
            while layout.takeAt(0):
                pass
        self._found = found
        self._borrowed.give_back_all_but(list(found.values()))
        for part, widget in found.items():
            if part != DERIVATION:
                self._borrowed.take(widget)
            self._place_for(part, widget).addWidget(widget, _stretch(part, widget))
            widget.show()
        for layout in (self._above, self._buttons, self._progress):
            if layout.count() and not any(map(layout.stretch, range(layout.count()))):
                layout.addStretch(1)
        self.controls.setVisible(any(layout.count() for layout in (self._sliders, self._buttons, self._progress)))
        set_role(self._card, "" if PAGE in found else "card")  # a page has cards of its own
        self._card.setContentsMargins(*[0 if PAGE in found else self._state.look.px(6)] * 4)

    def _place_for(self, part: str, widget: QWidget) -> QBoxLayout:
        """Sliders and playback go under the words, which leaves the pictures their height. A popover needs the top."""
        if part in BELOW:
            return self._buttons if part in ("reset", "play", "step", "state") else self._progress
        if part != PAGE and (isinstance(widget, QSlider) or widget.findChild(QSlider)):
            return self._sliders
        return self._above if part in ABOVE else self._middle


def _stretch(part: str, widget: QWidget) -> int:
    if part == PAGE:
        return PAGE_SHARE
    if part in ("canvas", DERIVATION):
        return CANVAS_SHARE
    return OTHER_SHARE if isinstance(widget, Plot) or part in ("timeline", "classes") else 0
