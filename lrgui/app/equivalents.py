"""The α and the penalty in use, in every convention."""

from lrgui.app.numerals import brief
from lrgui.app.state import AppState
from lrgui.app.status import offer
from lrgui.core.conventions import CONVENTIONS
from lrgui.core.messages import tr
from lrgui.core.notation import penalty_values
from lrgui.core.optimizers import OPTIMIZERS

DIGITS = 3


def shown_rate(state: AppState) -> float | None:
    """As typed, or the safe one; None for an optimiser that has no α."""
    settings, fit = state.settings, state.fit
    if OPTIMIZERS[settings.optimizer].default_rate is None:
        return None
    return settings.rate or (fit.run.shown_rate(fit.state.age) if fit else None)


def equivalents(state: AppState) -> dict[str, list[str]]:
    """By convention, such as ["α = 0.1", "λ = 1"]. They all take the same steps."""
    own = state.settings.changed(state.cases, rate=shown_rate(state))

    def numbers(convention: str) -> list[str]:
        settings = own.in_convention(convention, state.cases)
        values = ({"α": settings.rate} if settings.rate else {}) | penalty_values(settings)
        return [f"{symbol.replace('l1_ratio', 'ρ')} = {brief(value, DIGITS)}" for symbol, value in values.items()]

    return {name: numbers(name) for name in CONVENTIONS}


def choose_convention(state: AppState, name: str) -> None:
    """The numbers are converted, so only a change in standardising can move the model; and that is announced."""
    before, said = state.settings, state.view.notice
    state.document.configure(convention=name)
    text = tr("Standardising is now off, as this convention's α and λ are for raw weights. That changes the fit.")
    standardised = before.standardize or (said and said.text == text)  # the arrow keys pass through other conventions
    if standardised and not state.settings.standardize and (before.penalty or before.rate):
        state.view.say(offer(state, text, tr("Standardise"), standardize=True))
