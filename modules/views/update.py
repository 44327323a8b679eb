"""Prior, likelihood, posterior and predictive, side by side."""

import math
from collections.abc import Iterator
from typing import Any

from bayes_core import Distribution

from ..charts.distributions import Curve, distribution_chart
from ..charts.marks import Rule
from ..controls import Control, Entry
from ..formatting import as_entered
from ..model import Model, Scenario
from ..report import Panel, Report, Table, Text, say
from ..settings.questions import KIND, LEVEL, LOCK, ZOOM, Asked
from .forecasts import predictive_chart, predictives
from .pins import comparison
from .summaries import FEATURES, Summary, attempt, belief_in_words, data_numbers, prior_notices, summary_rows


def _threshold(scenario: Scenario[Any], asked: Asked) -> float:
    return scenario.model.null(scenario.prior) if asked.threshold is None else asked.threshold


def controls(model: Model[Any], asked: Asked, scenario: Scenario[Any] | None) -> Iterator[Control]:
    yield from asked.entries(LEVEL, KIND)
    yield Entry(model.questions["threshold"], _threshold(scenario, asked) if scenario else asked.threshold)
    if model.future:
        yield asked.entry(model.future, hidden=asked.future is None)
    yield from asked.entries(ZOOM, LOCK)


def _matches(likelihood: Distribution, posterior: Distribution) -> bool:
    if not (likelihood.proper and posterior.proper):
        return False
    return math.dist(likelihood.quartiles, posterior.quartiles) < 0.05 * posterior.quartiles.width


def _belief_chart(scenario: Scenario[Any], asked: Asked, prior: Summary, posterior: Summary) -> Panel:
    model, truth = scenario.model, scenario.dataset.truth
    likelihood = attempt(lambda: scenario.prior.likelihood(scenario.data))
    focus = Curve(posterior.distribution, "posterior", "Posterior")
    scaled = [Curve(likelihood, "likelihood", "Scaled likelihood")] if likelihood.proper else []
    rules = [("reference", asked.threshold, "Threshold"), ("data", truth, "True value")]
    scaling = "The likelihood is scaled to area\N{NO-BREAK SPACE}1"
    scaling += ", and matches the posterior." if _matches(likelihood, posterior.distribution) else "."
    return distribution_chart(
        "parameter",
        f"Belief about {model.symbol}",
        f"{model.symbol}, the {model.quantity}",
        [Curve(prior.distribution, "prior", "Prior"), focus, *scaled],
        focus,
        asked.axes,
        alternative=f"The prior {prior.in_words}. The posterior {posterior.in_words}.",
        shade=posterior.region,
        extra=[Rule(role, x, label) for role, x, label in rules if x is not None],
        zoom=asked.zoom,
        note=f"Shaded: the {asked.credible.name}. {scaling}",
    )


def _belief_table(scenario: Scenario[Any], threshold: float, prior: Summary, posterior: Summary) -> Table:
    symbol = scenario.model.symbol
    below, above = zip(prior.tails(threshold), posterior.tails(threshold), strict=True)
    rows = summary_rows([prior, posterior], list(FEATURES))
    rows.append([f"P({symbol} < {as_entered(threshold)})", *below])
    rows.append([f"P({symbol} > {as_entered(threshold)})", *above])
    return Table(f"{symbol} before and after the data", ["", "Prior", "Posterior"], rows, data_numbers(scenario))


def _answer(scenario: Scenario[Any], threshold: float | None, posterior: Summary) -> Text:
    data = scenario.data
    answer = belief_in_words(scenario, f"After {scenario.describe(data)}" if data.n else "With no data", posterior)
    if threshold is None:
        return answer
    below, above = posterior.tails(threshold)
    if below.value is None:
        return answer
    side, tail = ("below", below) if below.value <= 0.5 else ("above", above)
    return answer + say(f" The probability that it is {side} {as_entered(threshold)} is {{}}.", tail)


def report(scenario: Scenario[Any], asked: Asked) -> Report:
    model, future = scenario.model, asked.future or 1
    prior = Summary("prior", scenario.prior.parameter, asked.credible, "prior.parameter")
    posterior = Summary("posterior", scenario.posterior.parameter, asked.credible, "posterior.parameter")
    before, after = predictives(scenario, future, asked.credible)
    rivals = model.rival_forecasts(scenario, future)
    forecast = predictive_chart("predictive", scenario, asked.axes, future, before, after, rivals)
    beside, *displaced = [*comparison(scenario, asked), forecast]

    def details() -> Iterator[Panel]:
        yield from displaced
        yield _belief_table(scenario, _threshold(scenario, asked), prior, posterior)
        title = f"Forecast: {model.outcome_axis(future)[0].lower()}"
        yield Table(title, ["", "Before data", "After data"], summary_rows([before, after]))
        yield from model.panels("update", scenario, asked)

    chart = _belief_chart(scenario, asked, prior, posterior)
    return Report(_answer(scenario, asked.threshold, posterior), chart, [beside], details, prior_notices(scenario))
