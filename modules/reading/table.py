"""Named columns over the rows that are in use."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .cells import cell_at
from .result import Reading


@dataclass
class Table:
    names: list[str]
    rows: list[list[str]]
    #: Each row's number in the source.
    numbers: list[int]
    headed: bool
    separator: str
    #: What became of each row that is not in use, by its number.
    roles: dict[int, str] = field(default_factory=dict)
    #: The positions of the columns that are read.
    used: list[int] = field(default_factory=list)
    #: Whether a single name stands over rows of several values, which makes them one list.
    titled: bool = False
    hidden_columns: frozenset[int] = frozenset()

    def column(self, index: int, most: int | None = None) -> list[str]:
        return [cell_at(row, index) for row in self.rows[:most]]

    def set_aside(self, reasons: Mapping[int, str]) -> None:
        """`reasons` are by the rows' numbers."""
        if reasons:
            self.roles |= reasons
            self.rows = [row for number, row in zip(self.numbers, self.rows, strict=True) if number not in reasons]
            self.numbers = [number for number in self.numbers if number not in reasons]

    def leave_out(self, reasons: Mapping[int, str], reading: Reading) -> None:
        """For rows that might have been taken for data, and so are counted in the account."""
        reading.left_out.update(reasons.values())
        self.set_aside(reasons)
