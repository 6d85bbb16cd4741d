"""Frames a second while training flat out."""

import math
from collections.abc import Callable, Iterator
from time import perf_counter

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSlider

from benchmarks.measure import ms, print_table
from benchmarks.window import LEFT, Bench, wait
from lrgui.core.optimizers import OPTIMIZERS
from lrgui.views.tabs import OPTIONS, TABS

ENDLESS = {"rate": 1e-4, "steps": 2_000_000_000}  # so small an α that the run never comes to rest
COLUMNS = ["Frames/s", "with a new step", "Steps/s", "Away"]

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
    timeline.setValue(round(timeline.maximum() * abs(math.sin(3 * perf_counter()))))


def watch(bench: Bench, hand: Hand | None = None, seconds: float = 1) -> list[float]:
    """The numbers of COLUMNS. A run that comes to rest, as Newton's does, is started again at once."""
    state, steps, last_step = bench.state, 0, 0

    def act(until: float) -> bool:
        nonlocal steps, last_step
        fit = state.fit
        steps, last_step = steps + max(0, fit.step - last_step), fit.step
        if fit.resting and state.playback.caught_up:
            state.playback.reset()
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


def by_size() -> Iterator[list[str]]:
    for width, height in ((1366, 800), (1920, 1080)):
        with Bench(width, height) as bench:
            for points in (10, 200, 2_000, 10_000, 100_000, 1_000_000):
                bench.load(points, **ENDLESS)
                yield [f"{points:,} points, {width}×{height}", *cells(watch(bench, seconds=1.5))]


def cases() -> Iterator[tuple[str, Hand, dict[str, object], str, str]]:
    """The title, what the hand does, the settings, the tab and its page."""
    for name, hand in {"Hovering": hover, "Spraying": spray, "Zooming": zoom, "Scrubbing": scrub}.items():
        yield name, hand, {}, "training", "training"
    for name, optimizer in list(OPTIMIZERS.items())[1:]:
        yield optimizer.title, hover, {"optimizer": name}, "training", "training"
    for degree in range(2, 7):
        yield f"Degree {degree}", hover, {"degree": degree}, "training", "training"
    for classes in range(3, 9):
        yield f"{classes} classes", hover, {"classes": classes}, "training", "training"
    for tab in list(TABS)[1:]:
        for page in [each for each in TABS[tab].pages if each != "history"]:  # which needs one to be open
            yield f"{tab.title()}: {page}", hover, {"holdout": 0.3 * (page == "holdout")}, tab, page


def by_case(sizes: dict[str, tuple[int, int]]) -> Iterator[list[str]]:
    with Bench() as bench:
        for title, hand, settings, tab, page in cases():
            row = [title]
            bench.state.view.tab = tab
            bench.state.view.choose(OPTIONS[f"{tab}_page"], page)
            for points, features in sizes.values():
                if features > 2 and (hand is spray or "degree" in settings):  # not along w, or past the limit
                    row.append("")
                    continue
                bench.load(points, features=features, **ENDLESS, **settings)
                if hand is scrub:
                    watch(bench, seconds=0.25)
                frames, _, _, away = cells(watch(bench, hand, 0.7))
                row.append(f"{frames} ({away})")
            yield row


if __name__ == "__main__":
    print_table("Training flat out, untouched", ["Scene", *COLUMNS], by_size())
    sizes = {"200 points": (200, 2), "1,000,000 points": (1_000_000, 2), "100,000 × 30": (100_000, 30)}
    title = "Training flat out with the pointer moving: frames a second (away)"
    print_table(title, ["Case", *sizes], by_case(sizes))
