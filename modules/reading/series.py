"""Put a series in time order, find its gaps, and turn it into changes or growth rates."""

import re

import numpy as np
from numpy.typing import NDArray

from bayes_core.distributions import Floats

from .cells import readings
from .column import Column
from .result import LARGEST_VALUE, Reading, Unreadable, quote
from .suitability import TIME_NAME
from .times import Times, falls, read_times, runs_one_way

TRANSFORMS = {"level": "values themselves", "difference": "changes", "growth": "growth rates (%)"}
_MEANINGS = {"difference": "as changes", "growth": "as growth rates in percent"}
Order = NDArray[np.intp]


def _unread_time(column: Column) -> str:
    """A cell from a column that seems to hold times, if the rows may not run forward by it."""
    if column.table is None:
        return ""
    for index, name in enumerate(column.table.names):
        cells = column.table.column(index, len(column.cells))
        if index == column.index or not any(cells):
            continue
        named = bool(TIME_NAME.search(name)) and (len(name) > 1 or name == "t")
        first, last = (next((each for each in readings(cells[at]) if each is not None), None) for at in (0, -1))
        if first is not None and last is not None:
            if named and first > last:
                return cells[0]
        elif named or re.search(r"(?<!\d)(1[89]|20)\d\d(?!\d)", cells[0]):
            return cells[0]
    return ""


def _as_given(column: Column, reading: Reading) -> Order:
    order = np.arange(len(column.cells))
    if len(order) < 3 or not (cell := _unread_time(column)):
        return order
    question = f"Times such as {quote(cell)} cannot be put in order. Choose which way the rows run."
    backward = reading.ask("order", {"forward": "oldest first", "backward": "newest first"}, question) == "backward"
    return order[::-1] if backward else order


def _by_time(times: Times, reading: Reading) -> Order:
    # Rows that share a time are taken to run the same way as the rest.
    given = np.arange(len(times.days))[:: -1 if falls(times.days) else 1]
    order = given[np.argsort(times.days[given], kind="stable")]
    if not runs_one_way(times.days):
        reading.notes.append("The rows were not in time order, so the series was sorted by its dates.")
    elif order[0]:
        reading.notes.append("The dates run newest first, so the series was reversed to run forward in time.")
    return order


def _gap_in_time(cells: list[str], days: Floats, reading: Reading, *, shuffled: bool) -> str:
    steps = np.diff(days)
    if not steps.all():
        if shuffled:
            return f"{quote(cells[int(steps.argmin())])} comes more than once, as if several series were mixed"
        reading.notes.append("Some dates repeat; their rows are taken in the order given.")
    usual = float(np.median(steps)) if len(steps) else 0
    # Daily series of working days skip weekends and holidays.
    allowed = 4.5 if usual == 1 and (days % 7 == 0).sum() == 0 else 1.5 * usual
    long = np.flatnonzero(steps > (allowed or np.inf))
    return f"the dates jump from {quote(cells[long[0]])} to {quote(cells[long[0] + 1])}" if len(long) else ""


def _transformed(values: Floats, reading: Reading) -> Floats:
    transform = reading.choose("transform", TRANSFORMS, "level")
    if transform == "level":
        return values
    changes, rounding = np.diff(values), 4 * np.spacing(np.abs(values).max())
    if transform == "growth":
        if (values <= 0).any() or (np.abs(changes) * 100 > LARGEST_VALUE * values[:-1]).any():
            raise Unreadable("Growth rates need every value to be clearly above 0. Model the changes instead.")
        changes, rounding = 100 * changes / values[:-1], 400 * np.spacing(1.0)
    if len(changes) and np.ptp(changes) <= rounding:  # Equal steps must not pass for a series that varies.
        changes[:] = changes[0]
    reading.notes.append(f"The {len(values):,} values give {len(changes):,} {TRANSFORMS[transform]}.")
    reading.qualifiers.append(_MEANINGS[transform])
    return changes


def read_series(column: Column, values: Floats, blank_rows: list[int], reading: Reading) -> Floats:
    timed = column.table and len(values) > 2 and "order" not in reading.choices
    times = read_times(column.table, column.index, len(values)) if column.table and timed else None
    times = times if times and (times.complete or runs_one_way(times.days)) else None
    order = _by_time(times, reading) if times else _as_given(column, reading)
    present = np.flatnonzero(~np.isnan(values[order]))
    holes, kept = np.flatnonzero(np.diff(present) > 1), order[present]
    gap = f"row {blank_rows[0]} is empty" if blank_rows else ""
    if len(holes):
        where = column.where(order[present[holes[0]] + 1])
        gap = f"{where[0].lower()}{where[1:]} has no value"
    elif times:
        cells = [times.cells[at] for at in kept]
        gap = _gap_in_time(cells, times.days[kept], reading, shuffled=not runs_one_way(times.days))
    if gap:
        question = f"The series has a gap: {gap}. An autoregression needs consecutive values. Mend it, or join it up."
        reading.ask("gaps", {"join": "Join the values up as they are"}, question)
        reading.notes.append(f"Joined across a gap: {gap}.")
    return _transformed(values[kept], reading)
