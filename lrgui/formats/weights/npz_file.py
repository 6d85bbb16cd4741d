"""Weights as NumPy arrays, under the keys of the JSON file. An empty array stands for null."""

import io

import numpy as np

from lrgui.core.messages import tr
from lrgui.core.model import FittedModel
from lrgui.core.validation import Keys, Mistake
from lrgui.formats.archive import Archive
from lrgui.formats.document import parsed_json, to_json
from lrgui.formats.weights.keys import MAX_BYTES, fitted_keys, read_fitted, split_weights

AS_JSON = ("categories", "settings", "as_given")  # they are not rectangular


def encode(model: FittedModel) -> bytes:
    keys = fitted_keys(model)
    keys["std_err"] = keys["std_err"] and model.std_err
    if "covariance_root" in keys:
        keys["covariance_root"] = np.concatenate(keys["covariance_root"])
    keys |= {key: to_json(keys[key]) for key in AS_JSON if keys.get(key)}
    arrays: Keys = {key: np.array([] if value is None else value) for key, value in keys.items()}
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def decode(content: bytes) -> FittedModel:
    archive = Archive(content, MAX_BYTES)
    keys: Keys = {}
    for name in set(archive.names):
        key, array = name.removesuffix(".npy"), archive.array(name)
        keys[key] = array.tolist() if array.size else None
        if key == "std_err" and array.size:
            if array.ndim != 2:
                raise Mistake(tr("It must have a row for each score."), key)
            keys[key] = split_weights(array)
        elif key in AS_JSON and isinstance(keys[key], str):
            keys[key] = parsed_json(keys[key])
    return read_fitted(keys)
