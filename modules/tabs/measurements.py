"""What the tabs for independent Normal measurements share."""

import math
from abc import ABC
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from bayes_core import Data
from bayes_core.normal_sampling import NormalSampling, normal_data

from ..charts.description import Ticks
from ..controls import Button, Control, Entry, Field, Note, Slider, count_slider, log_slider, slider_around
from ..formatting import counted, significant, with_spread
from ..model import Model, Tab
from ..settings.dataset import Dataset
from ..settings.priors import Prior
from ..settings.sources import Simulation, Summary

PRIOR_MEAN = Field("prior_mean", "Prior mean μ₀")
SIGMA = Field("sigma", "Noise sd σ", 1e-12, 1e12, also=(0,))
MEAN = Field("mean", "Sample mean ȳ")
N = Field("n", "Observations n", 0, 1e9, whole=True)
SD = replace(SIGMA, name="sd", label="Sample sd s")
SAMPLE_SD = replace(SIGMA, name="sample_sd", label="The values’ sd")
STOCK_SIGMA = 20.0

S = TypeVar("S", bound=NormalSampling)


def scale_slider(value: float) -> Slider:
    return log_slider(value, 0.1, 1000)


def location_slider(prior_mean: float, data_mean: float, sigma: float) -> Slider:
    """One range for the prior mean and the sample mean, so that their sliders can be compared."""
    reach = 3 * (sigma or abs(data_mean) or 1)
    return slider_around(min(prior_mean, data_mean) - reach, max(prior_mean, data_mean) + reach)


@dataclass(frozen=True, kw_only=True)
class Average(Summary):
    settings = (MEAN, N, SD, SAMPLE_SD)
    mean: float = 150
    n: int = 4
    sd: float = 24
    sample_sd: float | None = None

    def data(self, *, with_spread: bool) -> Data:
        return Data(self.n, self.mean, self.sd if with_spread and self.n > 1 else None)

    @classmethod
    def of(cls, data: Data) -> Self:
        if data.n == 0:
            return cls(n=0)
        return cls(n=data.n, mean=data.mean, sd=cls.sd if data.sd is None else data.sd, sample_sd=data.sd or None)

    def controls(self, location: Slider | None) -> Iterator[Entry]:
        yield self.entry(MEAN, location)
        yield self.entry(N, count_slider(self.n))
        yield self.entry(SD, scale_slider(self.sd))
        yield self.entry(SAMPLE_SD, hidden=True)

    @property
    def spread(self) -> float | None:
        return self.sample_sd


NORMAL_TAB = Tab("normal-normal", "Normal-Normal", Average())


@dataclass(frozen=True, kw_only=True)
class MeanPrior(Prior[S], ABC):
    prior_mean: float = 180
    sigma: float | None = None

    def noise(self, dataset: Dataset) -> float:
        """σ follows the reader's own data until they set it, so that no stock value stands against them."""
        if self.sigma is not None:
            return self.sigma
        return dataset.spread if dataset.spread and SIGMA.low <= dataset.spread <= SIGMA.high else STOCK_SIGMA

    def location(self, dataset: Dataset) -> Slider:
        data_mean = self.prior_mean if dataset.data.n == 0 and dataset.source != "summary" else dataset.data.mean
        return location_slider(self.prior_mean, data_mean, self.noise(dataset))

    def noise_notes(self, dataset: Dataset) -> Iterator[Control]:
        spread = dataset.spread
        if not dataset.own or dataset.data.n == 0:
            return
        if not (spread and SIGMA.low <= spread <= SIGMA.high):
            if self.sigma is None:
                yield Note("sigma-note", "These data show no spread to go on, so σ is a stock value. Set it yourself.")
            return
        yield Button("sample-sd", f"Use the sample sd ({significant(spread)}) as σ")
        if self.sigma is None:
            yield Note("sigma-note", "σ is following the sample sd until you set it.")
        elif not 0.5 < self.sigma / spread < 2:
            yield Note("sigma-note", f"σ = {significant(self.sigma)} is far from these data’s sd. Check its units.")

    def following(self, spread: float) -> Self:
        return replace(self, sigma=None) if self.sigma == spread else self

    def inherited(self, other: Prior[Any]) -> Self:
        if not isinstance(other, MeanPrior):
            return self
        return replace(self, prior_mean=other.prior_mean, sigma=other.sigma)


class Measurements(Model[S]):
    tab, quantity = NORMAL_TAB, "mean"
    size, default_size = replace(N, stored_as="size"), 4
    future = Field("future", "Future observations", 1, 1e9, Slider(1, 1000, log=True), whole=True)

    def hidden_truth(self, score: float) -> float:
        return round(160 + 30 * math.tanh(score))

    def simulate(self, simulation: Simulation, truth: float, n: int, seed: int) -> Data:
        return normal_data(truth, simulation.true_sd, n, seed)

    def null(self, prior: S) -> float:
        return prior.mean

    def outcome_axis(self, future: int) -> tuple[str, Ticks | None]:
        return "The next observation" if future == 1 else f"Mean of the next {future:,} observations", None

    def describe(self, data: Data) -> str:
        mean = with_spread(data.mean, data.sd) if data.sd else significant(data.mean, 8)
        return f"{counted(data.n, 'observation')} averaging {mean}"
