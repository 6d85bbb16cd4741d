"""What the Penalty page varies, and what it says."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lrgui.app.numerals import Names, brief, term_titles
from lrgui.app.text import number
from lrgui.core.arrays import Floats, Ints
from lrgui.core.messages import tr
from lrgui.core.remembered import remembered
from lrgui.core.settings import Settings
from lrgui.core.typed_numbers import to_digits
from lrgui.data.dataset import Dataset
from lrgui.solver.cross_validation import Validation, validate_degree, validate_penalty, why_no_folds
from lrgui.solver.interruption import Check
from lrgui.solver.path import mixed
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run

MOST_NAMED = 4  # weights in a sentence
MOST_KEPT = 16


@remembered
def _whole_answers(data: Dataset) -> dict[object, Validation]:
    """So that going back to a question costs nothing."""
    return {}


@dataclass(frozen=True)
class Question:
    """All that an answer depends on, so it stays equal while the value in question is changed."""

    data: Dataset
    fixed: dict[str, object]
    share: float | None  # of L1 in λ; None asks about the degree
    problem: Problem = field(compare=False)

    @classmethod
    def of(cls, problem: Problem, kind: str) -> "Question":
        settings = problem.scene.settings
        share = {"l1": 1.0, "l2": 0.0, "both": 0.5, "degree": None}[kind]
        if kind == "both" and settings.l1 and settings.l2:
            share = _share_in(settings)
        varied = ("degree",) if share is None else ("l1", "l2")
        fixed = {name: value for name, value in settings.problem.items() if name not in varied}
        return cls(problem.scene.data, fixed, share, problem)

    def answers(self, check: Check) -> Iterator[Validation]:
        known, key = _whole_answers(self.data), (self.share, *self.fixed.values())
        if answer := known.get(key):
            yield answer
            return
        problem, share = self.problem, self.share
        for answer in validate_degree(problem, check) if share is None else validate_penalty(problem, share, check):
            yield answer
        if len(known) >= MOST_KEPT:
            known.clear()
        if answer:
            known[key] = answer

    def settings_for(self, value: float) -> dict[str, float]:
        return {"degree": round(value)} if self.share is None else mixed(value, self.share)

    def value_in(self, settings: Settings) -> float | None:
        """None under a penalty of another kind, which has no place on this axis."""
        if self.share is None:
            return settings.degree
        strength = to_digits(settings.l1 + settings.l2, 10)
        return strength if not strength or _share_in(settings) == self.share else None

    def about(self, run: Run) -> bool:
        """Whether the run's weights belong with the answer's."""
        settings = run.problem.scene.settings
        return run.problem.scene.data is self.data and self.fixed.items() <= settings.problem.items()


@dataclass(frozen=True, eq=False)
class Paths:
    question: Question
    answer: Validation
    names: list[str]

    @cached_property
    def x(self) -> Floats:
        return np.log10(self.answer.values)

    @cached_property
    def weights(self) -> Floats:
        """[weights, values so far]"""
        return self.answer.thetas[:, :, 1:].reshape(len(self.answer.thetas), -1).T

    @cached_property
    def ranked(self) -> Ints:
        """First those that stand up to the penalty best."""
        sizes = np.abs(self.weights)
        return np.argsort(-(sizes / np.maximum(sizes.max(axis=0), 1e-300)).sum(axis=1), kind="stable")

    def strokes(self, named: int) -> tuple[Floats, Floats, Floats, Floats]:
        """The paths that have no name, as separate lines. Many need fewer corners, and none along zero."""
        others, count = self.weights[self.ranked[named:]], self.weights.shape[1]
        corners = np.unique(np.r_[: count : 1 + len(others) // 60, count - 1])
        y = others[:, corners]
        path, at = np.nonzero((y[:, :-1] != 0) | (y[:, 1:] != 0))
        return self.x[corners[at]], y[path, at], self.x[corners[at + 1]], y[path, at + 1]


def _share_in(settings: Settings) -> float:
    """Rounded, so that scaling both leaves it exactly as it was."""
    return to_digits(settings.l1 / (settings.l1 + settings.l2), 6)


def strength_text(settings: Settings, strength: float) -> str:
    return f"C = {brief(1 / strength, 3)}" if settings.book.inverse else f"λ = {brief(strength, 3)}"


def convention_note(settings: Settings) -> str:
    """Whose λ the axis has, unless it is the usual one."""
    if settings.book.inverse:
        return " (C = 1/λ)"
    return "" if settings.convention == Settings.convention else f" ({tr(settings.book.title)})"


def weight_names(problem: Problem) -> list[str]:
    """In the order of θ[:, 1:].ravel()."""
    titles = term_titles(problem.model(problem.zeros()))
    return [score + title for score in Names.of(problem).scores for title in titles]


def about_weights(question: Question, run: Run, names: list[str]) -> str:
    """What the penalty in use does to the optimum."""
    strength = question.value_in(run.settings)
    if strength is None:
        return tr("Drag along the picture to set λ in place of the penalty in use.")
    if not strength or not question.about(run):
        return tr("Drag along the picture to set λ.")
    zero, at = run.optimum.theta[:, 1:].ravel() == 0, brief(strength, 3)
    if not question.share:
        return tr("At λ = {at}, L2 shrinks the weights, but sets none to zero.", at=at)
    if zero.all() or not zero.any():
        text = tr("At λ = {at}, every weight is zero.") if zero.all() else tr("At λ = {at}, no weight is zero.")
        return text.format(at=at)
    few = zero if zero.sum() <= MOST_NAMED else ~zero
    if few.sum() > MOST_NAMED:
        return tr("At λ = {at}, {count:,} of {total:,} weights are zero.", at=at, count=zero.sum(), total=zero.size)
    text = tr("At λ = {at}, L1 sets {names} to zero.") if few is zero else tr("At λ = {at}, L1 keeps only {names}.")
    return text.format(at=at, names=tr(", ##list").join(names[j] for j in np.flatnonzero(few)))


def about_degrees(question: Question, answer: Validation) -> str:
    if reason := why_no_folds(question.problem.data):
        return reason
    if answer.done < 1:
        return tr("Each degree is fitted five times, and tried on the fifth of the cases that it has not seen.")
    if (best := answer.best) is None:
        return tr("The classes are separated in a fold, so no degree has a finite fit without a penalty.")
    text = tr("Degree {degree:.0f} predicts unseen cases best, with a loss of {loss} ± {error}.")
    return text.format(degree=answer.values[best], loss=number(answer.mean[best]), error=f"{answer.std_err[best]:.3f}")
