"""Separation, against a linear programme of another form, and warm starts that must not change the verdict."""

import numpy as np
import pytest
from core_cases import blobs, problem_of, relative_gap
from scipy.linalg import orth
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures, scale

import lrgui
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.solver.optimum import find_optimum


def overlap(x, y, degree):
    """Stiemke's lemma: nothing separates exactly when positive multiples of all the margins cancel."""
    terms, one_hot = orth(PolynomialFeatures(degree).fit_transform(scale(x)), 1e-10), np.eye(y.max() + 1)
    rows = [np.kron(one_hot[own] - rival, point) for point, own in zip(terms, y, strict=True) for rival in one_hot]
    found = linprog(np.zeros(len(rows)), A_eq=np.transpose(rows), b_eq=np.zeros(len(rows[0])), bounds=(1, None))
    assert found.status in (0, 2)
    return found.status == 0


def random_case(seed):
    random = np.random.default_rng(seed)
    classes = random.choice([2, 2, 3, 4, 8])
    x, y = blobs(seed, random.choice([10, 30, 60]), classes, random.choice([1, 2]), random.choice([0.3, 1, 3]))
    return np.round(x) if seed % 2 else x, y, random.choice([1, 1, 2, 3, 6] if classes < 4 else [1, 2])


@pytest.mark.parametrize("seed", range(80))
def test_verdict_agrees_with_the_other_programme(seed):
    x, y, degree = random_case(seed)
    model = lrgui.fit(x * 0.1 + 2000, y, degree=degree)
    assert model.status == ("converged" if overlap(x, y, degree) else "separated")


@pytest.mark.parametrize("seed", range(30))
def test_the_start_does_not_change_the_optimum(seed):
    x, y, degree = random_case(seed)
    problem = problem_of(x, y, degree=degree)
    cold, random = find_optimum(problem, problem.zeros()), np.random.default_rng(seed)
    for start in (cold.theta, cold.theta * 1e4, random.normal(0, 1e6, cold.theta.shape)):
        warm = find_optimum(problem, start)
        assert (warm.separated, warm.located) == (cold.separated, cold.located)
        assert warm.value == pytest.approx(cold.value, abs=1e-6)
        assert cold.separated or problem.model(warm.theta).weights == pytest.approx(problem.model(cold.theta).weights)


def test_one_stray_point_ends_separation_after_a_far_out_start():
    x, y = blobs(0, 40, apart=6)
    before = problem_of(x, y)
    far = find_optimum(before, before.zeros())
    x, y = np.vstack([x, x[y == 0].mean(axis=0)]), np.append(y, 1)
    after = problem_of(x, y)
    warm = find_optimum(after, after.adopt(far.theta * 1e3, before.coordinates, before.data))
    assert far.separated and not warm.separated
    assert relative_gap(after.model(warm.theta).weights, lrgui.fit(x, y).weights) < 1e-10


@pytest.mark.parametrize("loss", ["log", "squared"])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_quasi_complete_separation_however_far_the_run_got(optimizer, loss):
    for steps in (0, None):
        model = lrgui.fit([1, 2, 2, 3], [0, 0, 1, 1], optimizer=optimizer, loss=loss, steps=steps)
        assert model.status == "separated" and "L2" in model.remarks[0] and model.std_err is None


@pytest.mark.parametrize("crossing", [1e-2, 1e-4, 1e-6, 1e-8])
def test_nearly_separated_is_converged(crossing):
    model = lrgui.fit([-1, crossing, -crossing, 1], [0, 0, 1, 1])
    w = model.coef[0, 0]
    assert model.status == "converged"
    assert 1 / (1 + np.exp(w)) == pytest.approx(crossing / (1 + np.exp(-w * crossing)), rel=1e-5)  # ∂J/∂w = 0


def test_one_swapped_pair_among_many_points_is_converged():
    x = np.arange(30_000.0)
    y = x >= 10_000
    assert lrgui.fit(x, y).status == "separated"
    y[[9_999, 10_000]] = True, False
    model = lrgui.fit(x, y)
    assert model.status == "converged"
    assert model.coef == pytest.approx(lrgui.fit(x[9_950:10_050], y[9_950:10_050]).coef, rel=1e-6)


@pytest.mark.parametrize(("classes", "degree"), [(2, 1), (3, 2), (8, 1)])
def test_one_class_apart_among_many_points(classes, degree):
    x, y = blobs(0, 8_000, classes)
    x[y == 0] += 20
    assert lrgui.fit(x, y, degree=degree).status == "separated"
    assert lrgui.fit(x, y, degree=degree, l2=1e-6).status == "converged"


def test_eight_classes_at_degree_six():
    assert lrgui.fit(*blobs(0, 200, 8, apart=3), degree=6).status == "separated"


@pytest.mark.parametrize("l2", [1e-6, 1e-10, 1e-12, 1e-14, 1e-16, 1e-20, 1e-100])
def test_a_faint_penalty_is_converged_only_at_its_optimum(l2):
    model = lrgui.fit([-1, 1], [0, 1], l2=l2)
    b, w = model.weights[0]
    at_optimum = abs(b) < 1e-5 * w and abs(np.logaddexp(0, w) + np.log(l2 * w)) < 1e-5 * w  # σ(−w) = λw
    assert model.status == "converged" or (model.status == "stopped" and l2 < 1e-12)
    assert at_optimum if model.status == "converged" else "rounding" in model.remarks[0]


@pytest.mark.parametrize(
    ("x", "y", "start"),
    [
        ([1, 2, 3, 4], [0, 0, 1, 1], "The classes are separated,"),
        ([1, 2, 2, 3], [0, 0, 1, 1], "The classes are partly separated,"),
        ([1, 2, 3, 4, 9], [0, 1, 0, 1, 2], "Some of the classes are separated,"),
    ],
)
def test_the_remark_and_the_report_claim_only_as_much_separation_as_there_is(x, y, start):
    model = lrgui.fit(x, y)
    assert model.remarks[0].startswith(start)
    assert f"{start} so some estimates" in " ".join(model.summary().text().split())


@pytest.mark.parametrize(
    ("column", "said"),
    [([0, 0, 0, 0, 1, 1], "No case with x=1 is of"), (list("aaaabc"), "No case with x=b or x=c is of")],
)
def test_the_levels_that_separate_are_named_and_so_is_a_column_of_0s_and_1s(column, said):
    assert lrgui.fit({"x": column}, [0, 1, 0, 1, 1, 1]).remarks[1].startswith(said)
