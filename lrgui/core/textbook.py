"""Logistic regression, whole, as a book writes it. The rest of lrgui gives the same numbers, faster and in more cases.

X is [m, 1 + features], and its first column is all ones, so w[0] is the bias b. y is [m], of zeros and ones.
"""

import numpy as np

from lrgui.core.arrays import Floats


def sigmoid(z: Floats) -> Floats:
    """σ(z): the probability that y = 1, for the score z = w·x + b."""
    return np.asarray(1 / (1 + np.exp(-z)))


def loss(w: Floats, X: Floats, y: Floats) -> float:
    """J: minus the mean log-likelihood."""
    p = sigmoid(X @ w)
    return float(np.mean(-y * np.log(p) - (1 - y) * np.log(1 - p)))


def gradient(w: Floats, X: Floats, y: Floats) -> Floats:
    """∇J = Xᵀ(p − y) / m"""
    p = sigmoid(X @ w)
    return X.T @ (p - y) / len(y)


def hessian(w: Floats, X: Floats) -> Floats:
    """H = XᵀSX / m, where S is diagonal and holds each point's p(1 − p)."""
    p = sigmoid(X @ w)
    S = np.diag(p * (1 - p))
    return X.T @ S @ X / len(X)


def descent(X: Floats, y: Floats, alpha: float, steps: int) -> Floats:
    """Gradient descent: many small steps downhill."""
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w = w - alpha * gradient(w, X, y)
    return w


def newton(X: Floats, y: Floats, steps: int) -> Floats:
    """Newton's method: a few steps, each to the bottom of the bowl that fits J where it stands."""
    w = np.zeros(X.shape[1])
    for _ in range(steps):
        w = w - np.linalg.solve(hessian(w, X), gradient(w, X, y))
    return w
