"""What a lesson is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from lrgui.app.keys import with_key_names
from lrgui.core.arrays import Floats
from lrgui.core.features import Basis
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import LANGUAGES, InputError, language, tr
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.core.validation import Keys, checked, table, within
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene, ViewRange
from lrgui.solver.fitting import fit_scene
from lrgui.views.common.options import feature_values
from lrgui.views.derivations.derivation import Line
from lrgui.views.derivations.options import DERIVATIONS
from lrgui.views.tabs import CHOICES

Number = within(float, -MAX_MAGNITUDE, MAX_MAGNITUDE)


@dataclass(frozen=True)
class Text:
    """The same words in one language or more. `str` gives them in the current one, or else in the first."""

    versions: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return with_key_names(self.written_in(language()))

    def written_in(self, code: str) -> str:
        return self.versions.get(code) or next(iter(self.versions.values()), "")


def text(longest: int, *, verbatim: bool = False) -> Callable[[object], Text]:
    """One string, or one for each language."""
    words = partial(_words, longest=longest, verbatim=verbatim)

    def read(value: object) -> Text:
        if isinstance(value, dict) and value:
            return Text(table(dict.fromkeys(LANGUAGES, words))(value))
        return Text({"": words("" if value == {} else value)})

    return read


def _words(value: object, longest: int, verbatim: bool) -> str:
    """Line breaks are the file's, not the panel's."""
    if not (words := " ".join(checked(value, str).split())):
        raise InputError(tr("It is empty."))
    if len(words := str(value) if verbatim else words) > longest:
        message = tr("It has {count:,} characters, and the limit is {limit:,}.")
        raise InputError(message.format(count=len(words), limit=longest))
    return words


def places(names: Sequence[Text]) -> dict[str, int]:
    """By each name in any language. Where two languages disagree, the first decides."""
    return {name.written_in(code): place for code in reversed(LANGUAGES) for place, name in enumerate(names)}


def _choices_of_kind(kind: object) -> set[str]:
    return {name for name, option in CHOICES.items() if option.kind is kind}


def _in_this_language(name: Any, names: Sequence[Text]) -> Any:
    place = places(names).get(name)
    return name if place is None else str(names[place])


@dataclass(frozen=True, eq=False)
class PointSet:
    base: Dataset = field(default_factory=Dataset)
    features: tuple[Text, ...] = ()  # in place of the names that `base` has
    classes: tuple[Text, ...] = ()
    label: Text = field(default_factory=Text)
    levels: Mapping[int, tuple[Text, ...]] = field(default_factory=dict)  # of each category, by its feature

    def data(self) -> Dataset:
        """With its names in the current language."""
        base, features, classes = self.base, tuple(map(str, self.features)), tuple(map(str, self.classes))
        named = (each._replace(levels=tuple(map(str, self.levels[each.feature]))) for each in base.encoding.categories)
        return replace(
            base,
            features=features or base.features,
            classes=classes or base.classes,
            label=str(self.label) or base.label,
            encoding=replace(base.encoding, categories=tuple(named)),
        )

    def translated(self, choices: Keys) -> Keys:
        """Some choices name features and levels, in whichever language they were written."""
        choices = choices.copy()
        for name in choices.keys() & _choices_of_kind(str):
            choices[name] = _in_this_language(choices[name], self.features)
        for name in choices.keys() & _choices_of_kind(feature_values):
            levels = {feature: self.levels.get(j, ()) for feature, j in places(self.features).items()}
            choices[name] = {
                _in_this_language(feature, self.features): _in_this_language(value, levels.get(feature, ()))
                for feature, value in choices[name].items()
            }
        return choices


@dataclass(frozen=True, eq=False)
class Weights:
    values: Floats  # [scores, 1 + terms]
    basis: Basis
    classes: tuple[int, ...]  # those of the points that take part

    def model(self, data: Dataset, threshold: float) -> Model:
        basis, classes = replace(self.basis, encoding=data.encoding), tuple(data.classes[k] for k in self.classes)
        return Model(data.features, classes, basis, self.values, threshold, percent_as_points=data.percent_as_points)


@dataclass(frozen=True, eq=False)
class Setup:
    """The whole window at the start of a step. It owes nothing to the step before."""

    points: PointSet
    settings: Settings
    weights: Weights | Literal["best"] | None  # None is zeros
    play: bool
    pace: float | None
    view: ViewRange | None
    probe: Floats | None
    tab: str
    choices: Keys
    highlight: str | int | None  # the name of a plot or control, or a row of the points
    show: tuple[str, ...]  # the parts on the stage; with none, the full window is shown

    def looks_like(self, other: "Setup") -> bool:
        """The same pictures of the same points, whatever the weights."""
        parts = ("points", "show", "view", "tab", "choices")
        return all(getattr(self, name) == getattr(other, name) for name in parts)

    def saved(self) -> SavedScene:
        data = self.points.data()
        model: Model | None = None
        if isinstance(self.weights, str):
            model = fit_scene(Scene(data, replace(self.settings, optimizer="newton", steps=None)))
        elif self.weights is not None:
            model = self.weights.model(data, self.settings.threshold)
        choices = self.points.translated(self.choices)
        return SavedScene(Scene(data, self.settings), model, 0, self.play, self.view, self.tab, options=choices)


@dataclass(frozen=True)
class Between:
    low: float
    high: float


@dataclass(frozen=True)
class Goal:
    """Something to try. It is done once everything in `until` holds at the same moment."""

    text: Text
    until: Mapping[str, object]  # what is measured: the value that it must have, or a `Between`
    done: Text

    def is_done(self, measured: Mapping[str, object]) -> bool:
        return all(_meets(measured.get(name), wanted) for name, wanted in self.until.items())


def _meets(value: object, wanted: object) -> bool:
    if isinstance(wanted, Between):
        return isinstance(value, int | float) and wanted.low <= value <= wanted.high
    if isinstance(wanted, dict):  # some of the features
        return isinstance(value, dict) and all(_meets(value.get(name), each) for name, each in wanted.items())
    if isinstance(wanted, list):  # the runners of a race, in any order
        return isinstance(value, list) and set(value) == set(wanted)
    return value == wanted


@dataclass(frozen=True)
class Answer:
    text: Text
    reply: Text
    right: bool = False


@dataclass(frozen=True)
class NumberQuestion:
    """It is answered by typing a number."""

    value: float
    reply: Text
    within: float = 0
    hint: Text = field(default_factory=Text)

    @property
    def accepted(self) -> tuple[float, float]:
        reach = self.within + 1e-9 * abs(self.value)
        return self.value - reach, self.value + reach

    def accepts(self, typed: float | None) -> bool:
        return typed is not None and self.accepted[0] <= typed <= self.accepted[1]


@dataclass(frozen=True, eq=False)
class Step:
    setup: Setup | None  # None leaves the user's own work in the window
    question: Text = field(default_factory=Text)
    text: Text = field(default_factory=Text)
    caption: Text = field(default_factory=Text)
    formula: str = ""
    derivation: str = ""
    task: Goal | None = None
    answers: tuple[Answer, ...] = ()
    number: NumberQuestion | None = None
    outcome: Setup | None = None  # shown once the user has committed to an answer, or has asked for the solution

    @property
    def lines(self) -> tuple[Line, ...]:
        return DERIVATIONS[self.derivation].lines if self.derivation else ()

    @property
    def asks(self) -> bool:
        return bool(self.task or self.answers or self.number)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: Text
    steps: tuple[Step, ...]
