"""Values that can be checked by hand, and the small inputs that trip other programs."""

import numpy as np
import pytest
from core_cases import FOUR, XOR, problem_of, run_of
from pytest import approx

import lrgui
from lrgui.core.link import logit, sigmoid
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.steps import State
from lrgui.solver.stopping import is_finished

X, Y = FOUR
BEST_LOSS = 0.58687163
TWO_MINIMA = [-2, -1.5, -1, -0.5, 0.5, 6, 7, 8, -0.5, 0.5, 1, 1.5, 2], [0] * 8 + [1] * 5


def test_at_zero():
    problem = problem_of(X, Y, standardize=False)
    assert problem.objective.value(problem.zeros()) == approx(np.log(2))
    assert problem.objective.gradient(problem.zeros()).tolist() == [[0, -0.25]]


@pytest.mark.parametrize(
    ("optimizer", "steps", "weights", "loss"),
    [
        ("gd", 1, (0, 0.025), 0.68748294),
        ("gd", 2, (-0.00156169, 0.04531538), 0.68369769),
        ("newton", 1, (-2, 0.8), 0.58814886),
    ],
)
def test_first_steps(optimizer, steps, weights, loss):
    model = lrgui.fit(X, Y, optimizer=optimizer, rate=0.1, steps=steps, standardize=False)
    assert (*model.weights[0], model.loss) == approx((*weights, loss), abs=1e-8)
    assert (model.status, model.steps, model.std_err) == ("stopped", steps, None)


@pytest.mark.parametrize("standardize", [True, False])
def test_optimum(standardize):
    model = lrgui.fit(X, Y, standardize=standardize)
    b, w = model.weights[0]
    assert (b, w, model.loss, np.exp(-4 * model.loss)) == approx(
        (-2.27046066, 0.90818426, BEST_LOSS, 0.09560917), abs=1e-8
    )
    assert model.std_err[0] == approx((2.934405, 1.085192), abs=1e-6)
    assert (-b / w, 1 / w) == approx((2.5, 1.101098), abs=1e-6)
    assert (model.status, model.remarks) == ("converged", ())


def test_maximum_entropy():
    def entropy(p):
        return -np.mean(p * np.log(p) + (1 - p) * np.log(1 - p))

    p, shift = lrgui.fit(X, Y).predict_proba(X)[:, 1], 0.1 * np.array([1, -1, -1, 1])
    assert (p.sum(), p @ X, entropy(p)) == approx((2, 6, BEST_LOSS), abs=1e-8)
    assert (entropy(p + shift), entropy(p - shift)) == approx((0.56029830, 0.56029830), abs=1e-8)


def test_sigmoid_keeps_its_digits_in_the_tails():
    assert sigmoid(np.array([-1e300, -40, 0, 1e300])) == approx([0, np.exp(-40), 0.5, 1], rel=1e-14, abs=0)
    assert sigmoid(np.array(logit(0.9))) == approx(0.9)


@pytest.mark.parametrize(
    ("start", "weights", "loss"),
    [((0, 2), (-0.000506, 1.544264), 0.324382), ((0, 0), (-0.308351, -0.091225), 0.230873)],
)
def test_squared_loss_has_two_minima_and_log_loss_one(start, weights, loss):
    model = lrgui.fit(*TWO_MINIMA, optimizer="gd", rate=0.5, start=start, loss="squared", standardize=False)
    assert (*model.weights[0], model.loss) == approx((*weights, loss), abs=1e-6)
    assert model.status == "converged" and "local minimum" in model.remarks[0] and model.std_err is None
    assert lrgui.fit(*TWO_MINIMA, optimizer="gd", start=start).coef[0, 0] == approx(-0.124479, abs=1e-6)


def test_huge_raw_scores_give_a_finite_loss():
    model = lrgui.fit([-1000, 1000], [0, 1], optimizer="gd", rate=0.1, standardize=False)
    assert (model.status, model.loss, model.accuracy) == ("separated", 0, 1)
    assert lrgui.fit([-1000, 1000], [0, 1], start=[0, -5], steps=0).loss == approx(5000)


@pytest.mark.parametrize("optimizer", ["newton", "gd"])
@pytest.mark.parametrize("x", [X + 100, X * 1e6, X * 1e-6, X * 1e99, X * 1e-99, X + 1e12])
def test_units_do_not_matter(x, optimizer):
    model = lrgui.fit(x, Y, optimizer=optimizer)
    assert (model.status, model.loss) == ("converged", approx(BEST_LOSS, abs=1e-8))


@pytest.mark.parametrize("labels", [(-1, 1), (1, 2), ("no", "yes"), ("否", "是"), ("负", "正")])
def test_spelling_of_labels_does_not_matter(labels):
    assert lrgui.fit(X, np.array(labels)[Y]).weights == approx(lrgui.fit(X, Y).weights)


def test_one_class_asks_for_a_second():
    with pytest.raises(lrgui.InputError, match="second class"):
        lrgui.fit(X, [1, 1, 1, 1])


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("second", "coef"), [(X, (0.45409213, 0.45409213)), (np.full(4, 5), (0.90818426, 0))])
def test_redundant_feature_gives_the_least_weights(second, coef, standardize):
    model = lrgui.fit(np.column_stack([X, second]), Y, standardize=standardize)
    assert (*model.coef[0], model.loss) == approx((*coef, BEST_LOSS), abs=1e-8)
    assert model.status == "converged" and "not unique" in model.remarks[0] and model.std_err is None


def test_vertical_boundary():
    model = lrgui.fit(XOR[0], [0, 0, 1, 1])
    assert model.status == "separated"
    assert model.weights[0] / model.coef[0, 0] == approx((0, 1, 0))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("x", [XOR[0], XOR[0] * 0.3 + 0.7])
def test_xor_is_solved_before_the_first_step(x, optimizer):
    model = lrgui.fit(x, XOR[1], optimizer=optimizer)
    assert (model.status, model.steps, model.weights.tolist()) == ("converged", 0, [[0, 0, 0]])


def test_xor_finishes_after_one_step_and_is_separated_by_a_curve():
    run = run_of(*XOR)
    start = State(run.problem.zeros())
    assert is_finished(run, run.step(start), start)
    curved = lrgui.fit(*XOR, degree=2)
    assert (curved.status, curved.accuracy) == ("separated", 1)
