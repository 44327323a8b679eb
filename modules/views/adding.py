"""Buttons that add one observation, or make the posterior the new prior."""

from functools import partial
from typing import Any

import numpy as np

from bayes_core import Data, Undefined
from bayes_core.distributions import Floats
from modules.controls import Button, Changes
from modules.entries import Entries
from modules.formatting import entry
from modules.model import Scenario
from modules.reading.result import CHOICES

_MOST_TYPED = 10_000
_AT_THE_END: Changes = {"step": None, "shuffle": None}


def values_text(values: Floats) -> str:
    return ", ".join(map(entry, values.tolist()))


def latest_outcomes(scenario: Scenario[Any], ask: Entries) -> Floats:
    """The 0s and 1s pressed onto the end of a summary, if it still has room for them."""
    data, digits = scenario.data, ask.state.get("latest", "")
    if not (scenario.source == "summary" and scenario.model.outcomes and set(digits) <= {"0", "1"}):
        return np.empty(0)
    fits = digits.count("1") <= data.successes and digits.count("0") <= data.n - data.successes
    return np.array(list(digits[-200:] * fits), dtype=float)


def _with_one_more(scenario: Scenario[Any], ask: Entries, value: float) -> Changes:
    data = scenario.data
    if data.values is not None or data.n == 0:
        values = np.append([] if data.values is None else data.values, value)
        return {**dict.fromkeys(CHOICES), **_AT_THE_END, "source": "values", "data": values_text(values)}
    # A summary stays a summary: its made-up order must never pass for one that was supplied.
    total = Data(data.n + 1, (data.n * data.mean + value) / (data.n + 1))
    latest = "".join(map(entry, np.append(latest_outcomes(scenario, ask), value).tolist()))
    return {**scenario.model.summary_settings(total), **_AT_THE_END, "latest": latest}


def ask_adding(scenario: Scenario[Any], ask: Entries) -> None:
    model, n = scenario.model, scenario.data.n
    if scenario.source in ("summary", "values") and model.outcomes:
        full = n >= (_MOST_TYPED if scenario.source == "values" else model.size.high)
        for label, value in model.outcomes.items():
            changes = partial(_with_one_more, scenario, ask, value)
            ask.add(Button(f"add-{label.lower()}", label, changes, unavailable="The data are at their limit." * full))
    elif scenario.source == "simulate":
        more = {**_AT_THE_END, model.size.name: str(n + 1)}
        ask.add(Button("draw", "Draw one", more, unavailable="The data are at their limit." * (n >= model.size.high)))
    elif scenario.source == "summary":
        ask.add(Button("draw", "Draw one", {**_AT_THE_END, "source": "simulate", model.size.name: "1"}, undoable=True))


def ask_posterior_as_prior(scenario: Scenario[Any], ask: Entries, seen: Data) -> None:
    if scenario.source == "supplied":
        return
    model, refusal = scenario.model, "There are no data to learn from." * (seen.n == 0)
    changes: dict[str, str | None] = {**_AT_THE_END, "latest": None, "example": None}
    try:
        changes |= {name: entry(value) for name, value in model.settings(scenario.prior.update(seen)).items()}
        changes |= model.summary_settings(Data(0))
    except Undefined as reason:
        refusal = str(reason)
    changes |= {"data": ""} if scenario.source == "values" else {"source": "summary"}
    ask.add(Button("adopt", "Use posterior as prior", changes, undoable=True, unavailable=refusal))
