from dataclasses import replace

import numpy as np
import pytest

from lrgui.core.settings import Settings
from lrgui.data.examples import EXAMPLES
from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene


def best(name, change=lambda data: data, **settings):
    return fit_scene(Scene(change(EXAMPLES[name].make().data), Settings("newton", **settings)))


@pytest.mark.parametrize("name", [name for name, example in EXAMPLES.items() if example.generated])
def test_size_and_seed(name):
    first, again, other = (EXAMPLES[name].make(1001, seed=seed).data for seed in (1, 1, 2))
    assert len(first) == 1001 and all(first.counts)
    assert np.array_equal(first.x, again.x) and not np.array_equal(first.x, other.x)


@pytest.mark.parametrize(("name", "degree"), [("xor", 2), ("rings", 2), ("moons", 3), ("spirals", 3)])
def test_the_degree_named_is_the_first_that_works(name, degree):
    assert best(name, degree=degree - 1).accuracy < 0.9 < 0.97 < best(name, degree=degree).accuracy


def test_which_examples_have_an_optimum():
    assert {best(name).status for name in ("separable", "iris")} == {"separated"}
    assert {best(name).status for name in ("clouds", "iris_pair", "three_classes", "five_classes")} == {"converged"}
    assert best("separable", l2=0.1).status == "converged"
    assert best("spirals", degree=5).accuracy == 1


def test_the_rare_class_needs_a_lower_threshold():
    rare = EXAMPLES["imbalanced"].make().data.with_classes([1]).x
    usual, lowered = (np.mean(best("imbalanced", threshold=t).predict(rare) == 1) for t in (0.5, 0.05))
    assert usual < 0.5 < lowered


def test_the_outlier_tilts_and_softens():
    pulled, free = best("outlier").coef[0], best("outlier", lambda data: data.rows(slice(-1))).coef[0]
    assert pulled[1] < 0 < free[1] and np.linalg.norm(pulled) < np.linalg.norm(free)


def test_standardising_ends_the_crawl():
    scene = EXAMPLES["badly_scaled"].make()
    raw, scaled = (
        fit_scene(Scene(scene.data, replace(scene.settings, steps=300, standardize=on))) for on in (False, True)
    )
    assert raw.loss > 0.6 and scaled.loss == pytest.approx(best("badly_scaled").loss, abs=1e-3)


def test_the_hand_sized_examples():
    trap, four = EXAMPLES["trap"], EXAMPLES["four_points"].make()
    assert fit_scene(trap.make(), trap.start).loss == pytest.approx(0.324382, abs=1e-6)
    assert fit_scene(trap.make()).loss == pytest.approx(0.230873, abs=1e-6)
    assert fit_scene(Scene(four.data, replace(four.settings, steps=1))).coef[0, 0] == pytest.approx(0.025)


def test_the_real_examples():
    assert (best("iris_pair").coef > 0).all()
    assert np.exp(best("penguins").coef[0, 0]) == pytest.approx(2, abs=0.1)
    assert best("penguin_bills").accuracy > 0.95
    for j in (0, 1):
        assert best("penguin_bills", lambda data, j=j: replace(data, x=data.x[:, [j]], features=("x",))).accuracy < 0.8


def test_three_boundaries_meet_at_one_point_among_the_clouds():
    model = best("three_classes")
    differences = np.diff(model.weights, axis=0)
    meeting = np.linalg.solve(differences[:, 1:], -differences[:, 0])
    assert np.linalg.norm(meeting) < 0.5 and model.predict_proba([meeting])[0] == pytest.approx([1 / 3] * 3)
    assert len(set(model.predict(meeting + 0.01 * np.array([(0, 1), (-1, -1), (1, -1)])))) == 3


def test_five_classes_are_least_sure_in_the_middle():
    grid = np.mgrid[-4:4:81j, -4:4:81j].reshape(2, -1).T
    sureness = best("five_classes").predict_proba(grid).max(axis=1)
    assert np.linalg.norm(grid[sureness.argmin()]) < 0.5 and sureness.min() < 0.35
