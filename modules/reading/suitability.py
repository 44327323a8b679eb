"""Which column is likeliest to hold the observations. One that dates or identifies the rows never is."""

import re
from itertools import pairwise
from typing import NamedTuple

from .cells import (
    FRACTIONAL_YEAR,
    MISSING,
    OUTCOMES,
    cell_at,
    is_number,
    is_stamp,
    missing_outcomes,
    readings,
    without_flag,
)
from .table import Table

TIME_NAME = re.compile(
    r"(^|[\W_])(dat(e|um)|time|zeit|year|yr|yyyy|jahr|month|monat|quarter|qtr|week|day|period)(stamp)?([\W_]|$)"
    r"|^(t|y|m|d|q|mm|dd|mo|mon|datetime)$",
    re.IGNORECASE,
)
LABELLING = re.compile(
    r"(^|[\s_.])(id|nr|no|index|year|month|day|date|run|row|trial|obs)$|^(#|unnamed: 0|rownames)$", re.IGNORECASE
)
_CONTACT = re.compile(r"phone|mobile|\btel\b|\bfax\b|\bzip\b|post(al)? ?code|(^|[\s_.])id$", re.IGNORECASE)


class Suitability(NamedTuple):
    """In order of weight."""

    #: Its cells are of the kind that is wanted, and it does not plainly identify the rows.
    plausible: bool
    shown: bool
    likely: bool
    merit: float


def counts_rows(cells: list[str]) -> bool:
    numbers = [cell.rstrip(".)") for cell in cells]
    if len(cells) < 3 or not all(number.isascii() and number.isdigit() and len(number) < 16 for number in numbers):
        return False
    return all(int(after) == int(before) + 1 for before, after in pairwise(numbers))


def _steps_like_time(cells: list[str]) -> bool:
    """Values that only ever rise or only ever fall, or else small whole numbers, as months and days are."""
    values = [value for cell in cells if (value := readings(cell)[0]) is not None]
    calendar = all(value.is_integer() and 1 <= value <= 53 for value in values)
    return calendar or values in (sorted(values), sorted(values, reverse=True))


def _of_numbers(name: str, cells: list[str], *, shown: bool, dated: bool) -> Suitability:
    present = [cell for cell in cells if cell.casefold() not in MISSING]
    numeric = 2 * sum(is_number(cell) or bool(without_flag(cell)) for cell in present) > len(present)
    years = all(map(FRACTIONAL_YEAR.fullmatch, present)) and _steps_like_time(present)
    counting, stamps = counts_rows(cells), years or all(map(is_stamp, present))
    # A letter such as y names a variable, unless there is a year for it to go with.
    timed = bool(TIME_NAME.search(name)) and (len(name) > 1 or dated or name == "t") and _steps_like_time(present)
    whole = not any("." in cell.rstrip(".") or "," in cell for cell in present)
    named = bool(LABELLING.search(name)) and whole
    labels = bool(_CONTACT.search(name)) or ((named or timed) and (counting or stamps))
    return Suitability(
        numeric and not labels, shown, not (counting or stamps or timed or named), min(len(set(present)), 12)
    )


def _of_outcomes(cells: list[str], *, shown: bool) -> Suitability:
    folded = [cell.casefold() for cell in cells]
    distinct = set(folded) - missing_outcomes(set(folded))
    known = distinct & OUTCOMES
    share = sum(cell in known for cell in folded) / len(cells)
    plausible = bool(known) or 0 < len(distinct) <= 2 < len(cells) or len(distinct) <= min(4, len(cells) // 4)
    return Suitability(plausible, shown, bool(known) and distinct == known, 2 * (len(distinct) == 2) + share)


def suitabilities(table: Table, *, outcomes: bool) -> list[Suitability]:
    # Rows from all through the table, for a column whose first ones are empty.
    spread = table.rows[:: len(table.rows) // 300 + 1]
    found, dated = [], False
    for at, name in enumerate(table.names):
        cells, shown = table.column(at, 300), at not in table.hidden_columns
        if not any(cells):
            cells = [cell_at(row, at) for row in spread]
        found.append(
            _of_outcomes(cells, shown=shown) if outcomes else _of_numbers(name, cells, shown=shown, dated=dated)
        )
        dated = dated or all(map(is_stamp, cells))
    return found
