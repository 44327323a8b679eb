"""Could the model have produced these data, and how strongly do they speak?"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bayes_core import Undefined, predictive_check
from bayes_core.checks import Check
from bayes_core.statistics import Statistic

from ..charts.description import Blank
from ..controls import Choice, Control, Entry, Note
from ..formatting import chance, significant, with_spread
from ..model import Model, Scenario
from ..report import Number, Panel, Report, Step, Table, Text, Working, chart_or_blank, number, say
from ..settings.questions import SEED, Asked
from .check_charts import data_sets, histogram
from .evidence import evidence_table
from .summaries import prior_notices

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


def _offered(scenario: Scenario[Any]) -> list[Statistic]:
    statistics = scenario.prior.statistics
    return [each for each in statistics if each.available(scenario.data)] or [statistics[-1]]


def _statistic(scenario: Scenario[Any], asked: Asked) -> Statistic:
    offered = _offered(scenario)
    return next((each for each in offered if each.key == asked.statistic), offered[0])


def _null(scenario: Scenario[Any], asked: Asked) -> float:
    return scenario.model.null(scenario.prior) if asked.null is None else asked.null


def controls(model: Model[Any], asked: Asked, scenario: Scenario[Any] | None) -> Iterator[Control]:
    choice, null = model.questions["statistic"], model.questions["null"]
    if scenario is None:
        yield from asked.entries(choice, null, SEED)
        return
    offered = _offered(scenario)
    options = tuple((each.key, each.name.capitalize()) for each in offered)
    yield Entry(Choice(choice.name, choice.label, options), _statistic(scenario, asked).key)
    yield from (Entry(null, _null(scenario, asked)), asked.entry(SEED))
    if len(offered) < len(scenario.prior.statistics) and scenario.data.values is None:
        yield Note("more-statistics", "Enter the values themselves to test their order and spread.")


class _Tested(NamedTuple):
    check: Check | None
    p_value: Number


def _test(scenario: Scenario[Any], name: str, belief: str, statistic: Statistic, seed: int) -> _Tested:
    if scenario.data.n == 0:
        return _Tested(None, Number(name, None, "There are no data yet."))
    try:
        check = predictive_check(getattr(scenario, belief), scenario.data, statistic, seed)
    except Undefined as reason:
        return _Tested(None, Number(name, None, str(reason)))
    code = f"predictive_check({belief}, data, statistic, {seed}).p_value"
    return _Tested(check, Number(name, check.p_value, chance(check.p_value), code))


def _answer(scenario: Scenario[Any], statistic: Statistic, tested: _Tested) -> Text:
    check = tested.check
    if check is None:
        return say("There is nothing to check. {}", tested.p_value.text)
    verdict = "no sign of trouble"
    if check.p_value < 0.05:
        verdict = "the model does not explain it" if check.p_value < 0.01 else "that is unusual"
    scope = f" in the first {check.n:,} values" if check.n < scenario.data.n else ""

    def write(value: float) -> str:
        return significant(value) if value == int(value) else with_spread(value, float(check.simulated.std()))

    return say(
        f"Your {statistic.name}{scope} is {{}}. Of {len(check.simulated):,} data sets simulated from the posterior, "
        f"{check.as_extreme:,} are as {'low' if check.low else 'high'} (tail "
        f"probability {{}}, counting yours): {verdict}.",
        number("check.observed", lambda: check.observed, write),
        tested.p_value,
    )


def report(scenario: Scenario[Any], asked: Asked) -> Report:
    statistic = _statistic(scenario, asked)
    after = _test(scenario, "check.p_value", "posterior", statistic, asked.seed)
    before = _test(scenario, "check.prior_p_value", "prior", statistic, asked.seed)
    title = f"The {statistic.name} in simulated data"

    def details() -> Iterator[Panel]:
        yield evidence_table(scenario, _null(scenario, asked))
        rows = [("The posterior", after.p_value), ("The prior", before.p_value)]
        yield Table(f"Tail probability of your {statistic.name}", ["Simulated from", "Probability"], rows)
        yield from scenario.model.panels("check", scenario, asked)
        yield EXPLANATION

    return Report(
        _answer(scenario, statistic, after),
        histogram("statistic", title, statistic, after.check, before.check, asked.axes)
        if after.check
        else Blank("statistic", title, after.p_value.text),
        [chart_or_blank("data-sets", "Your data beside simulated data", data_sets, scenario, asked.seed)],
        details,
        prior_notices(scenario),
        [f"statistic = prior.statistics[{scenario.prior.statistics.index(statistic)}]  # {statistic.name}"],
    )
