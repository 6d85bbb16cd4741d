"""Skewed data and outliers, against exact arithmetic."""

import signal
import subprocess
import sys
from decimal import Decimal, localcontext
from itertools import pairwise

import numpy as np
import pytest
from core_cases import blobs, problem_of, run_of
from scipy.special import logsumexp
from sympy import Matrix

import lrgui
from lrgui.core.steps import State
from lrgui.solver import separation
from lrgui.solver.optimum import find_optimum

SHAPES = {
    "log-normal": lambda g: np.exp(2 * g),
    "income": lambda g: 30_000 * np.exp(g),
    "cauchy": lambda g: np.tan(np.pi / 2 * np.tanh(0.85 * g)),
    "outlier": lambda g: np.vstack([5 + g[1:], np.full_like(g[:1], 9999)]),
}


def awkward(shape, seed, size, features=1, classes=2, signal=1.0):
    random = np.random.default_rng([seed, size])
    g = random.normal(size=(size, features))
    score = signal * g.sum(axis=1) + random.logistic(size=size)
    return SHAPES[shape](g), np.searchsorted(np.quantile(score, np.arange(1, classes) / classes), score)


def exact_loss_and_gain(model, x, y):
    """In 150 digits: the loss of a two-class model, and how much a Newton step from it would still gain."""
    with localcontext(prec=150):
        exact = np.vectorize(Decimal, [object])
        u = (exact(x) - exact(model.basis.center)) / exact(model.basis.scale)
        powers = [[u[:, j] ** n for j, n in enumerate(term) if n] for term in model.basis.terms]
        design = np.array([u[:, 0] * 0 + 1, *(np.prod(factors, axis=0) for factors in powers)])
        sign = np.array([2 * int(label) - 1 for label in y], object)
        margins = sign * (exact(model.weights[0]) @ design)
        odds = np.array([(-min(margin, Decimal(1000))).exp() for margin in margins])
        wrong = odds / (1 + odds)
        gradient = design @ (sign * wrong)
        system = np.column_stack([design * (wrong * (1 - wrong)) @ design.T, gradient])
        for j in range(len(system)):
            pivot = system[j] / system[j, j]
            system -= np.outer(system[:, j], pivot)
            system[j] = pivot
        return float(sum((1 + each).ln() for each in odds) / len(y)), float(gradient @ system[:, -1] / len(y))


@pytest.mark.parametrize("degree", range(1, 7))
@pytest.mark.parametrize("shape", SHAPES)
def test_one_feature_is_separated_exactly_when_the_degree_covers_the_changes_of_class(shape, degree):
    for seed in range(6):
        x, y = awkward(shape, seed, 24, signal=seed)
        changes = sum(a != b for a, b in pairwise(y[np.argsort(x[:, 0])]))
        model = lrgui.fit(x, y, degree=degree)
        assert model.status in (("separated",) if changes <= degree else ("converged", "stopped"))


@pytest.mark.parametrize(("features", "degree"), [(1, 3), (1, 6), (2, 2), (2, 4), (2, 6)])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_optimum_is_reached_and_its_loss_is_true(shape, features, degree):
    x, y = awkward(shape, 1, 200, features, signal=0.3)
    model = lrgui.fit(x, y, degree=degree)
    loss, gain = exact_loss_and_gain(model, x, y)
    assert model.loss == pytest.approx(loss, abs=1e-7)
    if model.status != "converged":  # the one far point would need more digits of the weights than there are
        assert (model.status, shape, degree) == ("stopped", "outlier", 6) and "9999" in model.remarks[0]
    else:
        assert gain < 1e-8


@pytest.mark.parametrize("far", [1e4, 1e9, 1e13, 1e37])
@pytest.mark.parametrize("optimizer", ["newton", "bfgs"])
def test_a_far_point_on_its_own_side_changes_no_weight(far, optimizer):
    x, y = blobs(0, 60, features=1)
    wanted = lrgui.fit(x, y)
    model = lrgui.fit(np.vstack([x, [far]]), np.append(y, wanted.predict([far])), optimizer=optimizer)
    assert model.status in (("converged",) if optimizer == "newton" else ("converged", "stopped"))
    assert model.status == "stopped" or model.weights == pytest.approx(wanted.weights, rel=1e-5)
    assert not any("unique" in remark for remark in model.remarks)


def test_an_optimum_beyond_the_digits_is_stopped_and_names_the_point():
    x, y = blobs(1, 60, features=1)
    x[[17, 40], 0], y[[17, 40]] = (9.99e11, 1e12), (0, 1)
    model = lrgui.fit(x, y, degree=5)
    assert model.status == "stopped" and model.std_err is None
    assert "41 (x1 = 1000000000000)" in model.remarks[0]
    assert model.loss == pytest.approx(exact_loss_and_gain(model, x, y)[0], abs=1e-5) and model.loss < np.log(2)


def test_a_tight_cluster_is_not_mistaken_for_a_tie():
    x, y = blobs(2, 60, features=1)
    x, y = np.vstack([x + 1e7, np.linspace(-1, 1, 80)[:, None]]), np.append(y, [0] * 80)
    assert lrgui.fit(x, y, degree=4).status != "separated"


@pytest.mark.parametrize("apart", [1e3, 1e4, 1e5, 1e6])
def test_three_clusters_far_apart_are_not_called_separated(apart):
    for seed in range(8):
        x, y = blobs(seed, 42, features=1, apart=2.5)
        x += apart * (np.arange(42) % 3)[:, None]
        changes = sum(a != b for a, b in pairwise(y[np.argsort(x[:, 0])]))
        assert changes <= 6 or lrgui.fit(x, y, degree=6).status != "separated"


def test_a_wrong_answer_of_the_linear_programme_is_not_believed(monkeypatch):
    monkeypatch.setattr(separation, "TIE", 0.02)  # as if it had lost all but two of its digits
    x, y = np.array([-1, -0.5, 1e-4, -1e-4, 0.5, 1])[:, None], np.array([0, 0, 0, 1, 1, 1])
    assert not separation.Separation(problem_of(x, y).data, 1, lambda: None).by_linear_programme()


def test_a_hard_search_takes_few_steps_and_offers_to_stop_at_each():
    problem, calls = problem_of(*awkward("income", 0, 600, 2, 3), degree=6), []
    optimum = find_optimum(problem, problem.zeros(), lambda: calls.append(None))
    assert optimum.located and optimum.steps < 200 and len(calls) >= optimum.steps


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_ends_a_hard_search():
    script = """if True:
        import lrgui, numpy as np, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background inherits ignoring it
        from lrgui.solver import separation
        x = np.exp(2 * np.random.default_rng(0).normal(size=(20_000, 2)))
        rows = separation.Separation._rows
        separation.Separation._rows = lambda *arguments: print(flush=True) or rows(*arguments)
        lrgui.fit(x, np.arange(len(x)) % 8, degree=6)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]


@pytest.mark.parametrize("optimizer", ["adam", "momentum", "sgd"])
def test_the_penalised_loss_is_that_of_the_weights_shown(optimizer):
    x, y = blobs(0, 90, classes=3)
    run = run_of(x, y, optimizer=optimizer, l2=0.5, standardize=False)
    state = State(run.problem.zeros())
    for _ in range(5):
        state = run.step(state)
    model = run.problem.model(state.theta)
    z = x @ model.coef.T + model.intercept
    wanted = (logsumexp(z, axis=1) - z[np.arange(90), y]).mean() + 0.25 * (model.coef**2).sum()
    assert run.value(state) == pytest.approx(wanted, rel=1e-12)


def three_classes_and_an_outlier(seed, far):
    random = np.random.default_rng(seed)
    x = random.normal(size=(300, 2))
    y = (x @ random.normal(size=(2, 3)) + random.gumbel(size=(300, 3))).argmax(axis=1)
    x[0, 0] = far
    return x, y


@pytest.mark.parametrize("seed", [4, 10, 12, 22])
def test_standard_errors_beside_an_outlier_are_those_of_the_weights_given(seed):
    x, y = three_classes_and_an_outlier(seed, 1e9)
    model = lrgui.fit(x, y)
    with localcontext(prec=80):
        exact = np.vectorize(Decimal, [object])
        design, weights = exact(np.c_[np.ones(300), x]), exact(model.weights)
        z = design @ weights.T
        powers = np.vectorize(Decimal.exp, [object])(z - z.max(axis=1, keepdims=True))
        p = powers / powers.sum(axis=1, keepdims=True)
        hessian = np.block([[design.T * (p[:, j] * ((j == k) - p[:, k])) @ design for k in (1, 2)] for j in (1, 2)])
    covariance = np.array(Matrix(hessian.tolist()).inv(), float)
    centring = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(3))
    assert model.std_err.ravel() == pytest.approx(np.sqrt((centring @ covariance @ centring.T).diagonal()), rel=1e-4)


@pytest.mark.parametrize("seed", range(5))
def test_a_vanishing_penalty_beside_an_outlier_changes_next_to_nothing(seed):
    x, y = three_classes_and_an_outlier(seed, 1e7)
    plain, penalised = lrgui.fit(x, y), lrgui.fit(x, y, l2=1e-16, standardize=False)
    assert (penalised.status, penalised.loss) == ("converged", pytest.approx(plain.loss, abs=1e-8))
