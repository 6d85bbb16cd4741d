"""The shaded picture of a surface: a draft while it keeps changing, and a fine one once it holds still."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPaintEngine

from lrgui.app.background_value import BackgroundValue
from lrgui.drawing.images import rgb
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.surface.camera import Camera
from lrgui.drawing.surface.relief import LIGHTS, TONES, Relief, Terrain
from lrgui.drawing.theme import is_dark

Ramp = tuple[tuple[str, float], ...]  # from the floor up: colours, each with its share against the background

RASTER = QPaintEngine.Type.Raster
STILL_MS = 150
DRAFT, FINE, FIGURE = (240, 60), (1000, 256), (2000, 256)  # the most columns, and the samples in each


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


class Subject(NamedTuple):
    terrain: Terrain
    camera: Camera
    ramp: Ramp
    background: str
    density: float  # pixels to a unit


class Shaded(NamedTuple):
    subject: Subject
    fine: bool
    relief: Relief
    pixels: NDArray[np.uint32]

    @classmethod
    def of(cls, subject: Subject, quality: tuple[int, int]) -> "Shaded":
        columns = min(math.ceil(2.8 * subject.density), quality[0])
        relief = Relief(subject.terrain, subject.camera, columns, quality[1])
        rows = math.ceil((relief.top - relief.bottom) * columns / 2.8) + 1
        return cls(subject, quality != DRAFT, relief, relief.picture(palette(subject.ramp, subject.background), rows))


class Shading:
    """A fine picture takes several frames, so the screen gets it from a worker."""

    def __init__(self, plot: Plot) -> None:
        self.shown: Shaded | None = None
        self._wanted: Subject | None = None
        self._fine: BackgroundValue[Shaded] = BackgroundValue(plot.state)
        self._changing = QTimer(plot, singleShot=True, interval=STILL_MS)
        self._changing.timeout.connect(lambda: self._done or plot.viewport().update())

    @property
    def latest_fine(self) -> Relief | None:
        return self._fine.value.relief if self._fine.value else None

    def update(self, sketch: Sketch, terrain: Terrain, camera: Camera, ramp: Ramp, *, moving: bool) -> Relief:
        """Gives what is in sight. After a lone change of terrain, the old picture stays until the fine one is there."""
        ratio = sketch.painter.deviceTransform().m11() if sketch.painter.paintEngine().type() == RASTER else 3
        before, changing = self._wanted, moving or self._changing.isActive()
        wanted = self._wanted = Subject(terrain, camera, ramp, sketch.theme.card, ratio / sketch.frame.unit[0])
        if wanted != before:
            self._changing.start()
        if self._done:
            pass
        elif not sketch.screen:
            self.shown = Shaded.of(wanted, FIGURE)
        elif (fine := self._fine.value) and fine.subject == wanted:
            self.shown = fine
        else:
            if wanted != before and (changing or not before or wanted != before._replace(terrain=terrain)):
                self.shown = Shaded.of(wanted, DRAFT)
            if not changing:
                self._fine.get(wanted, partial(Shaded.of, wanted, FINE))
        assert self.shown
        return self.shown.relief

    def draw(self, sketch: Sketch) -> None:
        if self.shown:
            relief, formats = self.shown.relief, QImage.Format
            image = pg.functions.ndarray_to_qimage(self.shown.pixels, formats.Format_ARGB32)
            view = (-relief.reach, relief.reach), (relief.bottom, relief.top)
            sketch.image(image.convertToFormat(formats.Format_ARGB32_Premultiplied), view)

    @property
    def _done(self) -> bool:
        return self.shown is not None and self.shown.fine and self.shown.subject == self._wanted
