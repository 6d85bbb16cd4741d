"""Frames a second at 1920×1080 while training flat out. Arguments choose cases by a part of their names."""

import os
import sys
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `lrgui` command does

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSlider

from benchmarks.measure import ms, print_table
from benchmarks.window import LEFT, Bench, wait
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.views.tabs import OPTIONS, TABS

ENDLESS = {"rate": 1e-4, "steps": 2_000_000_000}  # so small an α that the run never comes to rest
COLUMNS = ["Frames/s", "with a new step", "Steps/s", "Away"]
FEWEST_FRAMES, LONGEST_AWAY = 60, 0.033
SIZES = (200, 2), (1_000_000, 2), (100_000, 30)  # points and features

Hand = Callable[[Bench], object]


def hover(bench: Bench) -> None:
    bench.mouse(QEvent.Type.MouseMove, bench.circling())


def spray(bench: Bench) -> None:
    if bench.state.view.tool != "spray":
        bench.state.view.tool = "spray"
        bench.mouse(QEvent.Type.MouseButtonPress, bench.circling(), LEFT)
    bench.mouse(QEvent.Type.MouseMove, bench.circling(), LEFT)


def zoom(bench: Bench) -> None:
    bench.wheel(bench.window.canvas.frame.box.center(), 20 if perf_counter() % 0.5 < 0.25 else -20)


def scrub(bench: Bench) -> None:
    timeline = bench.window.findChild(QSlider, "timeline")
    timeline.setValue(round(timeline.maximum() * abs(2 * perf_counter() % 2 - 1)))


def watch(bench: Bench, hand: Hand | None = None, seconds: float = 1) -> list[float]:
    """The numbers of COLUMNS. A run that comes to rest, as Newton's does, is started again at once."""
    state, steps, last_step = bench.state, 0, 0

    def act(until: float) -> bool:
        nonlocal steps, last_step
        if state.playback.caught_up or not state.fit.resting:
            steps, last_step = steps + max(0, state.fit.step - last_step), state.fit.step
            if state.fit.resting:
                state.playback.reset()
                last_step = 0
        if hand:
            hand(bench)
        return perf_counter() > until

    warm = perf_counter() + 0.2
    wait(lambda: act(warm), every=8)
    bench.frames = bench.new_steps = steps = 0
    end = perf_counter() + seconds
    gaps = wait(lambda: act(end), every=8)
    counts = [count / gaps.sum() for count in (bench.frames, bench.new_steps, steps * state.playback.playing)]
    bench.mouse(QEvent.Type.MouseButtonRelease, bench.circling())
    state.view.tool = "point"
    return [*counts, np.percentile(gaps, 99)]


def cells(numbers: list[float]) -> list[str]:
    return [*(f"{number:,.0f}" for number in numbers[:3]), ms(numbers[3])]


class Case(NamedTuple):
    title: str
    hand: Hand | None
    settings: dict[str, object]
    tab: str = "training"
    page: str = "training"
    sizes: tuple[tuple[int, int], ...] = SIZES


def cases() -> Iterator[Case]:
    yield Case("Untouched", None, {}, sizes=((10, 2), (2_000, 2), (10_000, 2), (100_000, 2), *SIZES))
    for title, hand in {"Hovering": hover, "Zooming": zoom, "Scrubbing": scrub}.items():
        yield Case(title, hand, {})
    yield Case("Spraying", spray, {}, sizes=SIZES[:2])  # along w there is no spraying
    for name, optimizer in list(OPTIMIZERS.items())[1:]:
        yield Case(optimizer.title, hover, {"optimizer": name})
    for degree in range(2, 7):
        yield Case(f"Degree {degree}", hover, {"degree": degree}, sizes=SIZES[:2])  # 30 features are past the limit
    for classes in range(3, 9):
        yield Case(f"{classes} classes", hover, {"classes": classes})
    for tab in list(TABS)[1:]:
        for page in [each for each in TABS[tab].pages if each != "history"]:  # which needs one to be open
            yield Case(f"{tab.title()}: {page}", hover, {"holdout": 0.3 * (page == "holdout")}, tab, page)


def measured(bench: Bench, case: Case, points: int, features: int) -> list[float]:
    bench.state.view.tab = case.tab
    bench.state.view.choose(OPTIONS[f"{case.tab}_page"], case.page)
    bench.load(points, features=features, **ENDLESS, **case.settings)
    if case.hand is scrub:
        wait(lambda: bench.state.fit.step > 100)  # or the hand would not reach another step in every frame
    return watch(bench, case.hand)


def rows(wanted: list[str]) -> Iterator[list[str]]:
    """The cases that miss the target, or were asked for. The others share the last row, which has their worst."""
    held = []
    with Bench(1920, 1080) as bench:
        for case in cases():
            for points, features in case.sizes:
                name = f"{case.title}, {points:,} × {features}"
                if wanted and not any(part.lower() in name.lower() for part in wanted):
                    continue
                frames, _, _, away = numbers = measured(bench, case, points, features)
                if wanted or frames < FEWEST_FRAMES or away > LONGEST_AWAY:
                    yield [name, *cells(numbers)]
                else:
                    held.append(numbers)
    if held:
        frames, _, _, away = np.transpose(held)
        yield [f"The other {len(held)} cases, at worst", f"{frames.min():.0f}", "", "", ms(away.max())]


if __name__ == "__main__":
    print_table("Training flat out at 1920×1080", ["Case", *COLUMNS], rows(sys.argv[1:]))
