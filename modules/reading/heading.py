"""Tell a table's heading from the titles above it and the data below it, and name the columns."""

from typing import NamedTuple

from .cells import cell_at, filled, is_word, reach
from .shape import Shape

PART = " / "
_DEEPEST, _MOST_ROWS = 200, 3


class Top(NamedTuple):
    """The positions of the heading's rows, and of the first row of data. Other rows above it are set aside."""

    heading: tuple[int, ...]
    start: int


def _is_title_of(row: list[str], below: list[str], *, set_off: bool, spaced: bool) -> bool:
    prose = row[0].endswith(":") or (filled(below) == 1 and " " in row[0])
    narrower = filled(row) == 1 < filled(below) or reach(row) <= 2 < reach(below)
    return set_off or prose or (narrower and not spaced)


def _naming_rows(rows: list[list[str]], numbers: list[int], shape: Shape, *, spaced: bool) -> list[int]:
    """The unbroken run of rows above the body that have names for its columns."""
    if shape.figures:
        body = next((at for at, row in enumerate(rows[:_DEEPEST]) if shape.fits(row)), min(len(rows) - 1, 1))
    else:
        body = next((at for at, row in enumerate(rows[:_DEEPEST]) if 2 * filled(row) > shape.width), 0) + 1
        while body + 1 < min(len(rows), 12) and _is_title_of(
            rows[body - 1], rows[body], set_off=numbers[body] > numbers[body - 1] + 1, spaced=False
        ) and shape.is_named_by(rows[body], rows[body + 1 :]):  # fmt: skip
            body += 1
    naming = [at for at in range(body) if shape.is_named_by(rows[at], rows[at + 1 : at + 401])]
    # A title's words fall into any number of cells when spaces separate them.
    wide = [at for at in naming if len(rows[at]) - shape.width in (0, -1) or not spaced] or naming[-1:]
    naming = [at for at in wide if filled(rows[at]) > 1 or shape.width == 1 or not rows[at][0] or len(rows[at]) == 1]
    if shape.width > 1 and not spaced:
        naming = [at for at in naming if reach(rows[at]) > 1]
    if spaced and (full := [at for at in naming if len(rows[at]) == shape.width]):
        return full[-1:]
    for place in range(len(naming) - 1, 0, -1):
        above, at = naming[place - 1], naming[place]
        set_off = numbers[at] - numbers[above] > at - above
        if _is_title_of(rows[above], rows[at], set_off=set_off, spaced=spaced) and not shape.is_units(
            rows[at], spaced=spaced
        ):
            return naming[place:]
    return naming


def _unnamed_index(rows: list[list[str]]) -> bool:
    """pandas numbers unnamed columns, and leaves a blank over its index."""
    return len(rows) > 1 and rows[0] == ["", *map(str, range(len(rows[0]) - 1))]


def find_top(rows: list[list[str]], numbers: list[int], *, spaced: bool) -> Top:
    shape = Shape.of(rows)
    naming = [0] if _unnamed_index(rows) else _naming_rows(rows, numbers, shape, spaced=spaced)
    if not naming:
        titles = (at for at, row in enumerate(rows[:_DEEPEST]) if 2 * filled(row) > shape.width or not is_word(row[0]))
        return Top((), next(titles, 0))
    heading, start = [naming[0]], naming[0] + 1
    while start < min(len(rows) - 1, _DEEPEST):
        if not shape.is_units(rows[start], spaced=spaced) or shape.fits(rows[start]):
            if not shape.is_more_heading(rows[start], rows[heading[-1]]):
                break
            heading.append(start)
        start += 1
    if len(heading) > _MOST_ROWS:  # These are lines of "name, value". The columns' names come last, or else first.
        complete = filled(rows[heading[-1]]) == shape.width and all(map(is_word, rows[heading[-1]][: shape.width]))
        heading = [heading[-1 if complete else 0]]
    return Top(tuple(heading), start)


def combined(heading: list[list[str]]) -> list[str]:
    """One name for each column. A cell in an upper row also covers the blanks to its right."""
    names, above = [], [""] * len(heading)
    for at in range(max(map(len, heading), default=0)):
        cells = [" ".join(cell_at(row, at).split()) for row in heading]
        first = next((depth for depth, cell in enumerate(cells) if cell), 0)
        above = [*above[:first], *cells[first:]]
        names.append(PART.join(dict.fromkeys(part[: 120 // len(heading)] for part in above if part)))
    return names


def distinct_names(heading: list[str], width: int) -> list[str]:
    names: dict[str, None] = {}
    for at in range(width):
        name = cell_at(heading, at) or f"Column {at + 1}"
        names[f"{name} ({at + 1})" if name in names else name] = None
    return list(names)
