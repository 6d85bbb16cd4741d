"""What a sketch has drawn, for a figure's legend."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Stroke(NamedTuple):
    colour: str  # as #rrggbb
    opacity: float
    width: float
    dashed: bool


@dataclass
class Marks:
    classes: set[int] = field(default_factory=set)  # that have markers
    hollow: bool = False
    ringed: bool = False
    strokes: set[Stroke] = field(default_factory=set)  # of curves
    colours: set[str] = field(default_factory=set)  # of curves and bars
    rings: set[tuple[str, float]] = field(default_factory=set)  # their colours and widths
