"""Controls that several views ask for."""

from dataclasses import replace
from typing import Any, NamedTuple

from bayes_core import Distribution, Interval, Undefined
from bayes_core.distributions import IntervalKind
from modules.controls import Choice, Field, tick
from modules.entries import Entries
from modules.formatting import percent
from modules.model import Scenario

LEVEL = Field("level", "Level", 0.95, 0.01, 0.999999)
KIND = Choice("interval", "Interval", (("central", "Central"), ("hdi", "Highest density")))
ZOOM = Choice("zoom", "Axes", (("auto", "Fit"), ("posterior", "Zoom to posterior"), ("all", "Show everything")))
LOCK = tick("lock", "Lock axes")


class Credible(NamedTuple):
    level: float
    kind: IntervalKind

    @property
    def name(self) -> str:
        return f"{percent(self.level)} {'highest-density ' * (self.kind == 'hdi')}interval"

    def region(self, distribution: Distribution) -> tuple[Interval, ...]:
        try:
            return distribution.region(self.level, self.kind)
        except Undefined:
            return ()


def ask_credible(ask: Entries) -> Credible:
    return Credible(ask.number(LEVEL), "hdi" if ask.choice(KIND) == "hdi" else "central")


def ask_axes(ask: Entries) -> str:
    zoom = ask.choice(ZOOM)
    ask.ticked(LOCK)
    return zoom


def ask_future(scenario: Scenario[Any], ask: Entries) -> int:
    return ask.count(scenario.model.future) if scenario.model.future else 1


def ask_parameter_value(scenario: Scenario[Any], ask: Entries, name: str, label: str) -> float:
    return ask.number(replace(scenario.model.null(scenario.prior), name=name, label=label))
