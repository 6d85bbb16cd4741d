"""What a task can wait for, read off the state."""

from lrgui.formats.lessons.vocabulary import PAGES
from lrgui.ui.state import AppState


def measure(state: AppState) -> dict[str, object]:
    """A measure that has no value just now is left out."""
    fit, model, pages = state.snapshot.fit, state.model, PAGES.get(state.tab)
    measured: dict[str, object] = {
        **state.choices,
        **vars(state.settings),
        "points": len(state.data),
        "classes": sum(map(bool, state.data.counts)),
        "tab": state.tab,
    }
    if pages:
        measured["page"] = state.choices.get(f"{state.tab}_page", pages[0])
    if state.hovered is not None:
        measured["hovered"] = state.hovered + 1
    if fit:
        measured |= {"step": fit.step, "correct": fit.correct, "objective": fit.value, "status": fit.status}
        measured["rate"] = fit.run.rate(fit.state.age)
        if fit.lowest is not None:
            measured["above_best"] = fit.value - fit.lowest
    if model and len(model.classes) == 2 and model.basis.degree == 1:
        measured |= zip(("b", "w1", "w2"), model.weights[0].tolist(), strict=False)
    if model and state.probe is not None and len(state.probe) == len(model.features):
        chances = model.predict_proba(state.probe[None])[0]
        measured["probability"] = float(chances[1] if len(chances) == 2 else chances.max())
    return measured
