"""Buttons that add one observation, or make the posterior the new prior."""

import math
from functools import partial
from typing import Any

import numpy as np

from bayes_core import Data, Undefined
from bayes_core.distributions import Floats
from modules.controls import Button, Changes
from modules.entries import Entries
from modules.formatting import entry
from modules.model import SEED, Scenario
from modules.reading.result import CHOICES, LARGEST_VALUE

_MOST_TYPED, _MOST_LATEST = 5000, 200
_AT_THE_END: Changes = {"step": None, "shuffle": None}


def values_text(values: Floats) -> str:
    return ", ".join(map(entry, values.tolist()))


def latest_added(scenario: Scenario[Any], ask: Entries) -> Floats:
    """The observations that were added to a summary one by one, if it still has room for them."""
    model, data = scenario.model, scenario.data
    try:
        values = np.array([model.observation.parse(text) for text in ask.state["latest"].split(",")[-_MOST_LATEST:]])
        model.summary_settings(data.pooled(values, sign=-1))
    except (KeyError, ValueError):
        return np.empty(0)
    fits = len(values) < data.n or math.isclose(values.mean(), data.mean)
    return values if scenario.source == "summary" and fits else np.empty(0)


def _with_one_more(scenario: Scenario[Any], ask: Entries, value: float) -> Changes:
    model, data = scenario.model, scenario.data
    # Defaults that follow the data must not move with each new value.
    changes = {**_AT_THE_END, **{name: entry(setting) for name, setting in model.settings(scenario.prior).items()}}
    if data.values is not None or data.n == 0:
        values = np.append([] if data.values is None else data.values, value)
        return {**changes, **dict.fromkeys(CHOICES), "source": "values", "data": values_text(values)}
    # A summary stays a summary: its made-up order must never pass for one that was supplied.
    latest = ",".join(map(entry, np.append(latest_added(scenario, ask), value).tolist()))
    summary = {**model.summary_settings(data.pooled(np.array([value]))), "latest": latest}
    return {**changes, **summary} | ({"source": "summary"} if scenario.source == "values" else {})


def _drawn(scenario: Scenario[Any], ask: Entries) -> Changes:
    """Adds a seeded draw from the current forecast, rounded as a measurement would be."""
    forecast = scenario.posterior.predictive()
    value = float(forecast.sample(1, int(ask.peek(SEED)) * 10**10 + scenario.data.n)[0])
    if (spread := forecast.landmarks[3] - forecast.landmarks[1]) and math.isfinite(spread):
        value = round(value, 2 - math.floor(math.log10(spread)))
    return _with_one_more(scenario, ask, max(-LARGEST_VALUE, min(LARGEST_VALUE, value)))


def ask_adding(scenario: Scenario[Any], ask: Entries) -> None:
    model, n, source = scenario.model, scenario.data.n, scenario.source
    full = "The data are at their limit." * (n >= (_MOST_TYPED if source == "values" else model.size.high))
    if source == "simulate":
        ask.add(Button("draw", "Draw one", {**_AT_THE_END, model.size.name: str(n + 1)}, unavailable=full))
    elif source in ("summary", "values") and model.outcomes:
        for label, value in model.outcomes.items():
            ask.add(
                Button(f"add-{label.lower()}", label, partial(_with_one_more, scenario, ask, value), unavailable=full)
            )
    elif source in ("summary", "values"):
        refusal = full or "There is no forecast to draw from yet." * (not scenario.posterior.parameter.proper)
        ask.add(Button("draw", "Draw one", partial(_drawn, scenario, ask), unavailable=refusal))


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
