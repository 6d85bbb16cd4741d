"""How a program may take its steps: the right ways, and the mistakes that people make."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from lrgui.core.arrays import Floats, Ints
from lrgui.core.link import sigmoid
from lrgui.core.losses import log_gradient
from lrgui.core.penalties import Penalty
from lrgui.solver.checking.frames import Frame
from lrgui.solver.interruption import Check

Error = Callable[[Floats, Floats], Floats]  # (z, y) → what multiplies each point's x in the gradient
Group = slice | list[int]  # of weights
TOGETHER = (slice(None),)
FETCHED = 16_384  # numbers of the points that stochastic steps are about to use


def right_error(z: Floats, y: Floats) -> Floats:
    return log_gradient(sigmoid(z), y)


def squared_error(z: Floats, y: Floats) -> Floats:
    p = sigmoid(z)
    return 2 * (p - y) * p * (1 - p)


@dataclass(frozen=True)
class Rule:
    """w ← w − α·g − β·w, where β = αλ. α and β are left open, and so are their signs."""

    fault: str | None = None
    optimizer: Literal["gd", "sgd", "newton"] = "gd"
    error: Error = right_error
    steepest: float | None = 1 / 4  # the most that the error changes with z; None if it jumps, or has no bound
    bias_share: float = 1.0  # of the bias's gradient, as against the other weights'
    penalises_bias: bool = False
    groups: tuple[Group, ...] = TOGETHER  # each is updated before the gradient of the next is worked out
    carry: float = 0.0  # the share of the last gradient that is still in the next
    stale: Literal["first row", "zeros"] | None = None  # where the one gradient that every step uses was worked out
    phase: int = 0  # the steps before the first row, which matter to stochastic descent

    @property
    def loss(self) -> str:
        return "squared" if self.error is squared_error and self.fault is None else "log"

    def corrected(self) -> "Rule":
        return self if self.fault is None else Rule(optimizer=self.optimizer, phase=self.phase)

    def penalised(self, w: Floats) -> Floats:
        """The part of the weights that β acts on."""
        return w if self.penalises_bias else Penalty(1).gradient(w)


def right_rules(loss: str) -> list[Rule]:
    errors = [right_error, squared_error] if loss == "squared" else [right_error]
    descents = [each for error in errors for each in _batch_and_stochastic(Rule(error=error))]
    return [*descents, Rule(optimizer="newton")]


def wrong_rules(frame: Frame, loss: str) -> list[Rule]:
    m, shares = frame.objective.total, frame.shares
    of_any_optimizer = [
        Rule("labels", error=_with_labels(-1, 1)),
        *(Rule("labels", error=_with_labels(*labels)) for labels in _own_labels(frame.data.classes)),
        Rule("swapped", error=_with_labels(1, 0)),
        Rule("bias-penalised", penalises_bias=True),
    ]
    of_descent = [
        Rule("bias-frozen", bias_share=0),
        Rule("no-sigmoid", error=log_gradient, steepest=1),
        Rule("rounded", error=lambda z, y: log_gradient(np.heaviside(sigmoid(z) - 0.5, 1), y), steepest=None),
        Rule("rounded", error=lambda z, y: log_gradient(np.heaviside(sigmoid(z) - 0.5, 0), y), steepest=None),
        Rule("sigmoid-brackets", error=lambda z, y: log_gradient(1 + np.exp(-z), y), steepest=None),
        *([Rule("squared", error=lambda z, y: squared_error(z, y) / 2)] if loss == "log" else []),
        *(Rule("one-at-a-time", groups=groups) for groups in _orders(frame)),
    ]
    # A column less a row is an m × m table. Its mean along one side or the other, or its first column, is then used.
    broadcasts: list[Error] = [
        lambda z, y: log_gradient(sigmoid(z), y @ shares),
        lambda z, y: log_gradient((sigmoid(z) @ shares)[:, None], y),
    ]
    of_batches = [
        *(Rule("broadcast", error=error, bias_share=share) for error in broadcasts for share in (1, m)),
        Rule("broadcast", error=lambda z, y: log_gradient(sigmoid(z), y[:1])),
        *(Rule("bias-scale", bias_share=share) for share in (m, 1 / m)),
        *(Rule("never-reset", carry=carry) for carry in (1, 1 / m)),
        Rule("stale", stale="first row"),
        Rule("stale", stale="zeros"),
    ]
    rules = [each for rule in of_any_optimizer + of_descent for each in _batch_and_stochastic(rule)]
    rules += of_batches + [replace(rule, optimizer="newton") for rule in of_any_optimizer]
    rules += [Rule("sign", "newton")]  # with a penalty, this is not just a negative α
    return [rule for rule in rules if frame.layout.bias != "none" or (rule.bias_share == 1 and not rule.penalises_bias)]


def _batch_and_stochastic(rule: Rule) -> list[Rule]:
    return [rule, replace(rule, optimizer="sgd"), replace(rule, optimizer="sgd", phase=1)]


def _with_labels(no: float, yes: float) -> Error:
    return lambda z, y: right_error(z, no + (yes - no) * y)


def _own_labels(classes: tuple[str, ...]) -> list[tuple[float, float]]:
    """The data's labels, if they are such numbers as 1 and 2, which a program may have used as they are."""
    try:
        labels = float(classes[0]), float(classes[1])
    except ValueError:
        return []
    return [] if labels in ((0, 1), (1, 0), (-1, 1)) else [labels]


def _orders(frame: Frame) -> list[tuple[Group, ...]]:
    """The weights one by one, or as a block, with the bias before, after or among them."""
    w = list(range(1, frame.size))
    singly = [np.argsort(frame.columns).tolist(), [0, *w], [*w, 0]]
    orders = [tuple((j,) for j in order) for order in singly] + [((0,), tuple(w)), (tuple(w), (0,))]
    if frame.layout.bias == "none":
        orders = [tuple((j,) for j in w)] if len(w) > 1 else []
    return [tuple(map(list, order)) for order in dict.fromkeys(orders)]


def points(frame: Frame, rule: Rule, ages: Ints) -> tuple[Floats, Floats, Any]:
    """x, y and the shares of the points that steps from these ages use: all of them, or [ages, …] with one each."""
    if rule.optimizer != "sgd":
        return frame.objective.design, frame.y, frame.shares
    rows, balance = frame.data.rows_of_cases(ages % frame.objective.total)[:, None, None], frame.objective.balance
    return frame.objective.design.T[rows[:, 0, 0], :, None], frame.y[rows], 1.0 if balance is None else balance[rows]


def walk(frame: Frame, rule: Rule, w: Floats, rates: Floats, ages: Ints, check: Check) -> Iterator[Floats]:
    """The weights after one step and another, for a stack of runs. `rates` is α and β, or a row of them for each run.

    It does not follow the rules that have groups or a memory.
    """
    rate, decay, penalised = rates[..., :1], rates[..., 1:], rule.penalised(np.ones(frame.size))
    kept, pace = 1 - decay * penalised, rate * np.r_[rule.bias_share, np.ones(frame.size - 1)]
    design, y, shares = frame.objective.design, frame.y, frame.shares
    while True:
        check()
        if rule.optimizer == "newton":
            yield (w := w - rate * np.array([_newton_step(frame, each, (decay / rate).item()) for each in w]))
        elif rule.optimizer == "gd":
            yield (w := kept * w - pace * (rule.error(w @ design, y) * shares @ design.T))
        else:  # a step is so cheap that fetching its point would be most of the work
            ahead = np.arange(max(1, min(64, FETCHED // w.size)))[:, None]
            xs, ys, weights = points(frame, rule, (ages + ahead).ravel())
            xs, pulls = (each.reshape(len(ahead), *w.shape) for each in (xs, xs * weights))
            for x, label, pull in zip(xs, ys.reshape(len(ahead), -1, 1), pace * pulls, strict=True):
                yield (w := kept * w - rule.error(np.vecdot(w, x)[:, None], label) * pull)
            ages = ages + len(ahead)


def _newton_step(frame: Frame, w: Floats, l2: float) -> Floats:
    here = replace(frame.objective, penalty=Penalty(l2)).evaluate(w[None], hessian=True)
    return np.asarray(inverse(here.hessian) @ here.gradient[0])


def inverse(hessian: Floats) -> Floats:
    """Of a Hessian that may be singular, and whose terms may be of very different sizes."""
    if not np.isfinite(hessian).all():
        return np.full(hessian.shape, np.nan)
    roots = np.sqrt(np.maximum(hessian.diagonal(), 1e-300))
    scale = np.outer(roots, roots)
    return np.asarray(np.linalg.pinv(hessian / scale, hermitian=True) / scale)
