"""The answer to “is my descent right?”."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from lrgui.core.arrays import Floats
from lrgui.core.messages import tr
from lrgui.solver.checking import words
from lrgui.solver.checking.findings import Findings
from lrgui.solver.interruption import Check


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Verdict(Findings):
    """`fault` is None for a correct run, or names the mistake; `step` is the first that differs; `rate` is α.

    `str` explains it. Its words are in the language of the moment at which they are asked for.
    """

    _replay: Callable[[Check], Floats]

    def correct_run(self, check: Check = lambda: None) -> Floats:
        """The right weights from the same start, a row for each of `weights`, or fewer if they overflow.

        It takes every step again, so it may be slow.
        """
        return self.weights if self.fault is None else self._replay(check)

    @property
    def headline(self) -> str:
        return words.headline(self)

    @property
    def advice(self) -> list[str]:
        return words.advice(self)

    @property
    def details(self) -> list[str]:
        return list(words.details(self))

    @property
    def comparison(self) -> list[tuple[str, str, str]]:
        """At the first difference: a weight's name, what was expected and what the history has."""
        return words.comparison(self.difference) if self.difference else []

    def __str__(self) -> str:
        text = tr("{name}: expected {expected}, yours {actual}")
        rows = ["  " + text.format(name=name, expected=right, actual=own) for name, right, own in self.comparison]
        return "\n\n".join("\n".join(lines) for lines in ([self.headline, *self.advice], rows, self.details) if lines)

    def __repr__(self) -> str:
        return f"<Verdict fault={self.fault!r} step={self.step} rate={self.rate}: {self.headline}>"

    def _repr_html_(self) -> str:
        colour = {None: "#2e9e5b", "undecided": "#999999"}.get(self.fault, "#d9622b")
        parts = [f"<p><b>{escape(self.headline)}</b></p>", *(f"<p>{escape(line)}</p>" for line in self.advice)]
        if comparison := self.comparison:
            columns = [(tr("step {step:,}", step=self.step), tr("expected"), tr("yours")), *comparison]
            tags = ["th"] + ["td"] * len(comparison)
            cells = (zip(tags, map(escape, row), strict=True) for row in zip(*columns, strict=True))
            rows = ("".join(f"<{tag}>{cell}</{tag}>" for tag, cell in row) for row in cells)
            parts.append("<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>")
        parts.append(f'<p style="opacity:0.75">{escape(" ".join(self.details))}</p>')
        # The classes keep a notebook from reading a name with $ in it as a formula.
        style = f"border-left:4px solid {colour};padding:0 1em"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"".join(parts)}</div>'
