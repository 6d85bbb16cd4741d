"""The numbers of all the training points of two classes, in the data's units whatever the optimiser works in."""

from dataclasses import dataclass

import numpy as np

from lrgui.app.ranges import round_up
from lrgui.core.arrays import BLOCK, Floats, sample_rows
from lrgui.core.link import per_class, sigmoid
from lrgui.core.remembered import remembered
from lrgui.solver.problem import Problem
from lrgui.training.snapshot import Fit
from lrgui.views.derivations.numbers.point import softplus
from lrgui.views.derivations.numbers.sample import followed_term

ROUNDING = 1e-11  # a sum this much smaller than its terms has no digit that can be trusted, and reads as 0
SAMPLE = 600  # points, for the shape of J


@dataclass(frozen=True, eq=False)
class Totals:
    values: dict[str, float]
    z: Floats  # these are of a sample, for the shape of J
    shares: Floats
    moves: dict[str, Floats]  # how the scores change with a step, by the name of J's slope along it


def pair_weights(problem: Problem, theta: Floats, pair: tuple[int, int]) -> Floats:
    """Those of z, the log-odds of the second of these classes of the scene against the first."""
    first, second = (per_class(theta)[problem.class_ids.index(k)] for k in pair)
    return np.asarray(second - first)


def takes_these_steps(fit: Fit) -> bool:
    """Whether training is the very descent that the lines derive."""
    return not fit.run.settings.standardize and fit.run.settings.optimizer == "gd"


@np.errstate(all="ignore")  # a number with no meaning is NaN, and is withheld
def totals(fit: Fit, theta: Floats, pair: tuple[int, int], *, steps: bool, newton: bool) -> Totals:
    problem, data, term = fit.problem, fit.problem.data, followed_term(fit.problem)
    first, second = map(problem.class_ids.index, pair)
    weights = pair_weights(problem, theta, pair)
    kept = slice(None) if len(data.classes) == 2 else (data.y == first) | (data.y == second)
    x, y, z = term.of(data.x)[kept], (data.y[kept] == second).astype(float), (weights @ problem.objective.design)[kept]
    cases = data.row_cases[kept].astype(float)
    values = _sums(x, y, z, cases) | _straight_line(x, y, cases)
    some = sample_rows(len(x), SAMPLE)
    moves = {"dw": x[some]}
    if steps:
        rate = fit.run.rate(fit.state.age) if takes_these_steps(fit) else _safe_rate(problem)
        raw = weights @ term.to_raw
        values |= _steps(values, raw[0], raw[term.column], rate)
    if newton:
        step = _newton_step(problem, theta)
        for name, after in ("newton_", theta + step), ("newton_d", step):
            values[name + "b"], values[name + "w"] = (after @ term.to_raw)[0, [0, term.column]]
        change = step[0] @ problem.objective.design
        values["dv"], moves["dv"] = (sigmoid(z) - y) * change @ cases / cases.sum(), change[some]
    plain = {name: float(value) for name, value in values.items()}
    return Totals(plain, z[some], cases[some] / cases[some].sum(), moves)


def _sums(x: Floats, y: Floats, z: Floats, cases: Floats) -> dict[str, float]:
    def total(terms: Floats) -> float:
        summed = terms @ cases
        return np.float64(0 if abs(summed) < ROUNDING * (abs(terms) @ cases) else summed)

    m, sign, p, rest = cases.sum(), 2 * y - 1, sigmoid(z), sigmoid(-z)
    error, slope, up, down = np.where(y, -rest, p), p * rest, softplus(z), softplus(-z)
    ell, dw, entropy = -total(np.where(y, down, up)), total(error * x) / m, total(p * down + rest * up)
    nudge = round_up(0.4 / (np.sqrt(total(x * x) / m) or 1))
    nudged = -sign * sigmoid(-sign * (z + nudge * x))
    values = {"m": m, "ell": ell, "J": -ell / m, "dw": dw, "db": total(error) / m, "dell": -m * dw}
    values |= {"h_bb": total(slope) / m, "h_bw": total(slope * x) / m, "h_ww": total(slope * x * x) / m}
    values |= {"nudge": nudge, "dw_nudged": total(nudged * x) / m, "E": entropy}
    return values | {"y": total(y), "yx": total(y * x), "yz": total(y * z)}


def _straight_line(x: Floats, y: Floats, cases: Floats) -> dict[str, float]:
    mean_x, mean_y = x[0] + (x - x[0]) @ cases / cases.sum(), y @ cases / cases.sum()
    products = (x - mean_x) * (y - mean_y)
    level = abs(products @ cases) <= ROUNDING * (abs(products) @ cases)
    slope = 0.0 if level else products @ cases / ((x - mean_x) ** 2 @ cases)
    run = np.nan if level else 1 / slope
    ends = {"at_0": mean_x - mean_y * run, "at_1": mean_x + (1 - mean_y) * run}
    return {"beta_0": mean_y - slope * mean_x, "beta_1": slope} | ends


def _steps(sums: dict[str, float], b: float, w: float, rate: float) -> dict[str, float]:
    J, dw, h_ww, nudge = sums["J"], sums["dw"], sums["h_ww"], sums["nudge"]
    step, to_bottom = -rate * dw, -dw / h_ww if h_ww else np.nan
    values = {"alpha": rate, "s": step, "next_w": w + step, "next_b": b - rate * sums["db"], "J_line": J + step * dw}
    values |= {"bottom_s": to_bottom, "bottom_w": w + to_bottom, "bottom_J": J + to_bottom * dw / 2}
    values |= {"dw_guess": dw + nudge * h_ww, "secant": (sums["dw_nudged"] - dw) / nudge}
    return values | {"moved_db": nudge * sums["h_bw"], "moved_dw": nudge * h_ww}


@remembered
def _safe_rate(problem: Problem) -> float:
    """A round α with which descent in the data's units cannot diverge: no curvature exceeds ¼ of the mean ‖Xᵢ‖²."""
    data, squares = problem.data, 0.0
    basis = data.basis(problem.scene.settings.degree)
    for start in range(0, len(data), BLOCK):
        some = data.rows(slice(start, start + BLOCK))
        squares += float(((basis.design(some.x) ** 2).sum(axis=0) * some.row_cases).sum())
    return 1 / round_up(min(max(squares / data.total / 4, 1), 1e300))


def _newton_step(problem: Problem, theta: Floats) -> Floats:
    """The step is the same in any units, so it is taken in those that keep the most digits."""
    space = problem.whitened
    here = space.evaluate(theta, hessian=True)
    curvatures = np.linalg.eigvalsh(here.hessian)
    if space.aliased or not curvatures[0] > ROUNDING * curvatures[-1]:  # H has no inverse
        return theta * np.nan
    if np.abs(here.gradient).max() < ROUNDING:
        return theta * 0
    return np.asarray(-np.linalg.solve(here.hessian, here.gradient.T).T @ space.back)
