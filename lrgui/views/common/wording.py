"""Names of features, levels and classes, short enough for a picture."""

from collections.abc import Sequence

from lrgui.app.text import one_line
from lrgui.core.arrays import Floats
from lrgui.core.encoding import Encoding
from lrgui.core.formula import display_name
from lrgui.core.messages import tr
from lrgui.data.dataset import Dataset
from lrgui.training.snapshot import Fit

LONGEST_NAME = 18
ANSWERS = {"yes", "no", "true", "false", "none", "other", "low", "medium", "high", "是", "否", "有", "无"}


def short(name: str, longest: int = LONGEST_NAME) -> str:
    name = one_line(name)
    return name if len(name) <= longest else name[: longest - 1] + "…"


def what_u_is(fit: Fit | None) -> str:
    """Beside a far point the centre is not the mean, and weights with no points do not say which it is."""
    return tr("u = (x − mean)/sd") if fit and not fit.problem.squeezed else tr("u = (x − centre)/scale")


def event(data: Dataset, class_id: int) -> str:
    """What the probability of two classes is of, such as “survived = yes”."""
    return f"{short(data.label)} = {short(data.classes[class_id])}"


def level_name(features: tuple[str, ...], encoding: Encoding, j: int, level: str) -> str:
    """“male”, but “class 2” and “student Yes”: a level stands alone only if it speaks for itself."""
    is_word = level[:1].isalpha() and len(level.encode()) > 2 and level.casefold() not in ANSWERS
    alone = is_word and not any(level in other.levels for other in encoding.categories if other.feature != j)
    return short(level) if alone else f"{short(display_name(features[j]))} {short(level)}"


def stated(data: Dataset, x: Sequence[float] | Floats, features: Sequence[int], most: int) -> list[str]:
    """“age = 30” for the first few of these features, and then how many more there are."""

    def value(j: int) -> str:
        text = data.encoding.text(j, x[j] + 0.0, 7)  # never −0
        return short(text, 20) if j in data.encoding.category or j in data.encoding.dates else text.replace("-", "−")

    shown = features if len(features) <= most + 1 else features[:most]
    rest = [more(len(features) - len(shown))] * (len(shown) < len(features))
    return [f"{short(display_name(data.features[j]))} = {value(j)}" for j in shown] + rest


def sample_of(count: int | None) -> str:
    return tr("sample of {count}", count=format(count, ",")) if count else ""


def more(count: int) -> str:
    return tr("+ {count:,} more", count=count)
