"""Choose the column that holds the observations."""

import re
from dataclasses import dataclass

from .cells import MISSING, OUTCOMES, is_stamp, kind_of, missing_outcomes
from .grid import Grid
from .result import MOST_VALUES, TOO_MANY, Kind, Reading, Unreadable, quote
from .table import Table, to_table
from .totals import TOTALS_ROW, subtotals

ALL = "All values, row by row"
_RUN = re.compile(r"[ht]{2,}|[sf]{2,}|[yn]{2,}|[tf]{2,}|[wl]{2,}|[01]{2,}", re.IGNORECASE)
_LABELLING = re.compile(r"(^|[\s_.])(id|nr|no|index|year|month|day|date|run|row|trial|obs)$", re.IGNORECASE)
_TALLY = re.compile(r"counts?|freq(uency)?|f|n|times|tally|anzahl|häufigkeit|effectif", re.IGNORECASE)


@dataclass
class Column:
    """`places` holds each cell's row number, or its position if `unit` is "Value"."""

    cells: list[str]
    places: list[int]
    unit: str = "Row"
    table: Table | None = None
    ordered: bool = True

    def where(self, at: int) -> str:
        return f"{self.unit} {self.places[at]}"


def _counts_rows(cells: list[str]) -> bool:
    return len(cells) > 2 and [cell.rstrip(".") for cell in cells] in (
        [str(n + start) for n in range(len(cells))] for start in (0, 1)
    )


def _suitability(name: str, cells: list[str], *, outcomes: bool) -> tuple[bool, ...] | tuple[bool, bool, float]:
    folded = [cell.casefold() for cell in cells]
    missing = missing_outcomes(set(folded)) if outcomes else MISSING
    present = [cell for cell in folded if cell not in missing]
    distinct = set(present)
    if outcomes:
        return bool(distinct) and distinct <= OUTCOMES, len(distinct) == 2, bool(distinct & OUTCOMES)
    numeric = 2 * sum(kind_of(cell) == "number" for cell in present) > len(present)
    labelling = _counts_rows(cells) or all(map(is_stamp, present)) or bool(_LABELLING.search(name))
    return numeric, not labelling, min(len(distinct), 12)


def _as_list(rows: list[list[str]], *, outcomes: bool) -> Column:
    if sum(map(len, rows)) > 2 * MOST_VALUES:
        raise Unreadable(TOO_MANY)
    cells: list[str] = []
    for row in rows:
        for cell in row[:-1] if row[-1] == "" else row:
            cells += cell.split(" ") if " " in cell and kind_of(cell) == "text" else [cell]
    return Column(_spell_out(cells) if outcomes else cells, [], "Value")


def _spell_out(cells: list[str]) -> list[str]:
    """HHTH is four outcomes, and so is 1101; but 10 and 11 are numbers."""
    runs = [cell for cell in cells if _RUN.fullmatch(cell)]
    if not runs or (len(cells) > 1 and all(len(run) == 2 and run.isdigit() for run in runs)):
        return cells
    if sum(map(len, runs)) > MOST_VALUES:
        raise Unreadable(TOO_MANY)
    return [letter for cell in cells for letter in (cell if _RUN.fullmatch(cell) else [cell])]


def _unheaded_choice(table: Table, grid: Grid, best: str, reading: Reading, *, typed: bool) -> str:
    """Rows of several values with no heading may be columns, or one long list."""
    first, options = table.column(0, 200), {name: name for name in [*table.names, ALL]}
    kinds = {kind_of(cell) for row in table.rows[:3] for cell in row if not _RUN.fullmatch(cell)}
    ragged = len({len(row) - (row[-1] == "") for row in table.rows}) > 1
    if grid.separator != "\t" and not kinds & {"date", "text"} and (typed or ragged):
        paired = not ragged and len(table.names) == 2 < len(table.rows) and all(map(str.isdigit, first))
        if not (paired or _counts_rows(first) or all(map(is_stamp, first))):
            return reading.choose("column", options, ALL)
        if typed:
            question = "The first value of each row may be a row number or a year. Choose a column, or all values."
            return reading.ask("column", options, question)
    chosen = reading.choose("column", options, best)
    reading.notes += [f"These are {len(table.names)} columns, and only {chosen.lower()} is used."] * (chosen != ALL)
    return chosen


def _from_tallies(table: Table, reading: Reading, *, outcomes: bool) -> Column | None:
    """A frequency table's values, each as often as it was counted."""
    at = next((at for at, name in enumerate(table.names) if at and _TALLY.fullmatch(name)), 0)
    if not at or _LABELLING.search(table.names[at - 1]):
        return None
    values, counts = table.column(at - 1), table.column(at)
    fitting = len(values) <= 2 if outcomes else all(re.match(r"\W?\.?\d", value) for value in values)
    whole = all(re.fullmatch(r"[0-9]{1,9}", count) for count in counts)
    if not (fitting and whole) or len(set(values)) < len(values) or all(map(is_stamp, values)):
        return None
    options = {"counts": "Yes", "data": "No, ordinary columns"}
    question = f"Does {quote(table.names[at])} count how often each {quote(table.names[at - 1])} occurred?"
    if reading.ask("tally", options, question) == "data":
        return None
    if sum(map(int, counts)) > MOST_VALUES:
        raise Unreadable(TOO_MANY)
    rows = [row for row, count in enumerate(counts) for _ in range(int(count))]
    reading.column = table.names[at - 1]
    return Column([values[row] for row in rows], [table.numbers[row] for row in rows], ordered=False)


def choose_column(grid: Grid, reading: Reading, kind: Kind, *, typed: bool) -> Column:
    outcomes = kind == "outcomes"
    runs = outcomes and all(_RUN.fullmatch(cell) for cell in grid.rows[0] if cell)
    if len(grid.rows) == 1 or runs:
        column = _as_list(grid.rows, outcomes=outcomes)
    else:
        table = to_table(grid, reading)
        if kind != "series" and (tallied := _from_tallies(table, reading, outcomes=outcomes)):
            return tallied
        options = {name: name for name in table.names}
        best = max(
            range(len(table.names)),
            key=lambda at: _suitability(table.names[at], table.column(at, 300), outcomes=outcomes),
        )
        name = table.names[best]
        if len(options) > 1 and not table.headed:
            name = _unheaded_choice(table, grid, name, reading, typed=typed)
        elif table.headed:
            name = reading.column = reading.choose("column", options, name)
        if name != ALL:
            index = table.names.index(name)
            table.leave_out(dict.fromkeys(subtotals(table.rows, index, reading), TOTALS_ROW), reading)
            return Column(table.column(index), table.numbers, table=table)
        column = _as_list(table.rows, outcomes=outcomes)
    column.places = list(range(1, len(column.cells) + 1))
    return column
