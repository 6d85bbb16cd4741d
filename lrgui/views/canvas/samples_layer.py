"""The lines of the bootstrap samples so far, and the latest sample among the points."""

from dataclasses import dataclass

from PySide6.QtCore import QObject

from lrgui.app.background_value import BackgroundValue
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.drawing.frame import Frame
from lrgui.drawing.kept_picture import KeptPicture
from lrgui.drawing.live import LiveState
from lrgui.drawing.sketch import Sketch
from lrgui.solver.bootstrap import Refit
from lrgui.solver.inference import uncertainty
from lrgui.solver.run import Run
from lrgui.views.canvas import strokes
from lrgui.views.canvas.cloud import Cloud
from lrgui.views.canvas.how_sure import why_no_samples
from lrgui.views.canvas.numbers.projection import Projection, layout_of
from lrgui.views.canvas.numbers.slice import Slice
from lrgui.views.canvas.numbers.spread import Spread, sentence
from lrgui.views.canvas.numbers.traces import Trace, traces_of
from lrgui.views.canvas.options import RESAMPLES, chosen_axes
from lrgui.views.canvas.overlay import Label
from lrgui.views.canvas.resampler import Resampler
from lrgui.views.common.options import chosen_pair

MOST_LINES = 300  # more would hold up the frame
MOST_BOLD = 40  # lines that are drawn for a projector; more make a band of their own
MOST_ROWS = 20_000  # among which a sample is shown
QUICK = 100  # weights up to which the sentence is worked out within the frame
QUICK_SAMPLES = 5  # whose lines are found within the frame


@dataclass(frozen=True, eq=False)
class Traced:
    view: object
    lines: dict[Model, list[Trace]]


class SamplesLayer:
    def __init__(self, state: LiveState, parent: QObject) -> None:
        self._state, self.resampler = state, Resampler(state, parent)
        self._traced: BackgroundValue[Traced] = BackgroundValue(state)
        self._cloud: BackgroundValue[Cloud] = BackgroundValue(state)
        self._sentence: BackgroundValue[str] = BackgroundValue(state)
        self._picture = KeptPicture(see_through=True)  # many thin lines are slow to draw
        self.traced: Traced | None = None
        self.lines: list[tuple[Refit, list[Trace]]] = []  # the newest first
        self.cloud: Cloud | None = None  # of the latest sample
        self.notes: list[str] = []
        self.sentence = ""

    def refresh(self, projection: Projection, frame: Frame, everyone: Cloud | None) -> None:
        state, resampler = self._state, self.resampler
        resampler.follow()
        self.traced, self.lines, self.cloud, self.notes, self.sentence = None, [], None, [], ""
        if not (run := resampler.run):
            for each in (self._traced, self._cloud, self._sentence):
                each.forget()
            if state.view[RESAMPLES] and state.fit and (reason := why_no_samples(state)):
                self.notes = [tr("No samples. {reason}", reason=reason.text)]
            return
        self._say(run)
        cut, notes = projection if isinstance(projection, Slice) else None, []
        if cut:
            self._trace(run, cut, frame)
            cut_short = sum(len(traces) for _, traces in self.lines) >= MOST_LINES
            notes += [tr("thin lines: the latest samples") if cut_short else tr("thin lines: one for each sample")]
        else:
            notes += [tr("put a feature across to see each sample's line")]
        each_is_drawn = everyone and not (everyone.density or everyone.sampled) and len(state.data) <= MOST_ROWS
        if (sample := resampler.sample) and each_is_drawn:
            key, theme = (sample, cut and (cut.axes, frame)), state.look.theme
            self.cloud = self._cloud.get(key, lambda: Cloud.of(sample, cut, frame, theme, None), quick=True)
            notes += [tr("the faintest points were not drawn, and larger ones more than once")]
        self.notes = [] if cut and state.look.presenting else notes  # the picture needs the room

    def _say(self, run: Run) -> None:
        state, fits, wanted = self._state, self.resampler.fits, self._state.view[RESAMPLES]
        if pair := chosen_pair(state):
            asked = chosen_axes(state).across or 0, pair[1:], run.problem.class_ids

            def work() -> str:
                return sentence(fits, wanted, Spread.of(fits, uncertainty(run), *asked))

            key, quick = (run, len(fits), wanted, asked), run.optimum.theta.size <= QUICK
            self.sentence = self._sentence.get(key, work, quick=quick) or ""

    def _trace(self, run: Run, cut: Slice, frame: Frame) -> None:
        """Lines that are known for this view are kept, so that a new sample costs only its own."""
        fits, threshold, before = self.resampler.fits, self._state.settings.threshold, self._traced.value
        where = cut, frame.view, threshold
        known = before.lines if before and before.view == where else {}

        def work() -> Traced:
            traced, room = {}, MOST_LINES
            for model in (each.model for each in reversed(fits) if each.model):
                if room > 0:
                    traced[model] = known.get(model) or traces_of(model, run.problem.class_ids, *where)
                    room -= len(traced[model])
            return Traced(where, traced)

        key, quick = (run.problem, where, len(fits), fits[-1:]), bool(known) or len(fits) <= QUICK_SAMPLES
        if found := self._traced.get(key, work, quick=quick, layout=layout_of(self._state)):
            self.traced = found
            self.lines = [(each, found.lines[each.model]) for each in reversed(fits) if each.model in found.lines]

    @property
    def shown(self) -> object:
        """It stays equal while the picture does."""
        return self.sentence, self.cloud, self.resampler.sample, self.traced

    def draw(self, sketch: Sketch) -> None:
        traces, bold = dict(self.lines), sketch.look.presenting and len(self.lines) <= MOST_BOLD
        opacity, width = (0.5, 1.1) if bold else (max(0.2, 0.7 - 0.025 * len(self.lines)), sketch.hairline)

        def draw_one(on: Sketch, sample: Refit) -> None:
            on.painter.setOpacity(opacity)
            for curve, line in traces[sample]:
                colour = on.theme.warning if sample.separated else strokes.colour_of(on.theme, curve)
                on.curve(line[:, 0], line[:, 1], colour, width, dashed=sample.separated)
            on.painter.setOpacity(1)

        if self.traced:
            self._picture.draw_each(sketch, (self.traced.view, opacity, width), traces.keys(), draw_one)

    def draw_latest(self, sketch: Sketch) -> list[Label]:
        labels = []
        for each, traces in self.lines[:1]:
            if self.resampler.sample and each is self.resampler.fits[-1]:
                name = tr("this sample, separated") if each.separated else tr("this sample")
                for curve, line in traces:
                    of_a_class = bool(curve and curve.class_id is not None)
                    colour = sketch.theme.warning if each.separated else sketch.theme.good
                    colour = strokes.colour_of(sketch.theme, curve) if of_a_class else colour
                    sketch.curve(line[:, 0], line[:, 1], colour, 2.5, dashed=of_a_class or each.separated)
                    labels.append((name, line, colour))
        return labels[:1]
