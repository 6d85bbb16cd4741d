"""What is in the window, as the keys of a lesson."""

import json
import math
from contextlib import suppress
from typing import Any

import numpy as np

from lrgui.app.state import AppState
from lrgui.core.arrays import Floats
from lrgui.core.limits import MAX_MAGNITUDE
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.settings import Settings
from lrgui.core.validation import Keys, checked
from lrgui.data.dataset import Dataset
from lrgui.data.scene import Scene
from lrgui.formats.encoding_keys import encoding_keys
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons.course import MAX_BYTES, MAX_VALUES
from lrgui.lessons.reader import SETUP_KEYS
from lrgui.lessons.rows import MOST_POINTS, write_rows
from lrgui.views.canvas.how_sure import shows_band
from lrgui.views.canvas.options import BAND
from lrgui.views.common.options import ENLARGED
from lrgui.views.tabs import CHOICES, TABS

MOST_CELLS = MAX_VALUES * 9 // 10


def points_keys(data: Dataset) -> Keys:
    if len(data) > MOST_POINTS or data.x.size + len(data) > MOST_CELLS:
        message = tr(
            "A lesson holds up to {rows:,} rows and {cells:,} cells, and this table has {count:,} rows by {width}."
        )
        raise InputError(message.format(rows=MOST_POINTS, cells=MOST_CELLS, count=len(data), width=data.x.shape[1] + 1))
    keys: Keys = {"features": list(data.features), "classes": list(data.classes)}
    keys |= {"label": data.label} if data.label.strip() and data.label != Dataset.label else {}
    keys |= {"percent_as_points": True} if data.percent_as_points else {}
    return keys | encoding_keys(data.encoding) | write_rows(data)


def check_room(sets: Keys) -> None:
    """Before they are added to a lesson that could then not be saved. A tenth is left for its steps."""
    rows = "".join(points.get("rows", "") for points in sets.values())
    if rows.count(",") + rows.count("\n") > MOST_CELLS or len(rows.encode(errors="replace")) > 0.9 * MAX_BYTES:
        raise InputError(
            tr("There is no room for this table in the lesson. Use fewer rows or columns, or another lesson.")
        )


def same_points(a: Dataset, b: Dataset) -> bool:
    names = ("features", "classes", "label", "encoding", "percent_as_points")
    arrays = ("x", "y", "cases", "test", "table_rows")
    return all(getattr(a, name) == getattr(b, name) for name in names) and all(
        np.array_equal(getattr(a, name), getattr(b, name)) for name in arrays
    )


def scene_keys(saved: SavedScene) -> Keys:
    """All but the points. What is as in a new window is left out, and so is a view that could not be read back."""
    settings, tab = vars(saved.scene.settings), TABS[saved.tab]
    options = json.loads(json.dumps(saved.options or {}, default=np.generic.item))
    choices = {
        name: value
        for name, value in options.items()
        if name in CHOICES and name != ENLARGED.name and _readable(value, CHOICES[name].kind)
    }
    view = saved.view and [list(map(float, each)) for each in saved.view]
    usual = vars(Settings(standardize=saved.scene.settings.book.standardize))
    keys = {
        "settings": {name: value for name, value in settings.items() if value != usual[name]},
        "weights": saved.model and _weights(saved.model, saved.scene),
        "view": view if _readable(view, SETUP_KEYS["view"]) else None,
        "tab": tab.name,
        "page": options.get(tab.page.name, tab.page.default) if len(tab.pages) > 1 else None,
        "choices": choices,
    }
    return {key: value for key, value in keys.items() if value}


def view_keys(state: AppState) -> Keys:
    """With what a scene does not keep: the pace, the selected point and the probe."""
    keys, view, pace = scene_keys(state.saved()), state.view, state.playback.pace
    if state.data.planar and state.document.source and shows_band(state):  # a lesson's points are from no file
        keys["choices"] = keys.get("choices", {}) | {BAND.name: True}
    if state.playback.running:
        keys["play"] = True
    if pace is not None:
        keys["pace"] = "flat out" if math.isinf(pace) else pace
    if view.selected is not None and view.selected < len(state.document.committed):
        keys["highlight"] = int(view.selected) + 1
    if view.tab == "theory" and view.probe is not None and _within_range(view.probe):
        keys["probe"] = view.probe.tolist()
    return keys


def _weights(model: Model, scene: Scene) -> object:
    data, basis = scene.data, model.basis
    if not (model.weights.any() and _within_range(model.weights)):
        return None
    named = set(model.classes) <= set(data.classes)  # loaded weights may have other names for them
    classes = list(map(data.classes.index, model.classes)) if named else list(range(len(model.classes)))
    keys: Keys = {"values": model.weights[0].tolist() if len(model.weights) == 1 else model.weights.tolist()}
    if basis != data.basis(basis.degree):
        keys |= {"center": list(map(float, basis.center)), "scale": list(map(float, basis.scale))}
    if basis.degree != scene.settings.degree:
        keys["degree"] = basis.degree
    if classes != list(range(len(data.classes))):
        keys["classes"] = classes
    return keys if len(keys) > 1 else keys["values"]


def _within_range(values: Floats) -> bool:
    return bool((np.abs(values) <= MAX_MAGNITUDE).all())


def _readable(value: object, kind: Any) -> bool:
    with suppress(InputError):
        checked(value, kind)
        return True
    return False
