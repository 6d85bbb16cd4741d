"""Puts the facts of a verdict together, once it is decided."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.model import Model
from lrgui.core.typed_numbers import to_digits
from lrgui.data.scene import Scene
from lrgui.solver.checking import runs
from lrgui.solver.checking.findings import Difference
from lrgui.solver.checking.matches import Match
from lrgui.solver.checking.trial import Trial
from lrgui.solver.checking.verdict import Verdict
from lrgui.solver.selection import without_feature


def verdict_of(
    trial: Trial, best: Match, fault: str | None, row: int | None = None, expected: Floats | None = None, **more: Any
) -> Verdict:
    """`row` is the first that is wrong, and may be the one after the last that is finite."""
    frame, rule, given = best.frame, best.rule.corrected(), trial.scene.settings
    (rate, decay), cases = runs.right_rates(best).tolist(), frame.objective.total
    rate, l2 = (to_digits(min(each, 1e12), 15) for each in (rate, decay / rate))
    settings = replace(trial.settings, optimizer=rule.optimizer, rate=max(rate, 1e-300), l2=l2)
    settings = replace(settings, loss=rule.loss, degree=frame.layout.degree, threshold=given.threshold)
    settings = replace(settings, standardize=frame.scaling != "raw", shuffle=rule.optimizer != "sgd")
    lost = int(best.steps[-1]) + best.stride if trial.overflowed else None
    if row is not None:
        more |= {"step": int(best.steps[row]) if row < len(best.steps) else lost}
        more |= {"difference": _difference(trial, best, row, expected)}
    more.setdefault("rate", rate)
    has_settings = frame.scaling in ("raw", "standard") and frame.layout.bias != "none"
    whole_steps = rule.optimizer != "newton" or rate == 1
    return Verdict(
        **more,
        fault=fault,
        summed=rule.optimizer == "gd" and _is_summed(rate, cases),
        bias=frame.layout.bias,
        scaling=frame.scaling,
        coordinates=frame.coordinates,
        cases=cases,
        flipped=trial.flipped,
        stride=best.stride,
        sure_of_stride=best.sure_of_stride,
        weights=frame.in_data_units(best.record.values),
        steps=best.steps,
        start_added=len(best.record) > len(trial.rows),
        scene=Scene(without_feature(trial.scene.data, frame.layout.ones), settings),
        reproducible=has_settings and whole_steps and not best.steps[0] % cases,
        overflow=lost,
        _replay=partial(runs.right_run, best),
    )


def _difference(trial: Trial, best: Match, row: int, expected: Floats | None) -> Difference:
    frame, values = best.frame, best.record.values
    if expected is None:
        further = replace(best, steps=np.r_[best.steps, best.steps[-1] + best.stride])
        expected = next(runs.right_rows(further, row - 1, trial.check))
    model = Model(frame.data.features, frame.data.classes, frame.data.basis(frame.layout.degree), values[:1])
    names, order = ["b", *(f"w({name})" for name in model.names)], np.argsort(frame.columns)[: trial.rows.shape[1]]
    actual = trial.history.rows[row - (len(values) - len(trial.rows))]
    return Difference(tuple(names[j] for j in order), expected[order], actual)


def _is_summed(rate: float, cases: int) -> bool:
    """Whether α is the likelier number for a sum: it has fewer digits, or as few where the mean's would be huge."""
    mean, summed = (len(f"{each:.11e}".partition("e")[0].rstrip("0")) for each in (rate, rate / cases))
    return summed < mean or (summed == mean and rate > 10)
