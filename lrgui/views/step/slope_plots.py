"""The objective along a line through the weights: along the step just taken, or along one weight."""

from lrgui.app.numerals import brief
from lrgui.app.ranges import Range, steady_range
from lrgui.app.text import number
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.views.step.numbers.gradient_check import GradientCheck, Profile

CLEAR = [(1, -1), (0, 1.4), (-1, -1), (1, 1), (-1, 1)]  # of a curve that falls to the right


class _LinePlot(Plot):
    """Its heights are differences, which would baffle on an axis, so the picture itself has the numbers."""

    def __init__(self, state: LiveState, name: str, title: str) -> None:
        super().__init__(state, name, title)
        self._upward: Range | None = None
        self.y_axis.hide()
        self.set_margins(left=self.look.px(16))

    def fit_to(self, x: Floats, low: float, high: float) -> None:
        margin = max(0.12 * (high - low), 1e-15)
        self._upward = steady_range(self._upward, low - margin, high + margin)
        self.set_view((float(x[0]), float(x[-1])), self._upward)


class StepPlot(_LinePlot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "step_line", tr("Along the step"))
        self.profile: Profile | None = None
        self._sign = 1
        self._proposed_at: float | None = None

    def show_profile(self, profile: Profile, sign: int, share: float | None) -> None:
        """A `sign` of −1 turns the descent on J into the ascent on ℓ/m."""
        self.profile, self._sign = profile, sign
        self._proposed_at = 1 / share if share and share != 1 else None
        self.x_axis.setVisible(not profile.flat)
        along = tr("distance along the line of this step") if profile.zoomed_out else tr("multiples of this step")
        self.x_title = "" if profile.flat else along
        rises = sign * profile.rises
        low, high = (-1, 1) if profile.flat else (rises.min(), rises.max())
        self.fit_to(profile.lengths, low, high)

    def depends_on(self) -> object:
        return self.profile, self._sign

    def draw(self, sketch: Sketch) -> None:
        if not (profile := self.profile):
            return
        if profile.flat:
            sketch.message(tr("This step does not change the loss."))
            return
        theme, rise, lengths = sketch.theme, self._sign * (profile.new - profile.old), profile.lengths
        tangent = self._sign * profile.slope * lengths
        sketch.curve(lengths, tangent, theme.muted, 1, dashed=True)
        sketch.curve(lengths, self._sign * profile.rises, theme.ink)
        if profile.zoomed_out:
            sketch.dots(0, 0, theme.accent, 11)
            sketch.label(tr("The step is too small to see."), 0, 0, theme.accent, [(0, -3), (0, -1.4), (0, 1.4)])
            return
        colour = theme.accent if profile.new <= profile.old else theme.warning
        sketch.dots(0, 0, theme.ink, 11)
        sketch.arrow(sketch.frame.point(0, 0), sketch.frame.point(1, rise), colour)
        sketch.dots(1, rise, colour, 9)
        sides = [(across, down * (1 if rise <= 0 else -1)) for across, down in CLEAR]
        sketch.label(tr("before: {value}", value=number(self._sign * profile.old)), 0, 0, theme.ink, sides)
        sketch.label(tr("after: {value}", value=number(self._sign * profile.new)), 1, rise, colour, sides)
        if self._proposed_at and self._proposed_at < sketch.right:
            sketch.upright(self._proposed_at, theme.muted)
            sketch.label(tr("whole step"), self._proposed_at, sketch.top, theme.muted)


class CheckPlot(_LinePlot):
    """A close-up of the loss, with the triangle that measures its slope."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "step_check", tr("Two slopes"))
        self.check: GradientCheck | None = None
        self.x_axis.hide()

    def show_check(self, check: GradientCheck) -> None:
        self.check, tangent = check, check.formula[check.chosen] * check.offsets
        low, high = min(check.rises.min(), tangent.min()), max(check.rises.max(), tangent.max())
        self._upward = None  # with no axis to hold still, the triangle keeps its size
        self.fit_to(check.offsets, low, high)

    def depends_on(self) -> object:
        return self.check

    def draw(self, sketch: Sketch) -> None:
        if not (check := self.check):
            return
        theme, term, x = sketch.theme, check.chosen, check.offsets
        h, above, below = check.nudges[term], check.above[term], check.below[term]
        side, low = (h if above > below else -h), min(above, below)
        sketch.curve(x, check.rises, theme.ink)
        sketch.curve(x, check.formula[term] * x, theme.accent, 2.5, dashed=True)
        sketch.segments([-h, side], low, [h, side], [low, max(above, below)], theme.warning, 2)
        sketch.dots([-h, h], [below, above], theme.warning, 11)
        sketch.dots(0, 0, theme.accent, 11)
        sketch.keep_clear(0, 0, 11)
        outwards = 1 if side > 0 else -1
        sketch.label(tr("run 2h = {value}", value=brief(2 * h)), 0, low, theme.warning, [(0, 1), (0, -1)])
        rise = tr("rise\n{value}", value=number(above - below))
        sketch.label(rise, side, (above + below) / 2, theme.warning, [(outwards, 0), (-outwards, 1)])
        slope = tr("formula: {value}", value=number(check.formula[term]))
        sketch.label(slope, 0, 0, theme.accent, [(-outwards, -1.3), (0, -1.5)])
