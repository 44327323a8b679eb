"""Pinned priors, compared on the same data."""

from typing import Any

from bayes_core import Belief

from ..charts.distributions import Curve, distribution_chart
from ..model import Scenario
from ..report import Cell, Panel, Table
from ..settings.questions import Asked
from .summaries import Summary, attempt

LETTERS = "ABCD"


def _posterior(scenario: Scenario[Any], asked: Asked, number: int, prior: Belief) -> Summary:
    posterior = attempt(lambda: prior.update(scenario.data).parameter)
    return Summary(f"pin{number}", posterior, asked.credible, f"{prior!r}.update(data).parameter")


def comparison(scenario: Scenario[Any], asked: Asked) -> list[Panel]:
    if not asked.pins:
        return []
    model, curves, rows = scenario.model, [], []
    for number, (letter, pin) in enumerate(zip(LETTERS, asked.pins, strict=False), 1):
        prior = pin.belief(scenario.dataset)
        summary = _posterior(scenario, asked, number, prior)
        curves.append(Curve(summary.distribution, f"pin-{number}", letter))
        rows.append((f"{letter}: {model.name(prior)}", summary))
    current = Summary("posterior", scenario.posterior.parameter, asked.credible, "posterior.parameter")
    rows.append((f"Current: {model.name(scenario.prior)}", current))
    focus = Curve(current.distribution, "posterior", "Current")
    chart = distribution_chart(
        "comparison",
        "Posteriors from the pinned priors",
        f"{model.symbol}, the {model.quantity}",
        [focus, *curves],
        focus,
        asked.axes,
        alternative=" ".join(f"From {name}, the posterior {summary.in_words}." for name, summary in rows),
        zoom="curves",
    )
    cells: list[list[Cell]] = [[name, s.feature("mean"), s.feature("median"), s.interval] for name, s in rows]
    return [chart, Table("Same data, different priors", ["Prior", "Mean", "Median", asked.credible.name], cells)]
