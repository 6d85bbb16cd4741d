import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, log_softmax, softmax

from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run
from lrgui.views.landscape.numbers.race import STEPS, Race
from lrgui.views.landscape.numbers.slices import chord_under
from lrgui.views.landscape.numbers.surface import Plane, sampled_objective

TRAP = [-2, -1.5, -1, -0.5, 0.5, 6, 7, 8, -0.5, 0.5, 1, 1.5, 2], [0] * 8 + [1] * 5


def run_on(x, y, **settings):
    x, y = np.array(x, float).reshape(len(y), -1), np.array(y, np.uint8)
    data = Dataset(x, y, ("x1", "x2")[: x.shape[1]], tuple(map(str, range(y.max() + 1))))
    problem = Problem(Scene(data, Settings(**settings)))
    return Run(problem, find_optimum(problem, problem.zeros()), problem.scene.settings)


def noisy(count, classes=2):
    y = np.arange(count) % classes
    return np.random.default_rng(1).normal(size=(count, 2)) + np.column_stack([y, y % 2]), y


@pytest.mark.parametrize("loss", ["log", "squared"])
def test_the_surface_is_the_loss_plus_the_penalty(loss):
    x, y = noisy(30)
    problem = run_on(x, y, standardize=False, l2=0.3).problem
    across, up = np.linspace(-2, 2, 41), np.linspace(-1, 3, 37)
    plane, spots = Plane.through(np.array([[9, 0.7, 9]]), (2, 0)), np.stack(np.meshgrid(across, up), axis=-1)
    surface = plane.values(sampled_objective(problem, loss), spots)
    p = expit(up[:, None, None] + 0.7 * x[:, 0] + across[:, None] * x[:, 1])
    costs = -np.log(np.where(y, p, 1 - p)) if loss == "log" else (p - y) ** 2
    assert surface == pytest.approx(costs.mean(axis=2) + 0.15 * (0.49 + across**2))


@pytest.mark.parametrize("axes", [(1, 2), (1, 4), (8, 0)])
def test_a_spot_for_three_classes_keeps_its_values_and_the_zero_sum(axes):
    x, y = noisy(30, 3)
    run = run_on(x, y, standardize=False)
    theta = Plane.through(run.optimum.theta, axes).thetas(np.array([0.4, -1.5]))
    assert theta.ravel()[list(axes)] == pytest.approx([0.4, -1.5])
    assert theta.sum(axis=0) == pytest.approx(0, abs=1e-12)
    expected = -log_softmax(x @ theta[:, 1:].T + theta[:, 0], axis=1)[np.arange(30), y].mean()
    assert run.objective.values(theta[None]) == pytest.approx([expected])


@pytest.mark.parametrize(("standardize", "offset"), [(False, 0), (True, 0), (False, 100)])
def test_both_minima_of_the_squared_loss_are_found(standardize, offset):
    problem = run_on(np.add(TRAP[0], offset), TRAP[1], standardize=standardize).problem
    plane = Plane.through(problem.zeros(), (0, 1))
    minima = plane.minima(sampled_objective(problem, "squared"))
    assert [minimum.value for minimum in minima] == pytest.approx([0.230873, 0.324382], abs=1e-6)
    b, w = np.transpose([problem.model(plane.thetas(minimum.spot)).weights[0] for minimum in minima])
    assert w == pytest.approx([-0.091225, 1.544264], abs=2e-6)
    assert b + offset * w == pytest.approx([-0.308351, -0.000506], abs=2e-6)


def test_the_low_point_of_a_slice_agrees_with_scipy():
    x, y = noisy(60, 3)
    run = run_on(x, y, standardize=False)
    plane = Plane.through(run.optimum.theta, (1, 2))

    def brier(spot):
        theta = plane.thetas(spot)
        return ((softmax(x @ theta[:, 1:].T + theta[:, 0], axis=1) - np.eye(3)[y]) ** 2).sum() / 120

    best = minimize(brier, plane.spots(run.optimum.theta), tol=1e-10)
    lowest = plane.minima(sampled_objective(run.problem, "squared"))[0]
    assert [*lowest.spot, lowest.value] == pytest.approx([*best.x, best.fun], abs=1e-4)


def test_a_plateau_and_a_trough_have_no_minimum():
    for x, y in ([1, 2, 3, 4], [0, 0, 1, 1]), ([5, 5, 5, 5], [0, 1, 0, 1]):
        problem = run_on(x, y).problem
        assert Plane.through(problem.zeros(), (0, 1)).minima(sampled_objective(problem, "squared")) == []


def test_only_a_curve_that_is_not_convex_has_a_chord_under_it():
    t = np.linspace(-3, 3, 91)
    assert chord_under(np.logaddexp(0, t)) is None
    first, last, gap = chord_under((t**2 - 4) ** 2)
    assert t[[first, last]] == pytest.approx([-2, 2])
    assert gap == pytest.approx(16 / 25)


def test_the_points_own_gradients_average_to_the_gradient():
    x, y = noisy(12, 3)
    run, theta = run_on(x, y, degree=2), np.random.default_rng(0).normal(size=(3, 6))
    pulls = [run.problem.of_one_point(point, k, "log").gradient(theta) for point, k in zip(x, y, strict=True)]
    assert np.mean(pulls, axis=0) == pytest.approx(run.objective.gradient(theta))
    assert run.problem.of_one_point(x[0], 5, "log") is None


def test_a_race_takes_the_textbook_steps_however_it_is_cut_up():
    run = run_on([1, 2, 3, 4], [0, 1, 0, 1], standardize=False)
    entries = {name: Settings(name, 0.1, standardize=False) for name in ("gd", "newton", "sgd")}
    race = Race(run, run.problem.zeros(), entries)
    first = race.advance(0)
    assert not first.over
    assert sum(len(path.values) for path in first.paths.values()) == 4
    gd, newton, sgd = race.advance(60).paths.values()
    assert gd.thetas[2, 0] == pytest.approx([-0.00156169, 0.04531538], abs=1e-8)
    assert gd.values[:3] == pytest.approx([np.log(2), 0.68748294, 0.68369769])
    assert newton.thetas[1, 0] == pytest.approx([-2, 0.8])
    assert newton.values[-1] == pytest.approx(0.58687163)
    assert len(newton.values) < 10
    assert len(gd.values) == len(sgd.values) == STEPS + 1


def test_the_losses_part_ways_from_the_same_start():
    run = run_on(*TRAP, standardize=False)
    entries = {loss: Settings(rate=0.5, loss=loss, standardize=False) for loss in ("log", "squared")}
    log, squared = Race(run, np.array([[0.0, 2]]), entries).advance(60).paths.values()
    assert log.thetas[-1, 0, 1] == pytest.approx(-0.124479, abs=1e-5)
    assert squared.values[-1] == pytest.approx(0.324382, abs=1e-5)


def test_a_race_on_a_sample_keeps_a_rare_class_and_the_starting_boundary():
    x, y = noisy(20_000)
    y[7] = 2
    run = run_on(x, y, l2=0.01)
    start = np.array([[1.0, 2, -1], [0, -1, 0], [-1, -1, 1]])
    result = Race(run, start, {"gd": run.settings}).advance(0)
    problem = result.base.problem
    assert result.sampled
    assert len(problem.data) < 2_000
    assert problem.model(result.start).weights == pytest.approx(run.problem.model(start).weights)
