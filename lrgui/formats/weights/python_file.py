"""Weights as a Python module that needs only NumPy."""

from collections.abc import Sequence

from lrgui.core.model import Model
from lrgui.formats.weights.keys import model_keys

# Names enter only through repr(), never a comment or a docstring, so none can become code.
MODULE = '''\
"""A logistic regression model, exported by lrgui. It needs only NumPy."""

import numpy as np

FEATURES = {features!r}  # the columns of X
CLASSES = {classes!r}

# The model is a polynomial in u = (x - CENTER) / SCALE. Each term lists the power of each feature.
CENTER = np.array({center!r})
SCALE = np.array({scale!r})
TERMS = np.array({terms!r})

COEF = np.array({coef})
INTERCEPT = np.array({intercept!r})


def scores(X):
    """z = w.x + b, with a row for each point."""
    X = np.asarray(X, dtype=float)
    if X.ndim < 2:
        X = X.reshape({flat_shape})
    if X.shape[1:] != (len(FEATURES),):
        raise ValueError(f"X needs one column for each of {{FEATURES}}")
    u = (X - CENTER) / SCALE
    terms = np.prod(u[:, None, :] ** TERMS, axis=2)
    return terms @ COEF.T + INTERCEPT


'''

TWO_CLASSES = '''\
def sigmoid(z):
    """1 / (1 + exp(-z)), written so that it cannot overflow."""
    return np.exp(-np.logaddexp(0, -z))


def predict_proba(X):
    """The probability of each class: a row for each point, a column for each of CLASSES."""
    z = scores(X)
    return np.hstack([sigmoid(-z), sigmoid(z)])


def predict(X, threshold={threshold!r}):
    """The second class where its probability is above the threshold, otherwise the first."""
    second = scores(X)[:, 0] > np.log(threshold) - np.log1p(-threshold)  # the same test, in log-odds
    return np.where(second, CLASSES[1], CLASSES[0])
'''

MORE_CLASSES = '''\
def predict_proba(X):
    """The softmax of the scores: a row for each point, a column for each of CLASSES."""
    z = scores(X)
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # the shift cancels, and prevents overflow
    return powers / powers.sum(axis=1, keepdims=True)


def predict(X):
    """The most probable class of each point."""
    return np.array(CLASSES)[scores(X).argmax(axis=1)]
'''


def encode(model: Model) -> bytes:
    keys = model_keys(model)
    keys["coef"] = _table(keys["coef"])
    keys["flat_shape"] = "-1, 1" if len(model.features) == 1 else "1, -1"
    return (MODULE + (TWO_CLASSES if len(model.classes) == 2 else MORE_CLASSES)).format(**keys).encode()


def _table(rows: Sequence[Sequence[float]]) -> str:
    if len(rows) == 1 and len(rows[0]) <= 4:
        return repr(rows)
    lines = [",\n     ".join(repr(row[j : j + 4])[1:-1] for j in range(0, len(row), 4)) for row in rows]
    return "[\n" + "".join(f"    [{line}],\n" for line in lines) + "]"
