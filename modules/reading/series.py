"""Put a series in time order, find its gaps, and turn it into changes or growth rates."""

import re
from datetime import date

import numpy as np

from bayes_core.distributions import Floats

from .cells import MONTHS, is_stamp, kind_of, readings
from .column import Column
from .result import LARGEST_VALUE, Reading, Unreadable, quote

TRANSFORMS = {"level": "values themselves", "difference": "changes", "growth": "growth rates (%)"}
_MONTH_NAME = re.compile("|".join(f"({names})" for names in MONTHS))
_TIME_NAME = re.compile(r"(^|[\W_])(dat(e|um)|time|zeit|year|jahr|month|monat|quarter|week|day|period)|^t$", re.I)
_YEAR, _MONTH = 365.25, 365.25 / 12


def _day(cell: str, *, day_first: bool) -> float:
    """A date as a count of days, near enough to order dates and compare their spacing."""
    text = f"{cell[:4]}-{cell[4:6]}-{cell[6:]}" if is_stamp(cell) else cell.casefold()
    clock = re.search(r"(\d\d?):(\d\d)(?::(\d\d))?\S*\s*([ap]m)?", text)
    fraction = 0.0
    if clock:
        hour = int(clock[1]) % 12 + 12 * (clock[4] == "pm") if clock[4] else int(clock[1])
        fraction, text = (hour + int(clock[2]) / 60 + int(clock[3] or 0) / 3600) / 24, text[: clock.start()]
    parts = [int(part) for part in re.findall(r"[0-9]{1,4}", text)]
    named = _MONTH_NAME.search(text)
    if named:
        parts.insert(len(parts) - 1, named.lastindex or 1)
    if len(parts) < 3:
        year, period = max(parts, default=0), min(parts) if len(parts) == 2 else 0
        return year * _YEAR + period * _MONTH * (3 if "q" in text else 1) + fraction
    if parts[0] > 31:
        year, month, day = parts[:3]
    else:
        day, month, year = parts[:3] if day_first or named else (parts[1], parts[0], parts[2])
    return date(year if year > 99 else year + (2000 if year < 50 else 1900), month, day).toordinal() + fraction


def _dates(column: Column) -> tuple[list[str], Floats] | None:
    if column.table is None:
        return None
    for index in range(len(column.table.names)):
        sample = column.table.column(index, min(20, len(column.cells)))
        if (
            sample == column.cells[:20]
            or not any(sample)
            or not all(is_stamp(cell) or kind_of(cell) == "date" for cell in sample if cell)
        ):
            continue
        cells, candidates = column.table.column(index, len(column.cells)), []
        dated = [at for at, cell in enumerate(cells) if cell]
        for day_first in (False,) if cells[dated[0]][:4].isdigit() else (False, True):
            try:
                days = [_day(cells[at], day_first=day_first) for at in dated]
                candidates.append(np.interp(np.arange(len(cells)), dated, days))
            except ValueError:
                continue
        if candidates:  # 01/02/2024 is read whichever way spaces the dates more evenly.
            return cells, min(candidates, key=lambda days: np.std(np.diff(days)) / (np.ptp(days) or 1))
    return None


def _said_to_run_backward(column: Column, reading: Reading) -> bool:
    """Asks, when a column seems to hold times that could not be read as dates."""
    if column.table is None:
        return False
    for index, name in enumerate(column.table.names):
        cells = column.table.column(index, len(column.cells))
        if cells == column.cells or not any(cells):
            continue
        first, last = (next((each for each in readings(cells[at]) if each is not None), None) for at in (0, -1))
        if first is not None and last is not None:
            doubtful = bool(_TIME_NAME.search(name)) and first > last
        else:
            doubtful = bool(_TIME_NAME.search(name) or re.search(r"\b(1[89]|20)\d\d\b", cells[0]))
        if doubtful:
            options = {"forward": "oldest first", "backward": "newest first"}
            question = f"Times such as {quote(cells[0])} cannot be read as dates. Choose which way the rows run."
            return reading.ask("order", options, question) == "backward"
    return False


def _skipped_date(cells: list[str], days: Floats) -> str:
    steps = np.abs(np.diff(days))
    usual = float(np.median(steps))
    # Daily series of working days skip weekends and holidays.
    allowed = 4.5 if usual == 1 and (days % 7 == 0).sum() == 0 else 1.5 * usual
    long = np.flatnonzero(steps > (allowed or np.inf))
    return f"the dates jump from {quote(cells[long[0]])} to {quote(cells[long[0] + 1])}" if len(long) else ""


def read_series(column: Column, values: Floats, blank_rows: list[int], reading: Reading) -> Floats:
    present = np.flatnonzero(~np.isnan(values))
    holes = np.flatnonzero(np.diff(present) > 1)
    gap = f"{column.where(present[holes[0]] + 1).lower()} has no value" if len(holes) else ""
    gap = gap or (f"row {blank_rows[0]} is empty" if blank_rows else "")
    values = values[present]
    if len(values) > 2 and (dated := _dates(column)):
        cells, days = dated
        steps = np.diff(days)
        if (steps <= 0).all() and steps.any():
            values = values[::-1]
            reading.notes.append("The dates run newest first, so the series was reversed to run forward in time.")
        elif (steps < 0).any():
            at = int(np.flatnonzero(steps < 0 if np.median(steps) >= 0 else steps > 0)[0]) + 1
            gap = f"the dates are out of order at {column.where(at).lower()} ({quote(cells[at])})"
        elif not steps.all():
            reading.notes.append("Some dates repeat; the rows are taken in the order given.")
        gap = gap or _skipped_date(cells, days)
    elif len(values) > 2 and _said_to_run_backward(column, reading):
        values = values[::-1]
    if gap:
        question = f"The series has a gap: {gap}. An autoregression needs consecutive values. Mend it, or join it up."
        reading.ask("gaps", {"join": "Join the values up as they are"}, question)
        reading.notes.append(f"Joined across a gap: {gap}.")
    transform = reading.choose("transform", TRANSFORMS, "level")
    if transform == "level":
        return values
    changes = np.diff(values)
    if transform == "growth":
        if (values <= 0).any() or (np.abs(changes) * 100 > LARGEST_VALUE * values[:-1]).any():
            raise Unreadable("Growth rates need every value to be clearly above 0. Model the changes instead.")
        changes = 100 * changes / values[:-1]
    reading.notes.append(f"The {len(values):,} values give {len(changes):,} {TRANSFORMS[transform]}.")
    return changes
