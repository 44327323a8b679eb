"""Prior, likelihood, posterior and predictive, side by side."""

import math
from typing import Any

from bayes_core import Distribution
from modules.charts.description import rule
from modules.charts.distributions import Curve, distribution_chart
from modules.entries import Entries
from modules.formatting import as_entered
from modules.model import Scenario
from modules.report import Panel, Report, Table, Text, say
from modules.views.forecasts import predictive_chart, predictives
from modules.views.pins import ask_pins, comparison
from modules.views.questions import ask_axes, ask_credible, ask_future, ask_parameter_value
from modules.views.summaries import FEATURES, Summary, attempt, data_numbers, prior_notices, summary_rows


def belief_in_words(scenario: Scenario[Any], opening: str, posterior: Summary) -> Text:
    model, centre = scenario.model, posterior.centre
    if centre.value is None:
        return say("There is no answer yet. {}", centre.text)
    subject = f"{opening}, the {model.quantity} {model.symbol}"
    if posterior.distribution.discrete:
        return say(f"{subject} is certain to be {{}}.", centre)
    return (*say(f"{subject} is about {{}}, and lies ", centre), *posterior.lies, ".")


def _overlap(likelihood: Distribution, posterior: Distribution) -> str:
    if not (likelihood.proper and posterior.proper):
        return ""
    quartiles = [curve.landmarks[1:4:2] for curve in (likelihood, posterior)]
    return ", and matches the posterior" * (math.dist(*quartiles) < 0.05 * (quartiles[1][1] - quartiles[1][0]))


def report(scenario: Scenario[Any], ask: Entries) -> Report:
    model, data, symbol = scenario.model, scenario.data, scenario.model.symbol
    credible = ask_credible(ask)
    threshold = ask_parameter_value(scenario, ask, "threshold", "Threshold")
    future = ask_future(scenario, ask) if "future" in ask.state else 1
    zoom = ask_axes(ask)
    pins = ask_pins(scenario, ask)

    prior = Summary("prior", scenario.prior.parameter, credible, "prior.parameter")
    posterior = Summary("posterior", scenario.posterior.parameter, credible, "posterior.parameter")
    likelihood = attempt(lambda: scenario.prior.likelihood(data))
    focus = Curve(posterior.distribution, "posterior", "Posterior")
    scaled = [Curve(likelihood, "likelihood", "Scaled likelihood")] if likelihood.proper else []
    marks = [rule("reference", threshold, "Threshold")] if "threshold" in ask.state else []
    if scenario.truth is not None:
        marks.append(rule("data", scenario.truth, "True value"))
    chart = distribution_chart(
        "parameter",
        f"Belief about {symbol}",
        f"{symbol}, the {model.quantity}",
        [Curve(prior.distribution, "prior", "Prior"), focus, *scaled],
        focus,
        scenario.frames,
        alternative=f"The prior {prior.in_words}. The posterior {posterior.in_words}.",
        shade=posterior.region,
        extra=marks,
        zoom=zoom,
        note=(
            f"Shaded: the {credible.name}. The likelihood is scaled to "
            f"area\N{NO-BREAK SPACE}1{_overlap(likelihood, posterior.distribution)}."
        ),
    )

    before, after = predictives(scenario, future, credible)
    forecast = predictive_chart("predictive", scenario, future, before, after, model.rival_forecasts(scenario, future))
    below, above = zip(prior.tails(threshold), posterior.tails(threshold), strict=True)
    rows = summary_rows([prior, posterior], list(FEATURES))
    rows += [
        [f"P({symbol} < {as_entered(threshold)})", *below],
        [f"P({symbol} > {as_entered(threshold)})", *above],
    ]
    panels: list[Panel] = [
        chart,
        forecast,
        Table(f"{symbol} before and after the data", ["", "Prior", "Posterior"], rows, data_numbers(scenario)),
        Table(
            f"Forecast: {model.outcome_axis(future)[0].lower()}",
            ["", "Before data", "After data"],
            summary_rows([before, after]),
        ),
        *model.panels("update", scenario, ask, credible.level),
    ]
    if pins:
        panels[1:1] = comparison(scenario, pins, credible)
    answer = belief_in_words(scenario, f"After {model.describe(data)}" if data.n else "With no data", posterior)
    if "threshold" in ask.state and below[1].value is not None:
        side, tail = ("below", below[1]) if below[1].value <= 0.5 else ("above", above[1])
        answer += say(f" The probability that it is {side} {as_entered(threshold)} is {{}}.", tail)
    return Report(answer, panels, prior_notices(scenario))
