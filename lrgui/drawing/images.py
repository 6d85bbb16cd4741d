"""From arrays of colours to Qt's images."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QImage

_smoothed: dict[tuple[int, int, int], QImage] = {}


def rgb(colour: str) -> NDArray[np.float32]:
    return np.array(pg.colorTuple(QColor(colour))[:3], np.float32)


def as_image(channels: NDArray[np.floating]) -> QImage:
    """From [rows, columns, 3 or 4] values of 0 to 255, the first row at the bottom; a fourth channel is opacity."""
    pixels, formats = np.ascontiguousarray(channels[::-1], np.uint8), QImage.Format
    opaque = pixels.shape[2] == 3
    image: QImage = pg.functions.ndarray_to_qimage(pixels, formats.Format_RGB888 if opaque else formats.Format_RGBA8888)
    return image.convertToFormat(formats.Format_RGB32 if opaque else formats.Format_ARGB32_Premultiplied)  # quickest


def smoothed(image: QImage, size: QSize) -> QImage:
    """Stretched to `size`. The last one is kept, as along w the shading is the same at every step."""
    if (key := (image.cacheKey(), size.width(), size.height())) not in _smoothed:
        _smoothed.clear()
        _smoothed[key] = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    return _smoothed[key]
