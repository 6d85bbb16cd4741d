"""The model as equations in plain text, at full precision."""

import json
from dataclasses import replace

from lrgui.core.formula import display_name, is_scaled, signed, summands, symbols, term_names
from lrgui.core.messages import tr
from lrgui.core.model import Model


def plain_text(model: Model) -> str:
    basis, features = model.basis, [_quoted(display_name(name)) for name in model.features]
    lines = [tr("{name} is in days since 1970-01-01.", name=features[j]) for j in basis.encoding.dates]
    if is_scaled(basis):
        u = symbols("u", len(features))
        lines += [f"{u[j]} = ({features[j]} {signed(-basis.center[j])}) / {basis.scale[j]}" for j in basis.numbers]
    categories = tuple(each._replace(levels=tuple(map(_quoted, each.levels))) for each in basis.encoding.categories)
    quoted = replace(model, basis=replace(basis, encoding=replace(basis.encoding, categories=categories)))
    lines += [f"{features[j]} ∈ {{{', '.join(levels)}}}" for j, levels, _ in categories]
    scores, terms = symbols("z", len(model.weights)), term_names(quoted, features)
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
