"""Asking how sure the model is: the commands, and why they sometimes have no answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lrgui.app.state import AppState
from lrgui.app.status import offer, suggested_l2
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.solver.inference import how_separated, why_no_errors
from lrgui.views.canvas.options import (
    BAND,
    MOST_SAMPLES,
    RESAMPLES,
    choose_axes,
    chosen_axes,
    features_on_axes,
    offer_features,
)
from lrgui.views.common.case import shown_case
from lrgui.views.common.layers import USUAL, drawn
from lrgui.views.common.remedies import way_to_errors

ROUND = 100  # samples
FEW_CURVES = 4  # more bands than this would be a blur


def shows_band(state: AppState) -> bool:
    """Unless chosen otherwise: on curves, if they are a table's or a case is asked about, but not among samples."""
    if (chosen := state.view[BAND]) is not None:
        return chosen
    if state.homework.shown:  # it would be a third curve beside a student's and the correct one
        return False
    data, axes = state.data, chosen_axes(state)
    curves = len(data.classes) if axes.curves is None else len(data.encoding.category[axes.curves].levels)
    of_a_table = not data.planar or state.document.source is not None
    usual = (of_a_table and curves <= FEW_CURVES) or shown_case(state) is not None
    return usual and axes.against_probability and not state.view[RESAMPLES] and drawn(state.view) >= USUAL


def why_no_band(state: AppState) -> Notice | None:
    if not (fit := state.fit):
        return Notice(tr("There is nothing to be sure of until two classes have points."))
    if not (reason := why_no_errors(fit.run)):
        along_w = chosen_axes(state).across is None and len(fit.problem.class_ids) > 2
        return offer_features(state, tr("Along w, three or more classes have no band.")) if along_w else None
    return replace(way_to_errors(state), text=reason)


def why_no_samples(state: AppState) -> Notice | None:
    """A penalty or balancing is no obstacle: the samples then show a spread that no formula gives."""
    if not (fit := state.fit):
        return why_no_band(state)
    if not fit.run.objective.loss.convex:
        text = tr("The squared loss may have several minima, so a sample has no one best fit.")
        return offer(state, text, tr("Use log loss"), loss="log")
    if fit.run.optimum.separated:
        text = tr("{separated}, so no sample of them has a best fit.", separated=how_separated(fit.run))
        return offer(state, text, tr("Add L2"), l2=suggested_l2(state))
    if not (fit.problem.unique and fit.run.optimum.located):
        return offer(state, tr("These points have no one best fit to compare."), tr("Add L2"), l2=suggested_l2(state))
    return None


def band_is_on(state: AppState) -> bool:
    """One that nobody asked for, and that is withheld, is off."""
    return shows_band(state) and bool(state.view[BAND] or not why_no_band(state))


def toggle_band(state: AppState) -> None:
    state.view.choose(BAND, on := not band_is_on(state))
    state.view.say(why_no_band(state) if on else None)


def resample(state: AppState, count: int) -> None:
    """Along w a sample's boundary is no line, so features go on the axes."""
    state.view.say(reason := why_no_samples(state) if count else None)
    if not reason:
        state.view.choose(RESAMPLES, min(count, MOST_SAMPLES))
        if count and chosen_axes(state).across is None:
            choose_axes(state, features_on_axes(state.data))


def _toggle_samples(state: AppState) -> None:
    resample(state, 0 if state.view[RESAMPLES] else ROUND)


def _one_more(state: AppState) -> None:
    resample(state, state.view[RESAMPLES] + 1)


class Question(NamedTuple):
    name: str
    title: str
    key: str
    run: Callable[[], None]
    checked: Callable[[], object] | None


def questions(state: AppState) -> list[Question]:
    return [
        Question("band", tr("95% confidence band"), "B", partial(toggle_band, state), partial(band_is_on, state)),
        Question("resample", tr("Resample"), "Shift+B", partial(_toggle_samples, state), lambda: state.view[RESAMPLES]),
        Question("one_sample", tr("Draw one more sample"), "N", partial(_one_more, state), None),
    ]
