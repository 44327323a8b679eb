"""What a view produces: sentences, named numbers, tables, formulas and charts, with no markup."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import NamedTuple

from bayes_core import Undefined
from modules.charts.description import Blank, Chart
from modules.formatting import significant


class Number(NamedTuple):
    """A reported number. One that does not exist has no value, and its text says why.

    `code` is the Python that gives it, in terms of `prior`, `data` and `posterior`.
    """

    name: str
    value: float | None
    text: str
    code: str = ""


def number(
    name: str, compute: Callable[[], float], write: Callable[[float], str] = significant, code: str = ""
) -> Number:
    try:
        value = float(compute())
    except Undefined as reason:
        return Number(name, None, str(reason))
    if not math.isfinite(value):
        return Number(name, None, "It is infinite, or too large to write.")
    return Number(name, value, write(value), code)


Text = tuple[str | Number, ...]
Cell = str | Number | Text


def say(template: str, *parts: str | Number) -> Text:
    """Fill each {} of the template."""
    return tuple(part for part in chain(*zip_longest(template.split("{}"), parts, fillvalue="")) if part != "")


class Table(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: Text = ()


class Step(NamedTuple):
    """Words, then LaTeX in which <<name>> stands for a value and \\\\ for a place to wrap."""

    words: str
    latex: str = ""
    values: Mapping[str, float] = {}


class Working(NamedTuple):
    title: str
    steps: Sequence[Step]
    folded: bool = False


class Share(NamedTuple):
    role: str
    label: Text
    share: float


class Shares(NamedTuple):
    """One bar, split into parts."""

    title: str
    parts: Sequence[Share]
    note: Text = ()


class Prose(NamedTuple):
    title: str
    paragraphs: Sequence[Text]


Panel = Chart | Blank | Table | Working | Shares | Prose


def chart_or_blank(key: str, title: str, draw: Callable[[str, str], Chart | Blank]) -> Chart | Blank:
    """A chart that does not exist says why, and takes nothing else down with it."""
    try:
        return draw(key, title)
    except Undefined as reason:
        return Blank(key, title, str(reason))


@dataclass
class Report:
    """The first panel is the main chart, and the second goes beside it."""

    answer: Text
    panels: list[Panel]
    notices: list[str] = field(default_factory=list)
    #: Python statements that the numbers' code relies on.
    setup: list[str] = field(default_factory=list)

    @property
    def charts(self) -> dict[str, Chart]:
        return {panel.key: panel for panel in self.panels if isinstance(panel, Chart)}

    @property
    def numbers(self) -> dict[str, Number]:
        return {found.name: found for found in _numbers_in([self.answer, *self.panels]) if found.name}


def _numbers_in(part: object) -> Iterator[Number]:
    if isinstance(part, Number):
        yield part
    elif isinstance(part, (tuple, list)):
        for member in part:
            yield from _numbers_in(member)
