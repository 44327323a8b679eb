"""Values that are not one column of a table: a list that runs along its rows, or a frequency table."""

import re

from .cells import is_stamp, kind_of
from .column import Column
from .result import MOST_VALUES, TOO_MANY, Reading, Unreadable, quote
from .suitability import LABELLING, counts_rows
from .table import Table

ALL = "All values, row by row"
RUN = re.compile(r"[ht]{2,}|[sf]{2,}|[yn]{2,}|[tf]{2,}|[wl]{2,}|[01]{2,}", re.IGNORECASE)
_TALLY = re.compile(r"counts?|freq(uency)?|f|n|times|tally|anzahl|häufigkeit|effectif", re.IGNORECASE)


def as_list(rows: list[list[str]], *, outcomes: bool) -> Column:
    if sum(map(len, rows)) > 2 * MOST_VALUES:
        raise Unreadable(TOO_MANY)
    cells: list[str] = []
    for row in rows:
        for cell in row[:-1] if row[-1] == "" else row:
            cells += cell.split(" ") if " " in cell and kind_of(cell) == "text" else [cell]
    cells = _spell_out(cells) if outcomes else cells
    return Column(cells, list(range(1, len(cells) + 1)), "Value")


def _spell_out(cells: list[str]) -> list[str]:
    """HHTH is four outcomes, and so is 1101; but 10 and 11 are numbers."""
    runs = [cell for cell in cells if RUN.fullmatch(cell)]
    if not runs or (len(cells) > 1 and all(len(run) == 2 and run.isdigit() for run in runs)):
        return cells
    if sum(map(len, runs)) > MOST_VALUES:
        raise Unreadable(TOO_MANY)
    return [letter for cell in cells for letter in (cell if RUN.fullmatch(cell) else [cell])]


def unheaded_choice(table: Table, best: str, reading: Reading, *, typed: bool) -> str:
    """Rows of several values with no heading may be columns, or one long list."""
    first, options = table.column(0, 200), {name: name for name in [*table.names, ALL]}
    kinds = {kind_of(cell) for row in table.rows[:3] for cell in row if not RUN.fullmatch(cell)}
    ragged = len({len(row) - (row[-1] == "") for row in table.rows}) > 1
    if table.separator != "\t" and not kinds & {"date", "text"} and (typed or ragged or table.titled):
        paired = not ragged and len(table.names) == 2 < len(table.rows) and all(map(str.isdigit, first))
        if not (paired or counts_rows(first) or all(map(is_stamp, first))):
            return reading.choose("column", options, ALL)
        if typed:
            question = "The first value of each row may be a row number or a year. Choose a column, or all values."
            return reading.ask("column", options, question)
    chosen = reading.choose("column", options, best)
    if chosen != ALL:
        reading.notes.append(f"These are {len(table.names)} columns, and only {chosen.lower()} is used.")
    return chosen


def from_tallies(table: Table, reading: Reading, *, outcomes: bool) -> Column | None:
    """A frequency table's values, each as often as it was counted."""
    at = next((at for at, name in enumerate(table.names) if at and _TALLY.fullmatch(name)), 0)
    if not at or LABELLING.search(table.names[at - 1]):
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
