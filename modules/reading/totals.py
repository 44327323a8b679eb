"""Tell totals and averages from observations. A label proposes that a row is one, and its figure decides."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bayes_core.distributions import Floats

from .cells import cell_at, filled, is_number, readings
from .result import Reading, quote
from .table import Table

_SUM = "(?:sub-? ?)?(?:totals?|totaal|totale|sum|summe|gesamt|insgesamt)"
_MEAN = "mean|average|avg|median|mittelwert|durchschnitt|moyenne"
_WHOLE = re.compile(rf"(grand )?{_SUM}\b(?! [a-z])|((\w+ )?({_MEAN})|count|n|sd|std\.? ?dev|min|max)\W*$")
_MENTION = re.compile(rf"\b({_SUM}|{_MEAN})\b")
_MOST_UNLABELLED, _MOST_LABELLED, _MOST_COLUMNS_TRIED, _LONGEST_FOOT = 4, 2000, 4, 8
TOTALS_ROW = "a totals row"
_SUMMARIES: dict[str, Callable[[Floats], float]] = {
    _MEAN.replace("median|", ""): np.mean,
    "median": np.median,
    "count|n": len,
    r"sd|std\.? ?dev": lambda values: float(np.std(values, ddof=1)),
    "min": np.min,
    "max": np.max,
}


class _Claim(NamedTuple):
    label: str
    #: The choice that governs it: "totals" for the whole table's, and "subtotals" for a part's.
    choice: str

    @property
    def may_be_a_person(self) -> bool:
        """Whose figure proves nothing, as somebody has to have the highest score."""
        return self.label.casefold() in ("min", "max")


def _claims(table: Table, index: int) -> dict[int, _Claim]:
    labels = {cell for row in table.rows for cell in row[: min(3, index)] if len(cell) > 1}
    whole = {label for label in labels if _WHOLE.match(label.casefold())}
    partial = {label for label in labels if _MENTION.search(label.casefold())}
    claims = {}
    for at, row in enumerate(table.rows if whole or partial else ()):
        if (first := next(filter(None, row), "")) in whole and filled(row) > 1:
            claims[at] = _Claim(first, "totals")
        elif (label := next((cell for cell in row[:3] if cell in partial), "")) and is_number(cell_at(row, index)):
            claims[at] = _Claim(label, "subtotals")
    return claims if len(claims) < len(table.rows) else {}


def _figures(cells: list[str]) -> Floats:
    pairs = np.array([readings(cell) for cell in cells], dtype=float)
    return np.asarray(pairs[:, int(np.isnan(pairs[:, 0]).sum() > np.isnan(pairs[:, 1]).sum())])


def _rounding(cell: str) -> float:
    return 0.51 * 10.0 ** -len(re.split(r"[.,]", cell.rstrip("%") + ".")[1])


def _is_summary_of(values: Floats, figure: float, cell: str, label: str) -> bool:
    values = values[~np.isnan(values)]
    if len(values) < 2:
        return False
    summary = next((each for words, each in _SUMMARIES.items() if re.search(rf"\b({words})\b", label.casefold())), None)
    # The rounding of the values adds up in their sum.
    slack = _rounding(cell) * (1 if summary else math.sqrt(len(values)))
    return math.isclose(
        float((summary or np.sum)(values)), figure, rel_tol=1e-6, abs_tol=min(slack, 0.05 * abs(figure))
    )


def _borne_out(cells: list[str], claims: dict[int, _Claim]) -> set[int]:
    """Those whose figure summarises the rows since the last claim, up to the next, or all the rest."""
    figures, found, places = _figures(cells), set[int](), list(claims)
    unclaimed = np.delete(figures, places)
    for before, at, after in zip([-1, *places], places[:_MOST_LABELLED], [*places[1:], len(cells)], strict=False):
        scopes = [figures[before + 1 : at], figures[at + 1 : after]]
        if claims[at].choice == "totals" and (at in places[:8] or at in places[-8:]):
            scopes += [unclaimed, figures[:at], np.delete(figures, [*found, at])]
        if any(_is_summary_of(scope, figures[at], cells[at], claims[at].label) for scope in scopes):
            found.add(at)
    return found


def _foot(count: int, claims: dict[int, _Claim], sure: set[int]) -> range:
    """The claims that end the table, and whatever few rows follow a summary of all that is above them."""
    whole = (at for at in sure if claims[at].choice == "totals" and not claims[at].may_be_a_person)
    near_end = (at for at in whole if count - at <= min(_LONGEST_FOOT, at))
    start = min(near_end, default=count)
    while start - 1 in claims:
        start -= 1
    return range(start, count)


class Totals:
    """Found in the whole table, as they summarise rows that may then be left out."""

    def __init__(self, table: Table, index: int) -> None:
        claims = _claims(table, index)
        self._sure, self._doubtful = dict[int, _Claim](), dict[int, _Claim]()
        if not claims:
            return
        others = (
            at for at in range(len(table.names)) if any(is_number(cell_at(table.rows[row], at)) for row in claims)
        )
        sure = set[int]()
        for column in list(dict.fromkeys([index, *others]))[:_MOST_COLUMNS_TRIED]:
            sure |= set() if len(sure) == len(claims) else _borne_out(table.column(column), claims)
        foot = _foot(len(table.rows), claims, sure)
        claims |= {at: _Claim(next(filter(None, table.rows[at])), "totals") for at in foot if at not in claims}
        figures, ordinary = _figures(table.column(index)), table.rows[len(table.rows) // 2]
        largest = np.nanmax(np.delete(figures, list(claims)), initial=-np.inf)
        for at, claim in claims.items():
            if claim.may_be_a_person and (at not in foot or len(foot) == 1):
                doubtful = at in foot
            elif at in sure:
                self._sure[table.numbers[at]] = claim
                continue
            else:
                doubtful = at in foot or figures[at] > largest or filled(table.rows[at]) < filled(ordinary)
            if doubtful:
                self._doubtful[table.numbers[at]] = claim

    def leave_out(self, table: Table, reading: Reading) -> None:
        in_use = set(table.numbers) if self._sure or self._doubtful else set()
        for choice in ("totals", "subtotals"):
            sure, doubtful = (
                {number: claim.label for number, claim in claims.items() if claim.choice == choice and number in in_use}
                for claims in (self._sure, self._doubtful)
            )
            if (sure or doubtful) and _skips(choice, [*(doubtful or sure).values()], reading, sure=not doubtful):
                table.leave_out(dict.fromkeys([*sure, *doubtful], TOTALS_ROW), reading)
            elif doubtful:
                table.leave_out(dict.fromkeys(sure, TOTALS_ROW), reading)


def _skips(choice: str, labels: list[str], reading: Reading, *, sure: bool) -> bool:
    named = f"{quote(labels[0])} and the like" if len(labels) > 1 else quote(labels[0])
    options = {"skip": f"Leave out {named}", "keep": "Keep as data"}
    if sure:
        return reading.choose(choice, options, "skip") == "skip"
    return reading.ask(choice, options, f"Is the row {quote(labels[0])} a summary, or an observation?") == "skip"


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
