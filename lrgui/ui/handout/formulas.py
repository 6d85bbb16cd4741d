"""Formulas as images."""

import re

from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from lrgui.drawing.typeset import SVG_SIZE
from lrgui.lessons.handout.contents import Drawing, as_webp
from lrgui.ui.figures.still import as_pixels
from lrgui.views.derivations.sheet import line_svg

EM = 22  # pixels of the page
SHARP, LONGEST_SIDE = 3, 2_000  # of the pixels that stand in for the outlines when a page is short of room


def formula_drawing(latex: str, ink: str) -> Drawing:
    renderer = QSvgRenderer(svg := line_svg(latex, ink))
    size = (renderer.viewBoxF().size() * EM / SVG_SIZE).toSize()
    width, height = max(1, size.width()), max(1, size.height())
    ratio = min(SHARP, LONGEST_SIDE / max(width, height))
    image = QImage(max(1, round(width * ratio)), max(1, round(height * ratio)), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        renderer.render(painter)
    short = re.sub(rb"(\.\d)\d+| (?=[A-Z] )|(?<= [A-Z]) ", lambda found: found[1] or b"", svg)
    return Drawing(latex, width, height, as_webp(Image.fromarray(as_pixels(image))), short)
