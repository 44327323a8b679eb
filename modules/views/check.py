"""Could the model have produced these data, and how strongly do they speak?"""

import math
from typing import Any

import numpy as np

from bayes_core import Belief, Undefined, predictive_check
from bayes_core.checks import Check, first
from bayes_core.distributions import Floats
from bayes_core.statistics import Statistic
from modules.charts.description import Axis, Blank, Chart, Mark, rule
from modules.charts.lines import axis_around
from modules.controls import Choice, Note
from modules.entries import Entries
from modules.formatting import as_entered, chance, significant, with_spread
from modules.model import SEED, Scenario
from modules.report import Cell, Number, Panel, Report, Step, Table, Text, Working, chart_or_blank, number, say
from modules.views.questions import ask_parameter_value
from modules.views.summaries import prior_notices

_ROWS_EACH, _MOST_SHOWN = 3, 80
#: Jeffreys's scale: the least Bayes factor that earns each word.
_STRENGTHS = ((100, "decisive"), (30, "very strong"), (10, "strong"), (3, "moderate"), (1, "weak"))
EXPLANATION = Working(
    "How the checks work",
    [
        Step(
            "Draw a parameter, then a data set like yours, and repeat. The tail probability is the share of "
            "them whose statistic T is at least as far out as yours, on the side where yours lies.",
            r"\min \{ P(T(ỹ) ≤ T(y)), \; P(T(ỹ) ≥ T(y)) \}",
        ),
        Step(
            "The evidence is how probable the prior made the data. The Bayes factor compares that with a "
            "single value θ₀, and equals the change in density there.",
            r"\text{BF}_{01} = \frac{p(y \mid θ_0)}{p(y)} \\ = \frac{p(θ_0 \mid y)}{p(θ_0)}",
        ),
    ],
    folded=True,
)


def _histogram(
    key: str, title: str, scenario: Scenario[Any], statistic: Statistic, after: Check, before: Check | None
) -> Chart:
    name = statistic.name.capitalize()
    bulk = np.append(np.quantile(after.simulated, [0.002, 0.998]), after.observed)
    if before is not None:  # A vague prior may widen the frame, but not so far as to crush the rest.
        reach = 1.5 * np.ptp(bulk)
        bulk = np.append(
            bulk, np.clip(np.quantile(before.simulated, [0.05, 0.95]), bulk.min() - reach, bulk.max() + reach)
        )
    lower, upper = scenario.frames.span(f"{key}.x", bulk.min() - statistic.whole, bulk.max() + statistic.whole)
    width = math.ceil((upper - lower) / 40) if statistic.whole else (upper - lower) / 40
    start = math.floor(lower) - 0.5 if statistic.whole else lower
    edges: Floats = start + width * np.arange(math.ceil((upper - start) / width) + 1, dtype=np.float64)

    def shares(check: Check) -> Floats:
        return np.asarray(np.histogram(check.simulated, edges)[0] / len(check.simulated))

    marks = [Mark("bars", "predictive", edges[:-1] + width / 2, shares(after), "From posterior", width=0.86 * width)]
    note = ""
    if before is not None:
        marks.append(Mark("line", "prior-predictive", edges.repeat(2)[1:-1], shares(before).repeat(2), "From prior"))
        if (outside := 1 - shares(before).sum()) > 0.05:
            note = f"{outside:.0%} of the data sets from the prior fall outside the chart."
    y = Axis("Share of data sets", *scenario.frames.ceiling(f"{key}.y", max(float(mark.y.max()) for mark in marks)))
    alternative = f"{name}: yours is {significant(after.observed)}, with tail probability {chance(after.p_value)}."
    marks.append(rule("data", after.observed, "Your data"))
    return Chart(key, title, alternative, Axis(name, lower, upper, whole=statistic.whole), y, marks, note)


def _data_sets(key: str, title: str, scenario: Scenario[Any], seed: int) -> Chart:
    data = first(scenario.data, _MOST_SHOWN)
    if data.n == 0:
        raise Undefined("There are no data yet.")
    yours = np.full(data.n, data.mean) if data.values is None else data.values
    groups = [("Yours", "data", yours[:, None])]
    for name, role, belief in (
        ("Posterior", "predictive", scenario.posterior),
        ("Prior", "prior-predictive", scenario.prior),
    ):
        if belief.parameter.proper:
            groups.append((name, role, belief.replicate(data, _ROWS_EACH, seed)))
    scale = axis_around("", scenario.frames, f"{key}.y", [sets for _, _, sets in groups[:2]])
    x, marks, names, row, clipped = np.arange(1.0, data.n + 1), [], [], 0, 0
    for name, role, sets in groups:
        shares = scale.share(sets.T)
        clipped += int(((shares < -0.15) | (shares > 1.15)).any(axis=1).sum())
        heights = 0.72 * (np.clip(shares, -0.15, 1.15) - 0.5) - row - np.arange(len(shares))[:, None]
        marks.append(Mark("line", role, x, heights, thin=True))
        if data.n <= 30 and (role != "data" or data.values is not None):
            marks.append(Mark("points", role, np.tile(x, len(heights)), heights.ravel(), thin=True))
        names += [(-row - at, name) for at in range(len(shares))]
        row += len(shares)
    alike = scenario.model.all_alike(data)
    notes = ["Yours shows the mean alone: no order was given."] * (data.values is None and not alike)
    notes += [f"The first {data.n} observations are shown."] * (data.n < scenario.data.n)
    notes += [f"{clipped} from the prior run past their row."] * (clipped > 0)
    return Chart(
        key,
        title,
        f"Your data above {row - 1} simulated data sets of the same size, all on one scale.",
        Axis("Observation", 0.5, data.n + 0.5, whole=True),
        Axis("", 0.4 - row, 0.6, named=tuple(names)),
        marks,
        " ".join(notes),
    )


def _power_of_ten(log: float) -> str:
    if abs(log) < 600:
        return significant(math.exp(log), 3)
    return f"10^{significant(round(log / math.log(10)))}"


def _bayes_factor(scenario: Scenario[Any], null: float) -> tuple[Number, Text]:
    hypothesis = f"{scenario.model.symbol} = {as_entered(null)}"
    try:
        log = scenario.prior.log_bayes_factor(scenario.data, null)
    except Undefined as reason:
        return Number("evidence.bf01", None, str(reason)), ()
    if log == -math.inf:
        return Number("evidence.bf01", 0, "0"), say(f"These data are impossible if {hypothesis}.")
    factor = Number("evidence.bf01", None, f"It is too large to write in full: about {_power_of_ten(log)}.")
    if log < 700:
        factor = Number(factor.name, math.exp(log), _power_of_ten(log), f"exp(prior.log_bayes_factor(data, {null}))")
    if abs(log) < 0.005:
        return factor, say(f"The data say nothing for or against {hypothesis}.")
    strength = next(word for least, word in _STRENGTHS if abs(log) >= math.log(least))
    sides = [f"if {hypothesis}", "under your prior"][:: 1 if log > 0 else -1]
    return factor, say(
        f"The data are {_power_of_ten(abs(log))} times as probable {sides[0]} as {sides[1]}: "
        f"{strength} evidence {'for' if log > 0 else 'against'} {hypothesis}."
    )


def _evidence(scenario: Scenario[Any], null: float) -> Table:
    factor, words = _bayes_factor(scenario, null)
    log = number("evidence.log", lambda: scenario.prior.log_evidence(scenario.data), code="prior.log_evidence(data)")
    chance_of_null = Number("evidence.p_null", None, factor.text)
    if factor.value is not None:
        p = factor.value / (1 + factor.value)
        chance_of_null = Number(chance_of_null.name, p, chance(p, 1 / (1 + factor.value)) if p else factor.text)
    hypothesis = f"{scenario.model.symbol} = {as_entered(null)}"
    rows: list[list[Cell]] = [
        [
            f"Evidence: {scenario.model.evidence_of}",
            log._replace(name="", text=log.text if log.value is None else _power_of_ten(log.value)),
        ],
        ["Its natural logarithm", log],
        [f"Bayes factor for {hypothesis}", factor],
        [f"P({hypothesis}), from even odds", chance_of_null],
    ]
    return Table("The weight of evidence", ["", "Value"], rows, words)


def report(scenario: Scenario[Any], ask: Entries) -> Report:
    data, statistics = scenario.data, scenario.prior.statistics
    offered = {s.key: s for s in statistics if s.available(data)} or {statistics[-1].key: statistics[-1]}
    options = tuple((key, s.name.capitalize()) for key, s in offered.items())
    if ask.state.get("statistic") in {s.key for s in statistics} - offered.keys():
        ask.amend({"statistic": None})
    statistic = offered[ask.choice(Choice("statistic", "Statistic", options))]
    null = ask_parameter_value(scenario, ask, "null", f"Test {scenario.model.symbol} =")
    seed = ask.count(SEED)
    if len(offered) < len(statistics) and data.values is None:
        ask.add(Note("more-statistics", "Enter the values themselves to test their order and spread."))

    def run(name: str, belief: Belief, code: str) -> tuple[Check | None, Number]:
        try:
            if data.n == 0:
                raise Undefined("There are no data yet.")
            check = predictive_check(belief, data, statistic, seed)
        except Undefined as reason:
            return None, Number(name, None, str(reason))
        return check, Number(
            name, check.p_value, chance(check.p_value), f"predictive_check({code}, data, statistic, {seed}).p_value"
        )

    after, p_value = run("check.p_value", scenario.posterior, "posterior")
    before, prior_p_value = run("check.prior_p_value", scenario.prior, "prior")
    title = f"The {statistic.name} in simulated data"
    panels: list[Panel] = [
        Blank("statistic", title, p_value.text)
        if after is None
        else _histogram("statistic", title, scenario, statistic, after, before),
        chart_or_blank(
            "data-sets", "Your data beside simulated data", lambda key, title: _data_sets(key, title, scenario, seed)
        ),
        _evidence(scenario, null),
        Table(
            f"Tail probability of your {statistic.name}",
            ["Simulated from", "Probability"],
            [["The posterior", p_value], ["The prior", prior_p_value]],
        ),
        *scenario.model.panels("check", scenario, ask, 0.95),
        EXPLANATION,
    ]
    if after is None:
        return Report(say("There is nothing to check. {}", p_value.text), panels, prior_notices(scenario))
    verdict = (
        "the model does not explain it"
        if after.p_value < 0.01
        else "that is unusual"
        if after.p_value < 0.05
        else "no sign of trouble"
    )
    scope = f" in the first {after.n:,} values" * (after.n < data.n)
    answer = say(
        f"Your {statistic.name}{scope} is {{}}. Of {len(after.simulated):,} data sets simulated from the posterior, "
        f"{after.as_extreme:,} are as {'low' if after.low else 'high'} (tail "
        f"probability {{}}, counting yours): {verdict}.",
        number(
            "check.observed",
            lambda: after.observed,
            lambda value: (
                significant(value) if value == int(value) else with_spread(value, float(after.simulated.std()))
            ),
        ),
        p_value,
    )
    return Report(
        answer,
        panels,
        prior_notices(scenario),
        [f"statistic = prior.statistics[{statistics.index(statistic)}]  # {statistic.name}"],
    )
