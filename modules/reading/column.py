"""The cells that hold the observations."""

from collections.abc import Iterable
from dataclasses import dataclass

from .table import Table


@dataclass
class Column:
    """`places` holds each cell's row number, or its position if `unit` is "Value"."""

    cells: list[str]
    places: list[int]
    unit: str = "Row"
    #: The rows that the cells are from, one for each, and the cells' position in them.
    table: Table | None = None
    index: int = 0
    ordered: bool = True
    #: Whether the table was put together from cells that ran along the source's rows.
    reshaped: bool = False

    def where(self, at: int) -> str:
        if self.table and self.reshaped:
            return f"Row {self.places[at]} under {self.table.rows[at][-2]}"
        return f"{self.unit} {self.places[at]}"

    def mark(self, positions: Iterable[int], role: str) -> None:
        """For the preview."""
        if self.table and not self.reshaped:
            self.table.roles |= {self.places[at]: role for at in positions}
