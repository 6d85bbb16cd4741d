"""A student's descent, right or wrong, and its file."""

import numpy as np
from scipy.special import expit


def with_ones(x):
    return np.column_stack([np.ones(len(x)), x])


@np.errstate(all="ignore")
def descent(data, fault=None, steps=30, rate=0.5):
    X = with_ones(data.x)
    rows = [np.zeros(X.shape[1])]
    for _ in range(steps):
        z = X @ rows[-1]
        gradient = X.T @ ((z if fault == "no-sigmoid" else expit(z)) - data.y) / len(X)
        gradient[0] *= fault != "bias-frozen"
        rows.append(rows[-1] - rate * gradient)
    return np.array(rows)


def write_history(path, rows, header=""):
    if path.suffix == ".npy":
        np.save(path, rows)
    else:
        np.savetxt(path, rows, delimiter=",", header=header, comments="")
    return path
