"""From rows of cells to one table. The guesses only propose: the reader can point at other rows."""

import re
from bisect import bisect_left

from .cells import cell_at, filled, is_figure, is_number, is_time, is_word, is_year, kind_of, reach, readings
from .grid import Grid
from .heading import combined, distinct_names
from .result import HEADING, MOST_COLUMNS, Reading, Unreadable, quote
from .sections import Section, find_sections
from .shape import Shape
from .suitability import TIME_NAME, counts_rows
from .table import Table

_FOOTNOTE = re.compile(r"^(#\s|[*(©])|\w:")
_MARKING_SCHEME = re.compile(r"(points|marks) (possible|available)|max(imum|\.)? (points|marks?|score)|out of", re.I)
_HEADER = {"names": "is a heading", "data": "is data"}


def _chosen_section(grid: Grid, reading: Reading) -> Section:
    sections = find_sections(grid)
    if len(sections) == 1:
        return sections[0]
    options = {}
    for number, (_, body, title) in enumerate(sections, 1):
        rows = f"Rows {grid.numbers[body[0]]:,} to {grid.numbers[body[-1]]:,}" if body else "Empty"
        options[str(number)] = f"{rows}: {title[:40]}" if title else rows
    best = max(range(len(sections)), key=lambda at: (bool(sections[at].heading), len(sections[at].body)))
    chosen = reading.choose("table", options, str(best + 1))
    reading.notes.append(f"There are {len(sections)} tables here, and only one is used.")
    return sections[int(chosen) - 1]


def _doubt_about_first_row(rows: list[list[str]]) -> str:
    """A first row of numbers that may be names all the same."""
    first, below = rows[0], rows[1:20]
    if len(rows) > 3 and first == [str(at) for at in range(len(first))] and all("." in c for row in below for c in row):
        return "Is the first row a heading? pandas writes 0 above a column with no name."
    if len(first) == 1 and is_year(first[0]) and len(rows) > 2:
        others = [value for row in below if (value := readings(row[0])[0]) is not None]
        if others and not min(others) / 1.5 < int(first[0]) < 1.5 * max(others) and int(first[0]) >= 1900:
            return f"Is {quote(first[0])} a heading, or the first value?"
    if not is_figure(first[0]) and counts_rows(first[1:]) and not any(counts_rows(row[1:]) for row in below):
        return "The first row counts upwards. Is it a heading?"
    return ""


def _as_pointed(grid: Grid, section: Section, reading: Reading) -> Section:
    heading, body, _ = section
    reading.offer_row("heading", grid.numbers[heading[0]] if heading else 0)
    number = reading.given_row("heading")
    if number is not None and (not heading or number != grid.numbers[heading[0]]):
        at, stop = bisect_left(grid.numbers, number), body[-1] + 1 if body else len(grid.rows)
        if number == 0:
            return Section((), [*heading, *body])
        if grid.numbers[at : at + 1] != [number]:
            raise Unreadable(f"Row {number:,} is empty, so it cannot be the heading. Mend it under “Show the table”.")
        return Section((at,), list(range(at + 1, stop if at + 1 < stop else len(grid.rows))))
    if heading not in ((), (0,)) or (body and body[0] != len(heading)):
        return section
    if not heading and (question := _doubt_about_first_row(grid.rows)):
        reading.ask("header", _HEADER, question)
    found = "names" if heading else "data"
    if reading.choose("header", _HEADER, found) == found:
        return section
    return Section((), [0, *body]) if heading else Section((0,), body[1:])


def _notes_under(table: Table) -> dict[int, str]:
    notes, labels = {}, [next(filter(None, row)) for row in table.rows[-60:]]
    shape = Shape.of(table.rows)
    for back in range(1, min(len(labels), 60)):
        row, label, number = table.rows[-back], labels[-back], table.numbers[-back]
        if kind_of(label) != "text" or labels.count(label) > 1 or is_figure(label):
            break
        detached = number > table.numbers[-back - 1] + 1
        prose = filled(row) == 1 and (_FOOTNOTE.search(label) or label.count(" ") > (0 if detached else 2))
        if prose or (shape.dated and not any(is_figure(cell_at(row, at)) for at in shape.figures)):
            notes[number] = "a note under the table"
        elif filled(row) == 1 or not any(map(is_figure, row)):
            break
    return notes


def _odd_first_row(table: Table, reading: Reading) -> dict[int, str]:
    """Such as a marking scheme: it has figures, but lacks what identifies every other row."""
    first, rest = table.rows[0], table.rows[1:200]
    label = next(filter(None, first))
    options = {"skip": f"Leave out {quote(label)}", "keep": "Keep as data"}
    if _MARKING_SCHEME.fullmatch(label.rstrip(":")):
        meaning = reading.choose("odd", options, "skip")
    else:
        lacking = [at for at in range(3) if not cell_at(first, at) and all(cell_at(row, at) for row in rest)]
        labels = [at for at in lacking if all(is_word(row[at]) or is_time(row[at]) for row in rest)]
        if len(rest) < 3 or is_time(first[0]) or not labels or not (0 in labels or len(lacking) > 1):
            return {}
        question = f"Row {table.numbers[0]} ({quote(label)}) lacks what every other row has. Is it an observation?"
        meaning = reading.ask("odd", options, question)
    return {table.numbers[0]: "not an observation"} if meaning == "skip" else {}


def _leave_out_misfits(table: Table, heading: list[list[str]], reading: Reading) -> None:
    # In a lone column of words, the heading's word may also be one of the values.
    if heading and (filled(heading[-1]) > 1 or Shape.of(table.rows).figures):
        repeats = (number for number, row in zip(table.numbers, table.rows, strict=True) if row in heading)
        table.leave_out(dict.fromkeys(repeats, "a repeated heading"), reading)
    if table.rows:
        table.leave_out(_notes_under(table), reading)
    if heading and len(table.rows) > 1:
        table.leave_out(_odd_first_row(table, reading), reading)


def _has_row_names(table: Table) -> bool:
    """R's write.table leaves the first column, of unique row names, out of the heading."""
    names = table.column(0)
    return len(set(names)) == len(names) and (counts_rows(names) or names == ["1", "2"] or not is_number(names[0]))


def _widened(names: list[str], table: Table, width: int, reading: Reading) -> list[str]:
    """The names, when some rows have more cells than the heading."""
    one_short = len(names) == width - 1 and len({len(row) for row in table.rows}) == 1
    if one_short and _has_row_names(table) and not (TIME_NAME.search(names[0]) and is_time(table.rows[0][0])):
        return ["", *names]
    if len(names) == 1 and table.separator == " ":
        table.headed, table.titled = False, True
        return []
    split = [
        (n, row) for n, row in zip(table.numbers, table.rows, strict=True) if any(map(is_number, row[len(names) :]))
    ]
    if table.separator not in (",", " ") or not split:
        return names
    number, row = split[0]
    cause = (
        f"Row {number} has {reach(row)} entries ({quote(table.separator.join(row))}) but the heading has "
        f"{len(names)}. If a number holds a comma or a space, put it in quotes or remove it."
    )
    if not one_short:
        raise Unreadable(cause)
    options = {"last": "is the last", "first": "is the first"}
    if TIME_NAME.search(names[0]) and any("." in cell for cell in row[1:]):
        unnamed = reading.choose("short", options, "last")
    else:
        unnamed = reading.ask("short", options, f"{cause} Otherwise, choose which column has no name.")
    return ["", *names] if unnamed == "first" else names


def start_table(grid: Grid) -> Table:
    """Before anything is known, every row is in use."""
    width = max(map(len, grid.rows))
    if width > MOST_COLUMNS:
        raise Unreadable(f"There are more than {MOST_COLUMNS:,} columns. Put the values in one column.")
    names = distinct_names([], width)
    return Table(names, grid.rows, grid.numbers, False, grid.separator, hidden_columns=grid.hidden_columns)


def find_body(table: Table, grid: Grid, reading: Reading) -> None:
    heading, body, _ = _as_pointed(grid, _chosen_section(grid, reading), reading)
    first, inside = reading.given_row("from_row"), set(body)
    if first is not None and body:  # The reader may take back rows that were set aside under the heading.
        inside |= {at for at in range(heading[-1] + 1 if heading else 0, body[0]) if grid.numbers[at] >= first}
    roles = {number: "outside the table" for at, number in enumerate(grid.numbers) if at not in inside}
    units = range(heading[-1] + 1, body[0]) if heading and body and "table" not in reading.offers else ()
    roles |= {grid.numbers[at]: "under the heading" for at in units if at not in inside}
    table.set_aside(roles | {grid.numbers[at]: HEADING for at in heading})
    rows, table.headed = [grid.rows[at] for at in heading], bool(heading)
    if "table" not in reading.offers and (skipped := len(roles) - len(heading)):
        reading.notes.append(f"Skipped {skipped} row{'s' if skipped > 1 else ''} of titles or units.")
    if len(rows) == 1 and len(rows[0]) == 1:
        reading.notes.append(f"{quote(rows[0][0])} is read as a heading.")
    if table.rows:
        _leave_out_misfits(table, rows, reading)
    if not table.rows:
        raise Unreadable("There is a heading, but there are no values under it.")
    names, width = combined(rows), max(map(reach, table.rows))
    names = _widened(names, table, width, reading) if 0 < len(names) < width else names
    table.names = distinct_names(names, max(width, reach(names)))
