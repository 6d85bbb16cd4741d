"""The pages of the Theory tab, and their options."""

from typing import Any

from lrgui.app.state import AppState
from lrgui.app.status import offer
from lrgui.app.view import Notice, Option
from lrgui.core.arrays import Floats
from lrgui.core.geometry import LogisticDistribution
from lrgui.core.messages import phrase, tr
from lrgui.core.validation import within
from lrgui.views.common.options import ClassId, Page, Tab, chosen_pair, needs_a_fit, needs_a_model

Number = Option[float | None]

MU = Number("theory_mu", within(float, -1e100, 1e100), None, "μ; the model's until μ or γ is set, and then 0")
GAMMA = Number("theory_gamma", within(float, 1e-100, 1e100), None, "γ; the model's until μ or γ is set, and then 1")
OFFSET = Number("theory_offset", within(float, 0, 1e100), None, "How far from μ the mirrored points are")
SCORE = Number("theory_z", within(float, -1e100, 1e100), None, "The probe's score; at first that of the pointer")
SHIFT = Option("theory_shift", within(float, -1, 1), 0.0, "The most that any probability is moved")
REFERENCE = Option[int | None]("theory_reference", ClassId, None, "The reference class; the last, or the first of two")


def chosen_distribution(state: AppState) -> LogisticDistribution:
    """The model's, until μ or γ is chosen."""
    mu, gamma, pair = state.view[MU], state.view[GAMMA], chosen_pair(state)
    if mu is None and gamma is None and pair and state.has_boundary and (fitted := LogisticDistribution.of(pair[0])):
        return fitted
    return LogisticDistribution(mu or 0.0, gamma or 1.0)


def probed_place(state: AppState) -> Floats | None:
    """The hovered point, or else where the pointer last was on the canvas."""
    place = state.view.probe if state.view.hovered is None else state.data.x[state.view.hovered]
    return place if place is not None and len(place) == len(state.data.features) else None


def probed_score(state: AppState) -> float:
    """That of the hovered point, the slider or the pointer, in that order."""
    pair, z, place = chosen_pair(state), state.view[SCORE], probed_place(state)
    if pair and place is not None and (z is None or state.view.hovered is not None):
        return float(pair[0].scores(place[None])[0, 0])
    return 1.0 if z is None else z


def chosen_reference(state: AppState) -> int:
    """One of the scene's classes. Of two, the first gives the sigmoid."""
    ids = state.snapshot.class_ids
    return next((k for k in ids if k == state.view[REFERENCE]), ids[-1] if len(ids) > 2 else ids[0])


def _automatic(state: AppState) -> dict[Option[Any], object]:
    shown, reference = chosen_distribution(state), chosen_reference(state) if state.model else None
    return {MU: shown.mu, GAMMA: shown.gamma, SCORE: probed_score(state), REFERENCE: reference}


def _needs_plain_likelihood(state: AppState) -> Notice | None:
    if state.settings.loss != "log":
        text = tr("Maximum entropy is the other face of maximum likelihood, so it needs log loss.")
        return offer(state, text, tr("Use log loss"), loss="log")
    if state.settings.penalty:
        text = tr("The penalty keeps the model's sums from meeting those of the data.")
        return offer(state, text, tr("Remove the penalty"), l2=0, l1=0)
    if state.settings.balance:
        text = tr("Balancing the classes keeps the model's sums from meeting those of the data.")
        return offer(state, text, tr("Stop balancing"), balance=False)
    return needs_a_fit(state)


def _score_page(title: str, widget: str, *parts: str, further: bool = False) -> Page:
    return Page(title, f"score_pages:{widget}", (SCORE,), None, paired=True, highlights=parts, further=further)


_PAGES = {
    "distribution": Page(
        phrase("Distribution"),
        "distribution_page:DistributionPage",
        (MU, GAMMA, OFFSET),
        None,
        paired=True,
        highlights=("mirror", "mu_slider", "gamma_slider", "offset_slider"),
    ),
    "odds": _score_page(phrase("Odds"), "OddsPage", "probability", "odds", "log_odds", "odds_slider"),
    "derivative": _score_page(
        phrase("Derivative"), "DerivativePage", "tangent", "derivative_curve", "derivative_slider", further=True
    ),
    "family": _score_page(phrase("Family"), "FamilyPage", "coin", "partition", "mean", "family_slider", further=True),
    "entropy": Page(
        phrase("Entropy"),
        "entropy_page:EntropyPage",
        (SHIFT,),
        _needs_plain_likelihood,
        paired=True,
        highlights=("moved", "entropy", "shift_slider", "sums"),
        further=True,
    ),
    "softmax": Page(
        phrase("Softmax"),
        "softmax_page:SoftmaxPage",
        (REFERENCE,),
        needs_a_model,
        highlights=("softmax", "softmax_bars", "symmetric", "reference", "softmax_reference"),
    ),
}
THEORY = Tab("theory", phrase("Theory"), _PAGES, _automatic)
