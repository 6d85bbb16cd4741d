"""Typeset formulas. Live numbers and translated words belong in labels beside them."""

import re
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy

from lrgui.app.background_value import BackgroundValue
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.widgets import Panel
from lrgui.formats.typesetter import TYPESETTER

SVG_SIZE = 96  # large, so that the SVG's whole-number size loses nothing


@lru_cache(256)
def svg_of(latex: str, colour: str) -> bytes:
    with TYPESETTER:
        import ziamath

        ziamath.config.svg2 = False  # Qt would draw only the fraction bars
        latex = re.sub(r"(?<=[=(]) ?-", "{−}", latex)  # a sign, which would be spaced like a subtraction
        latex = re.sub(r"\\partial(?![a-z]) ?", "𝜕", latex)  # which would be spaced like a plus sign
        svg = str(ziamath.Latex(latex, size=SVG_SIZE, color=colour).svg())
    return svg.replace("<svg ", '<svg stroke-width="0" ', 1).encode()  # in a PDF or an SVG, Qt would outline the glyphs


class Formula(Panel):
    """LaTeX in a strip of fixed height, shrunk if it must be. It is set on a worker, as that takes several frames."""

    type_size = 18.0

    def __init__(
        self, state: LiveState, latex: str = "", height: int = 48, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        super().__init__(state)
        self.latex, self._align = latex, align
        self._setting: BackgroundValue[bytes] = BackgroundValue(state)
        self._shown = b""
        self._picture = QSvgRenderer(self)
        self.setFixedHeight(state.look.px(height))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_latex(self, latex: str) -> None:
        changed, self.latex = latex != self.latex, latex
        if changed and self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        latex, ink = self.latex, self.state.look.theme.ink
        svg = self._setting.get(latex, lambda: svg_of(latex, ink) if latex else b"", quick=not latex) or b""
        if svg != self._shown:
            self._shown = svg
            if svg:
                self._picture.load(svg)
            self.setAccessibleName(latex)
            self.update()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._picture.viewBoxF().size()
        if not self._shown or size.isEmpty():
            return
        size *= min(
            self.state.look.px(self.type_size) / SVG_SIZE, self.width() / size.width(), self.height() / size.height()
        )
        left = (self.width() - size.width()) / 2 if self._align == Qt.AlignmentFlag.AlignHCenter else 0
        with QPainter(self) as painter:
            self._picture.render(
                painter, QRectF(left, (self.height() - size.height()) / 2, size.width(), size.height())
            )
