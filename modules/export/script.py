"""A script that reproduces the view on screen with the installed package."""

import re
import textwrap

import bayes_core
from bayes_core import Data
from modules.report import Report
from modules.state.links import encode, without_data
from modules.state.resolve import Outcome
from modules.views.adding import values_text

_MOST_INLINE = 1000


def _data(data: Data, *, counts: bool) -> str:
    if data.values is None:
        return f"Data.counts({data.successes}, {data.n})" if counts else repr(data)
    if data.n > _MOST_INLINE:
        return 'Data.of(np.loadtxt("values.csv", skiprows=1, encoding="utf-8-sig"))  # Share > Values as CSV'
    listed = textwrap.fill(
        values_text(data.values), 88, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False
    )
    return f"Data.of([\n{listed}\n])"


def python_script(outcome: Outcome, report: Report) -> str:
    scenario, own = outcome.scenario, outcome.dataset.own
    state = without_data(outcome) | ({} if own else {"source": outcome.dataset.source})
    link = encode({name: text for name, text in state.items() if name not in ("example", "class")})
    lines = [
        f"prior = {scenario.prior!r}".replace(", fit=None", ""),
        f"data = {_data(scenario.data, counts=scenario.model.kind == 'outcomes')}",
        "posterior = prior.update(data)",
        *report.setup,
        "",
        "numbers = {",
        *(f'    "{n.name}": {n.code},' for n in report.numbers.values() if n.code),
        "}",
        "for name, value in numbers.items():",
        '    print(f"{name} = {value}")',
    ]
    imports = ["from bayes_core.notebook import figure"] * bool(report.charts)
    lines += [f'\nfigure({link!r}{", data" * own}).savefig("{key}.png", dpi=240)' for key in list(report.charts)[:1]]
    body = "\n".join(lines)
    words = set(re.findall(r"\w+", re.sub(r"'.*?'|\".*?\"", "", body)))
    imports.insert(0, f"from bayes_core import {', '.join(name for name in bayes_core.__all__ if name in words)}")
    if (belief := type(scenario.prior)).__name__ not in bayes_core.__all__:
        imports.insert(1, f"from {belief.__module__} import {belief.__name__}")
    imports[:0] = ["import numpy as np"] * ("np" in words)
    imports[:0] = [f"from math import {name}" for name in ("exp", "inf") if name in words]
    return "\n".join([*imports, "", body, ""])
