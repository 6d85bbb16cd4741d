"""How long work is given up, or held up."""

from collections.abc import Callable
from contextvars import ContextVar

Check = Callable[[], None]  # called now and then during long work, which it can end by raising

# Called before each block of rows. A thread sets its own, to stand aside in the middle of a pass over the points.
before_a_block: ContextVar[Callable[[], None]] = ContextVar("before_a_block", default=lambda: None)
