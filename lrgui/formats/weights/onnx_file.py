"""Weights as an ONNX graph: points in, probabilities and labels out.

Numbers alone come in as one matrix, X. A tensor cannot mix them with words, so with a category each column is an input.
"""

import json
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lrgui.core.encoding import Category
from lrgui.core.features import Basis
from lrgui.core.label_types import label_key, labels_named, plain_labels
from lrgui.core.link import logit, per_class
from lrgui.core.model import FittedModel
from lrgui.formats.cells import distinct_names
from lrgui.formats.encoding_keys import encoding_keys
from lrgui.solver.float32 import likely_points, needs_float64

OPSETS, IR_VERSION = {"": 13, "ai.onnx.ml": 2}, 7  # old enough for every runtime in use
OUTPUTS = ("probabilities", "label")


class _Graph:
    """Each method gives the name of the value that it adds."""

    def __init__(self, reserved: list[str]) -> None:
        import onnx

        self.onnx, self._used = onnx, set(reserved)
        self.inputs: list[Any] = []
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def typed(self, name: str, dtype: DTypeLike, *shape: int) -> Any:
        return self.onnx.helper.make_tensor_value_info(name, self._type(dtype), ["N", *shape])

    def input(self, name: str, dtype: DTypeLike, *shape: int) -> str:
        self.inputs.append(self.typed(name, dtype, *shape))
        return name

    def constant(self, name: str, value: ArrayLike, dtype: DTypeLike = np.float64) -> str:
        self.constants.append(self.onnx.numpy_helper.from_array(np.array(value, dtype), name := self._free(name)))
        return name

    def node(self, name: str, operator: str, *inputs: str, **attributes: Any) -> str:
        name = name if name in OUTPUTS else self._free(name)
        self.nodes.append(self.onnx.helper.make_node(operator, inputs, [name], name, **attributes))
        return name

    def cast(self, name: str, value: str, dtype: DTypeLike) -> str:
        return self.node(name, "Cast", value, to=self._type(dtype))

    def _type(self, dtype: DTypeLike) -> int:
        return int(self.onnx.helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def _free(self, name: str) -> str:
        while name in self._used:  # a column may have any name
            name += "_"
        self._used.add(name)
        return name


def encode(model: FittedModel) -> bytes:
    basis, weights = model.basis, per_class(model.weights)
    names = distinct_names(model.features, OUTPUTS) if basis.encoding.categories else ["X"]
    graph = _Graph(names)
    node, constant, helper = graph.node, graph.constant, graph.onnx.helper

    factors = _from_columns(graph, basis, names) if basis.encoding.categories else _from_matrix(graph, model)
    weighted = node("weighted", "MatMul", _terms(graph, basis, factors), constant("coef", weights[:, 1:].T))
    scores = node("scores", "Add", weighted, constant("intercept", weights[:, 0]))
    graph.cast("probabilities", node("softmax", "Softmax", scores, axis=1), np.float32)
    if len(model.classes) == 2:
        scores = node("margins", "Sub", scores, constant("threshold_logit", [0, logit(model.threshold)]))
    winner = node("winner", "ArgMax", scores, axis=1, keepdims=0)
    labels = plain_labels(model.class_labels)
    label_type = np.dtype(object) if labels.dtype.kind == "U" else labels.dtype
    node("label", "Gather", constant("classes", labels.tolist(), label_type), winner)

    outputs = [graph.typed("probabilities", np.float32, len(model.classes)), graph.typed("label", label_type)]
    whole = helper.make_graph(graph.nodes, "logistic_regression", graph.inputs, outputs, graph.constants)
    opsets = [helper.make_opsetid(domain, OPSETS[domain]) for domain in sorted({each.domain for each in graph.nodes})]
    exported = helper.make_model(whole, producer_name="lrgui", opset_imports=opsets, ir_version=IR_VERSION)
    about = {"features": model.features, "classes": labels.tolist(), **encoding_keys(basis.encoding)}
    helper.set_model_props(exported, {key: json.dumps(value) for key, value in about.items()})
    return bytes(exported.SerializeToString())


def _from_matrix(graph: _Graph, model: FittedModel) -> str:
    double = needs_float64(model, likely_points(model)) if model.needs_float64 is None else model.needs_float64
    given = graph.input("X", np.float64 if double else np.float32, len(model.features))
    # In float32, w·x and b would cancel each other's digits for a feature such as a year.
    return _scaled(graph, "", graph.cast("x", given, np.float64), model.basis.center, model.basis.scale)


def _from_columns(graph: _Graph, basis: Basis, names: list[str]) -> str:
    """u for each number, and 0 or 1 for each level but the references: [N, the terms that are no products]."""
    shape, blocks = graph.constant("one_column", [-1, 1], np.int64), []
    for j, name in enumerate(names):
        category = basis.encoding.category.get(j)
        words = category is not None and _as_numbers(category) is None
        x = graph.node(f"x{j + 1}", "Reshape", graph.input(name, object if words else np.float64), shape)
        if category:
            blocks.append(_indicators(graph, category, x, name))
        else:
            blocks.append(_scaled(graph, str(j + 1), x, basis.center[j], basis.scale[j]))
    return graph.node("factors", "Concat", *blocks, axis=1)


def _scaled(graph: _Graph, suffix: str, x: str, center: ArrayLike, scale: ArrayLike) -> str:
    centred = graph.node(f"centred{suffix}", "Sub", x, graph.constant(f"center{suffix}", center))
    return graph.node(f"u{suffix}", "Div", centred, graph.constant(f"scale{suffix}", scale))


def _as_numbers(category: Category) -> list[float] | None:
    """The levels, if a data frame would hold them as numbers, or as true and false."""
    values = labels_named(category.levels).tolist()
    exact = all(not isinstance(value, str) and float(value) == value for value in values)
    return list(map(float, values)) if exact else None


def _indicators(graph: _Graph, category: Category, x: str, name: str) -> str:
    node, constant, count = graph.node, graph.constant, len(category.levels)
    places = np.arange(count)
    if numbers := _as_numbers(category):
        equal = graph.cast(f"{x}_equal", node(f"{x}_is", "Equal", x, constant(f"{x}_levels", numbers)), np.float64)
        back = node(f"{x}_from_end", "MatMul", equal, constant(f"{x}_offsets", places[:, None] - count))
        place = graph.cast(f"{x}_place", node(f"{x}_sum", "Add", back, constant(f"{x}_count", count)), np.int64)
    else:
        known = {
            spelling: k
            for k, level in enumerate(category.levels)
            for spelling in (level, level.lower(), level.upper(), level.title(), level.capitalize())
            if label_key(spelling) == label_key(level)
        }
        table = {"keys_strings": list(known), "values_int64s": list(known.values()), "default_int64": count}
        place = node(f"{x}_place", "LabelEncoder", x, domain="ai.onnx.ml", **table)
    # An unseen level has the place after the last. Gather refuses it, and a runtime's error quotes the node's name.
    seen = node(f"unseen level of {name}", "Gather", constant(f"{x}_places", places, np.int64), place)
    others = constant(f"{x}_others", np.delete(places, category.reference), np.int64)
    return graph.cast(f"{x}_indicators", node(f"{x}_at", "Equal", seen, others), np.float64)


def _terms(graph: _Graph, basis: Basis, factors: str) -> str:
    """The product of each term's first factor, its second, and so on. One that has no more gets a power of 0."""
    if basis.additive:
        return factors
    width = max(map(len, basis.products))
    columns, exponents = np.zeros((2, width, len(basis.products)), np.int64)
    for i, term in enumerate(basis.products):
        for k, (j, n) in enumerate(term):
            alone, exponents[k, i] = ((j, n), 1) if j in basis.encoding.category else ((j, 1), n)
            columns[k, i] = basis.rows[(alone,)] - 1
    powers = []
    for k in range(width):
        base = graph.node(f"factor{k}", "Gather", factors, graph.constant(f"columns{k}", columns[k], np.int64), axis=1)
        powers.append(graph.node(f"powers{k}", "Pow", base, graph.constant(f"exponents{k}", exponents[k])))
    return reduce(lambda first, second: graph.node("terms", "Mul", first, second), powers)
