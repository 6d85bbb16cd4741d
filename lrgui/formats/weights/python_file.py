"""Weights as a Python module that needs only NumPy."""

from collections.abc import Iterable

from lrgui.core.feature_matrix import default_names
from lrgui.core.features import Term
from lrgui.core.formula import is_scaled
from lrgui.core.label_types import NUMBER, plain_labels
from lrgui.core.model import Model
from lrgui.formats.cells import distinct_names

LINE = 100

# Names enter only through repr(), never a comment or a docstring, so none can become code.
MODULE = '''\
"""A logistic regression model, exported by lrgui. It needs only NumPy."""

{imports}import numpy as np

{constants}

def terms(x):
    """What each weight in a row of COEF multiplies."""
{scaling}    return [
{terms}    ]


{readers}def columns(X):
    """By name, from a data frame, a dictionary of columns, or a row for each point."""
    given = list(X if isinstance(X, dict) else getattr(X, "columns", []))
    if not set(FEATURES) <= set(given):
{other_names}        rows = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
        rows = rows.reshape({flat_shape}) if rows.ndim < 2 else rows
        if rows.shape[1:] != (len(FEATURES),):
            raise ValueError(f"X needs one column for each of {{FEATURES}}")
        X = dict(zip(FEATURES, rows.T))
    return {{name: read(name, np.asarray(X[name])) for name in FEATURES}}


def read(name, column):
{reading}    numbers = np.asarray(column, dtype=float)
    if not np.isfinite(numbers).all():
        raise ValueError(f"{{name!r}} has a value that is missing or infinite")
    return numbers


def scores(X):
    """z = w.x + b, with a row for each point."""
    return np.column_stack(terms(columns(X))) @ COEF.T + INTERCEPT


'''

SCALING = "    u = {name: (x[name] - CENTER[name]) / SCALE[name] for name in CENTER}\n"

OTHER_NAMES = """\
        if any(isinstance(name, str) for name in given):
            raise ValueError(f"X needs the columns {FEATURES}, but has {given}")
"""

LEVEL_READER = f'''\
def key(value):
    """What the spellings of a level have in common: "Yes" is " yes", and 2 is "2.0"."""
    text = value.decode() if isinstance(value, bytes) else str(value)
    if not isinstance(value, str) and text in ("None", "nan", "NaT", "<NA>"):
        return None
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("−", "-").split())
    number = re.fullmatch(r"{NUMBER.pattern}", text)
    return Decimal(text) if number else text


def levels(name, column):
    """Each value as LEVELS spells it."""
    known = {{key(level): level for level in LEVELS[name]}}
    for value in column:
        if key(value) not in known:
            raise ValueError(f"The model has not seen the level '{{value}}' of {{name!r}}. It knows {{LEVELS[name]}}")
    return np.array([known[key(value)] for value in column], dtype=object)


'''
LEVEL_READING = "    if name in LEVELS:\n        return levels(name, column)\n"

DATE_READER = '''\
def days(value):
    """Since 1970-01-01, of a date or of text such as "2024-03-15". A number is in days already."""
    if isinstance(value, (int, float, np.number)):
        return value
    if getattr(value, "tzinfo", None):
        value = value.replace(tzinfo=None)  # by the clock on the wall
    return (np.datetime64(value, "ms") - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")


'''
DATE_READING = "    if name in DATES:\n        column = [days(value) for value in column]\n"

TWO_CLASSES = '''\
def sigmoid(z):
    """1 / (1 + exp(-z)), written so that it cannot overflow."""
    return np.exp(-np.logaddexp(0, -z))


def predict_proba(X):
    """The probability of each class: a row for each point, a column for each of CLASSES."""
    z = scores(X)
    return np.hstack([sigmoid(-z), sigmoid(z)])


def predict(X, threshold={threshold!r}):
    """The second class where its probability is above the threshold, otherwise the first."""
    second = scores(X)[:, 0] > np.log(threshold) - np.log1p(-threshold)  # the same test, in log-odds
    return np.where(second, CLASSES[1], CLASSES[0])
'''

MORE_CLASSES = '''\
def predict_proba(X):
    """The softmax of the scores: a row for each point, a column for each of CLASSES."""
    z = scores(X)
    powers = np.exp(z - z.max(axis=1, keepdims=True))  # the shift cancels, and prevents overflow
    return powers / powers.sum(axis=1, keepdims=True)


def predict(X):
    """The most probable class of each point."""
    return np.array(CLASSES)[scores(X).argmax(axis=1)]
'''


def encode(model: Model) -> bytes:
    names, encoding = distinct_names(model.features), model.basis.encoding
    words, dates = bool(encoding.categories), bool(encoding.dates)
    module = MODULE.format(
        imports="import re\nimport unicodedata\nfrom decimal import Decimal\n\n" * words,
        constants=_constants(model, names),
        scaling=SCALING * is_scaled(model.basis),
        terms="".join(f"        {_term(model, names, term)},\n" for term in model.basis.products),
        readers=LEVEL_READER * words + DATE_READER * dates,
        other_names=OTHER_NAMES * (model.features != default_names(len(names))),
        flat_shape="-1, 1" if len(names) == 1 else "1, -1",
        reading=LEVEL_READING * words + DATE_READING * dates,
    )
    ending = TWO_CLASSES.format(threshold=float(model.threshold)) if len(model.classes) == 2 else MORE_CLASSES
    return (module + ending).encode()


def _constants(model: Model, names: list[str]) -> str:
    basis, encoding = model.basis, model.basis.encoding
    lines = [
        f"FEATURES = {_display(map(repr, names))}  # the columns of X",
        f"CLASSES = {_display(map(repr, plain_labels(model.class_labels).tolist()))}",
    ]
    if encoding.categories:
        levels = (f"{names[j]!r}: {list(map(str, levels))!r}" for j, levels, _ in encoding.categories)
        lines += ["# The level that has no term below is the reference.", f"LEVELS = {_display(levels, '{}')}"]
    if encoding.dates:
        lines.append(f"DATES = {_display(repr(names[j]) for j in encoding.dates)}")
    if is_scaled(basis):
        for constant, values in (("CENTER", basis.center), ("SCALE", basis.scale)):
            lines.append(
                f"{constant} = " + _display((f"{names[j]!r}: {float(values[j])}" for j in basis.numbers), "{}")
            )
    rows = (_display(map(repr, row), indent="    ") for row in model.coef.tolist())
    lines += ["", f"COEF = np.array({_display(rows)})", f"INTERCEPT = np.array({model.intercept.tolist()})"]
    return "\n".join(lines) + "\n"


def _term(model: Model, names: list[str], term: Term) -> str:
    """Such as (x['sex'] == 'male') * x['age'] ** 2."""
    category, variable = model.basis.encoding.category, "u" if is_scaled(model.basis) else "x"
    return " * ".join(
        f"(x[{names[j]!r}] == {str(category[j].levels[n - 1])!r})"
        if j in category
        else f"{variable}[{names[j]!r}]" + f" ** {n}" * (n > 1)
        for j, n in term
    )


def _display(items: Iterable[str], brackets: str = "[]", indent: str = "") -> str:
    """A list or a dictionary, on as many lines as it needs."""
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1] + item) > LINE:
            lines.append("")
        lines[-1] += f"{item}, "
    if len(lines) == 1 and "\n" not in lines[0]:
        return brackets[0] + lines[0].removesuffix(", ") + brackets[1]
    return brackets[0] + "\n" + "".join(f"{indent}    {line.rstrip()}\n" for line in lines) + indent + brackets[1]
