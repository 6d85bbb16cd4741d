"""Rows, axes and held values in words."""

from collections.abc import Sequence

import numpy as np

from lrgui.app.text import GLYPHS, class_title, number
from lrgui.core.arrays import Floats
from lrgui.core.formula import display_name
from lrgui.core.geometry import odds
from lrgui.core.link import probabilities
from lrgui.core.messages import tr
from lrgui.core.model import Model
from lrgui.data.dataset import Dataset
from lrgui.views.canvas.numbers.along import Along
from lrgui.views.common.wording import short

MOST_VALUES = 8  # of a row
LONGEST_LINE = 44


def readout(model: Model, class_ids: list[int], x: Floats) -> str:
    z = model.scores(x[None])
    p = probabilities(z)[:, 0]
    if len(p) > 2:
        return "   ".join(f"{GLYPHS[class_ids[k]]} {p[k]:.2f}" for k in np.argsort(-p)[:4])
    ratio = odds(abs(score := float(z[0, 0])))
    shown = f"{ratio:.1f}" if ratio < 1000 else number(ratio, 2)
    chances = f"{shown} : 1" if score >= 0 else f"1 : {shown}"
    return tr("z = {z}   p = {p}   odds {odds}", z=number(score, 2), p=number(p[1], 3), odds=chances)


def stated(data: Dataset, x: Sequence[float] | Floats, features: Sequence[int], most: int) -> list[str]:
    """“age = 30” for the first few of these features, and then how many more there are."""

    def value(j: int) -> str:
        text = data.encoding.text(j, x[j], 7)
        return short(text, 20) if j in data.encoding.category or j in data.encoding.dates else text.replace("-", "−")

    shown = features if len(features) <= most + 1 else features[:most]
    rest = [more(len(features) - len(shown))] * (len(shown) < len(features))
    return [f"{short(display_name(data.features[j]))} = {value(j)}" for j in shown] + rest


def more(count: int) -> str:
    return tr("+ {count:,} more", count=count)


def row_title(data: Dataset, row: int) -> str:
    """Its number in the table, its class and its count."""
    k, cases = data.y[row], 1 if data.cases is None else data.cases[row]
    title = f"{GLYPHS[k]} {short(class_title(data.classes[k]))}" + f" × {cases:,}" * int(cases > 1)
    if data.table_rows is None:
        return title
    at = data.table_rows[row]
    return (tr("Row {row}", row=at) if at else tr("Added point")) + "   " + title


def row_values(data: Dataset, row: int, first: Sequence[int | None]) -> list[str]:
    """A few lines, beginning with these features."""
    order = [j for j in dict.fromkeys([*first, *range(len(data.features))]) if j is not None]
    lines: list[str] = []
    for text in stated(data, data.x[row], order, MOST_VALUES):
        if lines and len(lines[-1] + text) < LONGEST_LINE:
            lines[-1] += "   " + text
        else:
            lines.append(text)
    return lines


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
