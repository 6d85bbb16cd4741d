"""The shaded picture of a surface: coarse while it keeps changing, and fine once it has held still."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QImage, QPaintEngine
from PySide6.QtWidgets import QWidget

from lrgui.drawing.sketch import Sketch, rgb
from lrgui.drawing.surface.camera import Camera
from lrgui.drawing.surface.relief import LIGHTS, TONES, Relief, Terrain

Ramp = tuple[tuple[str, float], ...]  # from the floor up: colours, each with its share against the background

RASTER = QPaintEngine.Type.Raster
STILL_MS = 150
MOST_COLUMNS = {True: 240, False: 1000}  # of a draft, and of a fine picture; a figure may have twice as many
SAMPLES = {True: 60, False: 256}


def is_dark(colour: str) -> bool:
    return QColor(colour).lightnessF() < 0.5


@lru_cache(8)
def palette(ramp: Ramp, background: str) -> NDArray[np.uint32]:
    ground = rgb(background)
    stops = np.array([ground + (rgb(colour) - ground) * share for colour, share in ramp])
    heights, light = np.linspace(0, 1, TONES), np.linspace(0, 1, LIGHTS)[:, None]
    tones = np.column_stack([np.interp(heights, np.linspace(0, 1, len(ramp)), each) for each in stops.T])[:, None]
    darkest = 0.5 if is_dark(background) else 0.68
    lit = tones * (darkest + (1.04 - darkest) * light)
    red, green, blue = (lit + (255 - lit) * 0.22 * light**14).clip(0, 255).astype(np.uint32).transpose(2, 0, 1)
    colours: NDArray[np.uint32] = red << 16 | green << 8 | blue
    return colours


class Skin:
    def __init__(self, owner: QWidget, repaint: Callable[[], object]) -> None:
        self.relief: Relief | None = None
        self._image = QImage()
        self._situation: object = None
        self._draft = False
        self._changing = QTimer(owner, singleShot=True, interval=STILL_MS)
        self._changing.timeout.connect(lambda: self._draft and repaint())

    def update(self, sketch: Sketch, terrain: Terrain, camera: Camera, ramp: Ramp, *, moving: bool) -> Relief:
        """Gives what is in sight. A figure always gets a fine picture."""
        on_screen = sketch.screen is not None
        ratio = sketch.painter.deviceTransform().m11() if sketch.painter.paintEngine().type() == RASTER else 3
        density = ratio / sketch.frame.unit[0]  # pixels to a unit
        changed = (situation := (terrain, camera, ramp, density)) != self._situation
        draft = on_screen and (moving or self._changing.isActive())
        if changed:
            self._changing.start()
        if not self.relief or changed or (self._draft and not draft):
            columns = min(math.ceil(2.8 * density), MOST_COLUMNS[draft] * (1 if on_screen else 2))
            self.relief = relief = Relief(terrain, camera, columns, SAMPLES[draft])
            rows = math.ceil((relief.top - relief.bottom) * columns / 2.8) + 1
            pixels = relief.picture(palette(ramp, sketch.theme.card), rows)
            image = pg.functions.ndarray_to_qimage(pixels, QImage.Format.Format_ARGB32)
            self._image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            self._situation, self._draft = situation, draft
        return self.relief

    def draw(self, sketch: Sketch) -> None:
        if relief := self.relief:
            sketch.image(self._image, ((-relief.reach, relief.reach), (relief.bottom, relief.top)))
