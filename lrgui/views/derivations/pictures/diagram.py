"""What a picture shows for one line: axes, something on them, and a part that is lit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lrgui.app.ranges import Range, steady_range
from lrgui.core.arrays import Floats
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import AROUND, Side, Sketch
from lrgui.drawing.sticks import BESIDE, draw_lit_stick
from lrgui.views.derivations.numbers.live import Numbers


class Diagram:
    """A subclass has a method `light_PART` for each of its parts."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.look, self.part = plot, plot.look, ""
        self._ranges: dict[object, Range] = {}
        self._labels: list[tuple[str, ArrayLike, ArrayLike, str, Sequence[Side]]] = []

    def arrange(self, n: Numbers) -> None:
        """Set the plot's titles and ranges."""
        raise NotImplementedError

    def paint(self, sketch: Sketch, n: Numbers) -> None:
        """What every part has behind it."""
        raise NotImplementedError

    def paint_over(self, sketch: Sketch, n: Numbers) -> None:
        """What lies on top of the part that is lit."""

    def light(self, sketch: Sketch, n: Numbers) -> None:
        getattr(self, f"light_{self.part}")(sketch, n)

    def draw(self, sketch: Sketch, n: Numbers) -> None:
        self._labels = []
        self.paint(sketch, n)
        self.light(sketch, n)
        self.paint_over(sketch, n)
        for text, x, y, colour, sides in sorted(self._labels, key=lambda label: label[3] != sketch.theme.accent):
            strong = colour == sketch.theme.accent
            sketch.label_at(n.say(text), sketch.frame.points(x, y), colour, sides, needed=strong, bold=strong)

    def steady(self, name: object, values: ArrayLike, margin: float = 0.08) -> Range:
        """A range round these values that holds still while it can."""
        finite = np.asarray(values, float)[np.isfinite(values)].clip(-1e100, 1e100)
        self._ranges[name] = steady_range(self._ranges.get(name), finite.min(), finite.max(), margin)
        return self._ranges[name]

    def label(self, text: str, x: ArrayLike, y: ArrayLike, colour: str = "", sides: Sequence[Side] = AROUND) -> None:
        """At the first of these places that has room. Labels are written last, so as to keep clear of all else."""
        self._labels.append((text, x, y, colour or self.look.theme.accent, sides))

    def curve(
        self, sketch: Sketch, x: ArrayLike, y: ArrayLike, colour: str, width: float = 2.5, *, dashed: bool = False
    ) -> None:
        """One that labels keep off."""
        x, y = np.broadcast_arrays(x, y)
        sketch.curve(x, y, colour, width, dashed=dashed)
        along = np.linspace(0, len(x) - 1, 160)
        sketch.avoid(np.interp(along, np.arange(len(x)), x), np.interp(along, np.arange(len(x)), y))

    def stick(self, sketch: Sketch, text: str, x: float, low: float, high: float, colour: str = "") -> None:
        self.label(text, x, draw_lit_stick(sketch, x, low, high, colour or sketch.theme.accent), colour, BESIDE)

    def spot(self, sketch: Sketch, text: str, x: float, y: float, colour: str = "") -> None:
        sketch.dots(x, y, colour or sketch.theme.accent, 11)
        sketch.keep_clear(x, y, 7)
        if text:
            self.label(text, x, y, colour, [*AROUND, *((1.3 * a, 2 * b) for a, b in AROUND), (0, -2), (0, 2)])

    def tangent(self, sketch: Sketch, text: str, x: float, y: float, slope: float) -> None:
        across, down = sketch.frame.unit
        reach = 0.28 * sketch.frame.box.width() / np.hypot(1 / across, slope / down) * np.array([-1, 1])
        self.curve(sketch, x + reach, y + slope * reach, sketch.theme.accent, 3.5)
        self.spot(sketch, "", x, y)
        places = reach[1] * np.array([0, 0.5, -0.5, 1, -1])
        self.label(text, x + places, y + slope * places, sides=[(1.1 * a, 1.4 * b) for a, b in AROUND])

    def points(self, sketch: Sketch, n: Numbers, x: Floats, y: ArrayLike, followed: tuple[float, float]) -> None:
        """Those that are drawn, and a ring round the followed one, which need not be among them."""
        sample, size = n.sample, 13 if len(x) <= 60 else 9
        counts = None if sample.counts is None else sample.counts[n.drawn]
        if n.row not in sample.rows:
            sketch.points(*followed, np.array([n.class_id], np.uint8), size)
        stacks = sketch.points(x, y, sample.class_ids[n.drawn], size, counts)
        self.plot.offer_stacks(sample.rows[n.drawn], stacks, size)
        sketch.highlight(*followed, size + 12)
        sketch.keep_clear(*followed, size + 12)

    def of_all(self, sketch: Sketch, text: str) -> None:
        """A label that belongs to no one point, wherever there is room."""
        across, up = np.meshgrid([0.02, 0.98, 0.5], [0.8, 0.2, 0.68, 0.32, 0.95, 0.5])
        x, y = sketch.left + across * (sketch.right - sketch.left), sketch.bottom + up * (sketch.top - sketch.bottom)
        self.label(text, x.ravel(), y.ravel(), sides=[(1, 0), (-1, 0), (0, 0)])
