"""The scene that shows weights from a file: paused, with their degree and threshold."""

import re
from dataclasses import replace

import numpy as np

from lrgui.app.ranges import EMPTY, PROBABILITY
from lrgui.core.arrays import Floats
from lrgui.core.feature_matrix import default_names, known_codes
from lrgui.core.features import Basis
from lrgui.core.label_types import NUMBER, label_key
from lrgui.core.link import per_class
from lrgui.core.messages import InputError, tr
from lrgui.core.model import FittedModel
from lrgui.core.provenance import Provenance
from lrgui.core.settings import Settings
from lrgui.data.dataset import Dataset
from lrgui.data.labels import listed
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene, ViewRange
from lrgui.formats.source import chosen_again
from lrgui.views.canvas.numbers.slice import telling_range


def on_empty_canvas(model: FittedModel) -> SavedScene:
    data = Dataset(
        np.empty((0, len(model.features))),
        features=model.features,
        classes=model.classes,
        percent_as_points=model.percent_as_points,
        encoding=model.basis.encoding,
    )
    scene = Scene(data, _settings(model, Settings()))
    view = _view(model) if data.planar else None
    return SavedScene(scene, model, playing=False, view=view, provenance=Provenance.of(model))


def with_columns_of(model: FittedModel, saved: SavedScene) -> SavedScene:
    """The model's features chosen from the scene's table, if it has them all and no edit would be lost."""
    data, source, theirs = saved.scene.data, saved.source, _keys(model.features)
    if not source or set(theirs) == set(_keys(data.features)) or model.features == default_names(len(data.features)):
        return saved
    choice, taken = source.choice, (source.choice.label, *source.choice.counting)
    place = {label_key(column.name): k for k, column in enumerate(source.table.columns) if k not in taken}
    if len(set(theirs) & set(place)) < len(theirs):
        return saved
    features = tuple(place[key] for key in theirs)
    categorical = tuple(features[j] for j in model.basis.encoding.category)
    choice = replace(choice, features=features, categorical=categorical, reference=(), interactions=())
    chosen = chosen_again(source, data, choice, model.basis.degree)
    if any(chosen.lost):
        return saved
    return replace(saved, scene=replace(saved.scene, data=chosen.data), source=chosen.source, view=None)


def on_these_points(model: FittedModel, saved: SavedScene) -> SavedScene:
    """Columns and classes are matched by name, and put in the model's order; by position if one side has no names."""
    data = _with_classes_of(model, saved.scene.data)
    turned = _with_features_of(model, data)
    shown = replace(model, features=turned.features, classes=turned.classes)
    scene = Scene(turned, _settings(model, saved.scene.settings))
    view = saved.view if turned is data else None
    return SavedScene(scene, shown, playing=False, view=view, tab=saved.tab, provenance=Provenance.of(model))


def _settings(model: FittedModel, settings: Settings) -> Settings:
    """What was minimised comes along, so that weights which were the optimum still are."""
    if model.settings:
        settings = replace(settings.in_convention(model.settings.convention, model.samples), **model.settings.problem)
    return replace(settings, degree=model.basis.degree, threshold=model.threshold)


def _with_features_of(model: FittedModel, data: Dataset) -> Dataset:
    """With the model's levels, references and interactions."""
    places, encoding = _places(model, data), model.basis.encoding
    if places == list(range(len(data.features))) and data.encoding == encoding:
        return data
    x = np.array([_column(model, j, data, place) for j, place in enumerate(places)]).T
    return replace(data, x=x, features=tuple(data.features[k] for k in places), encoding=encoding)


def _places(model: FittedModel, data: Dataset) -> list[int]:
    """Where each of the model's features is. Points on a plane keep both of theirs, which may be in no file."""
    theirs, ours = _keys(model.features), _keys(data.features)
    same_count, unnamed = len(theirs) == len(ours), _unnamed(theirs, r"x\d+") or _unnamed(ours, r"x\d+")
    if theirs != ours and (same_count or not data.planar):
        place = {key: k for k, key in enumerate(ours)}
        if len(set(theirs) & set(place)) == len(theirs):
            return [place[key] for key in theirs]
    if theirs == ours or (same_count and unnamed):
        return list(range(len(ours)))
    message = tr("These weights are for the features {theirs}, but the points have {ours}.")
    text = message.format(theirs=listed(model.features), ours=listed(data.features))
    if len(theirs) > 2 and (absent := [name for name in model.features if label_key(name) not in ours]):
        text += " " + tr("They lack {names}.", names=listed(absent, 4))
    raise InputError(text)


def _column(model: FittedModel, feature: int, data: Dataset, place: int) -> Floats:
    """One of the points' features, as the model holds it. Numbers may be levels on either side."""
    name, values, encoding = data.features[place], data.x[:, place], model.basis.encoding
    ours, theirs = data.encoding.category.get(place), encoding.category.get(feature)
    if not theirs and (place in data.encoding.dates) != (feature in encoding.dates):
        raise InputError(tr("“{name}” is a date in only one of the weights and the points.", name=name))
    if not ours and not theirs:
        return values
    distinct, rows = np.unique(values, return_inverse=True)
    spellings = [data.encoding.text(place, value) for value in distinct.tolist()]
    return (known_codes(theirs, name, spellings) if theirs else _numbers(name, spellings))[rows]


def _numbers(name: str, levels: list[str]) -> Floats:
    if words := [level for level in levels if not NUMBER.fullmatch(label_key(level))]:
        message = tr("These weights take “{name}” for a number, but the points have {levels}.")
        raise InputError(message.format(name=name, levels=listed(words, 4)))
    return np.array([float(label_key(level)) for level in levels])


def _with_classes_of(model: FittedModel, data: Dataset) -> Dataset:
    used = [k for k, count in enumerate(data.counts) if count]
    places = used if len(used) > 1 else list(range(len(data.classes)))
    names = tuple(data.classes[k] for k in places)
    theirs, ours = _keys(model.classes), _keys(names)
    if len(set(ours)) == len(ours) and sorted(theirs) == sorted(ours):
        return data.with_classes([places[ours.index(key)] for key in theirs])
    if len(theirs) == len(ours) and (_unnamed(theirs, r"-?\d") or _unnamed(ours, r"-?\d")):
        return data.with_classes(places)
    message = tr("These weights are for the classes {theirs}, but the points have {ours}.")
    raise InputError(message.format(theirs=listed(model.classes), ours=listed(names)))


def _keys(names: tuple[str, ...]) -> list[str]:
    return [label_key(name) for name in names]


def _unnamed(keys: list[str], pattern: str) -> bool:
    return all(re.fullmatch(pattern, key) for key in keys)


def _view(model: FittedModel) -> ViewRange:
    """The empty canvas's own, if the boundary is a line that crosses it."""
    basis, weights = model.basis, per_class(model.weights)
    intercept, *slopes = (weights[-1] - weights[0]).tolist()
    crosses = basis == Basis.raw(len(model.features), 1) and abs(intercept) < EMPTY[1] * sum(map(abs, slopes))
    ranges = [EMPTY if crosses else telling_range([model], j) for j in range(len(model.features))]
    return ranges[0], ranges[1] if len(ranges) == 2 else PROBABILITY
