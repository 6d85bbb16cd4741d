"""Well-conditioned coordinates φ, in which Newton's equations can be solved to full precision.

Newton's step is the same in any coordinates, so this changes only its rounding errors.
"""

from dataclasses import dataclass, replace

import numpy as np

from lrgui.core.arrays import Floats
from lrgui.core.objective import BLOCK, Objective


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
    objective, forward, back = standard, to_standard, from_standard
    if np.linalg.eigvalsh(standard.moments)[0] < 1e-6:
        spreads, directions = _principal_directions(standard.design)
        kept = np.concatenate([[True], spreads > 1e-10])
        rotation, stretch = np.eye(len(kept)), np.concatenate([[1.0], spreads])[kept]
        rotation[1:, 1:] = directions
        whitener = rotation[kept] / stretch[:, None]
        objective = replace(standard, design=whitener @ standard.design)
        forward, back = to_standard @ rotation[kept].T * stretch, whitener @ from_standard
        if not kept.all():
            idle = rotation[~kept] @ from_standard  # changes to θ that move no score
            back = back - back[:, 1:] @ np.linalg.pinv(idle[:, 1:]) @ idle
    if standard.penalty.any():
        objective = replace(objective, penalty=back @ standard.penalty @ back.T)
    return Whitened(objective, forward, back)


def _principal_directions(design: Floats) -> tuple[Floats, Floats]:
    """By QR and not from XᵀX, whose rounding hides any spread under 1e-8."""
    terms, size = len(design) - 1, design.shape[1]
    triangle = np.zeros((terms, terms))
    for start in range(0, size, BLOCK):
        triangle = np.linalg.qr(np.vstack([triangle, design[1:, start : start + BLOCK].T]), mode="r")
    _, spreads, directions = np.linalg.svd(triangle)
    return spreads / np.sqrt(size), directions
