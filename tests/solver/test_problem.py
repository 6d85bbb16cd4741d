"""Weights carried from one problem to the next, held-out points and the checks on settings."""

from dataclasses import replace

import numpy as np
import pytest
from core_cases import blobs, problem_of

from lrgui.core.messages import InputError
from lrgui.core.settings import Settings
from lrgui.data.holdout import held_out_mask
from lrgui.data.scene import Scene
from lrgui.solver.problem import Problem

PLACES = np.random.default_rng(9).normal(size=(20, 2)) * [3, 0.1] + [10, 1]


def points(seed, classes, size=30):
    x, y = blobs(seed, size, classes)
    return x * [3, 0.1] + [10, 1], y


def carried(old, new):
    """The probabilities at `PLACES` before and after."""
    theta = np.random.default_rng(0).normal(0, 0.2, old.zeros().shape) @ old.whitened.back
    adopted = new.adopt(theta, old.coordinates, old.data)
    return old.model(theta).predict_proba(PLACES), new.model(adopted).predict_proba(PLACES)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("degrees", [(1, 1), (1, 3), (2, 4), (4, 4)])
@pytest.mark.parametrize("standardize", [(True, True), (True, False), (False, True)])
def test_an_edit_keeps_the_boundary(classes, degrees, standardize):
    old = problem_of(*points(0, classes), degree=degrees[0], standardize=standardize[0])
    new = problem_of(*points(1, classes, 50), degree=degrees[1], standardize=standardize[1])
    np.testing.assert_allclose(*carried(old, new), atol=1e-7)


def test_renaming_and_swapping_classes_keep_the_boundary():
    old = problem_of(*points(0, 2))
    np.testing.assert_allclose(*carried(old, Problem(Scene(replace(old.data, classes=("a", "b"))))))
    before, after = carried(old, Problem(Scene(old.data.with_classes([1, 0]))))
    np.testing.assert_allclose(before, after[:, ::-1])


@pytest.mark.parametrize(("old", "new"), [(2, 3), (3, 2), (4, 3)])
def test_adding_or_removing_a_class_keeps_the_odds_between_the_others(old, new):
    before, after = carried(problem_of(*points(0, old)), problem_of(*points(1, new)))
    np.testing.assert_allclose(before[:, 1] / before[:, 0], after[:, 1] / after[:, 0])


def test_a_stack_of_weights_is_carried_like_each_of_them():
    old, new = problem_of(*points(0, 3), degree=2), problem_of(*points(1, 2), degree=3)
    stack = np.random.default_rng(0).normal(size=(5, *old.zeros().shape))
    each = [new.adopt(theta, old.coordinates, old.data) for theta in stack]
    np.testing.assert_allclose(new.adopt(stack, old.coordinates, old.data), each)


@pytest.mark.parametrize("factor", [1e10, 1e30, 1e98, 1e-90])
def test_an_edit_of_any_size_leaves_usable_weights(factor):
    x, y = points(0, 2)
    old, new = problem_of(x, y, degree=6), problem_of(x * factor, y, degree=6)
    assert np.isfinite(new.objective.value(new.adopt(old.zeros() + 1, old.coordinates, old.data)))


def test_held_out_points_are_scored_in_the_training_coordinates():
    x, y = points(0, 3, 100)
    problem = problem_of(x, y, holdout=0.3, degree=2)
    theta, held = np.random.default_rng(0).normal(size=problem.zeros().shape), problem.held_out
    p = problem.model(theta).predict_proba(x[held])
    assert (len(problem.data), held.sum()) == (70, 30)
    assert problem.held_out_objective.mean_loss(theta) == pytest.approx(-np.log(p[np.arange(30), y[held]]).mean())
    assert np.count_nonzero(held_out_mask(101, 0.3, 0)[:100] != held) <= 1


@pytest.mark.parametrize(
    ("name", "value"),
    [("optimizer", "x"), ("loss", None), ("standardize", "no"), ("rate", 0), ("rate", np.nan), ("steps", 1.5),
     ("steps", True), ("batch", 0), ("seed", -1), ("l2", "1"), ("l2", np.inf), ("degree", 7), ("threshold", 1)],
)  # fmt: skip
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(InputError, match=f"^{name} must be"):
        Settings(**{name: value})


def test_settings_hold_plain_python_values():
    settings = Settings(degree=np.int64(2), l2=np.float32(0.5), standardize=np.False_, loss=np.str_("log"))
    assert repr(settings) == repr(Settings(degree=2, l2=0.5, standardize=False))
