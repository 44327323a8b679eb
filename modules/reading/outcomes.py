"""Read a column's cells as two outcomes. Which is the success is known from the words, or else asked."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from bayes_core.distributions import Floats

from .cells import OUTCOMES, SUCCESSES, missing_outcomes, readings
from .column import Column
from .numbers import drop_unlabelled_totals, leave_out_stray
from .result import Reading, quote

_NEGATION = re.compile(r"(?:not|non|no|never|un|in|dis)[- ]?(.+)")
_EXPECTED = "two outcomes, such as 1 and 0, H and T, or yes and no"


class Sides(NamedTuple):
    ones: frozenset[str]
    zeros: frozenset[str]
    #: Whether the words themselves say which side is the success.
    sure: bool


def _label(cell: str) -> str:
    whole = re.fullmatch(r"\+?(-?\d+)([.,]0+)?", cell.replace("−", "-"))
    return whole[1] if whole else cell.casefold()


def _known_sides(labels: set[str]) -> Sides:
    good = {label for label in labels if label in SUCCESSES}
    if "f" in labels and "h" not in labels:
        good |= labels & {"t"}
    denied = {label for label in labels if (bare := _NEGATION.fullmatch(label)) and bare[1] in good}
    signed = {"-1"} if labels == {"1", "-1"} else set()
    return Sides(frozenset(good), frozenset(((labels & OUTCOMES) - good) | denied | signed), labels != {"t"})


def _sides(counts: Counter[str]) -> Sides:
    known = _known_sides(set(counts))
    placed = known.ones | known.zeros
    if placed and (placed == set(counts) or (known.ones and known.zeros) or not _has_two_sides(counts)):
        return known
    # Such as “7 10”, which is meant as a summary.
    if (not placed and counts.total() <= 2) or not _has_two_sides(counts):
        return Sides(frozenset(), frozenset(), True)
    first, *second = (label for label, _ in counts.most_common(2))
    return Sides(frozenset([first]), frozenset(second), False)


def _has_two_sides(counts: Counter[str]) -> bool:
    return len(counts) <= 2 or all(count > 1 for _, count in counts.most_common(2))


def _with_success_chosen(sides: Sides, spellings: dict[str, str], reading: Reading) -> Sides:
    names = [next((cell for cell, label in spellings.items() if label in side), "") for side in sides[:2]]
    if not any(names):
        return sides
    shown = [name or f"anything but {names[1 - at]}" for at, name in enumerate(names)]
    options, wanted = {name: name for name in shown}, _label(reading.choices.get("success", ""))
    if not sides.sure and wanted not in sides.ones | sides.zeros:
        doubt = "T could be tails or true. " if sides.zeros == {"t"} and not sides.ones else ""
        reading.ask("success", options, f"{doubt}Choose what counts as a success: {' or '.join(map(quote, shown))}.")
    chosen = reading.choose("success", options, shown[wanted in sides.zeros])
    reading.success = "" if chosen in ("1", "anything but 0") else chosen
    return sides if chosen == shown[0] else Sides(sides.zeros, sides.ones, True)


def _blanks_are_failures(labels: Counter[str], blanks: int, reading: Reading) -> bool:
    """A tick box leaves its label or a blank, so one label among blanks is asked about."""
    if not blanks:
        return False
    options = {"missing": "a missing value", "failure": "a failure"}
    if len(labels) != 1:
        return reading.choose("blank", options, "missing", quiet=True) == "failure"
    question = "There is only one label here, among blanks. Is a blank a failure, as with a tick box, or missing?"
    return reading.ask("blank", options, question) == "failure"


def _drop_count_of_ones(column: Column, reading: Reading) -> None:
    *above, last = column.cells
    if last.isdecimal() and last not in ("0", "1") and set(above) <= {"0", "1", ""}:
        drop_unlabelled_totals(column, np.array([readings(cell)[0] for cell in column.cells], dtype=float), reading)


def read_outcomes(column: Column, blank_rows: list[int], reading: Reading) -> Floats:
    """`blank_rows` are a lone column's empty rows, which take their places among the values."""
    _drop_count_of_ones(column, reading)
    if blank_rows:
        cells = dict.fromkeys(blank_rows, "") | dict(zip(column.places, column.cells, strict=True))
        column.places = [place for place in sorted(cells) if place <= column.places[-1]]
        column.cells = [cells[place] for place in column.places]
    spellings = {cell: _label(cell) for cell in dict.fromkeys(column.cells)}
    labels, missing = [spellings[cell] for cell in column.cells], missing_outcomes(set(spellings.values()))
    counts = Counter(label for label in labels if label not in missing)
    sides = _sides(counts)
    stray = set(counts) - sides.ones - sides.zeros
    leave_out_stray(column, [at for at, label in enumerate(labels) if label in stray], _EXPECTED, reading)
    ticked = _blanks_are_failures(counts, labels.count(""), reading)
    sides = _with_success_chosen(sides._replace(sure=sides.sure or (ticked and len(counts) == 1)), spellings, reading)
    meanings = dict.fromkeys(sides.ones, 1.0) | dict.fromkeys(sides.zeros | ({""} if ticked else set()), 0.0)
    reading.missing = sum(label in missing and label not in meanings for label in labels)
    return np.array([meanings.get(label, np.nan) for label in labels])
