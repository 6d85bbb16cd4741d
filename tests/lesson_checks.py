"""Independent ways to work out what the lessons claim."""

from dataclasses import replace

import numpy as np
import statsmodels.api as sm
from scipy.optimize import linprog
from scipy.special import expit
from scipy.stats import bernoulli

from lrgui.data.scene import Scene
from lrgui.solver.fitting import fit_scene


def best(x, y):
    return sm.Logit(y.astype(int), sm.add_constant(x)).fit(disp=0).params


def log_loss(weights, x, y):
    return -bernoulli.logpmf(y, expit(weights[0] + x @ weights[1:])).mean()


def trained(s, *, from_here=False, **settings):
    """The step's points under other settings, away from the window."""
    start = s.step.setup.saved().model if from_here else None
    return fit_scene(Scene(s.state.data, replace(s.step.setup.settings, **settings)), start)


def separable(x, y):
    margins = sm.add_constant(x) * (2.0 * y - 1)[:, None]
    return linprog(np.zeros(3), -margins, -np.ones(len(y)), bounds=(None, None)).success


def confusion(s):
    """True positives, false positives and false negatives."""
    x, y = s.points
    said = expit(s.weights[0] + x @ s.weights[1:]) > s.state.settings.threshold
    return np.sum(said & (y == 1)), np.sum(said & (y == 0)), np.sum(~said & (y == 1))


def held_out(s):
    """How many of those points are right, and their loss."""
    unseen = s.fit.problem.held_out
    x, y = (values[unseen] for values in s.points)
    z = s.state.model.scores(x)[0]
    return np.sum((z > 0) == y), np.logaddexp(0, z * (1 - 2.0 * y)).mean()
