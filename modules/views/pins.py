"""Pinned priors, compared on the same data."""

from typing import Any

from bayes_core import Belief
from modules.charts.distributions import Curve, distribution_chart
from modules.controls import Button, Note
from modules.entries import Entries, changed
from modules.formatting import entry
from modules.model import Scenario
from modules.report import Cell, Panel, Table
from modules.views.questions import Credible
from modules.views.summaries import Summary, attempt

MOST_PINS = 4


def _prior(scenario: Scenario[Any], ask: Entries, pin: str) -> Belief | None:
    model, values = scenario.model, pin.split(",")
    if len(values) != len(model.prior_fields):
        return None
    own = {field.name: value for field, value in zip(model.prior_fields, values, strict=True)}
    settings = {name: entry(value) for name, value in model.settings(scenario.prior).items()}
    unedited = {name: None for form in ask.forms for name in form}
    pinned = Entries(changed(ask.state, {**unedited, **settings, **own}))
    prior: Belief = model.prior(pinned, scenario.data, own=False)
    return None if pinned.errors else prior


def ask_pins(scenario: Scenario[Any], ask: Entries) -> list[Belief]:
    model = scenario.model
    pins = [pin for pin in ask.state.get("pins", "").split(";") if pin]
    settings = model.settings(scenario.prior)
    current = ",".join(entry(settings[field.name]) for field in model.prior_fields)
    refusal = "This prior is pinned." if current in pins else "Four are pinned." if len(pins) >= MOST_PINS else ""
    changes = {"pins": ";".join([*pins, current])}
    ask.add(Button("pin", "Pin to compare", changes, "prior", unavailable=refusal))
    priors = [_prior(scenario, ask, pin) for pin in pins[: MOST_PINS + 1]]
    if len(pins) > MOST_PINS or None in priors:
        fields = ", ".join(field.name for field in model.prior_fields)
        ask.add(Note("pins", "Pinned priors", "prior"))
        ask.errors["pins"] = f"The link’s pins cannot be read. It may hold up to four, each given as {fields}."
        ask.add(Button("unpin", "Remove the pins", {"pins": None}, "prior"))
        return []
    for at, prior in enumerate(priors):
        changes = {"pins": ";".join(pins[:at] + pins[at + 1 :])}
        ask.add(Button(f"unpin-{at + 1}", f"Unpin {'ABCD'[at]}: {model.name(prior)}", changes, "prior"))
    return [prior for prior in priors if prior is not None]


def comparison(scenario: Scenario[Any], pins: list[Belief], credible: Credible) -> tuple[Panel, Panel]:
    model = scenario.model
    current = Summary("posterior", scenario.posterior.parameter, credible)
    curves, rows = [], []
    for at, prior in enumerate(pins):
        role, letter = f"pin-{at + 1}", "ABCD"[at]
        posterior = attempt(lambda prior=prior: prior.update(scenario.data).parameter)  # type: ignore[misc]
        summary = Summary(f"pin{at + 1}", posterior, credible)
        curves.append(Curve(posterior, role, letter))
        rows.append((f"{letter}: {model.name(prior)}", summary))
    rows.append((f"Current: {model.name(scenario.prior)}", current))
    focus = Curve(current.distribution, "posterior", "Current")
    chart = distribution_chart(
        "comparison",
        "Posteriors from the pinned priors",
        f"{model.symbol}, the {model.quantity}",
        [focus, *curves],
        focus,
        scenario.frames,
        alternative=" ".join(f"From {name}, the posterior {summary.in_words}." for name, summary in rows),
        zoom="curves",
    )
    cells: list[list[Cell]] = [[name, s.feature("mean"), s.feature("median"), s.interval] for name, s in rows]
    return chart, Table("Same data, different priors", ["Prior", "Mean", "Median", credible.name], cells)
