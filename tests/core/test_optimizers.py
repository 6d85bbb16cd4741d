"""Each optimiser's steps, where its defaults lead, and what is said of where it stopped."""

import itertools

import numpy as np
import pytest
from core_cases import FOUR, blobs, problem_of, relative_gap, run_of

import lrgui
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.core.steps import State
from lrgui.solver.problem import NeedsStandardising


def states(run, count):
    return list(
        itertools.accumulate(range(count), lambda state, _: run.step(state), initial=State(run.problem.zeros()))
    )


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_any_step_can_be_taken_again(optimizer):
    run, other = (run_of(*blobs(0, 20, 3), optimizer=optimizer, batch=6) for _ in range(2))
    history = states(run, 45)
    for age in (44, 3, 20, 0):
        assert np.array_equal(run.step(history[age]).theta, history[age + 1].theta)
        assert np.array_equal(other.step(history[age]).theta, history[age + 1].theta)


@pytest.mark.parametrize("optimizer", ["sgd", "minibatch", "momentum", "adam"])
def test_steps_match_the_blackboard(optimizer):
    x, y = FOUR
    run = run_of(x, y, optimizer=optimizer, rate=0.1, batch=3, l2=0.5, standardize=False)
    design, theta, velocity, mean, square = np.column_stack([np.ones(4), x]), np.zeros(2), 0, 0, 0
    for age in range(6):
        used = run.batch(age) if optimizer in ("sgd", "minibatch") else np.arange(4)
        gradient = design[used].T @ (1 / (1 + np.exp(-design[used] @ theta)) - y[used]) / len(used) + [0, 0.5] * theta
        velocity, mean, square = (
            0.9 * velocity + gradient,
            0.9 * mean + 0.1 * gradient,
            0.999 * square + gradient**2 / 1e3,
        )
        adam = mean / (1 - 0.9 ** (age + 1)) / (np.sqrt(square / (1 - 0.999 ** (age + 1))) + 1e-8)
        theta = theta - 0.1 * {"momentum": velocity, "adam": adam}.get(optimizer, gradient)
    assert states(run, 6)[-1].theta[0] == pytest.approx(theta)


def test_each_epoch_uses_every_point_once_in_a_seeded_order():
    def epoch(seed, number):
        run = run_of(*blobs(0, 20), optimizer="minibatch", batch=6, seed=seed)
        return np.concatenate([run.batch(4 * number + step) for step in range(run.steps_per_epoch)]).tolist()

    assert sorted(epoch(0, 1)) == list(range(20))
    assert epoch(0, 1) == epoch(0, 1) and epoch(0, 0) != epoch(0, 1) != epoch(1, 1)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("classes", [2, 3])
def test_defaults_end_at_or_near_the_optimum(optimizer, classes):
    x, y = blobs(1, 100, classes, apart=1)
    x = x * [1e4, 0.01] + [5e4, 3]
    model, best = lrgui.fit(x, y, optimizer=optimizer), lrgui.fit(x, y)
    noisy = optimizer in ("sgd", "minibatch")
    assert model.status == ("stopped" if noisy else "converged")
    assert relative_gap(model.weights, best.weights) < (0.01 if noisy else 1e-5)
    assert 0 <= model.loss - best.loss + 1e-14 < 1e-4


@pytest.mark.parametrize("loss", ["log", "squared"])
@pytest.mark.parametrize(("classes", "degree", "l2"), [(2, 1, 0), (2, 3, 5), (6, 2, 0)])
def test_the_default_rate_never_raises_the_objective(loss, classes, degree, l2):
    x, y = blobs(2, 60, classes)
    run = run_of(x * 30 + 50, y, loss=loss, degree=degree, l2=l2, standardize=False)
    assert np.diff([run.objective.value(state.theta) for state in states(run, 100)]).max() <= 0


def test_the_default_rate_is_one_over_the_curvature_bound():
    largest = np.linalg.eigvalsh([[1, 2.5], [2.5, 7.5]])[-1]
    assert run_of(*FOUR, l2=0.5, standardize=False).default_rate == pytest.approx(1 / (0.5 + largest / 4))
    assert run_of(*FOUR).default_rate == 1


@pytest.mark.parametrize("optimizer", ["newton", "bfgs"])
@pytest.mark.parametrize("size", [3, 1e3, 1e6, 1e100])
@pytest.mark.parametrize("seed", range(8))
def test_newton_and_bfgs_converge_from_any_start(optimizer, size, seed):
    classes, options = (2, 2, 3, 5)[seed % 4], {"degree": 1 + seed % 3, "l2": seed % 2 / 50, "standardize": seed < 4}
    x, y = blobs(seed, 150, classes)
    start = np.random.default_rng(seed).uniform(-size, size, 3 if classes == 2 else 3 * classes)
    model = lrgui.fit(x, y, optimizer=optimizer, start=start, **options)
    assert model.status == "converged"
    assert relative_gap(model.weights, lrgui.fit(x, y, **options).weights) < 1e-7


@pytest.mark.parametrize("optimizer", ["newton", "bfgs"])
@pytest.mark.parametrize("size", [0, 3, 1e6])
@pytest.mark.parametrize("classes", [2, 3, 4])
def test_newton_and_bfgs_reach_a_minimum_of_the_squared_loss(optimizer, size, classes):
    x, y = blobs(classes, 200, classes)
    start = np.random.default_rng(0).uniform(-size, size, 3 if classes == 2 else 3 * classes)
    model = lrgui.fit(x, y, optimizer=optimizer, start=start, loss="squared")
    assert model.status == "converged"
    assert np.abs(problem_of(x, y, loss="squared", standardize=False).objective.gradient(model.weights)).max() < 1e-8


@pytest.mark.parametrize(
    "options",
    [
        {"rate": 1e-12, "steps": 500},
        {"rate": 1e-300, "start": [1, 1]},
        {"rate": 1e-300, "steps": 5, "l2": 1e6},
        {"steps": 3},
        {"optimizer": "newton", "steps": 1},
        {"optimizer": "adam", "rate": 1e-9, "steps": 100},
        {"loss": "squared", "start": [0, 1e3]},
        {"loss": "squared", "start": [-2e6, 1e6], "steps": 50},
    ],
)
def test_converged_is_not_earned_by_standing_still(options):
    model = lrgui.fit(*FOUR, **{"optimizer": "gd", **options})
    assert model.status == "stopped" and model.remarks and model.std_err is None


@pytest.mark.parametrize("steps", [None, 100, 101])
@pytest.mark.parametrize("options", [{"rate": 100}, {"rate": 1e12}, {"rate": 6, "l2": 1}, {"rate": 1e6, "l2": 1e6}])
@pytest.mark.parametrize("optimizer", ["gd", "momentum"])
def test_too_large_a_rate_is_diverged(optimizer, options, steps):
    model = lrgui.fit(*FOUR, optimizer=optimizer, steps=steps, **options)
    assert model.status == "diverged" and "α" in model.remarks[0]
    assert np.isfinite([*model.weights[0], model.loss]).all()


def test_a_large_rate_that_works_is_not_diverged():
    assert lrgui.fit(*FOUR, optimizer="gd", rate=6).status == "converged"
    assert lrgui.fit(*FOUR, optimizer="gd", rate=6, steps=2).status == "stopped"


@pytest.mark.parametrize("seed", range(150))
def test_extreme_input_stays_finite_and_quiet(seed):
    random = np.random.default_rng(seed)
    pick, classes = random.choice, 2 + seed % 2
    x, y = blobs(seed, pick([classes, 12]), classes)
    x = x * 10.0 ** pick([0, -95, -40, -8, 8, 40, 98], 2) * pick([0, 1, 1, 1])
    options = {
        "optimizer": pick(list(OPTIMIZERS)),
        "loss": pick(["log", "squared"]),
        "l2": pick([0, 1e-300, 1, 1e12]),
        "rate": pick([None, 1e-300, 1, 1e12]),
        "degree": pick([1, 1, 2, 6]),
        "start": random.uniform(-1, 1, 3 if classes == 2 else 9) * pick([0, 1, 1e6, 1e100]),
        "steps": 12,
    }
    try:
        model = lrgui.fit(x, y, standardize=seed % 3 > 0, **options)
    except NeedsStandardising:
        model = lrgui.fit(x, y, **options)
    assert np.isfinite(model.weights).all() and 0 <= model.loss < np.inf
    assert model.predict_proba([*x, (1e100, -1e100)]).sum(axis=1) == pytest.approx(1)


def test_identical_points_give_the_shares_of_the_classes():
    model = lrgui.fit([[3, 3]] * 4, [0, 1, 1, 1], degree=2)
    assert model.status == "converged" and not model.coef.any()
    assert model.intercept == pytest.approx(np.log(3))


@pytest.mark.parametrize("optimizer", ["gd", "sgd", "momentum"])
def test_a_step_out_of_range_is_refused_each_time(optimizer):
    run = run_of(*FOUR, optimizer=optimizer, rate=1e12, l2=1e12)
    state = run.step(run.step(State(np.full((1, 2), 1e70))))
    assert state.age == 2 and (state.theta == 1e70).all()
