"""Keeping a page small, whatever is in it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lrgui.core.messages import InputError, tr
from lrgui.lessons.handout.contents import Frame

MOST_BYTES = 2_950_000
ALL_FRAMES = 96  # that the runs of a page share
MOST_FRAMES, FEWEST_FRAMES = 40, 6  # of one run
INLINE_BYTES, INLINE_FRAMES = 450_000, 16  # a notebook may hold many runs
SOFT, SMALLEST_SCALE = 0.6, 0.005


class Detail(NamedTuple):
    frames: int  # of each run, at the most
    scale: float  # of every image, and of the room for its alt text


def frames_for_each(runs: int) -> int:
    return min(MOST_FRAMES, max(FEWEST_FRAMES, ALL_FRAMES // max(runs, 1)))


def thinned(frames: tuple[Frame, ...], most: int) -> tuple[Frame, ...]:
    """With both ends."""
    return tuple(frames[at] for at in np.linspace(0, len(frames) - 1, min(most, len(frames))).round().astype(int))


def within_budget(write: Callable[[Detail], str], most_bytes: int = MOST_BYTES, frames: int = MOST_FRAMES) -> str:
    """The page is measured as it will be saved. Runs lose frames first, and only then do the images lose pixels."""
    detail = Detail(frames, 1)
    while (size := len((page := write(detail)).encode())) > most_bytes:
        smaller = detail.scale * 0.95 * (most_bytes / size) ** 0.8
        if detail.frames > FEWEST_FRAMES:
            detail = Detail(max(FEWEST_FRAMES, detail.frames * most_bytes // size), 1)
        elif smaller < SOFT and detail.frames > 2:  # two ends that can be read are worth more than a blurred film
            detail = Detail(2, 1)
        elif smaller > SMALLEST_SCALE:
            detail = Detail(detail.frames, smaller)
        else:
            raise InputError(tr("There is too much text for one handout. Divide the lesson in two."))
    return page
