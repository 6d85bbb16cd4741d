"""The objective along a line through the weights: along the step just taken, or along one weight."""

from lrgui.app.ranges import Range, steady_range
from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.drawing.live import LiveState
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.views.step.numbers.gradient_check import GradientCheck, Profile

CLEAR = [(1, -1), (0, 1.4), (-1, -1), (1, 1), (-1, 1)]  # of a curve that falls to the right
BELOW = [(0, 1.3), (0, -1.3)]


class _LinePlot(Plot):
    _upward: Range | None = None

    def fit_to(self, x: Floats, low: float, high: float) -> None:
        margin = max(0.12 * (high - low), 1e-15)
        self._upward = steady_range(self._upward, low - margin, high + margin)
        self.set_view((float(x[0]), float(x[-1])), self._upward)
        self.viewport().update()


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
        for axis in (self.x_axis, self.y_axis):
            axis.setVisible(not profile.flat)
        along = tr("distance along the line of this step") if profile.zoomed_out else tr("multiples of this step")
        self.x_title = "" if profile.flat else along
        rises = sign * profile.rises
        low, high = (-1, 1) if profile.flat else (rises.min(), rises.max())
        self.fit_to(profile.lengths, low, high)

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
        sketch.label(tr("old θ"), 0, 0, theme.ink, sides)
        sketch.label(tr("new θ"), 1, rise, colour, sides)
        if self._proposed_at and self._proposed_at < sketch.right:
            sketch.upright(self._proposed_at, theme.muted)
            sketch.label(tr("whole step"), self._proposed_at, sketch.top, theme.muted)


class CheckPlot(_LinePlot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "step_check", tr("Two slopes"))
        self.check: GradientCheck | None = None

    def show_check(self, check: GradientCheck) -> None:
        self.check, term = check, check.chosen
        low, high = min(check.rises.min(), -abs(check.formula[term] * check.offsets[-1])), check.rises.max()
        self.fit_to(check.offsets, low - 0.15 * (high - low), high)  # with room for the labels

    def draw(self, sketch: Sketch) -> None:
        if not (check := self.check):
            return
        theme, term, x = sketch.theme, check.chosen, check.offsets
        h, above, below = check.nudges[term], check.above[term], check.below[term]
        tangent, chord = check.formula[term] * x, (above + below) / 2 + check.measured[term] * x
        sketch.curve(x, check.rises, theme.ink)
        sketch.curve(x, tangent, theme.accent)
        sketch.curve(x, chord, theme.warning, dashed=True)
        sketch.dots(0, 0, theme.accent, 12)
        sketch.dots([-h, h], [below, above], theme.warning, 9)
        for at in (25, 21, 18):
            if sketch.bottom < tangent[at] < sketch.top and sketch.bottom < chord[-at - 1] < sketch.top:
                sketch.label(tr("formula"), x[at], tangent[at], theme.accent, BELOW)
                sketch.label(tr("measured"), x[-at - 1], chord[-at - 1], theme.warning, BELOW[::-1])
                break
