"""From rows of cells to named columns: titles, the heading, totals and footnotes are set aside."""

import re
from dataclasses import dataclass

from .cells import filled, kind_of
from .grid import Grid
from .heading import find_heading
from .result import MOST_COLUMNS, Reading, Unreadable, quote
from .totals import TOTALS_ROW, is_summary, is_total, skips_totals

_FOOTNOTE = re.compile(r"^(#\s|[*(])|\w:")


@dataclass
class Table:
    names: list[str]
    rows: list[list[str]]
    numbers: list[int]
    headed: bool

    def column(self, index: int, most: int | None = None) -> list[str]:
        return [row[index] if index < len(row) else "" for row in self.rows[:most]]

    def leave_out(self, reasons: dict[int, str], reading: Reading) -> None:
        if reasons:
            reading.left_out.update(reasons.values())
            self.numbers = [number for at, number in enumerate(self.numbers) if at not in reasons]
            self.rows = [row for at, row in enumerate(self.rows) if at not in reasons]


def _reach(row: list[str]) -> int:
    return max(index + 1 for index, cell in enumerate(row) if cell)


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
    totals = [at for at, label in enumerate(labels) if is_total(table.rows[at], label)]
    totals *= 2 * len(totals) < len(labels)
    reasons = {at: "a repeated heading" for at, row in enumerate(table.rows) if row == heading}
    for last in range(len(labels) - 1, max(0, len(labels) - 30), -1):
        label, row = labels[last], table.rows[last]
        if last in totals:
            continue
        if kind_of(label) != "text" or labels.count(label) > 1:
            break
        detached = table.numbers[last] > table.numbers[last - 1] + 1
        if is_summary(row, label):
            totals.append(last)
        elif filled(row) == 1 and (_FOOTNOTE.search(label) or label.count(" ") > (0 if detached else 2)):
            reasons[last] = "a note under the table"
        else:
            break
    if totals and skips_totals([labels[at] for at in sorted(totals)], reading):
        reasons |= dict.fromkeys(totals, TOTALS_ROW)
    table.leave_out(reasons, reading)


def _may_be_numbered(rows: list[list[str]]) -> bool:
    numbered = rows[0] == [str(index) for index in range(len(rows[0]))]
    return numbered and len(rows) > 3 and all("." in cell for row in rows[1:20] for cell in row)


def to_table(grid: Grid, reading: Reading) -> Table:
    if max(map(len, grid.rows)) > MOST_COLUMNS:
        raise Unreadable(f"There are more than {MOST_COLUMNS:,} columns. Put the values in one column.")
    at, start = find_heading(grid)
    found = "names" if start else "data"
    options = {"names": "is a heading", "data": "is data"}
    if start == 0 and _may_be_numbered(grid.rows):
        reading.ask("header", options, "Is the first row a heading? pandas writes 0 above a column with no name.")
    if start <= 1 and reading.choose("header", options, found) != found:
        at, start = (0, 1) if start == 0 else (None, 0)
    heading = [] if at is None else grid.rows[at]
    if titles := start - (at is not None):
        reading.notes.append(f"Skipped {titles} title row{'s' * (titles > 1)} above the values.")
    if len(heading) == 1:
        reading.notes.append(f"{quote(heading[0])} is read as a heading.")
    table = Table([], grid.rows[start:], grid.numbers[start:], at is not None)
    if not table.rows:
        raise Unreadable("There is a heading, but there are no values under it.")
    _set_aside(table, heading, reading)
    width = max(map(_reach, table.rows), default=1)
    if heading and len(heading) == width - 1 and _has_row_names(table):
        heading = ["", *heading]
    elif len(heading) == 1 < width and grid.separator == " ":
        heading, table.headed = [], False  # A title over a list.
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
    in_order = names == [str(number) for number in range(1, len(names) + 1)]
    regular = len({len(row) for row in table.rows}) == 1
    return regular and len(set(names)) == len(names) and (in_order or kind_of(names[0]) in ("text", "date"))
