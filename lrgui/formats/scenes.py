"""The .lrgui file: a zip of scene.json, the points and their table. docs/files.md describes it."""

import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from lrgui.core.limits import MAX_CASES, MAX_CLASSES, MAX_MAGNITUDE, MAX_POINTS
from lrgui.core.messages import InputError, tr
from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.core.settings import Settings
from lrgui.core.validation import Keys, Words, at, checked, get, table
from lrgui.data.dataset import Dataset
from lrgui.data.edits import with_one_feature, with_two_features
from lrgui.data.scene import Scene
from lrgui.formats.archive import MEGABYTE, Archive, reading, write_array
from lrgui.formats.atomic import atomic_write
from lrgui.formats.document import check_format, distinct, from_json, names, numbers, read_settings, to_json, whole
from lrgui.formats.encoding_keys import encoding_keys, read_encoding
from lrgui.formats.saved_scene import SavedScene, ViewRange
from lrgui.formats.saved_table import read_source, write_choice, write_table
from lrgui.formats.source import Source
from lrgui.formats.tables.table import MAX_COLUMNS
from lrgui.formats.weights.keys import model_keys, read_model
from lrgui.solver.checking.history import History

SUFFIX, TABLE_SUFFIX = ".lrgui", ".table"
FORMAT, VERSION = "lrgui-scene", 3
MAX_BYTES = 2000 * MEGABYTE  # the most points take 850, and the largest table 820
MAX_JSON_BYTES = 100 * MEGABYTE


def write_scene(saved: SavedScene, path: Path | str, table_id: str | None = None) -> None:
    """A model, a view or an option that could not be read back is left out, rather than cost the user the points.

    With a `table_id`, the table is not in the scene but in the file `table_beside` it, which need be written only once.
    """
    shown, model, view = saved.scene.data, saved.model, saved.view
    data = with_two_features(shown) if shown.hidden else shown
    keys = {
        "format": FORMAT,
        "version": VERSION,
        "features": list(data.features),
        **encoding_keys(data.encoding),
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
        **({"history": _history_keys(saved.history, saved.history_aside)} if saved.history else {}),
        **({"table_id": table_id} if table_id else {}),
    }
    if len(text := (to_json(keys) + "\n").encode()) > MAX_JSON_BYTES:
        raise InputError(tr("Its names and levels take more than {limit} MB.", limit=MAX_JSON_BYTES // MEGABYTE))
    with _writing(Path(path)) as archive:
        archive.writestr(zipfile.ZipInfo("scene.json"), text)
        write_array(archive, "x.npy", data.x, "<f8")
        write_array(archive, "y.npy", data.y, "u1")
        for name, values in (("cases.npy", data.cases), ("table_rows.npy", data.table_rows)):
            if values is not None:
                write_array(archive, name, values, "<i8")
        if data.test is not None:
            write_array(archive, "test.npy", data.test, "u1")
        if saved.history:
            write_array(archive, "history.npy", saved.history.rows, "<f8")
        if saved.source:
            write_choice(archive, saved.source)
            if not table_id:
                write_table(archive, saved.source.table)


def table_beside(path: Path, table_id: str) -> Path:
    return path.with_suffix(f".{table_id}{TABLE_SUFFIX}")


def write_table_alone(source: Source, path: Path) -> None:
    with _writing(path) as archive:
        write_table(archive, source.table)


@contextmanager
def _writing(path: Path) -> Iterator[zipfile.ZipFile]:
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:  # not compressed: that is 20× slower
        yield archive


def read_scene(path: Path | str) -> SavedScene:
    with reading(Path(path), MAX_BYTES) as content:
        if not content.startswith(b"PK"):
            raise InputError(tr("It is not an lrgui scene."))
        archive = Archive(content, MAX_BYTES)
        keys = from_json(archive.read("scene.json", MAX_JSON_BYTES))
        if check_format(keys, FORMAT, VERSION) == 1:
            keys["percent_as_points"] = True  # version 1 read a table's “12%” as 12
        data = _points(archive, keys)
        if get(keys, "one_feature", bool, False) and len(data.features) == 2 and data.planar:
            data = with_one_feature(data)
        scene = Scene(data, get(keys, "settings", read_settings, Settings()))
        kinds = {"step": whole, "playing": bool, "view": _view, "tab": Words, "options": dict}
        shown = table(kinds, ignore_others=True)(keys)
        # Version 1 has no provenance, and its own settings and step are all that there is to go by.
        keys.setdefault("provenance", {"settings": keys.get("settings"), "steps": keys.get("step")})
        model, provenance = _model(keys, data), get(keys, "provenance", _provenance, None)
        shown |= get(keys, "history", partial(_history, archive), {})
        return SavedScene(scene, model, provenance=provenance, source=_source(Path(path), archive, keys, data), **shown)


def _history_keys(history: History, aside: bool) -> Keys:
    numbers = {"stride": history.stride, "spread_to": history.spread_to, "bias_at": history.bias_at}
    return {"aside": aside} | {name: value for name, value in numbers.items() if value is not None}


def _history(archive: Archive, value: object) -> Keys:
    """The fields of the `SavedScene`."""
    count, place = partial(whole, lowest=1), partial(whole, lowest=0)
    keys = table({"aside": bool, "stride": count, "spread_to": count, "bias_at": place}, ignore_others=True)(value)
    rows = archive.array("history.npy")
    if rows.ndim != 2 or rows.dtype.kind != "f" or not rows.size:
        raise InputError(tr("Its history must have a row of weights for each step."))
    history = History(rows.astype(np.float64), keys.get("stride"), keys.get("spread_to"), keys.get("bias_at"))
    return {"history": history, "history_aside": keys.get("aside", False)}


def _source(path: Path, archive: Archive, keys: Keys, data: Dataset) -> Source | None:
    if table_id := get(keys, "table_id", Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")], None):
        with suppress(InputError), reading(table_beside(path, table_id), MAX_BYTES) as content:
            return read_source(archive, Archive(content, MAX_BYTES), data)
        return None  # the points matter more than their table
    return read_source(archive, archive, data) if "choice.json" in archive.names else None


def _points(archive: Archive, keys: Keys) -> Dataset:
    features, classes = get(keys, "features", names(1, MAX_COLUMNS)), get(keys, "classes", names(1, MAX_CLASSES))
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
    encoding = read_encoding(keys, len(features))
    for j, levels, _ in encoding.categories:
        if not np.isin(x[:, j], np.arange(len(levels))).all():
            raise InputError(tr("A point has a level of “{name}” that the scene does not list.", name=features[j]))
    cases, table_rows, test = (
        archive.whole_numbers(name, lowest, highest) if name in archive.names else None
        for name, lowest, highest in (("cases.npy", 1, MAX_CASES), ("table_rows.npy", 0, 2**60), ("test.npy", 0, 1))
    )
    if any(each is not None and len(each) != len(y) for each in (cases, table_rows, test)):
        raise InputError(tr("Its points do not match its features and labels."))
    if cases is not None and cases.sum() > MAX_CASES + MAX_POINTS:  # points may have been added since
        message = tr("The counts must add up to between 1 and {limit:,} cases, not {count:,}.")
        raise InputError(message.format(limit=MAX_CASES, count=cases.sum()))
    data = Dataset(x.astype(np.float64), y.astype(np.uint8), features, classes, label, percent_as_points)
    return replace(data, encoding=encoding, cases=cases, table_rows=table_rows, test=None if test is None else test > 0)


def _model(keys: Keys, data: Dataset) -> Model | None:
    model: Model | None = get(keys, "model", lambda value: read_model(checked(value, dict)), None)
    if model is None:
        return None
    if not _suits(model, data):
        raise InputError(tr("Its weights are for other features than its points have."))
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
    same_columns = len(model.features) == len(data.features) and model.basis.encoding == data.encoding
    return same_columns and bool(np.isfinite(model.weights).all())


def _has_area(view: ViewRange) -> bool:
    return all(-1e300 < low < high < 1e300 for low, high in view)
