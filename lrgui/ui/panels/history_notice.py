"""What the line under the canvas says while a student's history is open."""

from dataclasses import replace
from functools import partial

from lrgui.app.state import AppState
from lrgui.app.status import setting_in_the_way
from lrgui.app.view import Notice
from lrgui.core.messages import tr
from lrgui.training.both_runs import BothRuns
from lrgui.views.common.options import ENLARGED
from lrgui.views.step.numbers.history import worst_weight
from lrgui.views.step.options import STEP, WEIGHT


def history_notice(state: AppState) -> Notice | None:
    homework = state.homework
    if homework.history is None:
        return None
    if homework.checking:
        notice = Notice(tr("Checking your history…"))
    elif runs := homework.shown:
        notice = _verdict(state, runs)
    elif homework.error:
        notice = Notice(str(homework.error), warning=True)
    else:
        text = tr("Something has changed since your history was checked, so it is set aside.")
        notice = setting_in_the_way(state) or Notice(text, tr("Check it again"), homework.compare_again)
    return replace(notice, of_history=True)


def _verdict(state: AppState, runs: BothRuns) -> Notice:
    verdict, first = runs.verdict, runs.first_difference
    texts = [verdict.headline]
    if verdict.overshoot:  # its advice comes last, or just before that on an overflow
        texts += verdict.advice[-1 if verdict.overflow is None else -2 :][:1]
    remedy = tr("Details") if first is None else tr("Show step {step:,}", step=first)
    wrong = verdict.fault not in (None, "undecided")
    return Notice(" ".join(texts), remedy, partial(_show_details, state, runs), warning=wrong)


def _show_details(state: AppState, runs: BothRuns) -> None:
    state.view.tab = STEP.name
    state.view.choose(STEP.page, "history")
    state.view.choose(ENLARGED, None)
    if (weight := worst_weight(runs)) is not None:
        state.view.choose(WEIGHT, weight)
    if runs.first_difference is not None:
        state.playback.seek(runs.first_difference)
