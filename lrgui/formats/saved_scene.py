"""What a scene file holds."""

from dataclasses import dataclass, field

from lrgui.core.model import Model
from lrgui.core.provenance import Provenance
from lrgui.data.scene import Scene
from lrgui.formats.source import Source
from lrgui.solver.checking.history import History

ViewRange = tuple[tuple[float, float], tuple[float, float]]  # (left, right), (bottom, top)


@dataclass(frozen=True, eq=False)
class SavedScene:
    scene: Scene = field(default_factory=Scene)
    model: Model | None = None  # the weights on screen; None starts from zero
    step: int = 0
    playing: bool = True  # False: the weights stay as they are until Play is pressed
    view: ViewRange | None = None  # None fits the view to the points
    tab: str = "training"
    provenance: Provenance | None = None  # of `model`
    options: dict[str, object] | None = None  # of the pages, by name; None leaves them as they are
    source: Source | None = None  # the table that the points came from
    history: History | None = None  # a student's weights, a row for each step, to play beside the correct run
    history_aside: bool = False  # an edit has set it aside, so the scene's own settings and weights are shown
