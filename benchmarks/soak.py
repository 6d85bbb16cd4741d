"""Ten minutes flat out must not grow memory."""

from collections.abc import Iterator

from benchmarks.frames import COLUMNS, ENDLESS, cells, watch
from benchmarks.measure import memory, print_table
from benchmarks.window import Bench


def minutes() -> Iterator[list[str]]:
    with Bench() as bench:
        bench.load(200, **ENDLESS | {"rate": 1e-7})
        for minute in range(1, 11):
            yield [str(minute), *cells(watch(bench, seconds=60)), f"{memory():.1f} MiB"]


if __name__ == "__main__":
    print_table("Ten minutes flat out, 200 points", ["Minute", *COLUMNS, "Memory"], minutes())
