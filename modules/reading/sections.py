"""Find the tables that are stacked in one file. A new heading, or another frequency, starts a new one."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from .cells import filled, is_figure, is_time, is_word, kind_of
from .grid import Grid
from .heading import find_top
from .shape import Shape

_MOST_TABLES = 50
_QUARTER, _DAY = re.compile(r"q\d", re.IGNORECASE), re.compile(r"\d{8}|\w+\W+\w+\W+\w+")


class Section(NamedTuple):
    """Positions in the grid. `title` is for the chooser."""

    heading: tuple[int, ...]
    body: list[int]
    title: str = ""


def _may_start_table(grid: Grid, at: int, first: int) -> bool:
    """For a row of words that follows figures. Words in place of values must not pass for a heading."""
    row, before, numbers = grid.rows[at], grid.rows[at - 1], grid.numbers
    set_off = numbers[at] - numbers[at - 1] > (numbers[at - 1] - numbers[at - 2] if at > 1 else 1)
    if set_off or len(before) < 2:
        return set_off
    titled = filled(row) == 1 and at + 1 < len(grid.rows) and not any(map(is_figure, grid.rows[at + 1]))
    unlike = len(row) != len(before) and filled(row) > 1
    return titled or unlike or (filled(row) > 1 and (row[0] in ("", grid.rows[first][0]) or is_figure(before[0])))


def _starts(grid: Grid) -> list[int]:
    starts, had_figures, numbers = [0], False, grid.numbers
    for at, row in enumerate(grid.rows):
        has_figures = any(map(is_figure, reversed(row)))
        # Years can be a heading too, but only a blank line shows that they are.
        if has_figures and had_figures and numbers[at] > numbers[at - 1] + 1 and filled(row) > 2:
            has_figures = not all(is_time(cell) for cell in row if is_figure(cell)) or not is_time(row[filled(row) - 1])
        if had_figures and not has_figures and len(starts) < _MOST_TABLES and _may_start_table(grid, at, starts[-1]):
            starts.append(at)
        had_figures = has_figures
    return starts


def _section_between(grid: Grid, start: int, stop: int) -> Section:
    ahead = slice(start, min(stop, start + 1000))
    top = find_top(grid.rows[ahead], grid.numbers[ahead], spaced=grid.separator == " ")
    above = top.heading[0] if top.heading else top.start
    title = " ".join(filter(None, grid.rows[start + above - 1])) if above else ""
    return Section(tuple(start + at for at in top.heading), list(range(start + top.start, stop)), title)


def _stands_alone(grid: Grid, section: Section, previous: Section) -> bool:
    headings = [[grid.rows[at] for at in each.heading] for each in (section, previous)]
    has_values = any(any(map(is_figure, grid.rows[at])) for at in section.body[:5])
    if not (section.heading and has_values) or (headings[0] == headings[1] and not section.title):
        return False
    lone = filled(headings[0][-1]) == 1 and bool(headings[0][-1][0])
    return not lone or (bool(previous.heading) and len(section.body) > 1)


def _frequency(cell: str) -> str:
    if not is_time(cell):
        return ""
    if len(cell) == 4 and cell.isdigit():
        return "years"
    if _QUARTER.search(cell):
        return "quarters"
    return "days" if _DAY.match(cell) or ":" in cell else "months"


def _by_frequency(grid: Grid, section: Section) -> list[Section]:
    rows = [grid.rows[at] for at in section.body]
    if len(rows) < 3 or not Shape.of(rows).dated:
        return [section]
    lengths = {(len(row[0]), kind_of(row[0])): row[0] for row in rows if not is_word(row[0])}
    if len({_frequency(cell) for cell in lengths.values()} - {""}) < 2:
        return [section]
    groups, frequency = defaultdict[str, list[int]](list), ""
    for at, row in zip(section.body, rows, strict=True):
        frequency = _frequency(row[0]) or frequency
        groups[frequency].append(at)
    return [Section(section.heading, body, name) for name, body in groups.items()]


def find_sections(grid: Grid) -> list[Section]:
    sections: list[Section] = []
    for start, stop in pairwise([*_starts(grid), len(grid.rows)]):
        section = _section_between(grid, start, stop)
        if not sections or _stands_alone(grid, section, sections[-1]):
            sections.append(section)
        else:
            sections[-1].body.extend(range(start, stop))
    # A line or two of "name, value" above a table is not another table.
    tables = [each for each in sections[:-1] if len(each.body) > 1] + sections[-1:]
    return [part for section in tables for part in _by_frequency(grid, section)]
