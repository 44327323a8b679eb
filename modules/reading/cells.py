"""What one cell may hold: a number in either convention, an outcome, a date or nothing."""

import re
from functools import lru_cache
from typing import Literal

CellKind = Literal["missing", "number", "outcome", "date", "text"]

MISSING = frozenset(
    ["", ".", "..", "...", "-", "--", "–", "—", "?", ":", "na", "n/a", "n.a.", "nan", "null", "none", "missing", "<na>",
     "#n/a", "#na", "#nv", "---", "***", "****", "\\n"]
)  # fmt: skip
#: A success and its failure. "t" is tails, except beside "f"; "-" is missing, except beside "+".
PAIRS = [
    ("1", "0"), ("y", "n"), ("yes", "no"), ("true", "false"), ("h", "t"), ("head", "tail"), ("heads", "tails"),
    ("s", "f"), ("success", "failure"), ("w", "l"), ("win", "loss"), ("pass", "fail"), ("+", "-"),
    ("wahr", "falsch"), ("ja", "nein"), ("oui", "non"), ("vrai", "faux"), ("sí", "no"), ("si", "no"),
    ("hit", "miss"), ("won", "lost"), ("win", "lose"), ("passed", "failed"), ("correct", "incorrect"),
    ("correct", "wrong"), ("made", "missed"), ("alive", "dead"), ("survived", "died"), ("good", "bad"),
    ("positive", "negative"), ("accepted", "rejected"), ("approved", "denied"), ("successful", "unsuccessful"),
    ("cured", "not cured"), ("recovered", "not recovered"), ("agree", "disagree"), ("present", "absent"),
]  # fmt: skip
SUCCESSES, FAILURES = map(frozenset, zip(*PAIRS, strict=True))
OUTCOMES = SUCCESSES | FAILURES

#: How each month's name starts in English, German, French and Spanish.
MONTHS = [
    "jan|ene", "feb|f[eé]v", "m[aä]r|mrz", "apr|a[vb]r", "ma[yi]", "jun|juin", "jul|juil", "aug|ago|ao[uû]", "sep",
    "o[ck]t", "nov", "d[eé][cz]|dic",
]  # fmt: skip

_LONGEST_NUMBER = 400
_GROUPING = " '’\u00a0\u202f\u2009"
_DECORATION = re.compile(r"[$€£¥]\s*|\s*[$€£¥%]$|^['=]")
_NEGATIVE = re.compile(r"\((.+)\)|(.+)-")
_PLAIN = re.compile(r"[-+]?(\d+(?:\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_MONTH = rf"({'|'.join(MONTHS)})[^\W\d]*"
#: "17O", "<5" and "#DIV/0!" are spoilt values rather than names.
_SPOILT = re.compile(r"[<>≤≥~≈]?\s*[-+]?\.?\d[\d.,]*\S{0,3}|#[A-Z/0]+[!?]")
#: Statistics offices mark a value as provisional or estimated: 523 p, 8.4*, 12 [e].
_FLAGGED = re.compile(r"(.{0,30}?[\d:%])(?: +[A-Za-z]{1,3}| *[*#†‡]{1,3}| *[\[(][A-Za-z]{1,3}[\])]|(?<=\d)[pPeErR])")
FRACTIONAL_YEAR = re.compile(r"(1[5-9]|2[01])\d\d([.,]\d+)?")
_DIGIT = re.compile("[0-9]")
MONTH_NAME = "|".join(f"({names})" for names in MONTHS)
_WHOLE_MONTH = re.compile(rf"(?:{MONTH_NAME})[^\W\d]{{0,7}}\.?", re.IGNORECASE)
_MONTH_ENDING = re.compile(r"(ary|ar|ber|ust|ier|bre|ero|et|sto)$", re.IGNORECASE)
_PERIOD = re.compile(r"(?:q|qtr|quarter) ?0?([1-4])|m(0?[1-9]|1[0-2])", re.IGNORECASE)
_DIGITS_ALIKE = str.maketrans("23456789", "11111111")
_DATE = re.compile(
    r"FY ?\d{4}$|\d{4}[-/]\d{4}$|"
    r"\d{4}[-/ :]?[QMW]\d\d?$|[Qq]\d[-/ ]\d{4}$|\d{4}[-/]\d\d$|\d\d?/\d{4}$|\d{1,4}([-/.])\d\d?\1\d{1,4}(\b|T)"
    rf"|\d\d?:\d\d|(\d\d?[-. ]+)?{_MONTH}[-., ]+\d|\d{{4}}[-/ ]{_MONTH}([-/ ]\d\d?)?$",
    re.IGNORECASE,
)


def _pattern(point: str, comma: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{comma}{_GROUPING}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}"
    return re.compile(rf"[-+]?(?:(?:{grouped}|\d+)(?:[{point}]\d+)?|[{point}]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


_WITH_POINT, _WITH_COMMA = _pattern(".", ","), _pattern(",", ".")
_POINT_DIGITS = str.maketrans("", "", "," + _GROUPING)
_COMMA_DIGITS = str.maketrans(",", ".", "." + _GROUPING)


def readings(cell: str) -> tuple[float | None, float | None]:
    """The cell's value if decimals follow a point, and its value if they follow a comma."""
    if len(cell) > _LONGEST_NUMBER:
        return None, None
    if _PLAIN.fullmatch(cell):
        if "." not in cell:
            return float(cell), float(cell)
        if cell[-4:-3] != ".":
            return float(cell), None
    text = _DECORATION.sub("", cell.replace("−", "-").replace("–", "-"))
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    with_comma = _WITH_COMMA.fullmatch(text) and text.count(",") < 2
    return (
        float(text.translate(_POINT_DIGITS)) if _WITH_POINT.fullmatch(text) else None,
        float(text.translate(_COMMA_DIGITS)) if with_comma else None,
    )


def is_number(cell: str) -> bool:
    return readings(cell) != (None, None)


def is_year(cell: str) -> bool:
    return len(cell) == 4 and cell.isascii() and cell.isdigit() and "1500" <= cell <= "2200"


def is_stamp(cell: str) -> bool:
    """A number that may be a date: 2020, 202003 or 20200305."""
    return is_year(cell[:4]) and bool(re.fullmatch(r"((0[1-9]|1[0-2])([0-2][0-9]|3[01])?)?", cell[4:]))


def without_flag(cell: str) -> str | None:
    flagged = not _DATE.match(cell) and _FLAGGED.fullmatch(cell)
    return flagged[1] if flagged and (flagged[1] == ":" or is_number(flagged[1])) else None


@lru_cache(maxsize=256)
def _kind_of_pattern(pattern: str) -> CellKind:
    return "number" if is_number(pattern) else "date" if _DATE.match(pattern) else "text"


def kind_of(cell: str) -> CellKind:
    folded = cell.casefold()
    if folded in MISSING:
        return "missing"
    if not _DIGIT.search(cell):
        return "outcome" if folded in OUTCOMES else "text"
    # Cells that differ only in their digits are of one kind, so a long column is matched only a few times.
    return _kind_of_pattern(cell[: _LONGEST_NUMBER + 1].translate(_DIGITS_ALIKE))


def is_figure(cell: str) -> bool:
    """A number or a date, even if it is flagged or mistyped."""
    kind = kind_of(cell)
    return kind in ("number", "date") or (kind == "text" and bool(_SPOILT.fullmatch(cell) or without_flag(cell)))


def is_word(cell: str) -> bool:
    return kind_of(cell) != "missing" and not is_figure(cell)


def is_time(cell: str) -> bool:
    return kind_of(cell) == "date" or is_stamp(cell)


def month_of(cell: str) -> int:
    """The month in which a period such as "Feb", "M02" or "Q3" starts, or 0 if it is not one."""
    if (named := _WHOLE_MONTH.fullmatch(cell)) and (len(cell) < 6 or _MONTH_ENDING.search(cell)):
        return named.lastindex or 0
    numbered = _PERIOD.fullmatch(cell)
    return 0 if not numbered else 3 * int(numbered[1]) - 2 if numbered[1] else int(numbered[2])


def missing_outcomes(labels: set[str]) -> frozenset[str]:
    """What means "missing" among these labels. Beside "Mild", "None" is an answer."""
    return MISSING - ({"-"} if "+" in labels else set()) - (set() if labels & OUTCOMES else {"none"})


def filled(row: list[str]) -> int:
    return sum(map(bool, row))


def reach(row: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell), default=0)


def cell_at(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


class Exact(str):
    """A workbook's numeric cell, whose point is a decimal point whatever the text cells use."""
