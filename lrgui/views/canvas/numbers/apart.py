"""Along w, the direction up the canvas that makes a second model's boundary a true line too."""

from dataclasses import replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.model import Model
from lrgui.core.remembered import remembered
from lrgui.training.both_runs import BothRuns, Yours
from lrgui.views.canvas.numbers.along import SAMPLE

SLIGHT = 1e-6  # of a score's spread; less may be rounding, whose direction would flicker


@remembered
def _designs(runs: BothRuns) -> dict[Basis, Floats]:
    return {}


def _scores(runs: BothRuns, model: Model) -> Floats:
    """Of a sample of the rows."""
    if model.basis not in (designs := _designs(runs)):
        data = runs.scene.data
        designs[model.basis] = model.basis.design(data.x[data.sample(SAMPLE)])
    return np.asarray(model.weights[0] @ designs[model.basis])


def _mixture(z: Floats, *others: Floats) -> Floats:
    """The constant, and the multiple of each of the others, that come nearest to z."""
    columns = np.column_stack([np.ones(len(z)), *others])
    sizes = np.abs(columns).max(axis=0).clip(1e-300)
    return np.asarray(np.linalg.lstsq(columns / sizes, z, rcond=1e-10)[0] / sizes)


def difference(yours: Yours, correct: Model) -> Model | None:
    """What is left of the student's score once the correct one is taken out, with a standard deviation of 1."""
    first, own = yours.runs.first_difference, yours.model
    if not own or yours.runs.verdict.fault is None or yours.runs.steps[yours.row] < (first or 0):
        return None
    z, right = _scores(yours.runs, own), _scores(yours.runs, correct)
    constant, share = _mixture(z, right)
    if not (spread := (z - share * right).std()) > SLIGHT * z.std():
        return None
    weights = own.weights - share * correct.weights
    weights[0, 0] -= constant
    return replace(own, weights=weights / spread)


def on_the_axes(runs: BothRuns, own: Model, across: Model, up: Model) -> Model:
    """The student's model, of two scores that between them make up its own."""
    weights = _mixture(*(_scores(runs, each) for each in (own, across, up)))
    return Model(("across", "up"), own.classes, Basis.raw(2, 1), weights[None], own.threshold)
