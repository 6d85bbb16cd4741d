"""Weights as an ONNX graph: points in, probabilities and labels out."""

import json

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lrgui.core.label_types import plain_labels
from lrgui.core.link import logit, per_class
from lrgui.core.model import FittedModel
from lrgui.solver.float32 import likely_points, needs_float64

OPSET, IR_VERSION = 13, 7  # old enough for every runtime in use


def encode(model: FittedModel) -> bytes:
    from onnx import TensorProto, helper, numpy_helper

    nodes, constants = [], []

    def constant(name: str, value: ArrayLike, dtype: DTypeLike = np.float64) -> str:
        constants.append(numpy_helper.from_array(np.array(value, dtype), name))
        return name

    def node(name: str, operator: str, *inputs: str, **attributes: int) -> str:
        nodes.append(helper.make_node(operator, inputs, [name], name, None, None, None, **attributes))
        return name

    # In float32, w·x and b would cancel each other's digits for a feature such as a year.
    basis, weights = model.basis, per_class(model.weights)
    x = node("x", "Cast", "X", to=TensorProto.DOUBLE)
    u = node("u", "Div", node("centred", "Sub", x, constant("center", basis.center)), constant("scale", basis.scale))
    powers = []
    for j, exponents in enumerate(zip(*basis.terms, strict=True), 1):
        column = node(f"u{j}", "Gather", u, constant(f"column{j}", [j - 1], np.int64), axis=1)
        powers.append(node(f"powers{j}", "Pow", column, constant(f"exponents{j}", exponents)))
    terms = node("terms", "Mul", *powers) if len(powers) == 2 else powers[0]
    weighted = node("weighted", "MatMul", terms, constant("coef", weights[:, 1:].T))
    scores = node("scores", "Add", weighted, constant("intercept", weights[:, 0]))
    node("probabilities", "Cast", node("softmax", "Softmax", scores, axis=1), to=TensorProto.FLOAT)
    if len(model.classes) == 2:
        scores = node("margins", "Sub", scores, constant("threshold_logit", [0, logit(model.threshold)]))
    winner = node("winner", "ArgMax", scores, axis=1, keepdims=0)
    labels = plain_labels(model.class_labels)
    label_type = np.dtype(object) if labels.dtype.kind == "U" else labels.dtype
    node("label", "Gather", constant("classes", labels.tolist(), label_type), winner)

    double = needs_float64(model, likely_points(model)) if model.needs_float64 is None else model.needs_float64
    input_type = TensorProto.DOUBLE if double else TensorProto.FLOAT
    inputs = [helper.make_tensor_value_info("X", input_type, ["N", len(model.features)])]
    outputs = [
        helper.make_tensor_value_info("probabilities", TensorProto.FLOAT, ["N", len(model.classes)]),
        helper.make_tensor_value_info("label", helper.np_dtype_to_tensor_dtype(label_type), ["N"]),
    ]
    graph = helper.make_graph(nodes, "logistic_regression", inputs, outputs, constants)
    opsets = [helper.make_opsetid("", OPSET)]
    exported = helper.make_model(graph, producer_name="lrgui", opset_imports=opsets, ir_version=IR_VERSION)
    helper.set_model_props(exported, {"features": json.dumps(model.features), "classes": json.dumps(labels.tolist())})
    return bytes(exported.SerializeToString())
