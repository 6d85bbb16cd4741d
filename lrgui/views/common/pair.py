"""The points of the chosen pair of classes with their scores, for the plots that show one score."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from lrgui.app.state import AppState
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Flags, Floats, Ints, Labels
from lrgui.core.features import Basis
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.drawing.stacks import tally, wholly_held
from lrgui.views.common.layers import drawn
from lrgui.views.common.numbers import MOST_POINTS, held_cases
from lrgui.views.common.options import PAIR, chosen_pair
from lrgui.views.common.wording import sample_of

QUICK_TALLY = 60_000  # up to this many numbers can be counted within a frame


class _Shown:
    """The rows of a data set that are drawn. Their terms are kept, as a frame has no time to build hundreds."""

    def __init__(self, data: Dataset, held: Ints | None) -> None:
        """`held` is how many of each row's cases are held out."""
        self.held = held
        quick = len(data) * max(2, len(data.features)) <= QUICK_TALLY
        self.counts: Ints | None = None
        if quick and (counted := tally(data, np.arange(len(data)), MOST_POINTS, held)):
            self.rows, self.counts, self.hollow = counted
        else:
            self.rows = data.sample(MOST_POINTS)
            self.hollow = wholly_held(data, self.rows, held)
        self._built: tuple[Basis | None, Floats] = None, np.empty(0)

    def design(self, data: Dataset, basis: Basis) -> Floats:
        if self._built[0] != basis:
            self._built = basis, basis.design(data.x[self.rows])
        return self._built[1]


_latest: WeakKeyDictionary[Dataset, _Shown] = WeakKeyDictionary()


def _shown(data: Dataset, held: Ints | None) -> _Shown:
    if data not in _latest or _latest[data].held is not held:
        _latest[data] = _Shown(data, held)
    return _latest[data]


@dataclass(frozen=True, eq=False)
class ScoredPair:
    model: Model
    classes: tuple[int, int]  # their positions in the scene
    among_others: bool  # the model has further classes
    rows: Ints  # of the scene's data; the hovered point comes last
    counts: Ints | None  # how many identical points each row stands for; None for a sample
    z: Floats
    class_ids: Labels
    hollow: Flags  # held out
    y: Floats  # 1 for the second class of the pair
    hovered: bool
    note: str  # what is shown, where it is not simply every point

    @classmethod
    def of(cls, state: AppState) -> "ScoredPair | None":
        if not (pair := chosen_pair(state)):
            return None
        (model, first, second), data = pair, state.data
        shown = _shown(data, held_cases(state))
        rows, counts, hollow, at = shown.rows, shown.counts, shown.hollow, state.view.hovered
        z = model.weights[0] @ shown.design(data, model.basis)
        if at is not None:
            z = np.append(z, model.scores(data.x[[at]]))
            rows, counts = np.append(rows, at), None if counts is None else np.append(counts, 0)
            hollow = np.append(hollow, wholly_held(data, rows[-1:], shown.held))
        chosen = (data.y[rows] == first) | (data.y[rows] == second)
        hovered = at is not None and bool(chosen[-1])
        rows, z, counts = rows[chosen], z[chosen], None if counts is None else counts[chosen]
        sampled = counts is None and data.total > MOST_POINTS
        notes = [sample_of(len(rows) - hovered)] * sampled
        if others := len(state.snapshot.class_ids) > 2:
            notes.insert(0, tr("{second} against {first}", first=GLYPHS[first], second=GLYPHS[second]))
        class_ids = data.y[rows]
        y = (class_ids == second).astype(float)
        return cls(
            model, (first, second), others, rows, counts, z, class_ids, hollow[chosen], y, hovered, " · ".join(notes)
        )

    @staticmethod
    def sources(state: AppState) -> object:
        """All that a plot of it depends on."""
        view = state.view
        return state.snapshot, state.data, state.playback.passing, view.hovered, view[PAIR], drawn(view)

    def annotated(self, text: str) -> str:
        return f"{text}   ({self.note})" if self.note else text
