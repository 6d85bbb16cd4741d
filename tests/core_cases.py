"""Small data sets and shortcuts for the tests of the mathematics."""

import numpy as np

from lrgui.core.settings import Settings
from lrgui.data.frames import labelled_points
from lrgui.data.scene import Scene
from lrgui.solver.optimum import find_optimum
from lrgui.solver.problem import Problem
from lrgui.solver.run import Run

FOUR = np.array([1.0, 2, 3, 4]), np.array([0, 1, 0, 1])
XOR = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([0, 1, 1, 0])


def blobs(seed, size=200, classes=2, features=2, apart=0.6):
    """One round cloud a class, each `apart` from the origin."""
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(size) % classes)
    angle = 2 * np.pi * y / classes + 0.4
    x = random.normal(size=(size, 2)) + apart * np.column_stack([np.cos(angle), np.sin(angle)])
    return x[:, :features], y


def problem_of(x, y, **settings):
    return Problem(Scene(labelled_points(x, y)[0], Settings(**settings)))


def run_of(x, y, **settings):
    problem = problem_of(x, y, **settings)
    return Run(problem, find_optimum(problem, problem.zeros()), problem.scene.settings)


def relative_gap(got, wanted):
    return np.linalg.norm(got - wanted) / np.linalg.norm(wanted)
