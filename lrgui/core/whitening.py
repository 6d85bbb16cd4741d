"""Well-conditioned coordinates φ, in which Newton's equations can be solved to full precision.

Newton's step is the same in any coordinates, so this changes only its rounding errors.
"""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.objective import Objective


@dataclass(frozen=True, eq=False)
class Whitened:
    objective: Objective
    forward: Floats  # φ = θ @ forward
    back: Floats  # θ = φ @ back; where many θ give the same scores, the one with the least ‖w‖

    @property
    def unique(self) -> bool:
        """False when a term is constant or follows from the others."""
        return bool(self.back.shape[0] == self.back.shape[1])


def whiten(standard: Objective, to_standard: Floats, from_standard: Floats) -> Whitened:
    """`standard` has the standardised design, and the penalty on θ."""
    l2 = standard.penalty[-1, -1]
    # A heavy penalty would drown the intercept, and one on raw weights can differ by powers of ten between terms.
    uneven_penalty = l2 > 100 or (l2 > 0 and not np.array_equal(to_standard, np.eye(len(to_standard))))
    if not uneven_penalty and np.linalg.eigvalsh(standard.moments)[0] > 1e-6:  # well enough conditioned as it is
        return Whitened(standard, to_standard, from_standard)

    spreads, directions = _principal_directions(standard)
    kept = spreads > 1e-10
    whitener, forward = directions[kept] / spreads[kept, None], to_standard @ directions[kept].T * spreads[kept]
    back = whitener @ from_standard
    if uneven_penalty:  # whiten the terms and the penalty together
        rotation, triangle = np.linalg.qr(np.vstack([forward.T, np.sqrt(standard.penalty)]))
        whitener, forward, back = rotation[: len(whitener)].T @ whitener, triangle.T, np.linalg.inv(triangle).T
    elif not kept.all():
        idle = directions[~kept] @ from_standard  # changes to θ that move no score
        back = back - back[:, 1:] @ np.linalg.pinv(idle[:, 1:]) @ idle
    objective = replace(standard, design=whitener @ standard.design, penalty=back @ standard.penalty @ back.T)
    return Whitened(objective, forward, back)


def _principal_directions(standard: Objective) -> tuple[Floats, Floats]:
    """The spread of the points along each, the intercept first. By QR: rounding in XᵀX hides any under 1e-8."""
    terms = len(standard.design) - 1
    triangle = np.zeros((terms, terms))
    for x, _ in standard.blocks:
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, x[1:].T]), mode="r"))
    spreads, directions = np.ones(1 + terms), np.eye(1 + terms)
    _, spreads[1:], directions[1:, 1:] = np.linalg.svd(triangle / np.sqrt(standard.size))
    return spreads, directions
