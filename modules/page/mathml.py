"""LaTeX to MathML, converted once and then filled with the reader's numbers."""

import re
from collections.abc import Mapping
from functools import cache

from latex2mathml.converter import convert

from modules.formatting import significant


@cache
def _template(latex: str) -> list[str]:
    """Markup and the names of values, alternately."""
    pieces = [convert(re.sub(r"<<(\w+)>>", r"\\text{@\1@}", piece), xmlns="") for piece in latex.split(r"\\")]
    markup = "".join(re.sub(r"<math[^>]*>", '<math displaystyle="true">', piece) for piece in pieces)
    markup = re.sub(r"<mi>(&#x000D7;|[×∝∼≈≤≥⊤])</mi>", r"<mo>\1</mo>", markup)
    return re.split(r"<mtext>@(\w+)@</mtext>", markup)


def _number(value: float) -> str:
    text = significant(value, 5)
    return f"<mn>({text})</mn>" if value < 0 or "e" in text else f"<mn>{text}</mn>"


def formula(latex: str, values: Mapping[str, float]) -> str:
    parts = _template(latex)[:]
    parts[1::2] = [_number(values[name]) for name in parts[1::2]]
    # With long numbers it may scroll, and then the keyboard must be able to reach it.
    reachable = ' tabindex="0"' * any(len(part) > len("<mn>1234567</mn>") for part in parts[1::2])
    return f'<div class="formula"{reachable}>{"".join(parts)}</div>'
