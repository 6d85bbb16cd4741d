"""The tails of the normal and χ² distributions, which give p-values and intervals."""

import math
from typing import TypeVar

from lrgui.core.arrays import Floats

Share = TypeVar("Share", float, Floats)

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations


def normal_tails(z: float) -> float:
    """P(|Z| > |z|)"""
    return math.erfc(abs(z) / math.sqrt(2))


def chi2_tail(x: float, df: int) -> float:
    """P(χ² > x). Two more degrees of freedom add one term, so the tail is a finite sum with no cancellation."""
    if x <= 0:
        return 1.0
    half = x / 2
    powers = (k / 2 for k in range(df % 2, df, 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, math.fsum(terms) + (normal_tails(math.sqrt(x)) if df % 2 else 0))


def wilson_interval(share: Share, count: Share) -> tuple[Share, Share]:
    """95% for a share of so many cases. It has a width even at 0 and 1."""
    extra = Z_95**2 / count
    middle, half = share + extra / 2, (extra * (share * (1 - share) + extra / 4)) ** 0.5
    return (middle - half) / (1 + extra), (middle + half) / (1 + extra)
