"""`lrgui.show`: the window from a script, and a player in a notebook. Importing this does not load Qt."""

from inspect import Signature, signature
from typing import Any

from numpy.typing import ArrayLike

from lrgui.api import fit, keywords_of_fit
from lrgui.core.messages import InputError, tr
from lrgui.core.settings import SETTINGS, Settings
from lrgui.data.scene import Scene
from lrgui.formats.fit_arguments import FitArguments
from lrgui.formats.histories import history_of
from lrgui.formats.reporting_model import ReportingModel
from lrgui.formats.saved_scene import SavedScene
from lrgui.showing.notebook import in_a_notebook, show_player
from lrgui.showing.window import show_window
from lrgui.solver.checking.lone_vector import is_lone_vector
from lrgui.solver.problem import check_terms
from lrgui.training.both_runs import both_runs

# Newton's method is the quickest way to the answer, but descent is the one to watch.
DEFAULTS = {"optimizer": Settings.optimizer}


def show(
    X: ArrayLike | dict[str, ArrayLike] | None = None,
    y: ArrayLike | None = None,
    history: Any = None,
    *,
    inline: bool | None = None,
    **keywords: Any,
) -> ReportingModel | None:
    """Watch a logistic regression of `y` on `X` being fitted, and get the model.

    From a script or a terminal this opens the window, and waits until it is closed. It gives the model as you left it,
    or None if there was none. With no `X` and `y`, the canvas is empty.
    In a notebook it shows the run as a player, and gives the model of the last frame.

    history   the weights of your own code, one vector a step, to play beside the correct run, whose model you get
    inline    False opens the window from a notebook too, on the computer where its kernel runs

    The other keywords are those of `lrgui.fit`, except that the optimiser is gd unless you choose another.
    """
    every = keywords_of_fit("show", DEFAULTS | keywords)
    inline = in_a_notebook() if inline is None else inline
    if X is None and y is None:
        given, saved = None, _empty_canvas(keywords, history, inline)
    elif X is None or y is None:
        raise InputError(tr("Give both X and y. If X is a table, y may be the name of one of its columns."))
    else:
        given = FitArguments(every | {"X": X, "y": y})
        saved = _scene(given, history)
    model, scene = (show_player(saved), saved.scene) if inline else show_window(saved)
    if model is None:
        return None
    return given.labelled(model, scene) if given else ReportingModel.of(model, lambda: scene)


def _scene(given: FitArguments, history: Any) -> SavedScene:
    data, settings = given.scene.data, given.scene.settings
    check_terms(data, data.basis(settings.degree))
    if history is None:
        return SavedScene(given.scene, given.start)
    if is_lone_vector(steps := history_of(history), given.scene):
        raise InputError(tr("One vector of weights is no history. To see it, give start=[b, w1, w2, …] and steps=0."))
    runs = both_runs(given.scene, steps, lambda: None)  # here, where an error can be raised
    return SavedScene(runs.scene, history=runs.history)


def _empty_canvas(keywords: dict[str, Any], history: Any, inline: bool) -> SavedScene:
    if of_data := [name for name in keywords if name not in SETTINGS] + ["history"] * (history is not None):
        raise InputError(tr("{name} needs X and y.", name=of_data[0]))
    if inline:
        raise InputError(tr("A notebook's player needs X and y. lrgui.show(inline=False) opens the empty window."))
    return SavedScene(Scene(settings=Settings(**keywords)))


def _with_every_keyword() -> Signature:
    """For help() and a notebook's completion."""
    own = [each for each in signature(show).parameters.values() if each.kind is not each.VAR_KEYWORD]
    more = [each for each in signature(fit).parameters.values() if each.kind is each.KEYWORD_ONLY]
    more = [each.replace(default=DEFAULTS.get(each.name, each.default)) for each in more]
    return signature(show).replace(parameters=[*own, *more])


show.__signature__ = _with_every_keyword()  # type: ignore[attr-defined]
