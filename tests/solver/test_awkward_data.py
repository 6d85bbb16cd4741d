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
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures, scale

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


exact = np.vectorize(Decimal, [object])


def solved(matrix, right):
    system = np.column_stack([matrix, right])
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system -= np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, len(system) :]


def exact_loss_and_gain(model, x, y):
    """In 150 digits: the loss of a two-class model, and how much a Newton step from it would still gain."""
    with localcontext(prec=150):
        u = (exact(x) - exact(model.basis.center)) / exact(model.basis.scale)
        powers = [[u[:, j] ** n for j, n in enumerate(term) if n] for term in model.basis.terms]
        design = np.array([u[:, 0] * 0 + 1, *(np.prod(factors, axis=0) for factors in powers)])
        sign = np.array([2 * int(label) - 1 for label in y], object)
        margins = sign * (exact(model.weights[0]) @ design)
        odds = np.array([(-min(margin, Decimal(1000))).exp() for margin in margins])
        wrong = odds / (1 + odds)
        gradient = design @ (sign * wrong)
        step = solved(design * (wrong * (1 - wrong)) @ design.T, gradient)[:, 0]
        return float(sum((1 + each).ln() for each in odds) / len(y)), float(gradient @ step / len(y))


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


def with_an_outlier(seed, far, classes=3):
    random = np.random.default_rng(seed)
    x = random.normal(size=(100, 2))
    y = (x @ random.normal(size=(2, classes)) + random.gumbel(size=(100, classes))).argmax(axis=1)
    x[0, 0] = far
    return x, y


def exact_step_and_errors(model, x, y):
    """In 80 digits, for three classes: Newton's step from the model's weights, and their standard errors."""
    with localcontext(prec=80):
        design = exact(np.c_[np.ones(len(x)), x])
        z = design @ exact(model.weights).T
        powers = np.vectorize(Decimal.exp, [object])(np.maximum(z - z.max(axis=1, keepdims=True), Decimal(-1000)))
        p = powers / powers.sum(axis=1, keepdims=True)
        hessian = np.block([[design.T * (p[:, j] * ((j == k) - p[:, k])) @ design for k in (1, 2)] for j in (1, 2)])
        centring = np.kron((np.eye(3, dtype=int) - Decimal(1) / 3)[:, 1:], np.eye(3, dtype=int))
        inverse = solved(hessian, centring.T).T
        gradient = ((p - np.eye(3, dtype=int)[y]).T @ design)[1:].ravel()
        return (inverse @ gradient).astype(float), np.sqrt((inverse @ centring.T).diagonal().astype(float))


@pytest.mark.parametrize("far", [1e6, 1e9, 1e11])
def test_weights_and_standard_errors_beside_an_outlier_are_exact(far):
    for seed in range(20):
        x, y = with_an_outlier(seed, far)
        model = lrgui.fit(x, y)
        step, errors = exact_step_and_errors(model, x, y)
        assert model.std_err.ravel() == pytest.approx(errors, rel=1e-4)
        assert (np.abs(step) < 1e-8 * errors).all()


@pytest.mark.parametrize("l2", [1e-16, 1e-8, 0.01])
def test_a_penalty_on_raw_weights_beside_an_outlier_reaches_its_optimum(l2):
    for seed in range(20):
        x, y = with_an_outlier(seed, 1e7)
        plain, penalised = lrgui.fit(x, y), lrgui.fit(x, y, l2=l2, standardize=False)
        assert penalised.status == "converged"
        assert plain.loss - 1e-9 < penalised.objective < plain.loss + l2 / 2 * (plain.coef**2).sum() + 1e-9


@pytest.mark.parametrize("far", [1e6, 1e8])
def test_a_slight_penalty_on_the_powers_of_an_outlier_is_the_one_asked_for(far):
    for seed in range(10):
        x, y = with_an_outlier(seed, far, classes=2)
        terms = scale(PolynomialFeatures(3, include_bias=False).fit_transform(scale(x)))
        peer = LogisticRegression(C=1e7 / len(x), solver="newton-cholesky", tol=1e-13, max_iter=200).fit(terms, y)
        lowest = log_loss(y, peer.predict_proba(terms)) + 1e-7 / 2 * (peer.coef_**2).sum()
        model = lrgui.fit(x, y, degree=3, l2=1e-7)
        assert (model.status, model.objective) == ("converged", pytest.approx(lowest, abs=1e-10))


def test_a_far_point_pulls_alike_whichever_class_is_the_second():
    for seed in range(10):
        x, y = with_an_outlier(seed, 1e6, classes=2)
        model, mirrored = lrgui.fit(x, y, degree=3), lrgui.fit(x, 1 - y, degree=3)
        assert model.status == mirrored.status == "converged"
        assert model.weights == pytest.approx(-mirrored.weights, rel=1e-6)


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_l1_on_raw_weights_beside_an_outlier_meets_its_conditions(classes):
    for seed in range(20):
        x, y = with_an_outlier(seed, 10.0 ** (4 + seed % 6), classes)
        model = lrgui.fit(x, y, l1=0.05, l2=1e-6, standardize=False)
        errors = (model.predict_proba(x) - np.equal.outer(y, model.class_labels))[:, -len(model.coef) :]
        w, gradient = model.coef[:, 1], errors.T @ x[:, 1] / len(x) + 1e-6 * model.coef[:, 1]
        assert model.status == "converged"
        assert np.where(w, np.abs(gradient + 0.05 * np.sign(w)), np.abs(gradient) - 0.05).max() < 1e-7
        assert not (np.abs(model.coef[model.coef != 0]) < 1e-15).any()
