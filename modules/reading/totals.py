"""Tell totals and averages from the observations that they summarise."""

import math
import re
from typing import NamedTuple

import numpy as np

from bayes_core.distributions import Floats

from .cells import filled, is_number
from .result import Reading, quote

_SUM = "(?:sub-? ?)?(?:totals?|totaal|totale|sum|summe|gesamt)"
_MEAN = "mean|average|avg|median|mittelwert|durchschnitt|moyenne"
_TOTAL = re.compile(rf"(grand )?{_SUM}\b(?! [a-z])", re.IGNORECASE)
_SUMMARY = re.compile(rf"((\w+ )?({_MEAN})|count|n|sd|std\.? ?dev|min|max)\W*$", re.IGNORECASE)
_MENTION = re.compile(rf"\b({_SUM}|{_MEAN})\b")
_MOST_UNLABELLED = 4
TOTALS_ROW = "a totals row"


def _has_figure(row: list[str], label: str) -> bool:
    """A label with no figure of its own is left in the data, so that the figure below it is not missed."""
    return len(label) > 1 and (filled(row) > 1 or label[-1].isdigit())


def is_total(row: list[str], label: str) -> bool:
    return label[0].isalpha() and bool(_TOTAL.match(label)) and _has_figure(row, label)


def is_summary(row: list[str], label: str) -> bool:
    """For rows under the table, where a mean or a count is no observation."""
    return bool(_SUMMARY.match(label)) and _has_figure(row, label)


def _left_out(names: list[str], choice: str, reading: Reading, *, plain: bool) -> bool:
    options = {"skip": f"Leave out {quote(names[0])}" + " and the like" * (len(names) > 1), "keep": "Keep as data"}
    if plain:
        return reading.choose(choice, options, "skip") == "skip"
    return reading.ask(choice, options, f"Is the row {quote(names[0])} a summary, or an observation?") == "skip"


def skips_totals(names: list[str], reading: Reading) -> bool:
    # "Max" and "Min" are also people, so alone they are asked about.
    return _left_out(names, "totals", reading, plain=len(names) > 1 or names[0].casefold() not in ("min", "max"))


def subtotals(rows: list[list[str]], index: int, reading: Reading) -> set[int]:
    """Rows such as "East Total" with a figure in this column. "Total SA" may be a name, so it is asked about."""
    labels = {cell for row in rows for cell in row[: min(2, index)]}
    mentions = {label for label in labels if _MENTION.search(label.casefold())}
    if not mentions:
        return set()
    named = {
        at: cell
        for at, row in enumerate(rows)
        for cell in row[:2]
        if cell in mentions and index < len(row) and is_number(row[index])
    }
    if not 0 < 2 * len(named) < len(rows):
        return set()
    plain = all(name.casefold().endswith((" total", " subtotal")) for name in named.values())
    return set(named) if _left_out(list(named.values()), "subtotals", reading, plain=plain) else set()


def _summarises(value: float, cell: str, above: Floats, *, set_off: bool) -> str:
    """Which of "sum" and "mean" the value is, if either. By chance a last value is too often near the mean."""
    above = above[~np.isnan(above)]
    if len(above) < 3 or np.count_nonzero(above) < 2:
        return ""
    if math.isclose(above.sum(), value, rel_tol=1e-6):
        return "sum"
    decimals = len(re.split(r"[.,]", cell + ".")[1])
    rounding = min(0.51 * 10.0**-decimals, 0.02 * abs(value)) if decimals else 0
    return "mean" if set_off and np.ptp(above) and math.isclose(above.mean(), value, abs_tol=rounding) else ""


class Tail(NamedTuple):
    """The rows from `start` on, of which the one `at` holds the `name`d summary of those above."""

    start: int
    at: int
    name: str
    unlabelled: bool


def summary_tail(rows: list[list[str]], places: list[int], cells: list[str], values: Floats) -> Tail | None:
    """The last value, or the last few if an empty row or a missing label sets them off."""
    for start in range(max(3, len(values) - _MOST_UNLABELLED), len(values)):
        unlabelled = bool(rows[start - 1][0]) and not any(row[0] for row in rows[start:])
        set_off = unlabelled or places[start] - places[start - 1] > places[1] - places[0]
        if not set_off and start < len(values) - 1:
            continue
        for at in range(start, len(values)):
            if name := _summarises(values[at], cells[at], values[:start], set_off=set_off):
                return Tail(start, at, name, unlabelled)
    return None
