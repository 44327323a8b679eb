"""The data that a source gave."""

from dataclasses import dataclass

from bayes_core import Data

from ..reading.result import Reading


@dataclass(frozen=True, eq=False)
class Dataset:
    #: "summary", "values", "file", "simulate" or "supplied".
    source: str
    data: Data
    reading: Reading | None = None
    #: The parameter behind simulated data, unless it is hidden.
    truth: float | None = None
    #: The last observations of a summary, whose order is real.
    latest: tuple[float, ...] = ()
    #: How many values the buttons in Sequence have added.
    added: int = 0
    #: The sd of the reader's own values, which a σ that is not set follows.
    spread: float | None = None
    #: Whether these are a model's own stock values.
    stock: bool = False
    #: Why there are no data to use, if so.
    problem: str = ""

    @property
    def own(self) -> bool:
        return self.source in ("values", "file", "supplied")

    @property
    def effort(self) -> int:
        """How many numbers a pass over the data goes through."""
        return 0 if self.data.values is None else self.data.n

    @property
    def meaning(self) -> str:
        """What the values are, as far as their source says."""
        return self.reading.meaning if self.reading else ""

    @property
    def success(self) -> str:
        """The label that counts as 1, unless it is 1."""
        return self.reading.success if self.reading else ""

    @property
    def missing(self) -> int:
        return self.reading.missing if self.reading else 0


def no_data(source: str, problem: str, reading: Reading | None = None) -> Dataset:
    return Dataset(source, Data.of([]), reading, problem=problem)
