"""The model as a LaTeX `aligned` block, rounded for a slide."""

import re
from functools import partial
from math import log10

import numpy as np

from lrgui.core.formula import is_scaled, products, signed, summands
from lrgui.core.model import Model

DIGITS = 6
TERMS_IN_A_LINE = 4
GREEK = (
    r"α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi οo π\pi "
    r"ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi "
    r"Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega"
)
SIGNS = r"≤\le ≥\ge ≠\ne ≈\approx −- ∞\infty \\backslash ~\sim ^{}^\wedge << >> |\vert #\# $\$ %\% &\& _\_ {\{ }\}"
# Inside \text, a typesetter takes these for commands or has no glyph for them, so they are set as mathematics.
SYMBOLS = {entry[0]: entry[1:] for entry in f"{GREEK} {SIGNS}".split()} | {
    chr(ord("₀") + digit): f"{{}}_{digit}" for digit in range(10)
}


def latex(model: Model) -> str:
    basis, count = model.basis, len(model.features)
    x, u, scores = _symbols("x", count), _symbols("u", count), _symbols("z", len(model.weights))
    lines = [f"{x[j]} &= {_text(name)}" for j, name in enumerate(model.features) if name not in ("x", f"x{j + 1}")]
    if is_scaled(basis):
        for j, (center, scale) in enumerate(zip(basis.center, basis.scale, strict=True)):
            offset = signed(-center, partial(_number, cancels=abs(center) / scale))
            lines.append(rf"{u[j]} &= \frac{{{x[j]} {offset}}}{{{_number(scale)}}}")
    terms = products(basis, u if is_scaled(basis) else x, " ", lambda power: f"^{power}")
    number = partial(_number, cancels=float(np.abs(model.intercept).max()))
    for z, row in zip(scores, model.weights, strict=True):
        parts = summands(row, terms, r"\,", number)
        for start in range(0, len(parts), TERMS_IN_A_LINE):
            lines.append((r"&\quad " if start else f"{z} &= ") + " ".join(parts[start : start + TERMS_IN_A_LINE]))
    classes = [_text(name) for name in model.classes]
    if len(classes) == 2:
        lines.append(rf"P({classes[1]}) &= \frac{{1}}{{1 + e^{{-z}}}}")
        lines.append(rf"\hat y &= {classes[1]} \iff P({classes[1]}) > {_number(model.threshold, 1e4)}")
    else:
        lines += [
            rf"P({name}) &= \frac{{e^{{{z}}}}}{{\sum_k e^{{z_k}}}}" for name, z in zip(classes, scores, strict=True)
        ]
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"


def _symbols(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [f"{letter}_{j + 1}" for j in range(count)]


def _number(value: float, cancels: float = 1) -> str:
    """A sum that `cancels` something large, as a year does its intercept, needs that many more digits."""
    digits = DIGITS + int(log10(min(max(cancels, 1), 1e11)))
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _text(name: str) -> str:
    name = " ".join("".join(c if c.isprintable() else " " for c in name).split())
    parts = re.split(f"([{re.escape(''.join(SYMBOLS))}])|(?<=[-!?`'])(?=[-`'])", name)  # apart, -- is no dash
    return "".join(f"{{{SYMBOLS[part]}}}" if part in SYMBOLS else rf"\text{{{part}}}" for part in parts if part)
