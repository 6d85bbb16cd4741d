"""What a derivation is made of."""

from collections.abc import Callable
from dataclasses import dataclass

from lrgui.app.state import AppState
from lrgui.app.view import Notice
from lrgui.views.common.options import needs_a_fit

MOST_LINES = 5  # that a small projector has room for


@dataclass(frozen=True)
class Line:
    latex: str  # one that starts with = goes on from the line before
    reason: str  # a `phrase`
    value: str  # {p} is a number of the point that is followed, and {all.J} one of all the training points
    part: str  # "diagram.part": what the picture shows and lights while this is the newest line


@dataclass(frozen=True, eq=False)
class Derivation:
    question: str  # a `phrase`
    lead: str  # a `phrase`
    lines: tuple[Line, ...]
    pages: tuple[str, ...]  # of the tabs, from which it can be opened
    obstacle: Callable[[AppState], Notice | None] = needs_a_fit  # why it does not apply now, and what helps
    example_score: float = 0.8  # until a point is hovered, it follows the one with y = 1 whose best z is nearest this
    at_optimum: bool = False  # its lines hold only at the best weights, so those are the ones used

    @property
    def takes_a_step(self) -> bool:
        return self.shows("all.next", "all.own_w", "all.newton")

    def draws(self, *diagrams: str) -> bool:
        return any(line.part.partition(".")[0] in diagrams for line in self.lines)

    def shows(self, *names: str) -> bool:
        """Whether a line's value has a number whose name starts with one of these."""
        return any("{" + name in line.value for line in self.lines for name in names)
