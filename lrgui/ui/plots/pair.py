"""The points of the chosen pair of classes with their scores, for the plots that show one score."""

from dataclasses import dataclass

import numpy as np

from lrgui.core.arrays import Floats, Ints, Labels
from lrgui.core.dataset import sample_rows
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.ui.state import AppState
from lrgui.ui.text import GLYPHS

MOST_POINTS = 500


@dataclass(frozen=True, eq=False)
class ScoredPair:
    model: Model
    rows: Ints  # of the scene's data; the hovered point comes last
    z: Floats
    class_ids: Labels
    y: Floats  # 1 for the second class of the pair
    hovered: bool
    note: str  # what is shown, where it is not simply every point

    @classmethod
    def of(cls, state: AppState) -> "ScoredPair | None":
        if not (pair := state.pair()):
            return None
        (model, first, second), data = pair, state.data
        rows = sample_rows(len(data), MOST_POINTS)
        hovered = state.hovered is not None and data.y[state.hovered] in (first, second)
        rows = rows[(data.y[rows] == first) | (data.y[rows] == second)]
        notes = [tr("sample of {count}", count=len(rows))] * (len(data) > MOST_POINTS)
        if len(state.snapshot.class_ids) > 2:
            notes.insert(0, tr("{second} against {first}", first=GLYPHS[first], second=GLYPHS[second]))
        if hovered and state.hovered is not None:
            rows = np.append(rows, state.hovered)
        class_ids, z = data.y[rows], model.scores(data.x[rows])[0]
        return cls(model, rows, z, class_ids, (class_ids == second).astype(float), hovered, " · ".join(notes))

    @staticmethod
    def sources(state: AppState) -> object:
        return state.snapshot, state.data, state.hovered, state.choices.get("pair")

    def annotated(self, text: str) -> str:
        return f"{text}   ({self.note})" if self.note else text
