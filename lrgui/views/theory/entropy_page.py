"""Maximum entropy: the sums that training matches, and the entropy of other probabilities that keep them."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from lrgui.app.jobs import Rested
from lrgui.app.ranges import PROBABILITY, Range, round_up, steady_range
from lrgui.app.text import GLYPHS, number, one_line
from lrgui.core.arrays import Floats, Ints, Labels, sample_rows
from lrgui.core.formula import term_names
from lrgui.core.geometry import between
from lrgui.core.link import sigmoid
from lrgui.core.messages import tr
from lrgui.drawing.draggable import DraggablePlot
from lrgui.drawing.live import LiveState
from lrgui.drawing.margins import stand_beside
from lrgui.drawing.number_table import Line, NumberTable, TableContent
from lrgui.drawing.page_parts import FormulaRow, Sentence, SliderRow, inset, lay_out
from lrgui.drawing.plot import Plot
from lrgui.drawing.sketch import Sketch
from lrgui.drawing.theme import faded
from lrgui.drawing.widgets import Panel, card, row
from lrgui.training.snapshot import Fit
from lrgui.views.common.numbers import scene_rows
from lrgui.views.common.options import chosen_pair
from lrgui.views.common.pair import MOST_POINTS
from lrgui.views.theory.numbers.entropy import Detour, Sums
from lrgui.views.theory.options import SHIFT

MET = 1e-5  # of the relative gap between two sums


@dataclass(frozen=True, eq=False)
class Picture:
    """Everything on the page, for one step. The sums are of all the points; the rest may be of a sample."""

    fit: Fit
    pair: list[int]  # among the model's classes
    names: list[str]
    sums: Sums
    rows: Ints  # of the scene's data
    class_ids: Labels
    z: Floats
    detour: Detour | None
    shifts: Floats
    entropies: Floats

    @classmethod
    def of(cls, fit: Fit, first: int, second: int) -> "Picture":
        problem, model = fit.problem, fit.problem.model(fit.state.theta)
        rows = sample_rows(len(problem.data), MOST_POINTS)
        x, rows = problem.data.x[rows], scene_rows(problem)[rows]
        detour = Detour.of(model, x, first, second)
        shifts = np.linspace(*detour.limits, 31) if detour else np.empty(0)
        return cls(
            fit=fit,
            pair=[first, second],
            names=["1", *map(one_line, term_names(model))],
            sums=Sums.of(model, problem.data, second),
            rows=rows,
            class_ids=problem.scene.data.y[rows],
            z=between(model, first, second).scores(x)[0],
            detour=detour,
            shifts=shifts,
            entropies=np.array([detour.entropy(shift) for shift in shifts] if detour else []),
        )


class MovedPlot(Plot):
    """Each point's probability, pushed off the sigmoid."""

    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "moved", tr("Probabilities"), "z")
        self.picture: Picture | None = None
        self.shift = self._reach = 0.0

    def refresh(self) -> None:
        furthest = float(np.quantile(np.abs(self.picture.z), 0.9)) if self.picture else 0
        reach = 1.1 * round_up(max(furthest, 5))
        self._reach = self._reach if reach <= self._reach < 2.2 * reach else reach
        self.set_view((-self._reach, self._reach), PROBABILITY)

    def draw(self, sketch: Sketch) -> None:
        across = sketch.across(60)
        sketch.curve(across, sigmoid(across), sketch.theme.ink, 1.5)
        if not (picture := self.picture):
            return
        z, fitted = picture.z, sigmoid(picture.z)
        p = picture.detour.share(self.shift, picture.pair) if picture.detour else fitted
        if self.shift:
            sketch.segments(z, fitted, z, p, faded(sketch.theme.accent, 0.6), 1 / self.look.scale)
        sketch.points(z, p, picture.class_ids, 9 if len(z) < 150 else 6)
        if picture.fit.problem.scene.data is self.state.data:
            self.offer_for_hover(picture.rows, z, p)
            hovered = picture.rows == self.state.view.hovered
            sketch.highlight(z[hovered], p[hovered], 17)


class EntropyPlot(DraggablePlot):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state, "entropy", tr("Entropy"), tr("shift s"))
        self._picture: Picture | None = None
        self._shift = 0.0
        self._heights: Range | None = None
        self._reach = 1.0

    def show_shift(self, picture: Picture, shift: float) -> None:
        self._picture, self._shift = picture, shift
        if picture.detour:
            reach = 1.15 * round_up(max(np.abs(picture.shifts).max() / 1.1, 1e-12), (1, 2, 3, 5, 6, 10))
            self._reach = self._reach if reach <= self._reach < 1.6 * reach else reach
            peak = picture.detour.entropy(0)
            self._heights = steady_range(self._heights, min(picture.entropies.min(), peak - 0.002), peak)
        self.set_view((-self._reach, self._reach), self._heights or (0, 1))

    def pick(self, spot: Floats) -> None:
        self.state.view.choose(SHIFT, float(f"{spot[0]:.2g}"))

    def draw(self, sketch: Sketch) -> None:
        picture, theme = self._picture, sketch.theme
        if picture and (detour := picture.detour):
            sketch.upright(0, theme.muted)
            sketch.curve(picture.shifts, picture.entropies, theme.ink)
            sketch.dots(self._shift, detour.entropy(self._shift), theme.accent, 13)
            sketch.label(tr("the model"), 0, sketch.bottom, theme.muted, [(0, -1)])
        elif picture:
            sketch.message(tr("Here the sums fix every probability. Add more points."), 13)


class EntropyPage(Panel):
    def __init__(self, state: LiveState) -> None:
        super().__init__(state)
        self._latest: Rested[Picture] = Rested(state)
        self._moved, self._entropy = MovedPlot(state), EntropyPlot(state)
        self._sums = NumberTable(state, "sums", tr("The sums of the data and of the model"), most_lines=4, size=14)
        name = tr("Move the probabilities, keeping the sums")
        self._dial = SliderRow(state, "s", name, partial(state.view.choose, SHIFT))
        self._worked = FormulaRow(state, r"H=-\tfrac1m\,\Sigma_i\,\Sigma_k\;p_{ik}\ln p_{ik}", 40, 52)
        self._sentence = Sentence()
        stand_beside(self._moved, self._entropy)
        picture = card(row(self._moved, self._entropy, spacing=0), inset(state, self._dial))
        lay_out(self, picture, card(inset(state, self._worked, self._sentence), self._sums))

    def refresh(self) -> None:
        fit, pair = self.state.fit, chosen_pair(self.state)
        if not fit or not pair:
            return
        first, second = (fit.problem.class_ids.index(class_id) for class_id in pair[1:])
        key = fit.problem, fit.state.theta.tobytes(), first, second
        quick = fit.problem.objective.design.size * len(fit.state.theta) <= 2_000
        if picture := self._latest.get(key, lambda: Picture.of(fit, first, second), quick=quick):
            self._show(picture)

    def _show(self, picture: Picture) -> None:
        fit, detour = picture.fit, picture.detour
        low, high = detour.limits if detour else (0.0, 0.0)
        shift = min(max(self.state.view[SHIFT] or 0.0, low), high)
        self._show_sums(picture)
        self._moved.picture, self._moved.shift = picture, shift
        self._moved.refresh()
        self._entropy.show_shift(picture, shift)
        self._dial.setEnabled(high - low > 1e-12)
        low, high = (low, high) if self._dial.isEnabled() else (-1, 1)
        self._dial.show_value(shift, low, high, 3)
        sampled = len(picture.rows) < len(fit.problem.data)
        self._moved.x_title = tr("z · sample of {count}", count=len(picture.rows)) if sampled else "z"
        self._entropy.caption = f"H = {number(detour.entropy(shift), 4)}" if detour else ""
        entropy = tr("the model's H = {value}", value=number(picture.sums.entropy, 4))
        self._worked.numbers.setText(f"{entropy}\nJ = {number(fit.value, 4)}")
        if fit.run.optimum.separated:
            text = tr("The classes are separated, so the sums meet only in the limit, as probabilities reach 0 and 1.")
        else:
            text = tr(
                "Of all probabilities with the model's sums, its own have the most entropy. At the optimum, H = J."
            )
        self._sentence.say(text)

    def _show_sums(self, picture: Picture) -> None:
        """A gap fades as it closes, and then turns green."""
        sums, theme, ids = picture.sums, self.state.look.theme, picture.fit.problem.class_ids
        tints = [
            faded(theme.good, 0.2) if gap < MET else faded(theme.warning, 0.06 + 0.4 * gap**0.5)
            for gap in sums.relative_gaps
        ]
        rows = zip(picture.names, tints, sums.observed, sums.expected, sums.gaps, strict=True)
        lines = [Line(name, cells, tints={2: tint}) for name, tint, *cells in rows]
        corner = tr("term x, for {glyph}", glyph=GLYPHS[ids[picture.pair[1]]])
        self._sums.show_content(TableContent.of(corner, [tr("data Σyx"), tr("model Σpx"), tr("gap")], lines, 3))
