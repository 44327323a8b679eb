"""Tell totals and averages from the observations that they summarise."""

import math
import re

import numpy as np

from bayes_core.distributions import Floats
from modules.reading.cells import filled
from modules.reading.result import Reading, quote

_SUM = "(?:sub-? ?)?(?:totals?|totaal|totale|sum|summe|gesamt)"
_MEAN = "mean|average|avg|median|mittelwert|durchschnitt|moyenne"
_TOTAL = re.compile(rf"(grand )?{_SUM}\b(?! [a-z])|.* (sub)?total$", re.IGNORECASE)
_SUMMARY = re.compile(rf"((\w+ )?({_MEAN})|count|n|sd|std\.? ?dev|min|max)\W*$", re.IGNORECASE)
_MENTION = re.compile(rf"\b({_SUM}|{_MEAN})\b")
MOST_UNLABELLED = 4


def _has_figure(row: list[str], label: str) -> bool:
    """A label with no figure of its own is left in the data, so that the figure below it is not missed."""
    return len(label) > 1 and (filled(row) > 1 or label[-1].isdigit())


def is_total(row: list[str], label: str) -> bool:
    return label[0].isalpha() and bool(_TOTAL.match(label)) and _has_figure(row, label)


def is_summary(row: list[str], label: str) -> bool:
    """For rows under the table, where a mean or a count is no observation."""
    return bool(_SUMMARY.match(label)) and _has_figure(row, label)


def rows_to_skip(rows: list[list[str]], labels: list[str], totals: list[int], reading: Reading) -> list[int]:
    """The plain `totals`, and if the reader says so, rows such as "Total East" that may be names."""
    # "Max" and "Min" are also people, so alone they are asked about.
    doubtful = totals if len(totals) == 1 and labels[totals[0]].casefold() in ("min", "max") else []
    plain = set(totals) - set(doubtful)
    mentions = {cell for cell in {cell for row in rows for cell in row[:2]} if _MENTION.search(cell.casefold())}
    if mentions:
        named = [at for at, row in enumerate(rows) if at not in plain and filled(row) > 1 and mentions & set(row[:2])]
        doubtful = doubtful + named * (2 * len(named) < len(rows))
    if not plain and not doubtful:
        return []
    asked = sorted(set(doubtful) or plain)
    name = quote(next((cell for cell in rows[asked[0]][:2] if cell in mentions), labels[asked[0]]))
    options = {"skip": f"Leave out {name}" + " and the like" * (len(asked) > 1), "keep": "Keep as data"}
    if not doubtful:
        return asked * (reading.choose("totals", options, "skip") == "skip")
    meaning = reading.ask("totals", options, f"Is the row {name} a summary, or an observation?")
    return [*plain, *asked * (meaning == "skip")]


def summarises(value: float, cell: str, above: Floats, *, set_off: bool) -> str:
    """Which of "sum" and "mean" the value is, if either. By chance a last value is too often near the mean."""
    above = above[~np.isnan(above)]
    if len(above) < 3 or np.count_nonzero(above) < 2:
        return ""
    if math.isclose(above.sum(), value, rel_tol=1e-6):
        return "sum"
    decimals = len(re.split(r"[.,]", cell + ".")[1])
    rounding = min(0.51 * 10.0**-decimals, 0.02 * abs(value)) if decimals else 0
    return "mean" if set_off and np.ptp(above) and math.isclose(above.mean(), value, abs_tol=rounding) else ""
