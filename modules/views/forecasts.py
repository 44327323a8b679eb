"""The predictive distributions, as the Update and Predict views both show them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bayes_core import Interval
from modules.charts.description import Blank, Chart, Mark
from modules.charts.distributions import Curve, distribution_chart
from modules.charts.lines import thinned
from modules.model import Scenario
from modules.views.questions import Credible
from modules.views.summaries import Summary, attempt


def predictives(scenario: Scenario[Any], future: int, credible: Credible) -> tuple[Summary, Summary]:
    before = attempt(lambda: scenario.model.prior_predictive(scenario, future))
    after = attempt(lambda: scenario.posterior.predictive(future))
    return (
        Summary("prior_predictive", before, credible),
        Summary("predictive", after, credible, f"posterior.predictive({future})"),
    )


def _observations(scenario: Scenario[Any], *, discrete: bool) -> list[Mark]:
    values = scenario.data.values
    if values is None or len(values) == 0:
        return []
    if discrete:
        seen, counts = np.unique(values, return_counts=True)
        return [Mark("points", "data", seen, counts / len(values), "Observed")]
    shown = thinned(np.sort(values), 200)
    return [Mark("points", "data", shown, np.zeros(len(shown)), opacity=0.6)]


def predictive_chart(
    key: str,
    scenario: Scenario[Any],
    future: int,
    before: Summary,
    after: Summary,
    rivals: Sequence[Curve],
    shade: Sequence[Interval] = (),
    note: str = "",
    zoom: str = "auto",
) -> Chart | Blank:
    label, named = scenario.model.outcome_axis(future)
    focus = Curve(after.distribution, "predictive", "After data")
    curves = [Curve(before.distribution, "prior-predictive", "Before data"), *rivals, focus]
    observed = _observations(scenario, discrete=after.distribution.discrete) if future == 1 else []
    if observed and not observed[0].label:
        note = f"{note} Dots are the observations.".strip()
    return distribution_chart(
        key,
        "Predictive: the next observation" if future == 1 else f"Predictive: the next {future:,}",
        label,
        [curve for curve in curves if curve.distribution.proper],
        focus,
        scenario.frames,
        alternative=f"{label}: the posterior predictive {after.in_words}.",
        shade=shade,
        extra=observed,
        zoom=zoom,
        least_share=0.15,
        named=named,
        note=note,
    )
