"""From text or a workbook to numbered rows of cells."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass

import openpyxl
from bs4 import UnicodeDammit

from .cells import Exact
from .printouts import plain_text
from .result import (
    MOST_BYTES,
    MOST_CELLS,
    MOST_UNPACKED_BYTES,
    MOST_VALUES,
    TOO_LARGE,
    TOO_MANY,
    Reading,
    Unreadable,
)
from .separator import COMMENT, find_separator

_SEP_LINE = re.compile(r'"?sep=(.)"?[^\w\n]*$', re.IGNORECASE | re.MULTILINE)
#: Titles, headings and notes come on top of the values.
_MOST_ROWS = MOST_VALUES + 1000


@dataclass
class Grid:
    """The rows that hold something, with their numbers in the source."""

    rows: list[list[str]]
    numbers: list[int]
    separator: str = "\t"

    @staticmethod
    def of(rows: Iterable[tuple[int, list[str]]], separator: str = "\t") -> "Grid":
        grid, cells = Grid([], [], separator), 0
        for number, row in rows:
            cells += len(row) or 1
            if len(grid.rows) > _MOST_ROWS:
                raise Unreadable(TOO_MANY)
            if cells > MOST_CELLS:
                raise Unreadable(f"There are more than {MOST_CELLS:,} cells. Keep just the column you need.")
            if any(row):
                grid.rows.append(row)
                grid.numbers.append(number)
        return grid


def from_file(content: bytes, reading: Reading, *, outcomes: bool) -> Grid:
    if len(content) > MOST_BYTES:
        raise Unreadable(TOO_LARGE)
    if content.startswith(b"PK\x03\x04"):
        return _from_workbook(content, reading)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("This is an old .xls or a password-protected workbook. Save it as plain .xlsx or CSV.")
    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    if re.search(r"[\0-\x08]|^%PDF", text[:2000]):
        raise Unreadable("This is not a CSV, TSV, text or .xlsx file.")
    return from_text(text, reading, outcomes=outcomes)


def _workbook_cell(value: object) -> str:
    if type(value) in (int, float):
        return Exact(value)
    return "" if value is None else str(value).strip()


def _from_workbook(content: bytes, reading: Reading) -> Grid:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
                raise Unreadable("The workbook unpacks to more than the limit of 60 MB. Save one sheet as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        for sheet in sheets.values():
            sheet.reset_dimensions()  # Some programs record wrong ones.

        def promise(title: str) -> tuple[bool, int]:
            rows = sheets[title].iter_rows(max_row=12, values_only=True)
            return sheets[title].sheet_state == "visible", sum(any(c is not None for c in row) for row in rows)

        title = max(list(sheets)[:50], key=promise)
        if len(sheets) > 1:
            title = reading.choose("sheet", {name: name for name in sheets}, title)
        rows = sheets[title].iter_rows(values_only=True)
        return Grid.of((number, [_workbook_cell(cell) for cell in row]) for number, row in enumerate(rows, 1))
    except Unreadable:
        raise
    except Exception as error:  # A damaged archive can fail anywhere in the zip, XML or workbook layer.
        raise Unreadable("This file is damaged, or is not an .xlsx workbook. Save it again as .xlsx or CSV.") from error


def from_text(text: str, reading: Reading, *, outcomes: bool) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    text = plain_text(text)
    if declared := _SEP_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = find_separator(text, reading, outcomes=outcomes)
    lines: Iterable[str] = (
        "\n" if COMMENT.match(line) and not _is_heading(line) else line for line in io.StringIO(text)
    )
    if separator == " ":
        lines = (re.sub(r",?[ \t]+|,$", " ", line).strip() for line in lines)
    # With no separator, a character that text never holds leaves each line whole.
    delimiter = separator or "\x1f"
    if '"' not in text:  # The csv module limits a cell's length, and one cell may be a whole run of coin tosses.
        return Grid.of(enumerate(([cell.strip() for cell in line.split(delimiter)] for line in lines), 1), separator)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        grid = Grid.of(((reader.line_num, [cell.strip() for cell in row]) for row in reader), separator)
    except csv.Error as error:
        raise Unreadable(f"Row {reader.line_num} has an entry that never ends: look for a stray quote.") from error
    for number, row in zip(grid.numbers[-1:], grid.rows[-1:], strict=True):
        if "\n" in row[-1] and text.count('"') % 2:
            raise Unreadable(f"A quotation mark is opened and never closed before row {number}.")
    return grid


def _is_heading(line: str) -> bool:
    return bool(re.match(r"\s*#( of \w|\t)", line))
