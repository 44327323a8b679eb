"""Find what separates values, where a comma or a space may also be part of a number."""

import re
from collections import Counter

from .cells import is_number, kind_of, readings
from .result import Reading, quote

COMMENT = re.compile(r"\s*(#(\s|#|$)|//)")


def find_separator(text: str, reading: Reading, *, outcomes: bool) -> str:
    """The character between values, or "" if each line is one value."""
    sample = re.sub(r'"[^"]*"', lambda m: "0" if is_number(m[0][1:-1]) else "x", text[:200_000])
    lines = [line.strip(" ") for line in sample.split("\n")[:400] if line.strip() and not COMMENT.match(line)]
    if not lines:
        return ""
    lines = [re.sub(" +", " ", line) for line in lines]
    is_value = [all(kind_of(cell) != "text" for cell in re.split(r"[\s,;|]+", line[:300])[:20]) for line in lines]
    headed = not is_value[0] and len(lines) > 1
    body = lines[len(lines) // 3 :] if headed else lines

    def regularity(mark: str) -> float:
        counts = Counter(line.count(mark) for line in body if mark in line)
        if not headed:
            return float(bool(counts))
        return (max(counts.values()) + counts.total()) / 2 / len(body) if counts else 0.0

    # Decimal commas can be as regular as the semicolons between them, so commas must clearly win.
    separator = max("\t;|,", key=lambda mark: regularity(mark) - 0.3 * (mark == ","))
    if regularity(separator) < 0.5:
        separator = max(", ", key=lambda mark: regularity(mark) >= 0.5)
    if regularity(separator) < 0.5:
        return ""
    if separator not in ", ":
        return separator
    numeric = [line for line in lines if is_number(line)]
    if headed:
        if len(numeric) < 0.5 * len(body):
            return separator if separator == "," or sum(is_value) * 2 >= len(body) or _spaced_table(body) else ""
        heading = lines[max(0, lines.index(numeric[0]) - 1)]
        uniform = all(separator in line for line in numeric)
        if uniform and separator in heading and (separator == " " or ", " not in heading):
            return separator
        if separator == "," and "," not in heading:
            return ""
    if outcomes:
        return separator
    return (
        _space_separator(lines[headed:], reading, headed=headed)
        if separator == " "
        else _comma_separator(lines[headed:], reading)
    )


def _space_separator(lines: list[str], reading: Reading, *, headed: bool) -> str:
    """Settle whether "1 234" is one value or two. Rows such as "120 130" are taken as lists."""
    spaced = [line for line in lines if " " in line and line[-1].isdigit()]
    if len(lines) < 2 or not spaced or not all(map(is_number, spaced)):
        return " "
    short = [line for line in spaced if len(line.lstrip("-").partition(" ")[0]) < 3]
    if not short and not headed:
        return " "
    example = (short or spaced)[0]
    options = {"separate": f"{example} is {example.count(' ') + 1} values", "joined": f"{example} is one value"}
    if short and headed:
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
