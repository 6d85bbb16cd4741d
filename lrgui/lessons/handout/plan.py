"""What a page shows in the place of what a student would do in the window."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lrgui.core.messages import InputError
from lrgui.core.settings import SETTINGS
from lrgui.data.holdout import with_settings
from lrgui.data.scene import Scene
from lrgui.formats.saved_scene import SavedScene
from lrgui.lessons.lesson import Between, Setup, Step
from lrgui.lessons.parts import CONTROLS, PAGE
from lrgui.views.common.options import ENLARGED
from lrgui.views.tabs import CHOICES

NO_PICTURE = {*CONTROLS, "axes", "notice_line", "sliders"}  # the equation has the sliders' values
PLAYBACK = {"play", "step", "timeline"}
BY_TRAINING = {"status", "step", "correct", "objective", "above_best"}


def panes_of(show: tuple[str, ...], saved: SavedScene, *, brief: bool) -> list[tuple[str, ...]]:
    """The parts in each image. With no `show`, the full window's; if `brief`, only the loss of the first tab."""
    if not show:
        if enlarged := (saved.options or {}).get(ENLARGED.name):
            return [(str(enlarged),)]
        return [("canvas",), ("loss" if brief and saved.tab == "training" else PAGE,)]
    beside_the_page = tuple(part for part in show if part not in NO_PICTURE and part != PAGE)
    return [parts for parts in (beside_the_page, (PAGE,) * (PAGE in show)) if parts]


def can_be_played(step: Step) -> bool:
    """It trains by itself or offers to, and no outcome takes over."""
    if not (setup := step.setup) or step.derivation:
        return False
    return setup.play or (bool(PLAYBACK & {*setup.show, setup.highlight}) and not step.outcome)


def solution_to_try(step: Step) -> Setup | None:
    """For a task that gives none: the settings and choices that it asks for, and training if it may need that.

    α is not guessed, as any one of a wide range would do and the reply speaks of a particular one.
    """
    if not (step.task and step.setup) or isinstance(step.task.until.get("rate"), Between):
        return None
    wanted = {name: _nearest(value) for name, value in step.task.until.items()}
    settings = {name: _setting(name, value) for name, value in wanted.items() if name in SETTINGS}
    settings |= {"steps": _setting("steps", wanted["step"])} if "step" in wanted else {}
    choices = {name: value for name, value in wanted.items() if name in CHOICES}
    with suppress(InputError):  # a range may reach beyond what a setting can be
        changed = with_settings(Scene(step.setup.points.data(), step.setup.settings), **settings).settings
        play = step.setup.play or bool(BY_TRAINING & wanted.keys())
        return replace(step.setup, settings=changed, choices=step.setup.choices | choices, play=play)
    return None


def _nearest(wanted: object) -> object:
    if not isinstance(wanted, Between):
        return wanted
    ends = [end for end in (wanted.low, wanted.high) if math.isfinite(end)]
    return sum(ends) / len(ends)


def _setting(name: str, value: object) -> Any:
    return round(value) if SETTINGS[name].type is int and isinstance(value, float) else value
