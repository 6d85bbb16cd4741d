"""What a task can wait for, read off the state."""

from lrgui.formats.lessons.vocabulary import PAGES
from lrgui.ui.panels.tabs.landscape_pages import chosen_axes, chosen_hold
from lrgui.ui.panels.tabs.landscape_race import chosen_kind, chosen_optimizers, chosen_rates
from lrgui.ui.panels.tabs.step_check import chosen_power
from lrgui.ui.panels.tabs.step_heading import chosen_weight
from lrgui.ui.panels.tabs.theory_distribution import chosen_distribution
from lrgui.ui.panels.tabs.theory_scores import probed_score
from lrgui.ui.panels.tabs.theory_softmax import chosen_reference
from lrgui.ui.state import AppState

UNTOUCHED = {
    **dict.fromkeys(("log_steps", "log_loss", "step_digits", "step_ascent"), False),
    "race_axis": "steps",
    "decision_points": "training",
    "theory_shift": 0.0,
}


def measure(state: AppState) -> dict[str, object]:
    """A measure that has no value just now is left out."""
    fit, model, pages = state.snapshot.fit, state.model, PAGES.get(state.tab)
    measured: dict[str, object] = {
        **_choices(state),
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


def _choices(state: AppState) -> dict[str, object]:
    """What the views show, whether or not anyone has chosen it."""
    distribution = chosen_distribution(state)
    shown: dict[str, object] = {
        **UNTOUCHED,
        **{name: value for name, value in state.choices.items() if value is not None},
        "step_nudge": chosen_power(state),
        "race_kind": chosen_kind(state),
        "race_optimizers": chosen_optimizers(state),
        "theory_mu": distribution.mu,
        "theory_gamma": distribution.gamma,
        "theory_z": probed_score(state),
    }
    if pair := state.pair():
        shown |= {"pair": pair[1:], "theory_reference": chosen_reference(state)}
    if fit := state.snapshot.fit:
        score, term = chosen_weight(state, fit.state.theta.shape)
        shown["step_weight"] = score * fit.state.theta.shape[1] + term
        shown["landscape_x"], shown["landscape_y"] = chosen_axes(state, fit)
        shown |= {"landscape_held": chosen_hold(state, fit), "race_rates": chosen_rates(state, fit)}
    return shown
