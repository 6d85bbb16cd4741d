"""The model as a LaTeX `aligned` block, rounded for a slide. [x = a] is 1 at the level a, and 0 elsewhere."""

import re
import unicodedata
from functools import partial
from math import log10

import numpy as np

from lrgui.core.formula import is_scaled, products, signed, summands
from lrgui.core.model import Model

DIGITS = 6
LINE_WIDTH = 64  # in digits, besides the equals sign; an article's line holds 69
WIDEST_CLASS = 20
MOST_LINES = 100  # of one block, which cannot break across pages
MOST_LISTED = 6  # with more names than this, they share lines
NARROW = "abcdefghjknopqrstuvxyz()"
# Beyond ASCII, what pdfLaTeX has glyphs for without a package.
LETTERS = (
    "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĢģĤĥĨĩĪīĬĭİıĴĵĶķĹĺĻļĽľŁł"
    "ŃńŅņŇňŌōŎŏŐőŒœŔŕŖŗŘřŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽžǍǎǏǐǑǒǓǔȘșȚț¡¿£¥€§©®°±²³¹µ·¼½¾×÷–—‘’“”…‰™"
)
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
    named = {x[j]: _tidy(name) for j, name in enumerate(model.features) if name not in ("x", f"x{j + 1}")}
    named |= {x[j]: f"{_tidy(model.features[j])} (days since 1970-01-01)" for j in basis.encoding.dates}
    classes = []
    for c, name in zip(_symbols("c", len(scores)), map(_tidy, model.classes[-len(scores) :]), strict=True):
        if _can_set(name) and typeset_width(_text(name)) <= WIDEST_CLASS:
            classes.append(_text(name))
        else:
            classes.append(c)
            named[c] = name
    room = LINE_WIDTH - max(typeset_width(f"P({name})") for name in classes)

    lines = []
    if is_scaled(basis):
        for j in basis.numbers:
            center, scale = basis.center[j], basis.scale[j]
            offset = signed(-center, partial(_number, cancels=abs(center) / scale))
            lines.append(rf"{u[j]} &= \frac{{{x[j]} {offset}}}{{{_number(scale)}}}")
    widest_level = (room - 16) / (2 if basis.encoding.interactions else 1) - 9  # beside a weight and [x = ]
    stand_ins: dict[str, str] = {}

    def indicator(j: int, level: str) -> str:
        if _can_set(name := _tidy(level)) and typeset_width(_text(name)) <= widest_level:
            return f"[{x[j]} = {_text(name)}]"
        named[symbol := stand_ins.setdefault(level, _indexed("a", len(stand_ins) + 1))] = name
        return f"[{x[j]} = {symbol}]"

    terms = products(basis, u if is_scaled(basis) else x, " ", lambda power: f"^{power}", indicator)
    intercepts = [row for term, row in basis.rows.items() if all(j in basis.encoding.category for j, _ in term)]
    number = partial(_number, cancels=float(np.abs(model.weights[:, intercepts]).max()))
    for z, row in zip(scores, model.weights, strict=True):
        lines += _equation(z, summands(row, terms, r"\,", number), room)
    if len(classes) == 1:
        lines.append(rf"P({classes[0]}) &= \frac{{1}}{{1 + e^{{-z}}}}")
        rule = [rf"{classes[0]} \iff", f"P({classes[0]}) > {_number(model.threshold, 1e4)}"]
        lines += _equation(r"\hat y", rule, room)
    else:
        lines += [
            rf"P({name}) &= \frac{{e^{{{z}}}}}{{\sum_k e^{{z_k}}}}" for name, z in zip(classes, scores, strict=True)
        ]
    body = _definitions(named, room) + " \\\\\n".join(lines)
    if body.count("\n") >= MOST_LINES:
        return f"{{\\allowdisplaybreaks\n\\begin{{align*}}\n{body}\n\\end{{align*}}}}"
    return f"\\begin{{aligned}}\n{body}\n\\end{{aligned}}"


def _definitions(named: dict[str, str], room: float) -> str:
    """A name that would stop pdfLaTeX is commented out, ready for a document that has a font for it."""
    fitting = {
        symbol: name for symbol, name in named.items() if _can_set(name) and typeset_width(_text(name)) < room / 2
    }
    shared = fitting if len(named) > MOST_LISTED else {}
    rows = _rows([rf"{symbol} = {_text(name)} \quad" for symbol, name in shared.items()], room)
    text = "".join(" ".join(row).replace(" = ", " &= ", 1).removesuffix(r"\quad") + "\\\\\n" for row in rows if row)
    for symbol, name in named.items():
        if symbol in shared:
            continue
        words = [_text(word) for word in re.findall(r"\S{1,16} ?", name)]
        for line in _equation(symbol, words, room):
            text += ("" if _can_set(name) else "% ") + line + " \\\\\n"
    return text


def _equation(left: str, parts: list[str], room: float) -> list[str]:
    """left = parts, on as many lines as they need."""
    return [(r"&\quad " if k else f"{left} &= ") + " ".join(row) for k, row in enumerate(_rows(parts, room))]


def _rows(parts: list[str], room: float) -> list[list[str]]:
    rows: list[list[str]] = [[]]
    for part in parts:
        if rows[-1] and typeset_width("".join([*rows[-1], part])) > room:
            rows.append([])
        rows[-1].append(part)
    return rows


def typeset_width(source: str) -> float:
    """In digits, and on the safe side."""
    source = re.sub(r"(_\d)\^\d", r"\1", source)  # a power stands above the index
    glyphs = re.sub(r"\\[a-zA-Z]+", "W", re.sub(r"\\text|\\,|[{}]|[_^](?=[\d{])", "", source.replace(r"\iff", "WWW")))
    return sum(0.6 if c in " .,il" else 1 if c in "0123456789" else 1.15 if c in NARROW else 2.1 for c in glyphs)


def _tidy(name: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name)).split())


def _can_set(name: str) -> bool:
    return bool(name) and all(c.isascii() or c in SYMBOLS or c in LETTERS for c in name)


def _symbols(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [_indexed(letter, j + 1) for j in range(count)]


def _indexed(letter: str, index: int) -> str:
    return f"{letter}_{index}" if index < 10 else f"{letter}_{{{index}}}"


def _number(value: float, cancels: float = 1) -> str:
    """A sum that `cancels` something large, as a year does its intercept, needs that many more digits."""
    digits = DIGITS + int(log10(min(max(cancels, 1), 1e11)))
    mantissa, _, exponent = f"{value:.{digits}g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def _text(name: str) -> str:
    parts = re.split(f"([{re.escape(''.join(SYMBOLS))}])|(?<=[-!?`'])(?=[-`'])", name)  # apart, -- is no dash
    return "".join(f"{{{SYMBOLS[part]}}}" if part in SYMBOLS else rf"\text{{{part}}}" for part in parts if part)
