"""The .lrgui file: a zip of scene.json, x.npy and y.npy. docs/files.md describes it."""

import json
import zipfile
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from lrgui.core.limits import MAX_CLASSES, MAX_MAGNITUDE, MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.core.settings import Settings
from lrgui.core.validation import Keys, Words, at, checked, get, table
from lrgui.data.dataset import Dataset
from lrgui.data.edits import with_one_feature, with_two_features
from lrgui.data.scene import Scene
from lrgui.formats.archive import MEGABYTE, Archive, reading
from lrgui.formats.atomic import atomic_write
from lrgui.formats.document import check_format, distinct, from_json, names, numbers, read_settings, to_json, whole
from lrgui.formats.saved_scene import SavedScene, ViewRange
from lrgui.formats.weights.keys import model_keys, read_model

SUFFIX = ".lrgui"
FORMAT, VERSION = "lrgui-scene", 2
MAX_BYTES = 40 * MEGABYTE  # the most points take 34
MAX_JSON_BYTES = 4 * MEGABYTE


def write_scene(saved: SavedScene, path: Path | str) -> None:
    """A model, a view or an option that could not be read back is left out, rather than cost the user the points."""
    shown, model, view = saved.scene.data, saved.model, saved.view
    data = with_two_features(shown) if shown.hidden else shown
    keys = {
        "format": FORMAT,
        "version": VERSION,
        "features": list(data.features),
        **({"one_feature": True} if shown.hidden else {}),
        "classes": list(data.classes),
        "label": data.label,
        **({"percent_as_points": True} if data.percent_as_points else {}),
        "settings": asdict(saved.scene.settings),
        "model": model_keys(model) | {"classes": list(model.classes)} if model and _suits(model, shown) else None,
        "provenance": asdict(saved.provenance) if saved.provenance else None,
        "step": saved.step,
        "playing": saved.playing,
        "view": view if view and _has_area(view) else None,
        "tab": saved.tab,
        "options": json.loads(json.dumps(saved.options, default=np.generic.item), parse_constant=lambda _: None),
    }
    with atomic_write(Path(path)) as file, zipfile.ZipFile(file, "w") as archive:  # not compressed: that is 20× slower
        archive.writestr(zipfile.ZipInfo("scene.json"), to_json(keys) + "\n")
        for name, array in (
            ("x.npy", np.ascontiguousarray(data.x, "<f8")),
            ("y.npy", np.ascontiguousarray(data.y, np.uint8)),
        ):
            with archive.open(name, "w") as member:  # np.save would copy the array, and hold the GIL meanwhile
                np.lib.format.write_array_header_1_0(member, np.lib.format.header_data_from_array_1_0(array))
                member.write(array.ravel().view(np.uint8).data)


def read_scene(path: Path | str) -> SavedScene:
    with reading(Path(path), MAX_BYTES) as content:
        if not content.startswith(b"PK"):
            raise InputError(tr("It is not an lrgui scene."))
        archive = Archive(content, MAX_BYTES)
        keys = from_json(archive.read("scene.json", MAX_JSON_BYTES))
        if check_format(keys, FORMAT, VERSION) == 1:
            keys["percent_as_points"] = True  # version 1 read a table's “12%” as 12
        data = _points(archive, keys)
        if get(keys, "one_feature", bool, False) and len(data.features) == 2:
            data = with_one_feature(data)
        scene = Scene(data, get(keys, "settings", read_settings, Settings()))
        kinds = {"step": whole, "playing": bool, "view": _view, "tab": Words, "options": dict}
        shown = table(kinds, ignore_others=True)(keys)
        # Version 1 has no provenance, and its own settings and step are all that there is to go by.
        keys.setdefault("provenance", {"settings": keys.get("settings"), "steps": keys.get("step")})
        return SavedScene(scene, _model(keys, data), provenance=get(keys, "provenance", _provenance, None), **shown)


def _points(archive: Archive, keys: Keys) -> Dataset:
    features, classes = get(keys, "features", names(1, 2)), get(keys, "classes", names(1, MAX_CLASSES))
    with at("classes"):
        distinct(classes)
    x, y = archive.array("x.npy"), archive.array("y.npy")
    if y.ndim != 1 or x.shape != (len(y), len(features)) or x.dtype.kind == "U" or y.dtype.kind not in "iu":
        raise InputError(tr("Its points do not match its features and labels."))
    if len(y) > MAX_POINTS:
        raise InputError(tr("It has {count:,} points, and the limit is {limit:,}.", count=len(y), limit=MAX_POINTS))
    if len(y) and not -MAX_MAGNITUDE <= float(x.min()) <= float(x.max()) <= MAX_MAGNITUDE:
        raise InputError(tr("A point is not a number, or lies beyond ±{limit:g}.", limit=MAX_MAGNITUDE))
    if len(y) and not 0 <= y.min() <= y.max() < len(classes):
        raise InputError(tr("A point belongs to a class that the scene does not list."))
    label, percent_as_points = get(keys, "label", Words, Dataset.label), get(keys, "percent_as_points", bool, False)
    return Dataset(x.astype(np.float64), y.astype(np.uint8), features, classes, label, percent_as_points)


def _model(keys: Keys, data: Dataset) -> Model | None:
    model: Model | None = get(keys, "model", lambda value: read_model(checked(value, dict)), None)
    if model is None:
        return None
    if not _suits(model, data):
        raise InputError(tr("Its weights are for another number of features than its points have."))
    return replace(model, labels=None, percent_as_points=data.percent_as_points)


def _provenance(value: object) -> Provenance | None:
    made = table({"settings": read_settings, "steps": whole}, ignore_others=True)(value)
    return Provenance(made.get("settings", Settings()), made["steps"]) if made.get("steps") else None


def _view(value: object) -> ViewRange:
    (left, right), (bottom, top) = numbers(2, 2)(value).tolist()
    if not _has_area(view := ((left, right), (bottom, top))):
        raise InputError(tr("Each range must run from a lower number to a higher one."))
    return view


def _suits(model: Model, data: Dataset) -> bool:
    return len(model.features) == len(data.features) and bool(np.isfinite(model.weights).all())


def _has_area(view: ViewRange) -> bool:
    return all(-1e300 < low < high < 1e300 for low, high in view)
