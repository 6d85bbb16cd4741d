"""Rows, axes and held values in words."""

import math
from collections.abc import Sequence

import numpy as np

from lrgui.app.text import GLYPHS, class_title, number
from lrgui.core.arrays import Floats
from lrgui.core.formula import display_name
from lrgui.core.link import probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.common.chances import odds_text, probability_text
from lrgui.views.common.layers import USUAL, Layers
from lrgui.views.common.wording import short, stated

MOST_VALUES = 8  # of a row


def readout(model: Model, class_ids: list[int], x: Floats, layers: Layers = USUAL) -> list[list[str]]:
    """In full, and then ever shorter. A score or a probability is given once a layer has brought it in."""
    with_z, with_p = bool(layers & {"equation", "score"}), bool(layers & {"equation", "curve", "shading", "contours"})
    z = model.scores(x[None])
    p = probabilities(z)[:, 0]
    if len(p) > 2:
        each = [f"{GLYPHS[class_ids[k]]} {p[k]:.2f}" for k in np.argsort(-p)[:4] if with_p]
        return [each, each[:2], each[:1]]
    score = float(z[0, 0])
    each = [f"z = {number(score, 2)}"] * with_z + [f"p = {probability_text(p[1])}"] * with_p
    return [each + [tr("odds {odds}", odds=odds_text(score))] * ("odds" in layers), each, each[-1:]]


def row_title(data: Dataset, row: int) -> str:
    """Its number in the table, its class and its count."""
    k, cases = data.y[row], data.row_cases[row]
    title = f"{GLYPHS[k]} {short(class_title(data.classes[k]))}" + f" × {cases:,}" * int(cases > 1)
    if data.table_rows is None:
        return title
    at = data.table_rows[row]
    return (tr("Row {row}", row=at) if at else tr("Added point")) + "   " + title


def row_values(data: Dataset, row: int, first: Sequence[int | None]) -> list[list[str]]:
    """Ever fewer of them, beginning with these features."""
    order = [j for j in dict.fromkeys([*first, *range(len(data.features))]) if j is not None]
    return [stated(data, data.x[row], order, most) for most in range(min(len(order), MOST_VALUES), 0, -1)]


def coordinates(data: Dataset, x: Floats, axes: Sequence[int], pixel: Floats) -> list[str]:
    """Of a place on a slice, with the digits that a pixel can tell, and as many of them wherever the pointer is."""
    texts = stated(data, x, axes, len(axes))
    for at, (j, size) in enumerate(zip(axes, np.abs(pixel).tolist(), strict=False)):
        if j in data.encoding.dates:
            texts[at : at + 1] = stated(data, x.round() if size > 0.05 else x, [j], 1)
        elif j not in data.encoding.category and 0 <= (decimals := math.ceil(-math.log10(2 * size))) <= 8:
            texts[at] = f"{short(display_name(data.features[j]))} = " + f"{x[j]:z.{decimals}f}".replace("-", "−")
    return texts


def along_titles(along: Along, data: Dataset) -> tuple[str, str]:
    if along.is_plane:
        first, second, third = (f"{GLYPHS[k]} {short(class_title(data.classes[k]))}" for k in along.class_ids)
        across = tr("score of {second} − score of {first}", first=first, second=second)
        return across, tr("score of {third} − mean of the other two", third=third)
    up = tr("main direction of what is left") if isinstance(along.up, Model) else display_name(data.features[along.up])
    if along.is_lead:
        up = tr("main direction of the features") if isinstance(along.up, Model) else up
        return tr("score of its own class − best other score"), up
    return tr("score z, along w"), up
