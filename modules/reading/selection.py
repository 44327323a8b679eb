"""Choose the cells that hold the observations: a column, a row, or periods across the columns."""

from dataclasses import replace

from .cells import cell_at, is_time, is_word, is_year, month_of
from .column import Column
from .heading import PART
from .lists import ALL, as_list, from_tallies, unheaded_choice
from .result import MOST_OPTIONS, Kind, Reading, Unreadable
from .rows import keep_matching, keep_range
from .suitability import Suitability, suitabilities
from .table import Table
from .totals import Totals


def _last_parts(table: Table) -> list[str]:
    return [name.rpartition(PART)[2] for name in table.names]


def _year_column(table: Table) -> int | None:
    return next((at for at in range(len(table.names)) if all(map(is_year, table.column(at, 20)))), None)


def _period_columns(table: Table) -> list[int]:
    """Months or quarters. A table that has both is read by its months."""
    names = _last_parts(table)
    for count in (12, 4):
        if (
            names[1 : count + 1] == [str(n + 1) for n in range(count)]
            and len(names) <= count + 2
            and _year_column(table) == 0
        ):
            return list(range(1, count + 1))
    periods = [at for at, name in enumerate(names) if month_of(name)]
    months = [at for at in periods if names[at][0] not in "Qq"]
    # Q1 to Q4 are as often questions as quarters, unless the rows are years.
    return months if len(months) >= 4 else periods if len(periods) == 4 and _year_column(table) is not None else []


def _chosen_layout(table: Table, reading: Reading, kind: Kind) -> str:
    options, default = {"column": "in a column"}, "column"
    if len(table.names) > 2:
        options["row"] = "along a row"
        default = "row" if kind == "series" and sum(map(is_time, _last_parts(table))) > 2 else default
    if periods := _period_columns(table):
        options["across"] = f"{table.names[periods[0]]} to {table.names[periods[-1]]}, row by row"
        default = "across" if kind == "series" or _year_column(table) is not None else default
    if len(options) == 1:
        return default
    quiet = default == "column"
    return reading.choose("layout", options, "column" if "column" in reading.choices else default, quiet=quiet)


def _reshaped(table: Table, names: list[str], rows: list[list[str]], numbers: list[int]) -> Column:
    long = replace(table, names=names, rows=rows, numbers=numbers)
    return Column([row[-1] for row in rows], numbers, table=long, index=len(names) - 1, reshaped=True)


def _across(table: Table, reading: Reading, kind: Kind) -> Column:
    periods, year, names = _period_columns(table), _year_column(table), _last_parts(table)
    table.used = periods
    totals = Totals(table, periods[0])
    keep_range(table, reading)
    labels = replace(table, names=table.names[: periods[0]])
    keep_matching(labels, len(labels.names), reading, series=kind == "series")
    table.rows, table.numbers = labels.rows, labels.numbers
    totals.leave_out(table, reading)
    reading.column = f"{names[periods[0]]} to {names[periods[-1]]}"
    rows = [["" if year is None else row[year], names[at], cell_at(row, at)] for row in table.rows for at in periods]
    numbers = [number for number in table.numbers for _ in periods]
    return _reshaped(table, ["Year", "Quarter" if len(periods) == 4 else "Month", "Value"], rows, numbers)


def _along_a_row(table: Table, reading: Reading, merits: list[Suitability]) -> Column:
    names = _last_parts(table)
    timed = [at for at, name in enumerate(names) if is_time(name) or month_of(name)]
    table.used = timed if len(timed) > 2 else [at for at, merit in enumerate(merits) if merit.plausible or at]
    table.used = [at for at in table.used if at not in table.hidden_columns]
    keep_range(table, reading)
    rows = {str(n): row for n, row in zip(table.numbers[:MOST_OPTIONS], table.rows, strict=False)}
    labels = {n: ", ".join([*filter(is_word, row[: table.used[0]])][:2])[:60] for n, row in rows.items()}
    fullest = max(rows, key=lambda n: sum(any(map(str.isalnum, cell_at(rows[n], at))) for at in table.used))
    chosen = reading.choose("row", {n: f"{n}: {label}" if label else n for n, label in labels.items()}, fullest)
    table.set_aside({number: "another row" for number in table.numbers if str(number) != chosen})
    reading.column = labels[chosen] or f"row {chosen}"
    if len(rows) > 1:
        reading.notes.append(f"Only one row is used: {reading.column}.")
    cells = [[names[at], cell_at(rows[chosen], at)] for at in table.used]
    return _reshaped(table, ["Time" if len(timed) > 2 else "Column", "Value"], cells, [int(chosen)] * len(cells))


def _chosen_column(table: Table, reading: Reading, merits: list[Suitability], *, typed: bool) -> str:
    best, wanted = table.names[merits.index(max(merits))], reading.choices.get("column", "")
    if len(table.names) > 1 and not table.headed:
        return unheaded_choice(table, best, reading, typed=typed)
    if not table.headed:
        return best
    options = {name: name for name in table.names}
    named = next((name for name in table.names if wanted in name.split(PART)), None)
    if named is None and len(options) > 1 and not (reading.plausible and max(merits).shown):
        reading.ask("column", options, "No column looks as if it holds the observations. Choose one.")
    reading.column = reading.choose("column", options, named or best)
    return reading.column


def select(table: Table, reading: Reading, kind: Kind, *, typed: bool) -> Column:
    outcomes = kind == "outcomes"
    if kind != "series" and (tallied := from_tallies(table, reading, outcomes=outcomes)):
        return tallied
    merits = suitabilities(table, outcomes=outcomes)
    reading.plausible = max(merits).plausible
    layout = _chosen_layout(table, reading, kind)
    if layout != "column":
        return _across(table, reading, kind) if layout == "across" else _along_a_row(table, reading, merits)
    name = _chosen_column(table, reading, merits, typed=typed)
    table.used = list(range(len(table.names))) if name == ALL else [table.names.index(name)]
    totals = Totals(table, table.used[0])
    keep_range(table, reading)
    if name == ALL:
        return as_list(table.rows, outcomes=outcomes)
    keep_matching(table, table.used[0], reading, series=kind == "series")
    totals.leave_out(table, reading)
    if not table.rows:
        raise Unreadable("No rows are left.")
    return Column(table.column(table.used[0]), table.numbers, table=table, index=table.used[0])
