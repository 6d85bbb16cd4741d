"""How much one weight varies among bootstrap samples, beside what the formula says."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lrgui.app.numerals import term_titles
from lrgui.app.text import GLYPHS, number
from lrgui.core.geometry import between
from lrgui.core.messages import tr
from lrgui.core.uncertainty import Uncertainty
from lrgui.solver.bootstrap import Refit


class Spread(NamedTuple):
    name: str  # of the weight's term
    sd: float | None  # of the samples that have best weights, once there are two
    std_err: float | None

    @classmethod
    def of(
        cls, fits: Sequence[Refit], errors: Uncertainty | None, feature: int, pair: tuple[int, int], ids: list[int]
    ) -> "Spread":
        """Of the first weight of this feature, in the log-odds of a pair of the scene's classes."""
        models = [each.model for each in fits if each.model and not each.separated]
        if len(models) < 2:
            return cls("", None, None)
        first, second = map(ids.index, pair)
        term = next((at for at, factors in enumerate(models[0].basis.products) if factors[0][0] == feature), 0)
        name = term_titles(models[0])[term] + f" ({GLYPHS[pair[1]]} : {GLYPHS[pair[0]]})" * (len(ids) > 2)
        sd = float(np.std([between(model, first, second).coef[0, term] for model in models], ddof=1))
        return cls(name, sd, float(errors.between(first, second).std_err[0, 1 + term]) if errors else None)


def sentence(fits: Sequence[Refit], wanted: int, spread: Spread) -> str:
    parts = [tr("Sample {count:,} of {wanted:,}.", count=len(fits), wanted=wanted)]
    if spread.sd is not None:
        if spread.std_err is None:
            text = tr("The weight of {name} varies with SD {sd}; no formula gives its standard error here.")
        else:
            text = tr("The weight of {name} varies with SD {sd}; its standard error is {error}.")
        parts.append(text.format(name=spread.name, sd=number(spread.sd), error=number(spread.std_err or 0)))
    if separated := sum(each.separated for each in fits):
        parts.append(tr("Separated (dashed), and left out of the SD: {count:,}.", count=separated))
    if unfitted := sum(not each.model for each in fits):
        parts.append(tr("With no one best fit, as when a class or a level is absent: {count:,}.", count=unfitted))
    return " ".join(parts)
