"""Gradients and Hessians against numerical ones, for every model."""

import numpy as np
import pytest
from core_cases import blobs, problem_of
from scipy.special import log_softmax

from lrgui.core.link import activate, per_class
from lrgui.core.losses import LOSSES, curvature_bound

every_loss = pytest.mark.parametrize("loss", LOSSES)
every_class_count = pytest.mark.parametrize("classes", range(2, 9))


def numerical_derivative(function, theta):
    nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.array([np.ravel(function(theta + nudge) - function(theta - nudge)) / 2e-6 for nudge in nudges])


@every_loss
@every_class_count
@pytest.mark.parametrize(
    ("features", "degree", "l2", "standardize"),
    [(1, 1, 0, False), (2, 1, 0.3, True), (1, 6, 0, True), (2, 3, 2, False), (2, 6, 0.01, True)],
)
def test_derivatives(loss, classes, features, degree, l2, standardize):
    x, y = blobs(classes, 40, classes, features)
    problem = problem_of(x, y, loss=loss, degree=degree, l2=l2, standardize=standardize)
    objective, theta = problem.objective, np.random.default_rng(0).normal(0, 0.3, problem.zeros().shape)
    here = objective.evaluate(theta, hessian=True)
    assert here.value == pytest.approx(objective.value(theta))
    np.testing.assert_allclose(here.gradient, objective.gradient(theta), atol=1e-14)
    np.testing.assert_allclose(here.gradient.ravel(), numerical_derivative(objective.value, theta)[:, 0], atol=1e-7)
    np.testing.assert_allclose(here.hessian, numerical_derivative(objective.gradient, theta), atol=1e-7)


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("size", [0.5, 1e4])
def test_values_follow_their_definitions_over_many_blocks(classes, size):
    x, y = blobs(0, 20_000, classes)
    log, squared = (problem_of(x, y, loss=loss, l2=0.2, standardize=False) for loss in ("log", "squared"))
    theta = np.random.default_rng(1).normal(0, size, log.zeros().shape)
    log_p = log_softmax(per_class(theta[:, :1] + theta[:, 1:] @ x.T), axis=0).T
    penalty = 0.1 * np.sum(theta[:, 1:] ** 2)
    assert log.objective.mean_loss(theta) == pytest.approx(-log_p[np.arange(len(y)), y].mean())
    assert squared.objective.mean_loss(theta) == pytest.approx(np.sum((np.exp(log_p) - np.eye(classes)[y]) ** 2) / 4e4)
    assert log.objective.evaluate(theta).value - log.objective.mean_loss(theta) == pytest.approx(penalty)


@every_loss
@every_class_count
def test_curvature_bound_bounds(loss, classes):
    random, scores = np.random.default_rng(0), 1 if classes == 2 else classes
    z = random.normal(size=(scores, 5_000)) * random.choice([0.1, 1, 3, 10], size=(scores, 5_000))
    y = np.eye(classes)[random.integers(classes, size=5_000)].T[-scores:]
    most = np.abs(np.linalg.eigvalsh(LOSSES[loss].hessian(activate(z), y).T)).max()
    assert curvature_bound(scores) / 2 < most <= curvature_bound(scores)
