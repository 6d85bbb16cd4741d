"""From scores to probabilities.

Scores are [scores, points]. Two classes have one score, the log-odds of y = 1; K ≥ 3 classes have one each.
"""

import numpy as np

from lrgui.core.arrays import Floats, Ints


@np.errstate(over="ignore")  # far below zero e^−z is infinite, which rightly gives 0
def sigmoid(z: Floats) -> Floats:
    p: Floats = 1 / (1 + np.exp(-z))
    return p


def logit(p: float) -> float:
    return float(np.log(p) - np.log1p(-p))


def softmax(z: Floats) -> Floats:
    powers = np.exp(z - z.max(axis=0))
    p: Floats = powers / powers.sum(axis=0)
    return p


def activate(z: Floats) -> Floats:
    """One probability for each score."""
    return sigmoid(z) if len(z) == 1 else softmax(z)


def per_class(scores: Floats) -> Floats:
    """One row for each class. Two classes are softmax with the first score held at 0."""
    return np.concatenate([np.zeros_like(scores), scores], axis=-2) if scores.shape[-2] == 1 else scores


def per_score(rows: Floats) -> Floats:
    """The reverse of `per_class`: one difference for two classes, else rows that sum to zero."""
    return np.diff(rows, axis=-2) if rows.shape[-2] == 2 else centred(rows)


def centred(weights: Floats) -> Floats:
    """Adding the same to each of K ≥ 3 scores changes no probability, so their rows are made to sum to zero."""
    scores = weights.shape[-2]
    return weights if scores == 1 else weights - weights.sum(axis=-2, keepdims=True) / scores


def probabilities(z: Floats) -> Floats:
    """One row for each class, from scores."""
    return softmax(per_class(z))


def decide(z: Floats, threshold: float = 0.5) -> Ints:
    """The predicted class: of two, the second where p > threshold; of more, the most probable."""
    chosen: Ints = (z[0] > logit(threshold)).astype(np.intp) if len(z) == 1 else z.argmax(axis=0)
    return chosen


def for_each_score(matrix: Floats, scores: int) -> Floats:
    """A matrix that acts on one row of θ, made to act on θ.ravel()."""
    if scores == 1:
        return matrix
    return (np.eye(scores)[:, None, :, None] * matrix[:, None]).reshape(scores * len(matrix), -1)
