"""A short view of the source: its heading, the rows that are used, and those that are set aside."""

from itertools import groupby

from .cells import cell_at
from .grid import Grid
from .result import USED, Preview, PreviewColumn, PreviewRow
from .table import Table

_MOST_COLUMNS, _MOST_RUNS, _WIDEST = 14, 30, 28


def _positions(table: Table) -> list[int]:
    """The first columns, which label the rows, and those around the first that is used."""
    start = max(0, min(table.used[0] - 4 if table.used else 0, len(table.names) - _MOST_COLUMNS))
    return sorted({0, *range(start, len(table.names))})[:_MOST_COLUMNS]


def preview_of(grid: Grid, table: Table) -> Preview:
    positions, rows = _positions(table), list[PreviewRow]()
    runs = groupby(range(len(grid.rows)), lambda at: table.roles.get(grid.numbers[at], USED))
    notes = (
        [f"{len(positions)} of {len(table.names):,} columns are shown."] if len(positions) < len(table.names) else []
    )

    def shown(at: int, role: str, more: int = 0) -> PreviewRow:
        cells = (cell_at(grid.rows[at], position) for position in positions)
        cut = tuple(cell if len(cell) <= _WIDEST else f"{cell[: _WIDEST - 1]}…" for cell in cells)
        return PreviewRow(grid.numbers[at], role, cut, more)

    for count, (role, members) in enumerate(runs):
        run, opening = list(members), 6 if role == USED else 3
        if count == _MOST_RUNS:
            notes.append(f"Rows from {grid.numbers[run[0]]:,} on are not shown.")
            break
        if len(run) <= opening + 6:
            rows += [shown(at, role) for at in run]
        else:
            rows += [shown(at, role) for at in run[: opening - 1]]
            rows += [shown(run[opening - 1], role, len(run) - opening - 2), *(shown(at, role) for at in run[-2:])]
    columns = tuple(PreviewColumn(at, table.names[at], at in table.used) for at in positions)
    return Preview(columns, tuple(rows), " ".join(notes))
