"""Print results as Markdown."""

import statistics
import time
from collections.abc import Callable

from modules.formatting import significant


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(significant(c, 3) if isinstance(c, float) else str(c) for c in cells) + " |", flush=True)


def median_ms(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)
