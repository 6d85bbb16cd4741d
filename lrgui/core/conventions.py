"""Whose α and λ the settings hold. Books differ only in what they divide by m, the number of training cases.

The solver always minimises the mean: (1/m) Σ loss + λ₁‖w‖₁ + (λ/2)‖w‖².
"""

from dataclasses import dataclass

from lrgui.core.messages import phrase


@dataclass(frozen=True)
class Convention:
    title: str
    summed_loss: bool = False  # J, and the gradient that α multiplies, are sums over the cases
    summed_penalty: bool = False  # λ and λ₁ are set against the sum of the losses, so they are m times the mean's
    standardize: bool = False  # whether its numbers are for standardised weights, unless the user says otherwise
    inverse: bool = False  # the penalty is typed as C = 1/(λ + λ₁), with the share that is λ₁

    def loss_scale(self, cases: int) -> int:
        """Its J and ∇J on so many cases, over the mean's."""
        return cases if self.summed_loss else 1

    def penalty_scale(self, cases: int) -> int:
        """Its λ over the mean's."""
        return cases if self.summed_penalty else 1


CONVENTIONS = {
    "mean": Convention(phrase("Mean##convention"), standardize=True),
    "sum": Convention(phrase("Sum##convention"), summed_loss=True, summed_penalty=True),
    "ng": Convention(phrase("Andrew Ng"), summed_penalty=True),
    "sklearn": Convention(phrase("scikit-learn"), summed_penalty=True, inverse=True),
}
