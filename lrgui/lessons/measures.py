"""What a task can wait for, read off the state."""

from lrgui.app.state import AppState
from lrgui.views.common.options import PAIR, chosen_pair
from lrgui.views.tabs import OPTIONS, TABS


def measure(state: AppState) -> dict[str, object]:
    """A measure that has no value just now is None or left out."""
    fit, model, tab, pair = state.fit, state.model, TABS.get(state.view.tab), chosen_pair(state)
    measured: dict[str, object] = {
        **{name: state.view[option] for name, option in OPTIONS.items()},
        **{option.name: value for each in TABS.values() for option, value in each.automatic(state).items()},
        PAIR.name: pair and pair[1:],
        **vars(state.settings),
        "points": len(state.data),
        "classes": sum(map(bool, state.data.counts)),
        "tab": state.view.tab,
    }
    if tab:
        measured["page"] = state.view[tab.page]
    if state.view.hovered is not None:
        measured["hovered"] = state.view.hovered + 1
    if fit:
        measured |= {"step": fit.step, "correct": fit.correct, "objective": fit.value, "status": fit.status}
        measured["rate"] = fit.run.rate(fit.state.age)
        if fit.lowest is not None:
            measured["above_best"] = fit.value - fit.lowest
    if model and len(model.classes) == 2 and model.basis.degree == 1:
        measured |= zip(("b", "w1", "w2"), model.weights[0].tolist(), strict=False)
    if model and state.view.probe is not None and len(state.view.probe) == len(model.features):
        chances = model.predict_proba(state.view.probe[None])[0]
        measured["probability"] = float(chances[1] if len(chances) == 2 else chances.max())
    return measured
