"""A painting as SVG. Qt writes it, and what other programs would draw differently is then put right."""

import re
from collections.abc import Callable
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPoint, QRect, QSize
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from lrgui.drawing.theme import Look

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # a user's names may hold anything


def svg(size: QSize, background: str, paint: Callable[[QPainter], None]) -> bytes:
    buffer, whole = QBuffer(), QRect(QPoint(), size)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, SVG Tiny, cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInchX()))
    generator.setSize(size)
    generator.setViewBox(whole)
    with QPainter(generator) as painter:
        painter.fillRect(whole, QColor(background))
        paint(painter)
    root = ElementTree.fromstring(NOT_XML.sub("", bytes(buffer.data().data()).decode(errors="replace")))
    for element in root.iter():
        element.tag = element.tag.partition("}")[2]
    _tidy(root)
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "font-family": _families()}
    root.attrib |= {"width": str(size.width()), "height": str(size.height())}  # not rounded to millimetres
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _tidy(parent: ElementTree.Element) -> None:
    """Qt writes a group for each change of pen, mostly with nothing in it."""
    for element in parent:
        _tidy(element)
        element.attrib.pop("font-family", None)
        if element.tag == "text":
            _fix_width(element)
    parent[:] = [each for each in parent if each.tag not in ("title", "desc") and (each.tag != "g" or len(each))]


def _fix_width(text: ElementTree.Element) -> None:
    """So that it keeps to its place where another typeface stands in."""
    font = Look().font(float(text.attrib["font-size"]), bold=int(text.attrib["font-weight"]) > 500)
    if len(text.text or "") > 1:
        text.set("textLength", f"{QFontMetricsF(font).horizontalAdvance(text.text or ''):.2f}")
        text.set("lengthAdjust", "spacingAndGlyphs")


def _families() -> str:
    """By their real names: Qt's "Sans Serif" means nothing to other programs."""
    font = QApplication.font()
    names = [QFontInfo(font).family(), *font.families()[1:]]
    return ", ".join([*(f"'{name}'" for name in names), "Arial", "sans-serif"])
