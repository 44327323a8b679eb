"""Narrow a table to the rows that the reader wants."""

from .cells import cell_at, is_word
from .grid import Grid
from .result import MOST_OPTIONS, Reading, Unreadable, quote
from .table import Table
from .times import time_columns

_ANY = "(any row)"


def leave_out_hidden(table: Table, grid: Grid, reading: Reading) -> None:
    hidden = [number for number in table.numbers if number in grid.hidden_rows]
    if hidden and reading.choose("hidden", {"skip": "Leave them out", "keep": "Use them"}, "skip") == "skip":
        table.leave_out(dict.fromkeys(hidden, "hidden in the workbook"), reading)
    if not table.rows:
        raise Unreadable("Every row is hidden in the workbook.")


def offer_range(table: Table, reading: Reading) -> None:
    reading.offer_row("from_row", table.numbers[0])
    reading.offer_row("to_row", table.numbers[-1])


def keep_range(table: Table, reading: Reading) -> None:
    first, last = reading.given_row("from_row") or 0, reading.given_row("to_row") or table.numbers[-1]
    table.leave_out({n: "outside your rows" for n in table.numbers if not first <= n <= last}, reading)
    if not table.rows:
        raise Unreadable(f"There are no values from row {first:,} to row {last:,}. Mend that under “Show the table”.")


def _panel_column(table: Table, index: int) -> int | None:
    """If times repeat, the column that says which of several series each row belongs to."""
    timing = time_columns(table, index)
    times = list(zip(*map(table.column, timing), strict=True))
    if len(set(times)) == len(times):
        return None
    others = [at for at in range(len(table.names)) if at != index and at not in timing]
    best, most = None, 1.5 * len(set(times))
    for at in sorted(others, key=lambda at: not is_word(cell_at(table.rows[0], at)))[:8]:
        groups = table.column(at)
        if 2 * len(set(groups)) <= len(groups) and (told_apart := len(set(zip(groups, times, strict=True)))) > most:
            best, most = at, told_apart
    return best


def keep_matching(table: Table, index: int, reading: Reading, *, series: bool) -> None:
    others = {name: name for at, name in enumerate(table.names) if at != index}
    if not others:
        return
    panel = _panel_column(table, index) if series else None
    default = _ANY if panel is None else table.names[panel]
    name = reading.choose("where", {_ANY: _ANY, **others}, default, quiet=panel is None)
    if name == _ANY:
        return
    cells = [cell[:120] or "(blank)" for cell in table.column(table.names.index(name))]
    options = {cell: cell for cell in cells}
    if len(options) > MOST_OPTIONS:
        raise Unreadable(f"{quote(name)} has more than {MOST_OPTIONS:,} different values. Choose another column.")
    lead = "There is a series for each" if name == default else "Only some rows are wanted, by"
    wanted = reading.ask("equals", options, f"{lead} {quote(name)}. Choose which.")
    reading.qualifiers.append(f"where {name} is {wanted}")
    reason = f"not {quote(wanted)}"
    table.leave_out({n: reason for n, cell in zip(table.numbers, cells, strict=True) if cell != wanted}, reading)
