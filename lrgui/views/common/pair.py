"""The points of the chosen pair of classes with their scores, for the plots that show one score."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from lrgui.app.state import AppState
from lrgui.app.text import GLYPHS
from lrgui.core.arrays import Floats, Ints, Labels, sample_rows
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.drawing.stacks import tally
from lrgui.views.common.numbers import MOST_POINTS
from lrgui.views.common.options import PAIR, chosen_pair

QUICK_TALLY = 30_000  # up to this many points can be counted within a frame

_tallies: WeakKeyDictionary[Dataset, tuple[Ints, Ints] | None] = WeakKeyDictionary()


def _tally(data: Dataset) -> tuple[Ints, Ints] | None:
    if data not in _tallies:
        _tallies[data] = tally(data, np.arange(len(data)), MOST_POINTS) if len(data) <= QUICK_TALLY else None
    return _tallies[data]


@dataclass(frozen=True, eq=False)
class ScoredPair:
    model: Model
    classes: tuple[int, int]  # their positions in the scene
    among_others: bool  # the model has further classes
    rows: Ints  # of the scene's data; the hovered point comes last
    counts: Ints | None  # how many identical points each row stands for; None for a sample
    z: Floats
    class_ids: Labels
    y: Floats  # 1 for the second class of the pair
    hovered: bool
    note: str  # what is shown, where it is not simply every point

    @classmethod
    def of(cls, state: AppState) -> "ScoredPair | None":
        if not (pair := chosen_pair(state)):
            return None
        (model, first, second), data = pair, state.data
        rows, counts = _tally(data) or (sample_rows(len(data), MOST_POINTS), None)
        hovered = state.view.hovered is not None and data.y[state.view.hovered] in (first, second)
        chosen = (data.y[rows] == first) | (data.y[rows] == second)
        rows, counts = rows[chosen], None if counts is None else np.append(counts[chosen], np.zeros(int(hovered), int))
        notes = [tr("sample of {count}", count=len(rows))] * (counts is None)
        if others := len(state.snapshot.class_ids) > 2:
            notes.insert(0, tr("{second} against {first}", first=GLYPHS[first], second=GLYPHS[second]))
        if hovered and state.view.hovered is not None:
            rows = np.append(rows, state.view.hovered)
        class_ids, z = data.y[rows], model.scores(data.x[rows])[0]
        y = (class_ids == second).astype(float)
        return cls(model, (first, second), others, rows, counts, z, class_ids, y, hovered, " · ".join(notes))

    @staticmethod
    def sources(state: AppState) -> object:
        return state.snapshot, state.data, state.view.hovered, state.view[PAIR]

    def annotated(self, text: str) -> str:
        return f"{text}   ({self.note})" if self.note else text
