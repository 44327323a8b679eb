"""What a tab tells the views about its model, and the scenario that they are given."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from bayes_core import Belief, Data, Distribution
from modules.charts.description import Ticks
from modules.charts.distributions import Curve
from modules.charts.frames import Frames
from modules.controls import Changes, Field
from modules.entries import Entries
from modules.formatting import counted
from modules.reading.result import Kind
from modules.report import Panel

B = TypeVar("B", bound=Belief)

SEED = Field("seed", "Seed", 1, 0, 1e9, whole=True)


class Tab(NamedTuple):
    key: str
    title: str


class Example(NamedTuple):
    key: str
    title: str
    story: str
    question: str
    source: str
    settings: Mapping[str, str]


class RuleWords(NamedTuple):
    """How the Decide view describes a model's comparison of forecasting rules."""

    title: str
    x: str
    y: str
    average: str
    note: str


@dataclass(frozen=True)
class Scenario(Generic[B]):
    model: "Model[B]"
    prior: B
    data: Data
    posterior: B
    #: "summary", "values", "file", "simulate" or "supplied".
    source: str
    missing: int
    #: The parameter behind simulated data, unless it is hidden.
    truth: float | None
    frames: Frames


class Model(ABC, Generic[B]):
    """A model's controls, notation, examples and prose."""

    tab: Tab
    key: str
    title: str
    kind: Kind = "numbers"
    symbol: str
    #: The parameter in words, to follow "the".
    quantity: str
    sources: tuple[str, ...] = ("summary", "values", "file", "simulate")
    #: The data shown when none are given, for a model that takes no summary.
    default_values = ""
    default_name = ""
    #: The fields that a pinned prior stores.
    prior_fields: tuple[Field, ...]
    #: The number of observations in a summary or a simulation.
    size: Field
    #: What one observation may be, as a student's answer.
    observation = Field("answer", "", 0)
    #: How far ahead one can predict; None if only one step.
    future: Field | None
    presets: Mapping[str, Changes]
    examples: Sequence[Example]
    #: Buttons that add one observation, by label.
    outcomes: Mapping[str, float] = {}
    estimate_name = "Sample mean"
    evidence_of = "density of these values"

    def summary(self, ask: Entries) -> Data:
        raise NotImplementedError

    def summary_settings(self, data: Data) -> Changes:
        """The summary's link parameters for these data."""
        raise NotImplementedError

    @abstractmethod
    def truth(self, score: float) -> Field:
        """The control for a simulation's true value, with a default set by a standard normal score."""

    @abstractmethod
    def simulate(self, ask: Entries, truth: float, n: int, seed: int) -> Data: ...

    @abstractmethod
    def prior(self, ask: Entries, data: Data, *, own: bool) -> B:
        """`own` is true for values that the reader brought, which defaults may be scaled to."""

    @abstractmethod
    def settings(self, belief: B) -> Mapping[str, float]:
        """The link parameters that make this belief the prior. Raises Undefined if none can."""

    @abstractmethod
    def name(self, belief: B) -> str:
        """A short name for a prior, such as Beta(2, 2)."""

    @abstractmethod
    def null(self, prior: B) -> Field:
        """A field with the parameter's limits, and a value worth testing as its default."""

    @abstractmethod
    def outcome_axis(self, future: int) -> tuple[str, Ticks | None]:
        """What a forecast of `future` observations is of, and names for its values if they have any."""

    def all_alike(self, data: Data) -> bool:
        """Whether every observation is the same outcome, so that a summary leaves no order to make up."""
        return data.mean in self.outcomes.values()

    def inherited(self, other: "Model[Any]", state: Mapping[str, str]) -> dict[str, str]:
        """Settings to take over from another model of this tab, when the reader first switches from it."""
        return {}

    def problem(self, prior: B, data: Data) -> str:
        """Why these data cannot be used, if they cannot."""
        return ""

    def describe(self, data: Data) -> str:
        return counted(data.n, "observation")

    def prior_predictive(self, scenario: Scenario[B], future: int) -> Distribution:
        return scenario.prior.predictive(future)

    def rival_forecasts(self, scenario: Scenario[B], future: int) -> Sequence[Curve]:
        """Further curves for the Update view's predictive chart."""
        return ()

    def panels(self, view: str, scenario: Scenario[B], ask: Entries, level: float) -> Iterator[Panel]:
        """What only this model adds to a view, such as its worked formulas."""
        yield from ()

    @property
    def rule_words(self) -> RuleWords:
        return RuleWords(
            "When does the prior help?",
            f"True value of {self.symbol}",
            "Avoidable squared loss",
            "Averaged over the prior",
            "Squared loss of each rule over repeated samples of this size, less the noise that no rule avoids.",
        )
