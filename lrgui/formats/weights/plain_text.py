"""The model as equations in plain text, at full precision."""

import json

from lrgui.core.formula import display_name, is_scaled, signed, summands, symbols, term_names
from lrgui.core.model import Model


def plain_text(model: Model) -> str:
    basis, features = model.basis, [_quoted(display_name(name)) for name in model.features]
    lines = []
    if is_scaled(basis):
        for u, name, center, scale in zip(
            symbols("u", len(features)), features, basis.center, basis.scale, strict=True
        ):
            lines.append(f"{u} = ({name} {signed(-center)}) / {scale}")
    scores, terms = symbols("z", len(model.weights)), term_names(model, features)
    lines += [f"{z} = {' '.join(summands(row, terms, '·'))}" for z, row in zip(scores, model.weights, strict=True)]
    classes = [_quoted(name) for name in model.classes]
    if len(classes) == 2:
        lines.append(f"P({classes[1]}) = 1 / (1 + exp(-z))")
        lines.append(f"ŷ = {classes[1]} ⇔ P({classes[1]}) > {model.threshold}")
    else:
        total = " + ".join(f"exp({z})" for z in scores)
        lines += [f"P({name}) = exp({z}) / ({total})" for name, z in zip(classes, scores, strict=True)]
    return "\n".join(lines)


def _quoted(name: str) -> str:
    """Anything but one word is quoted, so that it cannot be read as arithmetic or start a line of its own."""
    return name if name.replace("_", "").isalnum() else json.dumps(name, ensure_ascii=False)
