"""What reading some data produced, and the choices that were open along the way."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bayes_core import Data

Kind = Literal["outcomes", "numbers", "series"]

MOST_BYTES = 10 * 1024 * 1024
MOST_VALUES = 250_000
MOST_UNPACKED_BYTES = 60 * 1024 * 1024
MOST_CELLS = 3_000_000
MOST_COLUMNS = 1000
LARGEST_VALUE = 1e15

TOO_LARGE = "The file is larger than the limit of 10 MB. Save just the column you need and try again."
TOO_MANY = f"There are more than {MOST_VALUES:,} values, which is the limit. Enter a summary instead."

#: The link parameters that steer reading, with the label of each chooser.
CHOICES = {
    "sheet": "Sheet",
    "commas": "How to read it",
    "spaces": "How to read it",
    "header": "First row",
    "tally": "Frequency table",
    "column": "Column",
    "totals": "Totals",
    "subtotals": "Subtotals",
    "last_row": "Last value",
    "stray": "Unreadable entries",
    "nines": "Missing values",
    "success": "Success is",
    "order": "Rows run",
    "gaps": "Gaps",
    "transform": "Model the",
}
#: These are answers about one column, and go when another is chosen.
COLUMN_CHOICES = ("success", "stray", "last_row", "nines", "gaps")


class Unreadable(ValueError):
    """The data cannot be read as they stand. The message names the cause."""


class Offer(NamedTuple):
    options: Mapping[str, str]
    chosen: str


@dataclass
class Reading:
    """`data` is None exactly when there is a `problem`."""

    choices: Mapping[str, str]
    data: Data | None = None
    problem: str = ""
    column: str = ""
    first: list[str] = field(default_factory=list)
    missing: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    offers: dict[str, Offer] = field(default_factory=dict)

    @property
    def promising(self) -> bool:
        """Whether there are data, or one of the choosers may yet lead to some."""
        elsewhere = any(len(self.offers[name].options) > 1 for name in ("sheet", "column") if name in self.offers)
        return not self.problem or elsewhere or any(not offer.chosen for offer in self.offers.values())

    def choose(self, name: str, options: Mapping[str, str], default: str) -> str:
        chosen = self.choices.get(name, default)
        self.offers[name] = Offer(options, chosen if chosen in options else default)
        return self.offers[name].chosen

    def ask(self, name: str, options: Mapping[str, str], question: str) -> str:
        """A choice with no safe default: reading stops until the reader makes it."""
        chosen = self.choose(name, options, "")
        if not chosen:
            raise Unreadable(question)
        return chosen


def quote(text: str) -> str:
    return f"“{text[:40]}{'…' if len(text) > 40 else ''}”"
