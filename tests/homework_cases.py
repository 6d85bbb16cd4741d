"""Programs as students write them, right and wrong, on awkward data. They use nothing of lrgui's."""

from dataclasses import dataclass

import numpy as np

OF_ANY = ["sign", "labels", "bias-penalised", "swapped", "sigmoid-sign"]
OF_DESCENT = ["bias-frozen", "one-at-a-time", "no-sigmoid", "sigmoid-brackets", "rounded", "squared", "penalty-sign"]
OF_BATCHES = ["broadcast", "bias-scale", "stale", "never-reset"]
FAULTS = OF_ANY + OF_DESCENT + OF_BATCHES
STRANGE = ["decay", "momentum", "half the rows", "tanh", "absolute", "one slip"]  # which lrgui has no name for
ROUNDINGS = {
    "exact": lambda rows: rows,
    "float32": lambda rows: rows.astype(np.float32),
    "8 decimals": lambda rows: rows.round(8),
    "6 digits": lambda rows: np.vectorize(lambda value: float(f"{value:.6g}"))(rows),
    "4 decimals": lambda rows: rows.round(4),
    "3 digits": lambda rows: np.vectorize(lambda value: float(f"{value:.3g}"))(rows),
    "2 decimals": lambda rows: rows.round(2),
}


@dataclass
class Program:
    optimizer: str = "gd"
    rate: float = 0.1  # as typed
    summed: bool = False
    l2: float = 0.0  # on the mean
    mistake: str | None = None
    bias: int | None = 0  # its column
    steps: int = 30

    @np.errstate(all="ignore")
    def run(self, A, y, w):
        """A has its column of ones. Gives the start and the weights after each step."""
        m, d = A.shape
        wrong, history, velocity = self.mistake, [w.copy()], np.zeros(d, w.dtype)
        y = {"labels": 2 * y - 1, "swapped": 1 - y}.get(wrong, y).astype(w.dtype)
        is_weight = np.arange(d) != self.bias
        pull = (self.l2 * (is_weight | (wrong == "bias-penalised")) * (-1 if wrong == "penalty-sign" else 1)).astype(
            w.dtype
        )

        def predict(z):
            if wrong == "no-sigmoid":
                return z
            if wrong == "sigmoid-brackets":
                return 1 / 1 + np.exp(-z)
            if wrong == "tanh":
                return np.tanh(z)
            p = 1 / (1 + np.exp(z if wrong == "sigmoid-sign" else -z))
            return np.round(p) if wrong == "rounded" else p

        def gradient(w, step):
            rows = [step % m] if self.optimizer == "sgd" else slice(m // 2 if wrong == "half the rows" else m)
            p = predict(A[rows] @ w)
            error = (p[:, None] - y).mean(axis=1) if wrong == "broadcast" else p - y[rows]
            error = {"squared": error * p * (1 - p), "absolute": error * abs(error)}.get(wrong, error)
            g = A[rows].T @ error / len(error)
            if wrong in ("bias-frozen", "bias-scale"):
                g[self.bias] *= 0 if wrong == "bias-frozen" else 1 / m
            return g + pull * w

        for step in range(self.steps):
            rate = self.rate * (m if self.summed else 1) / (1 + step / 10 if wrong == "decay" else 1)
            g = gradient(history[0] if wrong == "stale" else w, step)
            if wrong in ("momentum", "never-reset"):
                g = velocity = g + (0.9 if wrong == "momentum" else 1) * velocity
            if self.optimizer == "newton":
                p = predict(A @ w)
                try:
                    g = np.linalg.solve(A.T @ (A * (p * (1 - p))[:, None]) / m + np.diag(pull), g)
                except np.linalg.LinAlgError:
                    break
            if wrong == "one-at-a-time":
                for j in range(d):
                    w[j] -= rate * gradient(w, step)[j]
            elif wrong == "one slip" and step == self.steps // 2:
                w = w - rate * g + 0.05 * abs(w).max()
            else:
                w = w + rate * g if wrong == "sign" else w - rate * g
            history.append(w.copy())
        return np.array(history)


def awkward_data(random):
    """Skewed, tied, far from zero, in unlike units, with outliers; the classes may be separable or lopsided."""
    m, d = int(random.choice([8, 20, 50, 100, 118])), int(random.integers(1, 5))
    kinds = [
        lambda: random.normal(size=m),
        lambda: random.lognormal(size=m),
        lambda: random.permutation(np.arange(m) % 3).astype(float),
        lambda: random.uniform(30, 100, m),
        lambda: random.standard_t(2, m),
        lambda: random.normal(3, 1, m).round(1),
    ]
    X = np.column_stack([kinds[k]() for k in random.integers(len(kinds), size=d)])
    z = (X - X.mean(axis=0)) / X.std(axis=0) @ random.normal(size=d) * random.choice([1, 1, 5]) + random.normal()
    y = (z + random.logistic(size=m) > 0).astype(int)
    y[random.choice(m, 2, replace=False)] = 0, 1
    return X, y


@dataclass
class Homework:
    X: np.ndarray  # as it is handed to lrgui
    y: np.ndarray
    program: Program
    history: np.ndarray
    right: np.ndarray  # the same program without its mistake
    rate: float  # on the mean
    about: str


def homework(seed, mistake=None, rounding="exact", *, sparse=False):
    """A random program with that mistake. If `sparse`, it records only every so many steps."""
    random = np.random.default_rng(seed)
    X, y = awkward_data(random)
    m, d = X.shape

    def any_of(*choices):
        return choices[random.integers(len(choices))]

    scaling = any_of("raw", "raw", "standard", "sample", "range")
    U = {
        "raw": X,
        "standard": (X - X.mean(axis=0)) / X.std(axis=0),
        "sample": (X - X.mean(axis=0)) / X.std(axis=0, ddof=1),
        "range": (X - X.min(axis=0)) / np.ptp(X, axis=0),
    }[scaling]
    place = any_of("first", "first", "last", "column", *["none"] * (mistake is None))
    bias = {"first": 0, "last": d, "column": int(random.integers(d + 1)), "none": None}[place]
    A = U if bias is None else np.insert(U, bias, 1, axis=1)
    X = np.insert(X, bias, 1, axis=1) if place == "column" else X

    optimizers = ["gd", "gd", *["sgd"] * (mistake not in [*OF_BATCHES, "half the rows"])]
    optimizer = any_of(*optimizers, *["newton"] * (mistake in (None, "sign", "bias-penalised") and not sparse))
    summed = optimizer == "gd" and any_of(True, False)
    spread = (A**2).sum(axis=1).max() if optimizer == "sgd" else np.linalg.norm(A, 2) ** 2 / m
    boldness = any_of(0.3, 1, 3) if mistake or sparse else any_of(0.1, 0.3, 1, 3, 30, 300)
    rate = 1.0 if optimizer == "newton" else float(f"{boldness / spread / (m if summed else 1):.1g}")
    needs_penalty = mistake in ("bias-penalised", "penalty-sign")
    l2 = (
        any_of(0.01, 0.1, 1 / m)
        if needs_penalty or (mistake not in ("stale", "never-reset") and random.random() < 0.3)
        else 0
    )
    stride = (any_of(m, m, 10) if optimizer == "sgd" else any_of(2, 7, 10, 50)) if sparse else 1
    steps = 6 if optimizer == "newton" else stride * any_of(6, 12) if sparse else any_of(10, 40, 150)
    program = Program(optimizer, rate, summed, l2, mistake, bias, steps)

    start = any_of("zeros", "zeros", "random", *["ones"] * int(optimizer != "newton" and abs(A).max() < 10))
    w = {"zeros": np.zeros, "ones": np.ones}.get(start, lambda n: random.normal(size=n) / 10 / abs(A).max())(A.shape[1])
    kind = np.float32 if rounding == "float32" else np.float64
    skipped = int(mistake != "stale" and random.random() < 0.3)
    history, right = (
        ROUNDINGS[rounding](each.run(A.astype(kind), y, w.astype(kind))[skipped::stride])
        for each in (program, Program(optimizer, rate, summed, l2, None, bias, steps))
    )
    about = (
        f"seed {seed}: {m}×{d}, {scaling}, bias {place}, from {start}+{skipped} every {stride}, {rounding}, {program}"
    )
    return Homework(X, y, program, history, right, rate * (m if summed else 1), about)
