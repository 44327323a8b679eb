"""Read typed, pasted or uploaded observations. Whatever is in doubt is asked, never guessed silently."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from bayes_core import Data

from . import grid
from .column import Column, choose_column
from .result import MOST_VALUES, TOO_MANY, Kind, Reading, Unreadable
from .series import read_series
from .values import read_numbers, read_outcomes


def read(source: str | bytes, kind: Kind, choices: Mapping[str, str] | None = None) -> Reading:
    """Text is taken as typed or pasted, and bytes as a file."""
    reading = Reading(choices or {})
    try:
        reading.data = _read(source, kind, reading)
    except Unreadable as problem:
        reading.problem = str(problem)
    return reading


def _blank_rows(column: Column) -> list[int]:
    """In a lone column an empty row is a missing value, unless the whole file is double-spaced."""
    if column.table is None or len(column.table.names) > 1:
        return []
    steps = list(pairwise(column.places))
    if all(after - before > 1 for before, after in steps):
        return []
    return [row for before, after in steps for row in range(before + 1, after)]


def _read(source: str | bytes, kind: Kind, reading: Reading) -> Data:
    outcomes, typed = kind == "outcomes", isinstance(source, str)
    if isinstance(source, str):
        cells = grid.from_text(source, reading, outcomes=outcomes)
    else:
        cells = grid.from_file(source, reading, outcomes=outcomes)
    if not cells.rows:
        if typed:
            return Data.of([])
        raise Unreadable("The file is empty." if "sheet" not in reading.offers else "This sheet is empty.")
    column = choose_column(cells, reading, kind, typed=typed)
    if len(column.cells) > MOST_VALUES:
        raise Unreadable(TOO_MANY)
    if not column.cells:
        raise Unreadable("There are no values here.")
    values = read_outcomes(column, reading) if outcomes else read_numbers(column, cells.separator, reading)
    present = np.flatnonzero(~np.isnan(values))
    if len(present) == 0:
        raise Unreadable("Every value is missing." + " Choose another column." * ("column" in reading.offers))
    blank = _blank_rows(column)
    reading.missing += len(blank)
    values = read_series(column, values, blank, reading) if kind == "series" else values[present]
    reading.first = [column.cells[at][:20] for at in present[:8]] if outcomes else [f"{v:.10g}" for v in values[:8]]
    return Data.of(values) if column.ordered else replace(Data.of(values), values=None)
