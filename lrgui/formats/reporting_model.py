"""The model that Python's users get: a fitted one that can give its summary, which is worked out only on request."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import isclose
from typing import TYPE_CHECKING, Any
from weakref import ref

from lrgui.core.arrays import Floats
from lrgui.core.feature_matrix import column_names, columns_of
from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel
from lrgui.data.scene import Scene
from lrgui.solver.problem import Problem

if TYPE_CHECKING:
    from lrgui.formats.report import Report
    from lrgui.solver.summary import Summary

MOST_KEPT = 1_000_000  # numbers, or 8 MB

Recall = Callable[[], Scene | None]


def recall(scene: Scene, X: object, read: Callable[[Any], Scene]) -> Recall:
    """A small scene is kept. A large one is read from X again, for as long as its owner keeps that."""
    if scene.data.x.size > MOST_KEPT:
        with suppress(TypeError):  # a list or a dictionary cannot be referred to weakly
            table = ref(X)
            return lambda: None if (alive := table()) is None else read(alive)
    return lambda: scene


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ReportingModel(FittedModel):
    recall: Recall | None = None  # gives the data that it was fitted on
    columns: tuple[str, ...] = ()  # of the caller's X, if the model leaves one out, such as a column of ones
    _summary: "Summary | None" = field(default=None, init=False)

    @classmethod
    def of(cls, model: FittedModel, recall: Recall | None = None, **changes: Any) -> "ReportingModel":
        return cls(**_fitted_fields(model) | changes, recall=recall)

    def _features_in(self, X: Any) -> Floats:
        if self.columns and not column_names(X) and len(given := columns_of(X)) == len(self.columns):
            X = dict(zip(self.columns, given, strict=True))
        return super()._features_in(X)

    def summary(self) -> "Report":
        """Coefficients, odds ratios, tests and measures of fit. It prints as text, and shows as tables in a notebook.

        The report has `text()`, `markdown()`, `latex()`, `html()`, `csv()`, `json()`, `to_dict()` and `save(path)`.
        """
        from lrgui.formats.report import Report

        if (summary := self._summary) is None:
            summary = self._summarised()
        if not isinstance(summary.evidence, str):  # the data has served its purpose
            vars(self).update(_summary=summary, recall=None)
        return Report(summary)

    def _summarised(self) -> "Summary":
        from lrgui.solver.summary import summary_on, summary_without_data

        model = FittedModel(**_fitted_fields(self))
        if not self.recall:
            return summary_without_data(model, tr("The tests and the measures of fit need the data, so fit it again."))
        with suppress(InputError):
            if not (scene := self.recall()):
                reason = tr(
                    "A model does not keep large data. For the tests, ask for the summary while X still exists."
                )
                return summary_without_data(model, reason)
            problem = Problem(scene)
            rounding = 1e-9 + 1e-14 * abs(self.weights).max()  # a feature far from zero cancels a large intercept
            if isclose(problem.objective.mean_loss(problem.theta(model)), self.loss, rel_tol=1e-6, abs_tol=rounding):
                return summary_on(problem, model)
        return summary_without_data(model, tr("The data has changed since the fit, so fit it again for the tests."))

    def _repr_html_(self) -> str:
        from lrgui.formats.notebook import tables_in_a_cell
        from lrgui.formats.report.tables import at_a_glance

        return tables_in_a_cell([at_a_glance(self)])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """In IPython's terminal. Inside a list or a dictionary, one line is enough."""
        from lrgui.formats.report.tables import at_a_glance

        printer.text(at_a_glance(self).text().rstrip() if len(printer.stack) == 1 else repr(self))

    def __getstate__(self) -> dict[str, Any]:
        """A pickle never carries the data."""
        return vars(self) | {"recall": None}


def _fitted_fields(model: FittedModel) -> dict[str, Any]:
    return {name: getattr(model, name) for name in FittedModel.__dataclass_fields__}
