"""The weights and the cross-validated loss along λ, and the loss along the degree."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from lrgui.app.numerals import brief
from lrgui.app.ranges import Range, padded, ticks
from lrgui.app.text import number
from lrgui.core.arrays import Floats, Ints
from lrgui.core.messages import tr
from lrgui.core.typed_numbers import to_digits
from lrgui.drawing.draggable import DraggablePlot
from lrgui.drawing.guard import guarded
from lrgui.drawing.live import LiveState
from lrgui.drawing.page_parts import Align
from lrgui.drawing.sketch import AROUND, Sketch
from lrgui.drawing.theme import faded
from lrgui.solver.cross_validation import Validation
from lrgui.views.landscape.numbers.penalty import Paths

MOST_LABELS = 12
LINE = 16  # pixels from one label to the next
LEAD = 16  # pixels for the line from a label to its path
GAP = 22  # pixels from λ = 0, which a logarithm has no place for, to the smallest λ
KEYS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_Up: 1}


class ChoosingPlot(DraggablePlot):
    """A drag or an arrow key chooses among `stops`. `value` is the one in use, if it is on this axis."""

    def __init__(self, state: LiveState, name: str, title: str, chosen: Callable[[float], object]) -> None:
        super().__init__(state, name, title)
        self._chosen = chosen
        self.value: float | None = None
        self.stops: list[float] = []  # rising
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleDescription(tr("Drag along it, or press the arrow keys, to choose a value."))

    def draw_value(self, sketch: Sketch, x: float) -> None:
        sketch.upright(x, sketch.theme.accent, 3.5 if self.hasFocus() else 1.8, dashed=False)

    @guarded
    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and event.key() in KEYS:
            event.accept()  # or the arrows would step the training
            return True
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.viewport().update()
        return bool(super().event(event))

    @guarded
    def keyPressEvent(self, event: QKeyEvent) -> None:  # type: ignore[override]
        if way := KEYS.get(event.key(), 0):  # type: ignore[call-overload]
            onward = [stop for stop in self.stops[::way] if self.value is None or (stop - self.value) * way > 0]
            if onward:
                self.value = onward[0]
                self._chosen(onward[0])
        else:
            event.ignore()


class StrengthPlot(ChoosingPlot):
    """Its x is the logarithm of λ. To the left of the smallest stands λ = 0, and to the left of that the names."""

    paths: Paths | None = None
    zero = 0.0  # the x of λ = 0

    def show_paths(self, paths: Paths, value: float | None, names_width: float, heights: Range) -> None:
        self.paths, self.value, self.stops = paths, value, [0.0, *paths.answer.values[::-1].tolist()]
        low, high, px = paths.x[-1], paths.x[0], self.look.px
        pixel = (high - low) / max(self.frame.box.width() - names_width - px(LEAD + GAP + 8), px(40))
        self.zero = low - px(GAP) * pixel
        self.set_view((self.zero - (names_width + px(LEAD)) * pixel, high + px(8) * pixel), heights)

    def place(self, strength: float) -> float:
        """Off the scale, it is drawn at the scale's end."""
        return math.log10(min(max(strength, self.stops[1]), self.stops[-1])) if strength else self.zero

    def pick(self, spot: Floats) -> None:
        if paths := self.paths:
            none = spot[0] < (self.zero + paths.x[-1]) / 2
            self._chosen(0.0 if none else to_digits(10 ** np.clip(spot[0], paths.x[-1], paths.x[0]), 2))

    def draw_marks(self, sketch: Sketch, paths: Paths) -> None:
        if (best := paths.answer.best) is not None:
            sketch.upright(paths.x[best], sketch.theme.good, 1.5)
        if self.value is not None:
            self.draw_value(sketch, self.place(self.value))


class PathPlot(StrengthPlot):
    """`live` has the weights of the step shown."""

    live: Floats | None = None
    _pointed: int | None = None
    _pointer = QPointF()

    def __init__(self, state: LiveState, chosen: Callable[[float], object]) -> None:
        super().__init__(state, "penalty_paths", tr("Weights"), chosen)
        self.x_axis.setStyle(showValues=False)
        self.x_axis.setHeight(self.look.px(6))
        self.set_margins(bottom=0)

    def named(self, paths: Paths) -> Ints:
        return paths.ranked[: int(np.clip(self.frame.box.height() / self.look.px(LINE), 1, MOST_LABELS))]

    def names_width(self, paths: Paths) -> float:
        widest = max(self.look.measure(paths.names[j], bold=True).width() for j in self.named(paths))
        return min(widest + self.look.px(8), 0.36 * self.frame.box.width())

    def depends_on(self) -> object:
        return self.paths, self.value, self.live is not None and self.live.tobytes(), self._pointed

    def draw(self, sketch: Sketch) -> None:
        if not (paths := self.paths):
            return
        theme, weights, named = sketch.theme, paths.weights, self.named(paths)
        x, others = paths.x[: weights.shape[1]], paths.ranked[len(named) :]
        # Green is for the best λ. The colours of the canvas's first two classes come late, and the accent's last.
        palette = [theme.ink, *(theme.classes[k] for k in (3, 6, 5, 0, 1, 4))]
        named = np.sort(named)  # not by rank, or a path would change colour with the kind of penalty
        colours = {j: palette[at % len(palette)] for at, j in enumerate(named.tolist())}
        repeats, class_ids = named[len(palette) :], paths.question.problem.class_ids
        if (scores := len(class_ids)) > 2:  # each name begins with the shape of its class
            colours = {j: theme.classes[class_ids[j * scores // len(weights)]] for j in colours}
            repeats = named[:0]
        sketch.curve([self.zero, sketch.right], 0, theme.muted, sketch.hairline)
        x0, y0, x1, y1 = paths.strokes(len(named))
        sketch.segments(x0, y0, x1, y1, faded(theme.muted, 0.45 if len(others) < 100 else 0.2), sketch.hairline)
        for j, colour in reversed(colours.items()):
            sketch.curve(x, weights[j], colour, 2.2, dashed=j in repeats)
        if len(x) == len(paths.x):
            self._draw_names(sketch, paths, colours)
        self.draw_marks(sketch, paths)
        if self.live is not None and self.value is not None:
            at = self.place(self.value)
            sketch.dots(at, self.live[others], theme.muted, 5)
            for j, colour in reversed(colours.items()):
                sketch.dots(at, self.live[j], colour, 10)
        if self._pointed is not None and self._pointed < len(weights):
            sketch.curve(x, weights[self._pointed], theme.accent, 3.5)
            sketch.readout(paths.names[self._pointed], self._pointer)

    def _draw_names(self, sketch: Sketch, paths: Paths, colours: dict[int, str]) -> None:
        frame, px, ends = sketch.frame, self.look.px, paths.weights[:, -1]
        order, line = sorted(colours, key=lambda j: -ends[j]), px(LINE)
        wanted = frame.pixels(0, ends[order])[:, 1]
        heights = spread_out(wanted, line, frame.box.top() + line / 2, frame.box.bottom() - line / 2)
        right = frame.point(self.zero, 0).x() - px(LEAD)
        for j, height in zip(order, heights.tolist(), strict=True):
            x, y = frame.value(QPointF(right + px(2), height))
            sketch.curve([x, self.zero, paths.x[-1]], [y, ends[j], ends[j]], faded(colours[j], 0.6), sketch.hairline)
            box = QRectF(frame.box.left() + px(4), height - line / 2, right - frame.box.left() - px(4), line)
            self.write(sketch.painter, paths.names[j], box, Align.AlignRight, colours[j], bold=True)

    @guarded
    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._pointer, self._pointed = event.position(), None
        (x, y), paths = self.frame.value(event.position()), self.paths
        if paths and not event.buttons() and paths.x[paths.weights.shape[1] - 1] <= x <= paths.x[0]:
            gaps = np.abs(paths.weights[:, np.abs(paths.x[: paths.weights.shape[1]] - x).argmin()] - y)
            self._pointed = int(gaps.argmin()) if gaps.min() < -self.frame.unit[1] * self.look.px(6) else None
        self.viewport().update()

    @guarded
    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.viewport().update()


def spread_out(wanted: Floats, gap: float, low: float, high: float) -> Floats:
    """Places at least `gap` apart that are nearest to these rising ones: those that crowd move as a group."""
    groups: list[list[float]] = []
    for place in (wanted - gap * np.arange(len(wanted))).tolist():
        groups.append([place])
        while len(groups) > 1 and np.mean(groups[-2]) > np.mean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    firsts = np.repeat([np.mean(group) for group in groups], [len(group) for group in groups])
    return np.asarray(firsts.clip(low, high - gap * (len(wanted) - 1)) + gap * np.arange(len(wanted)))


def loss_range(answer: Validation) -> Range:
    """Up to a little above the simplest model's loss: an overfitted one's can be a hundred times that."""
    if not (known := np.isfinite(mean := _mean_so_far(answer))).any():
        return 0, 1
    errors, mean = np.nan_to_num(answer.std_err[known]), mean[known]
    low = min([max((mean - errors).min(), 0), *answer.training[np.isfinite(answer.training)]])
    simplest = mean[0] + errors[0]
    high = min((mean + errors).max(), simplest + 0.6 * (simplest - low))
    return padded(low, max(high, low + 0.01), 0.14)


def _mean_so_far(answer: Validation) -> Floats:
    """Of the folds that are finished or, until one is, of the first."""
    if len(answer.training):
        return answer.mean
    return np.asarray(answer.losses[: max(1, np.count_nonzero(~np.isnan(answer.losses[:, -1])))].mean(axis=0))


class ValidationPlot(StrengthPlot):
    reason = ""  # why there is nothing to show

    def __init__(self, state: LiveState, chosen: Callable[[float], object]) -> None:
        super().__init__(state, "penalty_loss", tr("Cross-validated loss"), chosen)
        self.x_axis.powers_of_ten = True

    def log_ticks(self, paths: Paths) -> list[list[tuple[float, str]]]:
        pixel = self.frame.unit[0] * self.look.scale
        powers = ticks(paths.x[-1], paths.x[0], (paths.x[0] - paths.x[-1]) / pixel / 44, whole=True)[1]
        powers = [power for power in powers if power - self.zero > 38 * pixel]
        return [[(self.zero, "0"), *zip(powers, self.x_axis.tickStrings(powers, 1, 1), strict=True)]]

    def depends_on(self) -> object:
        return self.paths, self.value

    def draw(self, sketch: Sketch) -> None:
        if self.reason or not (paths := self.paths):
            sketch.message(self.reason)
            return
        sketch = self.zoomed(sketch)
        theme, answer, x = sketch.theme, paths.answer, paths.x
        known = np.isfinite(mean := _mean_so_far(answer))
        if (best := answer.best) is None:
            sketch.curve(x[known], mean[known], faded(theme.muted, 0.6), 2)
            self.draw_marks(sketch, paths)
            return
        errors = answer.std_err
        sketch.fill(np.r_[x, x[::-1]], np.r_[mean + errors, (mean - errors)[::-1]], faded(theme.muted, 0.18))
        for edge in (mean + errors, mean - errors):
            sketch.curve(x, edge, faded(theme.muted, 0.3), sketch.hairline)
        sketch.curve(x, mean, theme.ink, 2.2)
        self.draw_marks(sketch, paths)
        if self.value and self.stops[1] <= self.value <= self.stops[-1]:
            sketch.dots(at := self.place(self.value), np.interp(at, x[::-1], mean[::-1]), theme.accent, 10)
        sketch.rings(x[best], mean[best], theme.good, 17, 2.2)
        text = tr("best λ = {value}") if best < len(x) - 1 else tr("best λ ≤ {value}")
        text = text.format(value=brief(answer.values[best]))
        sketch.avoid(across := sketch.across(400), np.interp(across, x[::-1], mean[::-1]))
        sketch.keep_clear(x[best], mean[best], 17)
        spots = sketch.frame.points(x[best], [sketch.top, sketch.bottom])
        sketch.label_at(text, spots, theme.good, AROUND, needed=True, bold=True)


class DegreePlot(ChoosingPlot):
    answer: Validation | None = None

    def __init__(self, state: LiveState, chosen: Callable[[float], object]) -> None:
        super().__init__(state, "degree_loss", tr("Log loss"), chosen)
        self.x_title, self.x_axis.whole_numbers = tr("Polynomial degree"), True

    def show_answer(self, answer: Validation, value: float | None) -> None:
        self.answer, self.value, self.stops = answer, value, answer.values.tolist()
        self.set_view((0.5, self.stops[-1] + 0.5), loss_range(answer))

    def depends_on(self) -> object:
        return self.answer, self.value

    def pick(self, spot: Floats) -> None:
        if self.stops:
            self._chosen(min(self.stops, key=lambda stop: abs(stop - spot[0])))

    def draw(self, sketch: Sketch) -> None:
        if not (answer := self.answer):
            return
        theme, degrees, mean, errors = sketch.theme, answer.values, answer.mean, answer.std_err
        if self.value:
            self.draw_value(sketch, self.value)
        known, fitted = np.isfinite(mean), np.isfinite(answer.training)
        x, y, errors = degrees[known], mean[known], errors[known]
        sketch.curve(degrees[fitted], answer.training[fitted], theme.muted, 1.8, dashed=True)
        sketch.dots(degrees[fitted], answer.training[fitted], theme.muted, 8)
        sketch.segments(x, y - errors, x, y + errors, faded(theme.muted, 0.3), 9)
        sketch.curve(x, y, theme.ink, 2.2)
        sketch.dots(x, y, theme.ink, 11)
        for degree, loss in zip(degrees[mean > sketch.top], mean[mean > sketch.top], strict=True):
            sketch.label(f"↑ {number(loss, 2)}", degree, sketch.top, theme.ink, [(0, 1)])
        if (best := answer.best) is not None:
            sketch.rings(degrees[best], mean[best], theme.good, 21, 2.2)
            sketch.keep_clear(degrees[best], mean[best], 21)
            spot = sketch.frame.point(degrees[best], mean[best])
            sketch.label_at(tr("best"), [spot], theme.good, [(-1.5, 1), (1.5, 1), (1.5, -1)], bold=True)
        for text, shown, values, colour, side in (
            (tr("cross-validated"), known, mean, theme.ink, (1.1, -1.3)),
            (tr("training##loss"), fitted, answer.training, theme.muted, (-1, 1.3)),
        ):
            spots = sketch.frame.points(degrees[shown], values[shown])[:: int(np.sign(side[0]))]
            sketch.label_at(text, spots, colour, [side, *AROUND], bold=True)
