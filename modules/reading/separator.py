"""Find what separates values, where a comma or a space may also be part of a number."""

import re
from collections import Counter

from .cells import is_number, kind_of, readings
from .result import Reading, quote

COMMENT = re.compile(r"\s*(#(\s|#|$)|//)")


def _sample(text: str) -> list[str]:
    """The first lines, with whatever is in quotes out of the way."""
    sample = re.sub(r'"[^"]*"', lambda m: "0" if is_number(m[0][1:-1]) else "x", text[:200_000])
    return [line.strip(" ") for line in sample.split("\n")[:400] if line.strip() and not COMMENT.match(line)]


def _holds_values(line: str) -> bool:
    return all(kind_of(cell) != "text" for cell in re.split(r"[\s,;|]+", line[:300])[:20])


def _most_regular(body: list[str], *, headed: bool) -> str:
    def regularity(mark: str) -> float:
        counts = Counter(line.count(mark) for line in body if mark in line)
        if not headed:
            return float(bool(counts))
        return (max(counts.values()) + counts.total()) / 2 / len(body) if counts else 0.0

    # Decimal commas can be as regular as the semicolons between them, so commas must clearly win.
    best = max("\t;|,", key=lambda mark: regularity(mark) - 0.3 * (mark == ","))
    return next((mark for mark in (best, ",", " ") if regularity(mark) >= 0.5), "")


def _settled_by_heading(mark: str, lines: list[str], body: list[str], *, aligned: bool) -> str | None:
    """Whether a comma or a space separates values, if the heading and the rows leave no doubt."""
    numeric = [line for line in lines if is_number(line)]
    if len(numeric) < 0.5 * len(body):
        return mark if mark == "," or 2 * sum(map(_holds_values, lines)) >= len(body) or _spaced_table(body) else ""
    heading = lines[max(0, lines.index(numeric[0]) - 1)]
    if mark not in heading:
        return "" if mark == "," else None
    if not all(mark in line for line in numeric):
        return None
    if mark == ",":
        return None if ", " in heading else mark
    numbered = all(line.startswith(f"{number} ") for number, line in enumerate(numeric, 1))
    return mark if aligned or numbered or len(numeric) < len(lines) - 1 else None


def find_separator(text: str, reading: Reading, *, outcomes: bool) -> str:
    """The character between values, or "" if each line is one value."""
    sample = _sample(text)
    lines = [re.sub(" +", " ", line) for line in sample]
    headed = len(lines) > 1 and not _holds_values(lines[0])
    body = lines[len(lines) // 3 :] if headed else lines
    mark = _most_regular(body, headed=headed)
    if mark not in (",", " "):
        return mark
    if headed and (settled := _settled_by_heading(mark, lines, body, aligned=sample != lines)) is not None:
        return settled
    if outcomes:
        return mark
    if mark == ",":
        return _comma_separator(lines[headed:], reading)
    return _space_separator(lines[headed:], reading, heading=lines[0] if headed else "")


def _space_separator(lines: list[str], reading: Reading, *, heading: str) -> str:
    """Settle whether "1 234" is one value or two. Rows such as "120 130" are taken as lists."""
    spaced = [line for line in lines if " " in line and line[-1].isdigit()]
    if len(lines) < 2 or not spaced or not all(map(is_number, spaced)):
        return " "
    short = [line for line in spaced if len(line.lstrip("-").partition(" ")[0]) < 3]
    if not short and not heading:
        return " "
    example = (short or spaced)[0]
    options = {"separate": f"{example} is {example.count(' ') + 1} values", "joined": f"{example} is one value"}
    if short and heading and heading.count(" ") != example.count(" "):
        meaning = reading.choose("spaces", options, "joined")
    else:
        meaning = reading.ask("spaces", options, f"{quote(example)} could be one value or several. Choose which.")
    return " " if meaning == "separate" else ""


def _spaced_table(lines: list[str]) -> bool:
    return 2 * sum(is_number(line.rpartition(" ")[2]) and kind_of(line) != "date" for line in lines) > len(lines)


def _comma_separator(lines: list[str], reading: Reading) -> str:
    """With nothing but numbers to go on, settle whether a comma ends a value or is part of one."""
    words = [word.rstrip(",") for line in lines for word in line.split(" ")]
    inner = [word for word in words if "," in word]
    if not inner or not all(map(is_number, inner)):
        return ","
    if len(words) == 1 and re.fullmatch(r"-?\d{3}(,\d{3}){2,}", words[0]):
        return ","
    spaced = any(" " in line and not is_number(line) for line in lines)
    options = comma_options(inner[0], separate=True)
    if spaced and not any(", " in line for line in lines) and "thousands" not in options:
        meaning = reading.choose("commas", options, "decimal")
    else:
        question = f"{quote(inner[0])} could be one value or several. Choose what its comma means."
        meaning = reading.ask("commas", options, question)
    return "," if meaning == "separate" else " " if spaced else ""


def comma_options(example: str, *, separate: bool) -> dict[str, str]:
    from_point, from_comma = readings(example)
    options = {"separate": f"{example} is {' and '.join(example.split(','))}"} if separate else {}
    for name, value in (("decimal", from_comma), ("thousands", from_point)):
        if value is not None:
            options[name] = f"{example} is {value:.15g}"
    return options
