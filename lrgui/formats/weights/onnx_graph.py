"""The few messages of onnx.proto that a model needs, each field under the number that it has there.

The onnx package would write the same bytes, but loading it stops the window for most of a second.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

OPSETS, IR_VERSION = {"": 13, "ai.onnx.ml": 2}, 7  # old enough for every runtime in use
OUTPUTS = ("probabilities", "label")
TYPES = {"float32": 1, "int64": 7, "object": 8, "bool": 9, "float64": 11}
INT, INTS, STRINGS = 2, 7, 8  # types of attribute

Message = dict[int, Any]  # each field is a whole number, text, bytes, a message, or a list of them


class Graph:
    """Each method that adds a value gives its name."""

    def __init__(self, reserved: list[str]) -> None:
        self._used = set(reserved)
        self._inputs: list[Message] = []
        self._nodes: list[Message] = []
        self._constants: list[Message] = []
        self._domains: set[str] = set()

    def input(self, name: str, dtype: DTypeLike, *shape: int) -> str:
        self._inputs.append(value_info(name, dtype, *shape))
        return name

    def constant(self, name: str, value: ArrayLike, dtype: DTypeLike = np.float64) -> str:
        array, name = np.array(value, np.dtype(dtype).newbyteorder("<")), self._free(name)
        content = {6: array.tolist()} if array.dtype == object else {9: array.tobytes()}
        self._constants.append({1: list(array.shape), 2: TYPES[array.dtype.name], 8: name} | content)
        return name

    def node(self, name: str, operator: str, *inputs: str, domain: str = "", **attributes: Any) -> str:
        name = name if name in OUTPUTS else self._free(name)
        settings = [_attribute(*pair) for pair in sorted(attributes.items())]
        self._nodes.append({1: list(inputs), 2: name, 3: name, 4: operator, 5: settings, 7: domain or []})
        self._domains.add(domain)
        return name

    def cast(self, name: str, value: str, dtype: DTypeLike) -> str:
        return self.node(name, "Cast", value, to=TYPES[np.dtype(dtype).name])

    def model(self, outputs: list[Message], metadata: dict[str, str]) -> bytes:
        graph = {1: self._nodes, 2: "logistic_regression", 5: self._constants, 11: self._inputs, 12: outputs}
        opsets = [{1: domain, 2: OPSETS[domain]} for domain in sorted(self._domains)]
        entries = [{1: key, 2: value} for key, value in metadata.items()]
        return _encoded({1: IR_VERSION, 2: "lrgui", 7: graph, 8: opsets, 14: entries})

    def _free(self, name: str) -> str:
        while name in self._used:  # a column may have any name
            name += "_"
        self._used.add(name)
        return name


def value_info(name: str, dtype: DTypeLike, *shape: int) -> Message:
    """A tensor with any number of rows."""
    dimensions = [{2: "N"}, *({1: size} for size in shape)]
    return {1: name, 2: {1: {1: TYPES[np.dtype(dtype).name], 2: {1: dimensions}}}}


def _attribute(name: str, value: int | list[int] | list[str]) -> Message:
    field, kind = (3, INT) if isinstance(value, int) else (9, STRINGS) if isinstance(value[0], str) else (8, INTS)
    return {1: name, field: value, 20: kind}


def _encoded(message: Message) -> bytes:
    """Protocol Buffers: each value follows its field's number, and anything but a whole number its length too."""
    parts = []
    for field, values in sorted(message.items()):
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                parts += [_varint(field << 3), _varint(value)]
            else:
                data = value.encode() if isinstance(value, str) else value
                data = _encoded(data) if isinstance(data, dict) else data
                parts += [_varint(field << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    """Seven bits to a byte, the lowest first. The eighth says that more follow."""
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
