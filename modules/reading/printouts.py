"""Take R's and Python's punctuation off values copied from a console."""

import re

from .cells import month_of
from .result import Unreadable

_WRAPPED_LIST = re.compile(
    r"\s*(?:\w+\s*(?:=|<-)\s*)?(?:c\(|\{|(?:[\w.]*array\()?\[)([^\[\](){}]*)[\])}](?:(?:, dtype=\w+)?\))?\s*"
)
_R_VALUES = re.compile(r" *\[\d+\] (.*)")
_R_FRAME = re.compile(r">|Levels:|Time Series:|(Start|End|Frequency) = |\s*$")
_SERIES_FOOTER = re.compile(r"((Freq|Name|Length): .*, )?dtype: \w+")
_SHORTENED = re.compile(
    r"^(# .{1,10}\d more rows| ?\[ reached .*omitted|(Freq: .*|Name: .*)?Length: \d+, dtype|\.\.+ +\.\.\.)",
    re.MULTILINE,
)
#: Consoles print far less than this.
_LONGEST = 100_000


def _from_calendar(lines: list[str]) -> str | None:
    """R prints a monthly or quarterly series as years by periods, in several blocks if the console is narrow."""
    periods, block, years = list[str](), list[str](), dict[str, dict[str, str]]()
    for first, *rest in map(str.split, lines):
        if all(map(month_of, [first, *rest])):
            block = [first, *rest]
            periods += block
        elif block and first.isdigit() and len(rest) <= len(block):
            starts_late = first == next(iter(years), first)
            named = block[len(block) - len(rest) :] if starts_late else block
            years.setdefault(first, {}).update(zip(named, rest, strict=False))
        else:
            return None
    if len(periods) < 4 or not years:
        return None
    rows = [[year, *(values.get(period, "") for period in periods)] for year, values in years.items()]
    return "\n".join("\t".join(row) for row in [["Year", *periods], *rows])


def plain_text(text: str) -> str:
    if len(text) > _LONGEST:
        return text
    wrapped = _WRAPPED_LIST.fullmatch(text)
    if _SHORTENED.search(text) or (wrapped and "..." in wrapped[1]):
        raise Unreadable("This printout leaves some values out. Print them all, or save them as CSV.")
    if wrapped:
        return " ".join(wrapped[1].replace(",", ", ").replace("'", '"').split())
    lines = [line for line in text.split("\n") if not _R_FRAME.match(line)]
    vector = [found[1] for line in lines if (found := _R_VALUES.match(line))]
    if vector and len(vector) == len(lines):
        return " ".join(vector)
    if calendar := _from_calendar(lines):
        return calendar
    if len(lines) > 1 and _SERIES_FOOTER.fullmatch(lines[-1].strip()):
        # pandas sets each value off from its index by two spaces or more.
        rows = [re.sub("  +", "\t", line.strip()) for line in lines[:-1] if "  " in line]
        return "\n".join(["index\tvalue", *rows])
    return text
