"""The forecast of future observations, against the plug-in shortcut."""

from dataclasses import replace
from typing import Any

from bayes_core import Interval, Undefined
from modules.charts.distributions import Curve, extent
from modules.controls import Field
from modules.entries import Entries
from modules.formatting import as_entered, chance, percent, significant
from modules.model import Scenario
from modules.report import Cell, Number, Panel, Prose, Report, Share, Shares, Step, Table, Working, number, say
from modules.views.forecasts import predictive_chart, predictives
from modules.views.questions import LOCK, ask_credible, ask_future
from modules.views.summaries import Summary, attempt, summary_rows

FROM, TO = Field("from", "Range from", 0, also=(-float("inf"),)), Field("to", "Range to", 1, also=(float("inf"),))
EXPLANATION = Working(
    "How the forecast is made",
    [
        Step(
            "The predictive averages the forecast of every parameter value, weighted by the posterior. "
            "The plug-in forecast uses the best-fitting value alone, as if it were known.",
            r"p(ỹ \mid y) = \int p(ỹ \mid θ) \, p(θ \mid y) \, dθ",
        ),
        Step(
            "Its variance is the noise plus the doubt about the parameter. More data shrink only the second.",
            r"\text{Var}(ỹ \mid y) = \text{E}[\text{Var}(ỹ \mid θ)] \\ + \text{Var}(\text{E}[ỹ \mid θ])",
        ),
    ],
    folded=True,
)


def _ask_range(ask: Entries, after: Summary) -> Interval:
    """Until the reader picks one, about the middle half of the forecast."""
    lower, upper = 0.0, 1.0
    if after.distribution.proper:
        shown = extent(after.distribution)
        quartiles = (max(-1e15, min(1e15, q)) for q in after.distribution.landmarks[1:4:2])
        digits = 2 - int(f"{shown.upper - shown.lower:e}".partition("e")[2])
        lower, upper = (
            round(quartile, max(digits - 1, 0 if after.distribution.discrete else -15)) for quartile in quartiles
        )
        if after.distribution.support == (0, 1):
            lower = upper = 1.0
    # An end that the reader has not set gives way to the one that they have.
    lower = min(lower, ask.peek(replace(TO, default=lower)))
    lower = ask.number(replace(FROM, default=lower))
    upper = ask.number(replace(TO, default=max(lower, upper)))
    if upper < lower:
        ask.errors["to"] = "The range must end at or above its start."
    return Interval(lower, max(lower, upper))


def _variance_split(scenario: Scenario[Any], future: int) -> Panel:
    title = "Where the forecast’s variance comes from"
    try:
        split = scenario.posterior.variance_split(future)
    except Undefined as reason:
        return Prose(title, [say("{}", str(reason))])
    total = sum(split)
    if total == 0:
        return Prose(title, [say("The forecast is certain, so it has no variance.")])
    parts = []
    for name, role, words in (("noise", "plugin", "Noise"), ("parameter", "posterior", "Doubt about the parameter")):
        value = getattr(split, name)
        figure = Number(f"variance.{name}", value, significant(value), f"posterior.variance_split({future}).{name}")
        parts.append(Share(role, say(f"{words}: {{}} ({percent(value / total)})", figure), value / total))
    return Shares(
        title, parts, say("Noise would remain even if the parameter were known. Only the doubt shrinks with more data.")
    )


def report(scenario: Scenario[Any], ask: Entries) -> Report:
    model = scenario.model
    future, credible = ask_future(scenario, ask), ask_credible(ask)
    before, after = predictives(scenario, future, credible)
    chosen = _ask_range(ask, after)
    ask.ticked(LOCK)

    def plugin_for(count: int) -> Summary:
        distribution = attempt(lambda: scenario.prior.plugin(scenario.data, count))
        return Summary("plugin", distribution, credible, f"prior.plugin(data, {count})")

    def within(summary: Summary) -> Number:
        forecast, code = (
            summary.distribution,
            summary.code and f"{summary.code}.between({chosen.lower}, {chosen.upper})",
        )

        def write(inside: float) -> str:
            if inside == 0 and not forecast.discrete and chosen.lower < chosen.upper:
                return "under 1e-300"
            return chance(inside, forecast.below(chosen.lower) + forecast.above(chosen.upper))

        return number(f"{summary.prefix}.between", lambda: forecast.between(*chosen), write, code)

    plugin = plugin_for(future)
    span = as_entered(chosen.lower) + f" to {as_entered(chosen.upper)}" * (chosen.upper > chosen.lower)
    rival = Curve(plugin.distribution, "plugin", "Plug-in")
    note = f"The table gives the probability of {'your range, ' * (chosen.upper > chosen.lower)}{span}."
    chart = predictive_chart("predictive", scenario, future, before, after, [rival], [chosen], note)
    rows: list[list[Cell]] = summary_rows([before, after, plugin])
    rows.append([f"P({span})", *map(within, (before, after, plugin))])
    outcome = model.outcome_axis(future)[0]
    own = list(model.panels("predict", scenario, ask, credible.level))
    panels: list[Panel] = [
        chart,
        Table(outcome, ["", "Before data", "After data", "Plug-in"], rows),
        _variance_split(scenario, future),
    ]
    if future > 1:
        pair = predictives(scenario, 1, credible)
        panels.append(
            predictive_chart("next", scenario, 1, *pair, [replace(rival, distribution=plugin_for(1).distribution)])
        )
    panels = [*own, *panels, EXPLANATION]

    if after.centre.value is None:
        return Report(say("There is no forecast yet. {}", after.centre.text), panels)
    if after.distribution.support == (0, 1):
        answer = say(
            "The next trial succeeds with probability {}. Raise “Future trials” to forecast many.", after.centre
        )
    else:
        answer = (*say(f"{outcome}: expect about {{}}. The result lies ", after.centre), *after.lies, ".")
        if plugin.ends[0].value is not None:
            answer += (
                " The plug-in forecast claims ",
                *(plugin.interval if plugin.feature("sd").value else plugin.ends[:1]),
                ".",
            )
    return Report(answer, panels)
