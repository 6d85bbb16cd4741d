"""Well-conditioned coordinates φ, in which Newton's equations can be solved to full precision.

Newton's step is the same in any coordinates, so this changes only its rounding errors.
"""

from dataclasses import dataclass, replace
from math import sqrt

import numpy as np

from lrgui.core.arrays import BLOCK, Flags, Floats, sample_rows
from lrgui.core.penalties import Penalty
from lrgui.core.steps import Evaluation, NewtonStep, Search
from lrgui.solver.coordinates import CONSTANT, Coordinates
from lrgui.solver.lasso import proximal_direction, proximal_step
from lrgui.solver.objective import Objective
from lrgui.solver.robust import SAMPLE, column_lengths, robust_basis, rounding, triangle_of, unit_points
from lrgui.solver.second_order import first_inverse, line_search, newton_direction

WELL_CONDITIONED = 1e-6  # the least variance of standardised terms, in any direction, that needs no whitening
HEAVY_PENALTY = 100  # a larger λ would drown the intercept's curvature


@dataclass(frozen=True, eq=False)
class Whitened:
    objective: Objective
    forward: Floats  # φ = θ @ forward
    back: Floats  # θ = φ @ back; where many θ give the same scores, the one with the least ‖w‖
    source: Coordinates  # of the terms that the design is made from
    whitener: Floats | None = None  # the design is this @ those terms; None: it is those terms
    aliased: tuple[int, ...] = ()  # the rows of the design that are constant or follow from earlier ones

    def evaluate(self, theta: Floats, *, hessian: bool = False) -> Evaluation:
        return self.objective.evaluate(theta @ self.forward, hessian=hessian)

    def newton_step(self, here: Evaluation) -> NewtonStep:
        return (proximal_step if self.objective.penalty.l1 else newton_direction)(self.objective, here)

    def quasi_newton_direction(self, here: Evaluation, inverse: Floats) -> Floats:
        if self.objective.penalty.l1:
            return proximal_direction(self.objective, here, np.asarray(np.linalg.inv(inverse), np.float64))
        return -(inverse @ here.gradient.ravel()).reshape(here.theta.shape)

    def first_inverse(self) -> Floats:
        return first_inverse(self.objective)

    def line_search(self, here: Evaluation, direction: Floats, *, steep: float | None = None) -> Search:
        return line_search(self.objective, here, direction, steep)


def whiten(standard: Whitened, x: Floats, coordinates: Coordinates, *, squeezed: bool) -> Whitened:
    """`standard` has the standardised design of `x`. The penalty is on θ, which is in `coordinates`."""
    objective = standard.objective
    l2 = objective.penalty.l2
    if objective.penalty.l1:  # mixing the terms would lose the corners of ‖w‖₁, so each is only centred and scaled
        return standard if coordinates is standard.source else _rescaled(objective, x, coordinates)
    # A penalty on raw weights can differ by powers of ten between terms.
    uneven_penalty = l2 > HEAVY_PENALTY or (l2 > 0 and coordinates is not standard.source)
    if not (uneven_penalty or squeezed) and objective.curves_above(WELL_CONDITIONED - l2):
        return standard

    source = Coordinates(robust_basis(x, coordinates.basis))
    design = source.basis.design(x)
    triangle, noise, to_source = unit_triangle(design), rounding(source.basis), coordinates.change_to(source)
    largest = np.maximum(design.max(axis=1), -design.min(axis=1))
    if l2:
        whitener, forward, back = _with_penalty(triangle, largest, noise, to_source, Penalty(l2).root(len(design)))
        aliased = []
    else:
        mixtures, kept = orthonormal_terms(triangle, noise)
        to_theta, aliased = source.change_to(coordinates), np.flatnonzero(~kept).tolist()
        whitener = _far_terms_last(triangle[:, kept], largest[kept])[2] @ np.eye(len(design))[kept]
        forward = to_source @ triangle.T @ (triangle @ whitener.T)
        back, idle = whitener @ to_theta, mixtures[~kept] @ to_theta
        idle /= column_lengths(idle.T)[:, None]
        back = back - back[:, 1:] @ np.linalg.pinv(idle[:, 1:]) @ idle
    whitened = replace(objective, design=whitener @ design, penalty=replace(objective.penalty, change=back))
    return Whitened(whitened, forward, back, source, whitener, tuple(aliased))


def _with_penalty(
    triangle: Floats, largest: Floats, noise: float, to_source: Floats, penalty_root: Floats
) -> tuple[Floats, Floats, Floats]:
    """The whitener, `forward` and `back` that whiten the terms and the penalty together."""
    lengths = column_lengths(triangle)
    _, values, directions = np.linalg.svd(triangle / lengths)
    directions, values = directions[values > noise], values[values > noise, None]
    both = np.vstack([values * directions * lengths @ to_source.T, penalty_root])
    rotation, forward, back = _far_terms_last(both, largest)
    # Two ways to the same whitener. The first cancels among near twins, and the second loses a far point's powers.
    direct, rotated = back @ to_source, rotation[: len(values)].T @ (directions / lengths / values)
    cancels = np.abs(back) @ np.abs(to_source) @ largest > (1 / values).sum() * (largest / lengths).sum()
    return np.where(cancels[:, None], rotated, direct), forward, back


def _far_terms_last(columns: Floats, largest: Floats) -> tuple[Floats, Floats, Floats]:
    """Q, Rᵀ and its inverse, of a QR decomposition that takes the terms in the order of their `largest` values.

    A far point's highest power is then part of one φ alone, which can be as tiny as it must be.
    """
    order = np.argsort(largest, kind="stable")
    rotation, triangle = np.linalg.qr(columns[:, order])
    place = np.argsort(order)
    return rotation, triangle.T[place], np.linalg.inv(triangle).T[:, place]


def _rescaled(objective: Objective, x: Floats, raw: Coordinates) -> Whitened:
    design = raw.design(x)
    # Centred on a mean that one far point sets, the others would lose their digits.
    middle, spread = np.r_[0, np.median(design[1:, sample_rows(len(x), SAMPLE)], axis=1)], design.std(axis=1)
    varies = spread > CONSTANT * np.abs(middle)
    source = Coordinates(raw.basis, middle, np.where(varies, spread, 1))
    design, back = source.design(x), source.change_to(raw)
    design[1:][~varies[1:]] = 0
    rescaled = replace(objective, design=design, penalty=replace(objective.penalty, change=back))
    return Whitened(rescaled, raw.change_to(source), back, source)


def unit_triangle(design: Floats) -> Floats:
    """The R of the points, with every point given the same length."""
    size = design.shape[1]
    return triangle_of(unit_points(design[:, i : i + BLOCK]).T for i in range(0, size, BLOCK)) / sqrt(size)


def orthonormal_terms(triangle: Floats, noise: float) -> tuple[Floats, Flags]:
    """Gram–Schmidt on the terms in their order. Of the mixtures, those marked are orthonormal, and the others zero."""
    terms = len(triangle)
    lengths = column_lengths(triangle)
    mixtures, images, kept = np.diag(1 / lengths), np.zeros((terms, terms)), np.zeros(terms, bool)
    for j, mixture in enumerate(mixtures):
        for _ in range(2):  # the second pass removes the rounding of the first
            mixture -= images[:j] @ (triangle @ mixture) @ mixtures[:j]
        length = np.linalg.norm(image := triangle @ mixture)
        if length > noise * np.linalg.norm(mixture * lengths):
            mixture /= length
            images[j], kept[j] = image / length, True
    return mixtures, kept
