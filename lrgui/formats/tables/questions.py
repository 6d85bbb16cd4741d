"""What only the user can settle. The command line answers each with an option, and the window with a control."""

from typing import Literal, NamedTuple

from lrgui.core.messages import InputError


class Question(InputError):
    """The table can be read in more than one way."""


class AmbiguousNumbers(Question):
    """Which is the decimal mark?"""


class AmbiguousDates(Question):
    """Does the day come first, or the month?"""


class UnclearEncoding(Question):
    """Which encoding is the text in?"""


class UnclearHeader(Question):
    """Does the first row hold names or data?"""


class UnclearColumns(Question):
    """Which columns are the features, and which is the label?"""


class UnclearClasses(Question):
    """Is a row a total or a comment, or a class of its own?"""


class Counting(NamedTuple):
    label: int
    role: Literal["counts", "trials", "failures"]
    column: int  # the one that has this role


class LikelyCounts(Question):
    """Does a row stand for one case, or for many?"""

    def __init__(self, message: str, roles: tuple[str, ...], likely: Counting | None = None) -> None:
        super().__init__(message)
        self.roles = roles  # what a column would have to be: "trials", "failures" or "counts"
        self.likely = likely  # the answer, where the table shows one
