"""Record the README's picture: python docs/record_demo.py [OUT.gif]

It clicks on a real window that is drawn off screen, and takes the steps itself, so every recording is the same.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from lrgui.formats.gif import Pixels, write_gif
from lrgui.ui.application import application
from lrgui.ui.figures.still import as_pixels

SIZE = 1200, 720
ARROW = [(0, 0), (0, 20), (5, 16), (8, 23), (12, 21), (9, 15), (15, 15)]
LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton

FIRST = [(-2.6, 1.2), (-2.9, -1.0), (-1.5, -2.3), (-1.4, -0.2), (0.2, -2.6), (0.9, 0.4), (-0.3, -1.2)]
SECOND = [(2.4, 1.8), (0.6, 2.6), (2.9, -0.4), (-0.7, 0.7), (1.5, -1.0), (1.3, 1.3), (3.2, 2.9)]
DRAG = SECOND[3], (-2.9, 2.9)


class Demo:
    def __init__(self) -> None:
        from lrgui.ui.window import Window

        self.window = Window("en")
        self.window.resize(*SIZE)
        self.window.show()
        self.state, self.canvas = self.window.state, self.window.canvas
        self.state.playback.set_pace(12)
        self.state.playback.trainer.set_playing(False)
        self.frames: list[Pixels] = []
        self.milliseconds: list[int] = []
        self.pointer: QPointF | None = None

    def play(self) -> None:
        self.film(900)
        for points, button in ((FIRST, LEFT), (SECOND, RIGHT)):
            for point in points:
                self.move_to(*point)
                self.canvas.press(self.pointer, button)
                self.canvas.release()
                self.canvas.point_at(QPointF())
                self.film(230, steps=1)
        self.pointer = None
        for frame in range(14):
            self.film(110, steps=1 + frame // 3)
        self.move_to(*DRAG[0])
        self.canvas.point_at(self.pointer)
        self.film(1100)
        self.canvas.press(self.pointer, LEFT)
        for point in np.linspace(*DRAG, 9)[1:]:
            self.move_to(*point)
            self.canvas.point_at(self.pointer)
            self.film(110, steps=2)
        self.canvas.release()
        self.canvas.point_at(QPointF())
        self.pointer = None
        for frame in range(6):
            self.film(110, steps=2 + frame)
        self.film(2500)

    def move_to(self, x: float, y: float) -> None:
        self.pointer = self.canvas.frame.point(x, y)

    def film(self, milliseconds: int, steps: int = 0) -> None:
        for _ in range(steps):
            self.state.playback.trainer.step()
        self.state.redraw()
        while not self.state.at_rest:
            loop = QEventLoop()
            QTimer.singleShot(10, loop.quit)
            loop.exec()
        image = self.window.grab().toImage()
        if self.pointer is not None:
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor("white"), 1.5))
                painter.setBrush(QColor("black"))
                painter.translate(self.canvas.mapTo(self.window, self.pointer))
                painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in ARROW]))
        self.frames.append(as_pixels(image))
        self.milliseconds.append(milliseconds)


def main() -> None:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("demo.gif")
    with tempfile.TemporaryDirectory() as home:  # the user's own preferences and kept work play no part
        os.environ.update(LRGUI_HOME=home, QT_QPA_PLATFORM="offscreen")
        application()
        demo = Demo()
        demo.play()
        demo.window.close()
    write_gif(path, demo.frames, demo.milliseconds, colours=63)  # enough, and half the size
    print(f"{path}: {len(demo.frames)} frames, {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
