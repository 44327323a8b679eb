"""What one cell may hold: a number in either convention, an outcome, a date or nothing."""

import re
from typing import Literal

MISSING = frozenset(
    ["", ".", "..", "...", "-", "--", "–", "—", "?", ":", "na", "n/a", "n.a.", "nan", "null", "none", "missing", "<na>",
     "#n/a", "#na", "#nv", "\\n"]
)  # fmt: skip
#: A success and its failure. "t" is tails, except beside "f"; "-" is missing, except beside "+".
PAIRS = [
    ("1", "0"), ("y", "n"), ("yes", "no"), ("true", "false"), ("h", "t"), ("head", "tail"), ("heads", "tails"),
    ("s", "f"), ("success", "failure"), ("w", "l"), ("win", "loss"), ("pass", "fail"), ("+", "-"),
    ("wahr", "falsch"), ("ja", "nein"), ("oui", "non"), ("vrai", "faux"),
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
_DATE = re.compile(
    r"\d{4}[-/ ]?[QqMm]\d\d?$|[Qq]\d[-/ ]\d{4}$|\d{4}[-/]\d\d$|\d\d?/\d{4}$|\d{1,4}([-/.])\d\d?\1\d{1,4}(\b|T)"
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


def kind_of(cell: str) -> Literal["missing", "number", "outcome", "date", "text"]:
    folded = cell.casefold()
    if folded in MISSING:
        return "missing"
    if is_number(cell):
        return "number"
    if folded in OUTCOMES:
        return "outcome"
    return "date" if _DATE.match(cell) else "text"


def missing_outcomes(labels: set[str]) -> frozenset[str]:
    """What means "missing" among these labels. Beside "Mild", "None" is an answer."""
    return MISSING - ({"-"} if "+" in labels else set()) - (set() if labels & OUTCOMES else {"none"})


def filled(row: list[str]) -> int:
    return sum(map(bool, row))


class Exact(str):
    """A workbook's numeric cell, whose point is a decimal point whatever the text cells use."""
