"""Keeping errors out of Qt."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")


def guarded(handler: Callable[P, R]) -> Callable[P, R]:
    """For every method that Qt calls: PySide crashes on exceptions that escape one.

    After an error, Qt gets the empty value of the return type, such as False or QSize().
    """

    @wraps(handler)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return handler(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            kind = handler.__annotations__["return"]
            return cast(R, None if kind in (None, Any) else kind())

    return call
