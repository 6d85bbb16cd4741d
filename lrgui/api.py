"""lrgui from Python: fit a model, check your own descent, and save and load weights."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from lrgui.core.model import FittedModel
from lrgui.core.settings import Settings
from lrgui.data.frames import Name
from lrgui.formats.fit_arguments import FitArguments
from lrgui.formats.reporting_model import ReportingModel
from lrgui.solver.fitting import fit_scene

if TYPE_CHECKING:
    from lrgui.solver.checking.verdict import Verdict


def fit(
    X: ArrayLike | dict[str, ArrayLike],
    y: ArrayLike,
    *,
    features: Sequence[Name] | None = None,
    categorical: Sequence[Name] = (),
    reference: Mapping[Name, object] | None = None,
    interactions: Sequence[str | tuple[Name, Name]] = (),
    counts: ArrayLike | None = None,
    trials: ArrayLike | None = None,
    failures: ArrayLike | None = None,
    missing: Sequence[object] = (),
    test: Any = None,
    test_rows: Mapping[Name, object] | str | ArrayLike | None = None,
    holdout: float = Settings.holdout,
    optimizer: str = "newton",
    rate: float | None = Settings.rate,
    steps: int | None = Settings.steps,
    batch: int = Settings.batch,
    seed: int = Settings.seed,
    shuffle: bool = Settings.shuffle,
    start: Sequence[float] | str | None = None,
    loss: str = Settings.loss,
    convention: str | None = None,
    l2: float = Settings.l2,
    l1: float = Settings.l1,
    C: float | None = None,
    l1_ratio: float | None = None,
    balance: bool = Settings.balance,
    degree: int = Settings.degree,
    standardize: bool | None = None,
    classes: Sequence[Any] | None = None,
    threshold: float = Settings.threshold,
) -> ReportingModel:
    """Fit a logistic regression of the labels `y` on the features `X`.

    `X` is a list, an array, a series, a data frame or a dictionary of columns. Words and categorical columns are
    categories, and dates count in days. `y` may be the name of a column.
    Unusable input raises `InputError`.
    Look at the model's `status` and `remarks`: a fit that has no optimum, or did not reach it, still gives a model.
    Its `summary()` has the odds ratios and the tests.

    features     the columns to use, by name or by number from 1; by default all that have no other part
    categorical  columns of numbers to read as categories
    reference    the level to compare with, as in {"rank": 4}; by default the first
    interactions products of two features, as in ["sex:age"]
    counts       how many cases each row stands for: numbers, or the name of a column
    trials       likewise; `y` then counts the successes among them, or is their share
    failures     likewise; `y` then counts the successes beside them
    missing      rows with one of these values are left out; None among them stands for NaN and its like
    test         rows to test on and never train on: (X, y), or just a table if `y` is the name of a column
    test_rows    or some of X's own: those with a value, as in {"year": 2005}, or True or False for each row
    holdout      or this share of them, drawn at random
    optimizer    gd, sgd, minibatch, momentum, adam, newton or bfgs
    rate, steps  α and the most steps; by default a safe α, and steps enough to converge
    batch, seed  the size of a mini-batch, and the seed of the shuffle and of the hold-out
    shuffle      False takes the rows in order, in sgd and minibatch
    start        the bias and the weights to start from, in the data's units; or "ones"
    loss         log or squared
    convention   whose α and λ are given: mean (the default), sum, ng or sklearn
    l2, l1       λ and λ₁ in the penalty (λ/2)‖w‖² + λ₁‖w‖₁
    C, l1_ratio  scikit-learn's, in their place; they imply its convention
    balance      True gives each class the same total weight
    degree       of the polynomial terms, 1 to 6
    standardize  False descends on the raw numbers, as all conventions but the mean do by default
    classes      the labels to keep, in order; of two, the second is y = 1
    threshold    of two classes, the second is predicted where its probability is above this
    """
    given = FitArguments(locals())
    return given.labelled(fit_scene(given.scene, given.start))


def check(X: ArrayLike | dict[str, ArrayLike], y: ArrayLike, history: Any, **keywords: Any) -> "Verdict":
    """Is this sequence of weights a correct descent on `X` and `y`? No code of yours is run.

    `history` has one vector of weights a step: a list, an array, a data frame, pairs (w, b), or the path of a file.
    The place of the bias, the scaling, the optimiser, α and λ are all worked out.

    `print(verdict)` explains. `verdict.fault` is None for a correct run, or else names the mistake; `verdict.step` is
    the first step that differs; `verdict.rate` is α on the mean loss. Unusable input raises `InputError`.

    The keywords are those of `fit`. A `rate` or an `l2` is what you meant, and is compared with what was found.
    """
    from lrgui.formats.histories import history_of
    from lrgui.solver.checking.judge import check_steps

    given = FitArguments(keywords_of_fit("check", keywords) | {"X": X, "y": y})
    return check_steps(given.scene, history_of(history), keywords)


def keywords_of_fit(function: str, given: dict[str, Any]) -> dict[str, Any]:
    """All of them, for another function that takes them."""
    defaults = fit.__kwdefaults__ or {}
    if unknown := [name for name in given if name not in defaults]:
        raise TypeError(f"{function}() got an unexpected keyword argument {unknown[0]!r}")
    return defaults | given


def load(path: str | PathLike[str]) -> ReportingModel:
    """Read a weights file. Its model predicts labels of the type that it was fitted on."""
    from lrgui.formats.weights import read_weights

    return ReportingModel.of(read_weights(Path(path)))


def save(model: FittedModel, path: str | PathLike[str]) -> None:
    """Write the weights in the format that the suffix names, such as .json, .py or .onnx."""
    from lrgui.formats.weights import write_weights

    write_weights(model, Path(path))
