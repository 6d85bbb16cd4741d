"""Weights as JSON."""

from lrgui.core.model import FittedModel
from lrgui.formats.document import from_json, to_json
from lrgui.formats.weights.keys import fitted_keys, read_fitted


def weights_json(model: FittedModel) -> str:
    return to_json(fitted_keys(model)) + "\n"


def encode(model: FittedModel) -> bytes:
    return weights_json(model).encode()


def decode(content: bytes) -> FittedModel:
    return read_fitted(from_json(content))
