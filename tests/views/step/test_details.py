"""Each number of a step, against the textbook formulas written out afresh."""

from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.settings import Settings
from lrgui.core.steps import State
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.views.common.numbers import PointDetails, scene_rows, training_point
from lrgui.views.step.numbers.gradient_check import MOST_CHECKED, GradientCheck, Profile
from lrgui.views.step.numbers.update import Update

MODELS = [
    (2, {"standardize": False}),
    (2, {"loss": "squared"}),
    (2, {"degree": 3, "l2": 0.05, "holdout": 0.25}),
    (3, {}),
    (3, {"loss": "squared", "l2": 0.1, "degree": 2, "standardize": False}),
]


def make_run(classes=2, count=60, **settings):
    y = (np.arange(count) % classes).astype(np.uint8)
    x = np.random.default_rng(1).normal(0.5, 1.2, (count, 2)) + np.column_stack([y, y % 2])
    scene = Scene(Dataset(x, y, classes=tuple("abc"[:classes])), Settings(**settings))
    problem = Problem(scene)
    return Run(problem, find_optimum(problem, problem.zeros()), scene.settings)


class Textbook:
    def __init__(self, run):
        data, self.settings, kept = run.problem.scene.data, run.settings, ~run.problem.held_out
        scale = (lambda x: StandardScaler().fit_transform(x)) if self.settings.standardize else (lambda x: x)
        terms = scale(PolynomialFeatures(self.settings.degree, include_bias=False).fit_transform(scale(data.x[kept])))
        self.X, self.y = np.column_stack([np.ones(len(terms)), terms]), data.y[kept]

    def probabilities(self, theta):
        z = self.X @ theta.T
        return expit(np.column_stack([-z, z])) if len(theta) == 1 else softmax(z, axis=1)

    def costs(self, theta):
        p = self.probabilities(theta)
        if self.settings.loss == "log":
            return -np.log(p[np.arange(len(p)), self.y])
        return ((p - np.eye(p.shape[1])[self.y]) ** 2).sum(axis=1) / 2

    def value(self, theta, batch=None):
        costs = self.costs(theta)
        return (costs if batch is None else costs[batch]).mean() + self.settings.l2 / 2 * (theta[:, 1:] ** 2).sum()

    def gradient(self, theta, batch=None):
        return slopes(lambda at: self.value(at, batch), theta).reshape(theta.shape)


def slopes(function, theta, h=1e-5):
    nudges = h * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.array([(function(theta + nudge) - function(theta - nudge)) / (2 * h) for nudge in nudges])


def close(expected, tolerance=1e-7):
    return pytest.approx(expected, rel=tolerance, abs=tolerance)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(("classes", "settings"), MODELS)
def test_the_working_leads_to_the_new_weights(optimizer, classes, settings):
    run = make_run(classes, optimizer=optimizer, batch=7, **settings)
    book, before = Textbook(run), State(run.problem.zeros())
    velocity = mean = square = 0
    for n in range(1, 4):
        after = run.step(before)
        update, old = Update.of(run, before, after), before.theta
        batch, working = update.gradient.batch, {title: values for title, values, *_ in update.working.quantities}
        proposal, matrix = update.working.proposal, update.working.matrix and update.working.matrix[1]()
        g = book.gradient(old, batch)
        assert np.array_equal(Update.of(run, before).new, after.theta)
        assert update.gradient.total == close(g)
        assert (None if batch is None else len(batch)) == {"sgd": 1, "minibatch": 7}.get(optimizer)
        if optimizer == "momentum":
            assert working["old velocity"] == close(velocity + 0 * g)
            assert working["velocity V"] == close(velocity := 0.9 * velocity + g)
            assert update.change == close(-update.rate * velocity)
        elif optimizer == "adam":
            g = update.gradient.total  # Adam would blow the rounding of a measured zero up to a whole step
            assert working["mean M₁"] == close(mean := 0.9 * mean + 0.1 * g)
            assert working["mean square M₂"] == close(square := 0.999 * square + 0.001 * g**2)
            assert working["corrected M₁"] == close(mean / (1 - 0.9**n))
            direction = working["corrected M₁"] / (working["√ corrected M₂"] + 1e-8)
            assert update.change == close(-update.rate * (direction - (classes > 2) * direction.mean(axis=0)))
        elif optimizer == "newton":
            assert matrix == close(slopes(lambda at: book.gradient(at).ravel(), old, 1e-4), 1e-4)
            if "Downward" not in update.working.note:
                assert matrix @ proposal.ravel() == close(-g.ravel())
        elif optimizer == "bfgs":
            assert proposal.ravel() == close(-matrix @ g.ravel(), 1e-6)
        else:
            assert update.change == close(-update.rate * g)
        if update.working.share is not None:
            assert update.change == close(update.working.share * proposal)
        profile = Profile.of(update)
        values = [book.value(old + t * update.change, batch) for t in profile.lengths]
        assert profile.old + profile.rises == close(values)
        assert profile.new == close(book.value(after.theta, batch))
        before = after


@pytest.mark.parametrize(("classes", "settings"), MODELS)
def test_each_points_pull_is_down_the_slope_of_its_own_cost(classes, settings):
    run = make_run(classes, **settings)
    book, theta = Textbook(run), np.random.default_rng(2).normal(0, 0.2, run.problem.zeros().shape)
    details = PointDetails.of(run.problem, theta, np.arange(len(book.y)))
    assert close(book.X) == details.x.T
    assert close(book.probabilities(theta)[:, -len(theta) :]) == details.p.T
    assert np.vstack([details.pulls(score) for score in range(len(theta))]) == close(-slopes(book.costs, theta), 1e-6)
    assert details.factors == close(book.probabilities(theta)[np.arange(len(book.y)), book.y])
    check = GradientCheck.of(run, State(theta), len(theta) - 1, 1, 1e-5)
    assert check.measured == close(book.gradient(theta)[-1])
    assert check.formula == close(book.gradient(theta)[-1])


def test_a_large_nudge_measures_the_chord_and_not_the_formula():
    run = make_run()
    theta = np.array([[0.3, 1.0, -0.5]])
    check = GradientCheck.of(run, State(theta), 0, 1, 1.0)
    assert check.measured == close(slopes(Textbook(run).value, theta, 1.0))
    assert check.differences.max() > 1e-3


def test_the_check_holds_for_raw_features_in_the_millions_and_says_when_it_samples():
    data = make_run(count=MOST_CHECKED + 1).problem.data
    scene = Scene(Dataset(data.x * 1e6, data.y), Settings(standardize=False))
    problem = Problem(scene)
    run = Run(problem, find_optimum(problem, problem.zeros()), scene.settings)
    check = GradientCheck.of(run, State(np.array([[0.1, 1e-7, 2e-7]])), 0, 1, 1e-5)
    assert check.measured == pytest.approx(check.formula, rel=1e-6)
    assert check.sample == MOST_CHECKED


def test_every_outcome_of_the_line_search_is_told_truly():
    seen = set()
    for optimizer in ("newton", "bfgs"):
        run = make_run(optimizer=optimizer)
        for size, way in product((0.1, 1, 2, 3, 8, 30, 300), ([0.2, -1, 0.4], [-2, 1, 1], [-1, 2, 2])):
            before = State(size * np.array([way], float))
            update = Update.of(run, before)
            seen.add(update.working.outcome)
            if update.working.outcome != "pulled in":
                assert update.change == close(update.working.share * update.working.proposal)
                assert (
                    update.working.outcome
                    == ("whole", "lengthened", "shortened")[int(np.sign(update.working.share - 1))]
                )
    assert seen == {"whole", "shortened", "lengthened", "pulled in"}


def test_training_points_and_the_scenes_rows_find_each_other():
    problem = make_run(holdout=0.4).problem
    assert np.array_equal(problem.scene.data.x[scene_rows(problem)], problem.data.x)
    found = [training_point(problem, row) for row in range(61)]
    assert [point for point in found if point is not None] == list(range(36))


def test_a_step_lost_in_rounding_is_shown_at_the_bottom_of_its_bowl():
    run = make_run()
    update = Update.of(run, State(run.optimum.theta + 1e-9))
    profile, way = Profile.of(update), update.change / np.linalg.norm(update.change)
    assert profile.zoomed_out
    assert profile.old + profile.rises == close([Textbook(run).value(update.old + t * way) for t in profile.lengths])
    assert profile.lengths[profile.rises.argmin()] == close(0)
