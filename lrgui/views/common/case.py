"""The case that the Predict page asks the model about, and that the canvas marks. It is never a training point."""

import numpy as np

from lrgui.app.state import AppState
from lrgui.app.view import Option
from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.views.common.options import ENLARGED, feature_values
from lrgui.views.common.typical import held_values

CASE = Option[dict[str, float | str] | None](
    "case", feature_values, None, "The case that Predict asks about; other features are typical"
)


def the_case(state: AppState) -> Floats:
    """Its row of features. With no points, what is typical is the centre of the weights' own scale."""
    data, chosen = state.document.committed, state.view[CASE] or {}
    if not len(data) and (model := state.model):
        chosen = {
            data.features[j]: model.basis.center[j] for j in model.basis.numbers if model.basis.center[j]
        } | chosen
    return np.array(held_values(data, chosen))


def shown_case(state: AppState) -> Floats | None:
    """Only while the Predict page is shown."""
    view = state.view
    page = next((value for option, value in view.chosen.items() if option.name == "decision_page"), None)
    shown = (view.tab, page) == ("decision", "predict") and not view[ENLARGED] and state.model
    return the_case(state) if shown else None


def set_case(state: AppState, x: Floats) -> None:
    """Features go by name, so that they outlast a change of columns. Those that do not change stay typical."""
    data, chosen = state.document.committed, (state.view[CASE] or {}).copy()
    for j in np.flatnonzero((x != the_case(state)) & (np.abs(x) <= MAX_MAGNITUDE)).tolist():
        chosen[data.features[j]] = data.encoding.text(j, x[j]) if j in data.encoding.category else float(x[j])
    state.view.choose(CASE, chosen or None)
