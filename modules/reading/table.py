"""From rows of cells to named columns: titles, the heading, totals and footnotes are set aside."""

import re
from collections import Counter
from dataclasses import dataclass

from modules.reading.cells import is_year, kind_of
from modules.reading.grid import Grid
from modules.reading.result import MOST_COLUMNS, Reading, Unreadable, quote

_TOTAL = re.compile(r"(grand |sub-? ?)?(totals?|totaal|totale|sum|summe|gesamt)\b(?! [a-z]{3})", re.IGNORECASE)
_SUMMARY = re.compile(r"(mean|average|avg|median|count|n|sd|std\.? ?dev|min|max|all)\W*$", re.IGNORECASE)
_SAMPLE = 60


@dataclass
class Table:
    names: list[str]
    rows: list[list[str]]
    numbers: list[int]
    headed: bool

    def column(self, index: int, most: int | None = None) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows[:most]]


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _reach(row: list[str]) -> int:
    return max(index + 1 for index, cell in enumerate(row) if cell)


def _is_wordy(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row names the columns below it rather than being one more row of them."""
    votes = years = 0
    for index, cell in enumerate(row):
        cells = [other[index] for other in below if index < len(other) and kind_of(other[index]) != "missing"]
        kind = kind_of(cell)
        if kind == "missing" or not cells:
            continue
        usual = Counter(map(kind_of, cells)).most_common(1)[0][0]
        if kind == usual == "number" and is_year(cell) and not any(map(is_year, cells)):
            years += 1
        elif usual != "text":
            lone_letter = kind == "outcome" and usual != "outcome" and not set(cells) <= {"0", "1"}
            named = kind == "text" or lone_letter or (kind == "outcome" != usual and len(cell) == 1)
            votes += 1 if named else -1
        elif kind == "text" and len(cells) >= 2:
            labels = {other.casefold() for other in cells}
            votes += len(labels) == 2 and len(cells) > 2 and cell.casefold() not in labels
    return votes > 0 or (votes == 0 and years > 0 and _filled(row) > 1)


def _find_heading(grid: Grid) -> tuple[int | None, int]:
    """The heading's position, if there is one, and the position of the first row of data."""
    sample, numbers = grid.rows[:_SAMPLE], grid.numbers
    width = max(map(_filled, sample))

    def wordy(at: int) -> bool:
        below = [row for row in sample[at + 1 :] if 2 * _filled(row) > min(width, 2)]
        return _is_wordy(sample[at], below[len(below) // 4 :][:25])

    def titled(row: list[str]) -> bool:
        return kind_of(next(filter(None, row))) == "text"

    start = next(at for at, row in enumerate(sample) if 2 * _filled(row) > width or not titled(row))
    # A "name: value" line can fill a narrow table's width and still come before its heading.
    for at in range(start + 1, min(start + 12, len(sample) - 1)):
        above = sample[start:at]
        set_off = numbers[at - 1] + 1 < numbers[at] == numbers[at + 1] - 1 or all(row[0].endswith(":") for row in above)
        narrower = max(map(_filled, above)) < _filled(sample[at]) - 1
        if (set_off or narrower) and all(map(titled, above)) and wordy(at) and all(sample[at][1:width]):
            start = at
            break
    end = start
    while end < min(len(sample) - 1, start + 8) and wordy(end):
        end += 1
    if end > start:
        named = [at for at in range(start, end) if not all(re.fullmatch(r"([(\[].*[)\]])?", c) for c in sample[at])]
        return max(reversed(named or [start]), key=lambda at: _filled(sample[at])), end
    if len(sample) > 1 and sample[start] == ["", *map(str, range(len(sample[start]) - 1))]:
        return start, start + 1  # pandas numbers unnamed columns.
    return (
        (start - 1, start)
        if start and _filled(sample[start - 1]) == width - 1 > 0 and not sample[start - 1][0]
        else (None, start)
    )


def _names(heading: list[str], width: int) -> list[str]:
    names: list[str] = []
    for index in range(width):
        name = " ".join(heading[index].split())[:120] if index < len(heading) else ""
        name = name or f"Column {index + 1}"
        names.append(f"{name} ({index + 1})" if name in names else name)
    return names


def _set_aside(table: Table, heading: list[str], reading: Reading) -> None:
    """Drop repeated headings, totals and the notes under the table."""
    labels = [next(filter(None, row)) for row in table.rows]
    last = len(labels) - 1
    reasons = {}
    while last > 0 and kind_of(labels[last]) in ("text", "outcome"):
        label, alone = labels[last], _filled(table.rows[last]) == 1
        detached = table.numbers[last] > table.numbers[last - 1] + 1 or last - 1 in reasons
        repeated = labels.count(label) > 1
        if (
            alone
            and not repeated
            and (re.search(r"^[#*(]|\w:", label) or (" " in label and (detached or label.count(" ") > 2)))
        ):
            reasons[last] = "a note under the table"
        elif not repeated and kind_of(label) == "text" and (_TOTAL.match(label) or _SUMMARY.match(label)):
            reasons[last] = "a totals row"
        else:
            break
        last -= 1
        if len(reasons) > 30:
            break
    totals = [at for at, label in enumerate(labels) if label[0].isalpha() and _TOTAL.match(label)]
    if 2 * len(totals) < len(labels):
        reasons |= dict.fromkeys(totals, "a totals row")
    reasons |= {at: "a repeated heading" for at, row in enumerate(table.rows) if row == heading}
    if reasons:
        reading.left_out.update(reasons.values())
        table.numbers = [number for at, number in enumerate(table.numbers) if at not in reasons]
        table.rows = [row for at, row in enumerate(table.rows) if at not in reasons]


def to_table(grid: Grid, reading: Reading) -> Table:
    if max(map(len, grid.rows[:_SAMPLE])) > MOST_COLUMNS:
        raise Unreadable(f"There are more than {MOST_COLUMNS:,} columns. Put the values in one column.")
    at, start = _find_heading(grid)
    found = "names" if start else "data"
    if start <= 1 and reading.choose("header", {"names": "is a heading", "data": "is data"}, found) != found:
        at, start = (0, 1) if start == 0 else (None, 0)
    heading = [] if at is None else grid.rows[at]
    if titles := start - (at is not None):
        reading.notes.append(f"Skipped {titles} title row{'s' * (titles > 1)} above the values.")
    table = Table([], grid.rows[start:], grid.numbers[start:], at is not None)
    if not table.rows:
        raise Unreadable("There is a heading, but there are no values under it.")
    _set_aside(table, heading, reading)
    width = max(map(_reach, table.rows), default=1)
    if heading and len(heading) == width - 1 and _has_row_names(table):
        heading = ["", *heading]
    if heading and width > len(heading) and grid.separator in ", ":
        number, row = next((n, row) for n, row in zip(table.numbers, table.rows, strict=True) if _reach(row) == width)
        raise Unreadable(
            f"Row {number} has {width} entries ({quote(grid.separator.join(row))}) but the heading has "
            f"{len(heading)}. If a number holds a comma or a space, put it in quotes or remove it."
        )
    table.names = _names(heading, max(width, _reach(heading) if heading else 0))
    return table


def _has_row_names(table: Table) -> bool:
    """R's write.table leaves the first column, of unique row names, out of the heading."""
    names = table.column(0)
    in_order = all(name.isdigit() for name in names) and names == sorted(names, key=lambda name: (len(name), name))
    regular = len({len(row) for row in table.rows}) == 1
    return regular and len(set(names)) == len(names) and (in_order or kind_of(names[0]) in ("text", "date"))
