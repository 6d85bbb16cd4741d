"""Answers that are kept for as long as what they are about."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

K = TypeVar("K")
V = TypeVar("V")


def remembered(function: Callable[[K], V]) -> Callable[[K], V]:
    """Like `functools.cache`, but it keeps no old points alive. An answer must not refer to its argument."""
    answers: WeakKeyDictionary[K, V] = WeakKeyDictionary()

    @wraps(function)
    def answer(subject: K) -> V:
        if subject not in answers:
            answers[subject] = function(subject)
        return answers[subject]

    return answer
