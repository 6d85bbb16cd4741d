"""How long work is given up."""

from collections.abc import Callable

Check = Callable[[], None]  # called now and then during long work, which it can end by raising
