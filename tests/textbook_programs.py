"""Logistic regression as courses set it for homework, in their own conventions. X has a first column of ones."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def with_ones(x, degree=1):
    """Of two features: 1, x₁, x₂, x₁², x₁x₂, …"""
    return np.column_stack([x[:, 0] ** (n - k) * x[:, 1] ** k for n in range(degree + 1) for k in range(n + 1)])


def regularised_cost(theta, X, y, strength):
    """The mean log loss plus λ/2m times the squares, and its gradient."""
    h, w = expit(X @ theta), np.r_[0, theta[1:]]
    cost = -np.mean(y * np.log(h) + (1 - y) * np.log(1 - h)) + strength / (2 * len(y)) * w @ w
    return cost, (X.T @ (h - y) + strength * w) / len(y)


def regularised_fit(X, y, strength):
    return minimize(regularised_cost, np.zeros(X.shape[1]), (X, y, strength), jac=True, tol=1e-12)


def summed_ascent(X, y, rate, steps, batch=None, strength=0):
    """From all ones, through the rows in order. Each batch bears its share of the penalty."""
    theta, firsts = np.ones(X.shape[1]), range(0, len(y), batch or len(y))
    for step in range(steps):
        rows = slice(first := firsts[step % len(firsts)], first + firsts.step)
        error = y[rows] - expit(X[rows] @ theta)
        theta = theta + rate * (X[rows].T @ error - len(error) / len(y) * strength * np.r_[0, theta[1:]])
    return theta
