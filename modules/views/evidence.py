"""How probable the prior made the data, and the Bayes factor for one value of the parameter."""

import math
from typing import Any

from bayes_core import Undefined

from ..formatting import as_entered, chance, significant
from ..model import Scenario
from ..report import Cell, Number, Table, Text, number, say

#: Jeffreys's scale: the least Bayes factor that earns each word.
_STRENGTHS = ((100, "decisive"), (30, "very strong"), (10, "strong"), (3, "moderate"), (1, "weak"))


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
    times = _power_of_ten(abs(log))
    if log > 0:
        words = f"The data are {times} times as probable if {hypothesis} as under your prior"
        return factor, say(f"{words}: {strength} evidence for {hypothesis}.")
    words = f"The data are {times} times as probable under your prior as if {hypothesis}"
    return factor, say(f"{words}: {strength} evidence against {hypothesis}.")


def evidence_table(scenario: Scenario[Any], null: float) -> Table:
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
