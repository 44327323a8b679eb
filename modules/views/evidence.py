"""How probable the prior made the data, and the Bayes factor for one value of the parameter."""

import math
from typing import Any

from scipy.special import expit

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


def _bayes_factor(log: float, code: str) -> Number:
    if log >= 700:
        return Number("evidence.bf01", None, f"It is too large to write in full: about {_power_of_ten(log)}.")
    return Number("evidence.bf01", math.exp(log), "0" if log == -math.inf else _power_of_ten(log), f"exp({code})")


def _chance_of_null(log: float, code: str) -> Number:
    p, rest = float(expit(log)), float(expit(-log))
    text = "almost 1" if rest == 0 else chance(p, rest) if p else _bayes_factor(log, code).text
    return Number("evidence.p_null", p, text, f"expit({code})")


def _in_words(log: float, hypothesis: str) -> Text:
    if log == -math.inf:
        return say(f"These data are impossible if {hypothesis}.")
    if abs(log) < 0.005:
        return say(f"The data say nothing for or against {hypothesis}.")
    strength = next(word for least, word in _STRENGTHS if abs(log) >= math.log(least))
    times = _power_of_ten(abs(log))
    if log > 0:
        words = f"The data are {times} times as probable if {hypothesis} as under your prior"
        return say(f"{words}: {strength} evidence for {hypothesis}.")
    words = f"The data are {times} times as probable under your prior as if {hypothesis}"
    return say(f"{words}: {strength} evidence against {hypothesis}.")


def evidence_table(scenario: Scenario[Any], null: float) -> Table:
    hypothesis, code = f"{scenario.model.symbol} = {as_entered(null)}", f"prior.log_bayes_factor(data, {null})"
    try:
        ratio = scenario.prior.log_bayes_factor(scenario.data, null)
        factor, chance_of_null = _bayes_factor(ratio, code), _chance_of_null(ratio, code)
        words = _in_words(ratio, hypothesis)
    except Undefined as reason:
        factor, chance_of_null = (Number(f"evidence.{name}", None, str(reason)) for name in ("bf01", "p_null"))
        words = ()
    log = number("evidence.log", lambda: scenario.prior.log_evidence(scenario.data), code="prior.log_evidence(data)")
    evidence = log._replace(name="", text=log.text if log.value is None else _power_of_ten(log.value))
    if log.value is not None and abs(log.value) < 600:
        evidence = Number("evidence.value", math.exp(log.value), evidence.text, f"exp({log.code})")
    rows: list[list[Cell]] = [
        [f"Evidence: {scenario.model.evidence_of}", evidence],
        ["Its natural logarithm", log],
        [f"Bayes factor for {hypothesis}", factor],
        [f"P({hypothesis}), from even odds", chance_of_null],
    ]
    return Table("The weight of evidence", ["", "Value"], rows, words)
