"""The icon, drawn from its SVG."""

from pathlib import Path

from PIL import Image
from project import SVG, WORK
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

SIZES = {".ico": (256, 64, 48, 32, 24, 16), ".icns": (1024, 512, 256, 128, 64, 32)}


def drawn(size: int) -> Image.Image:
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def icon_file(suffix: str) -> Path:
    largest, *others = map(drawn, SIZES[suffix])
    largest.save(path := WORK / f"lrgui{suffix}", append_images=others, sizes=[(n, n) for n in SIZES[suffix]])
    return path
