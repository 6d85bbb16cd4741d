"""How the scene is looked at. None of this changes a fit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from lrgui.app.ranges import EMPTY
from lrgui.core.arrays import Floats
from lrgui.formats.saved_scene import ViewRange
from lrgui.training.snapshot import Snapshot

T = TypeVar("T")


@dataclass(frozen=True)
class Notice:
    """A sentence under the canvas, perhaps with a button that puts things right."""

    text: str
    remedy: str = ""
    action: Callable[[], object] | None = None
    warning: bool = False
    of_history: bool = False  # it comes with the button that closes a student's history


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    """Something that a page can be set to. A default of None leaves it to the page."""

    name: str  # in lessons and scenes
    kind: Any  # its type, with its range, for `msgspec`
    default: T
    meaning: str  # for the manual


@dataclass(eq=False)
class View:
    """Setting any field asks for a frame."""

    changed: Callable[[], None]
    ranges: ViewRange = (EMPTY, EMPTY)  # of the canvas
    fitted: ViewRange | None = None  # the very same as `ranges` until the user zooms or pans
    tab: str = "training"
    tool: str = "point"
    active_class: int = 0
    hovered: int | None = None  # rows of the scene's data
    selected: int | None = None
    probe: Floats | None = None  # the features at the place on the canvas where the pointer was last
    pinned: Snapshot | None = None  # a model to compare with; it has a fit, and may be of other columns or rows
    notice: Notice | None = None  # it stays until the next edit, or until it is dismissed
    touch: bool = False  # the controls suit a finger, which has no wheel and no right button
    hint: str = ""  # what the mouse does on the canvas, where that is not the usual
    chosen: dict[Option[Any], Any] = field(default_factory=dict)

    def __getitem__(self, option: Option[T]) -> T:
        value: T = self.chosen.get(option, option.default)
        return value

    def choose(self, option: Option[T], value: T) -> None:
        self.chosen = self.chosen | {option: value}

    def say(self, notice: Notice | None) -> None:
        self.notice = notice

    def show_tab(self, name: str) -> None:
        self.tab = name

    def use_tool(self, name: str) -> None:
        self.tool = name

    def use_class(self, class_id: int) -> None:
        self.active_class = class_id

    def fit(self, ranges: ViewRange) -> None:
        self.ranges = self.fitted = ranges

    if not TYPE_CHECKING:  # or mypy would accept any name

        def __setattr__(self, name, value):
            super().__setattr__(name, value)
            self.changed()
