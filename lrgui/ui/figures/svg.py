"""A figure as SVG. Qt writes it, and what other programs would draw differently is then put right."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QFontInfo, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication

from lrgui.drawing.theme import Look, faces_of
from lrgui.ui.figures.parts import Part

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # a user's names may hold anything


def svg(parts: Sequence[Part], size: QSize, background: str) -> bytes:
    """Each part is a group, which a drawing program can move or delete."""
    whole = {"width": str(size.width()), "height": str(size.height())}
    root = ElementTree.Element("svg", whole, xmlns="http://www.w3.org/2000/svg", version="1.1")
    root.attrib |= {"viewBox": f"0 0 {size.width()} {size.height()}", "font-family": _families()}
    ElementTree.SubElement(root, "rect", whole, fill=background)
    for at, part in enumerate(parts):
        group = ElementTree.SubElement(root, "g", transform=f"translate({part.place.left()} {part.place.top()})")
        group.extend(_drawn(part, f"part{at}-"))
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _drawn(part: Part, prefix: str) -> ElementTree.Element:
    """On a sheet of its own: anywhere but at the origin, Qt would put a widget's clip in the wrong place."""
    buffer = QBuffer()
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, SVG Tiny, cannot clip
    generator.setOutputDevice(buffer)
    generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInchX()))
    generator.setSize(part.place.size())
    with QPainter(generator) as painter:
        part.paint(painter)
    sheet = ElementTree.fromstring(NOT_XML.sub("", bytes(buffer.data().data()).decode(errors="replace")))
    _tidy(sheet, prefix)
    return sheet


def _tidy(parent: ElementTree.Element, prefix: str) -> None:
    """`prefix` keeps its names apart from other parts'. Qt writes a group for each change of pen, used or not."""
    for element in parent:
        _tidy(element, prefix)
        element.tag = element.tag.partition("}")[2]
        element.attrib.pop("font-family", None)
        for name, value in element.items():
            element.set(name, prefix + value if name == "id" else value.replace("url(#", f"url(#{prefix}"))
        if element.tag == "text":
            _fix_type(element)
    parent[:] = [each for each in parent if len(each) or each.tag not in ("title", "desc", "defs", "g")]


def _fix_type(text: ElementTree.Element) -> None:
    """It names the face that Qt took a sign such as ● from, and keeps to its place where another stands in."""
    font = Look().font(float(text.attrib["font-size"]), bold=int(text.attrib["font-weight"]) > 500)
    faces = [face.familyName() for face in faces_of(text.text or "", font)]
    if len(faces) == 1 and faces[0] != QFontInfo(font).family():
        text.set("font-family", f"'{faces[0]}', {_families()}")
    if len(text.text or "") > 1:
        text.set("textLength", f"{QFontMetricsF(font).horizontalAdvance(text.text or ''):.2f}")
        text.set("lengthAdjust", "spacingAndGlyphs")


def _families() -> str:
    """By their real names: Qt's "Sans Serif" means nothing to other programs."""
    font = QApplication.font()
    names = [QFontInfo(font).family(), *font.families()[1:]]
    return ", ".join([*(f"'{name}'" for name in names), "Arial", "sans-serif"])
