"""Tell a table's heading from the titles above it and the data below it."""

import re
from collections import Counter

from .cells import PAIRS, filled, is_year, kind_of
from .grid import Grid

_SAMPLE = 60
#: "17O", "<5" and "#DIV/0!" are spoilt values rather than names.
_SPOILT = re.compile(r"[<>≤≥~≈]?\s*[-+]?\.?\d[\d.,]*\S{0,3}|#[A-Z/0]+[!?]")
_UNITS = re.compile(r"([(\[][^\d$€£].*[)\]]|<[a-z]+>)?")


def _vote(cell: str, cells: list[str], later: set[str]) -> int:
    """1 if the cell looks like the name of these cells, −1 if it looks like one of them, else 0."""
    kind, word = kind_of(cell), cell.casefold()
    usual = Counter(map(kind_of, cells)).most_common(1)[0][0]
    labels = {other.casefold() for other in cells}
    if kind in ("number", "date") or _SPOILT.fullmatch(cell):
        return -(usual != "text")
    if usual in ("number", "date"):
        return 1
    if word in later:
        return -(len(labels) <= 2)
    if kind == "outcome":
        return -1 if any(word in pair and labels & set(pair) for pair in [*PAIRS, ("t", "f")]) else int(usual == kind)
    return int(usual == "outcome" or (len(labels) <= 2 < len(cells)))


def _is_wordy(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row names the columns below it rather than being one more row of them."""
    votes = years = 0
    for index, cell in enumerate(row):
        column = [other[index] for other in below if index < len(other) and kind_of(other[index]) != "missing"]
        cells = column[len(column) // 4 :][:25]  # Further titles may come first.
        if kind_of(cell) == "missing" or not cells:
            continue
        if is_year(cell) and not any(map(is_year, cells)):
            years += 1
        else:
            votes += _vote(cell, cells, {other.casefold() for other in column})
    return votes > 0 or (votes == 0 and years > 0 and filled(row) > 1)


def find_heading(grid: Grid) -> tuple[int | None, int]:
    """The heading's position, if there is one, and the position of the first row of data."""
    sample, numbers = grid.rows[:_SAMPLE], grid.numbers
    width = max(map(filled, sample))

    def wordy(at: int) -> bool:
        below = [row for row in sample[at + 1 :] if 2 * filled(row) > min(width, 2)]
        return _is_wordy(sample[at], below)

    def titled(row: list[str]) -> bool:
        return kind_of(next(filter(None, row))) == "text"

    def is_title_of_next(at: int) -> bool:
        prose = sample[at][0].endswith(":") or (width == 1 and " " in sample[at][0])
        return prose or numbers[at + 1] > numbers[at] + 1 or filled(sample[at]) < filled(sample[at + 1])

    start = next(at for at, row in enumerate(sample) if 2 * filled(row) > width or not titled(row))
    # A "name: value" line can fill a narrow table's width and still come before its heading.
    for at in range(start + 1, min(start + 12, len(sample) - 1)):
        above = sample[start:at]
        set_off = numbers[at - 1] + 1 < numbers[at] == numbers[at + 1] - 1 or all(row[0].endswith(":") for row in above)
        narrower = max(map(filled, above)) < filled(sample[at]) - 1
        if (set_off or narrower) and all(map(titled, above)) and wordy(at) and all(sample[at][1:width]):
            start = at
            break
    if wordy(start):
        while start + 2 < len(sample) and is_title_of_next(start) and wordy(start + 1):
            start += 1
        # Any other words below the heading stay in the data, to be reported there.
        return start, start + 1 + all(map(_UNITS.fullmatch, sample[start + 1]))
    if len(sample) > 1 and sample[start] == ["", *map(str, range(len(sample[start]) - 1))]:
        return start, start + 1  # pandas numbers unnamed columns.
    if start and filled(sample[start - 1]) == width - 1 > 0 and not sample[start - 1][0]:
        return start - 1, start  # R leaves its row names unnamed.
    return None, start
