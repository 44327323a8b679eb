"""What the tabs for independent Normal measurements share."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from bayes_core import Data
from bayes_core.normal_sampling import NormalSampling
from modules.charts.description import Ticks
from modules.controls import Button, Changes, Field, Note, Slider, count_slider, log_slider, slider_around
from modules.entries import Entries
from modules.formatting import counted, entry, significant, with_spread
from modules.model import Model, Tab

NORMAL_TAB = Tab("normal-normal", "Normal-Normal")
PRIOR_MEAN = Field("prior_mean", "Prior mean μ₀", 180, section="prior")
SIGMA = Field("sigma", "Noise sd σ", 20, 1e-12, 1e12, section="data", also=(0,))
MEAN = Field("mean", "Sample mean ȳ", 150, section="data")
N = Field("n", "Observations n", 4, 0, 1e9, section="data", whole=True)

S = TypeVar("S", bound=NormalSampling)


def scale_field(ask: Entries, field: Field) -> Field:
    return replace(field, slider=log_slider(ask.peek(field), 0.1, 1000))


def location_slider(ask: Entries, data_mean: float, sigma: float) -> Slider:
    """One range for the prior mean and the sample mean, so that their sliders can be compared."""
    centres = ask.peek(PRIOR_MEAN), data_mean
    reach = 3 * (sigma or abs(data_mean) or 1)
    return slider_around(min(centres) - reach, max(centres) + reach)


def sigma_for(ask: Entries, field: Field, data: Data, *, own: bool) -> Field:
    """σ follows the reader's own data until they set it, so that no stock value stands against them."""
    if own and data.sd and field.low <= data.sd <= field.high:
        field = replace(field, default=data.sd)
        if followed := ask.state.get("sample_sd"):  # A summary link wrote σ out, for data that have now been replaced.
            ask.amend(dict.fromkeys(["sample_sd", *["sigma"] * (ask.state.get("sigma") == followed)]))
    return scale_field(ask, field)


def offer_sample_sd(ask: Entries, field: Field, sigma: float, data: Data, *, own: bool) -> None:
    if not own or data.n == 0:
        return
    if field.default != data.sd:
        if "sigma" not in ask.state:
            ask.add(
                Note(
                    "sigma-note",
                    "These data show no spread to go on, so σ is a stock value. Set it yourself.",
                    field.section,
                )
            )
        return
    ask.add(
        Button(
            "sample-sd", f"Use the sample sd ({significant(data.sd)}) as σ", {"sigma": entry(data.sd)}, field.section
        )
    )
    if "sigma" not in ask.state:
        ask.add(Note("sigma-note", "σ is following the sample sd until you set it.", field.section))
    elif not 0.5 < sigma / data.sd < 2:
        ask.add(
            Note("sigma-note", f"σ = {significant(sigma)} is far from these data’s sd. Check its units.", field.section)
        )


class Measurements(Model[S]):
    tab, size, quantity = NORMAL_TAB, N, "mean"
    future = Field("future", "Future observations", 1, 1, 1e9, Slider(1, 1000, log=True), whole=True)

    def summary(self, ask: Entries) -> Data:
        mean = ask.number(MEAN, location_slider(ask, ask.peek(MEAN), ask.peek(SIGMA)))
        return Data(ask.count(N, count_slider(ask.peek(N))), mean)

    def summary_settings(self, data: Data) -> Changes:
        if data.n == 0:
            return {"n": "0"}
        return {"n": str(data.n), "mean": entry(data.mean), "sample_sd": entry(data.sd) if data.sd else None}

    def truth(self, score: float) -> Field:
        return Field(
            "truth", f"True {self.symbol}", round(160 + 30 * math.tanh(score)), slider=Slider(0, 300, 1), section="data"
        )

    def inherited(self, other: Model[Any], state: Mapping[str, str]) -> dict[str, str]:
        if not isinstance(other, Measurements):
            return {}
        sources = {"prior_mean": "prior_mean", "sigma": "sigma", "sd": "sigma"}
        return {name: state[source] for name, source in sources.items() if source in state}

    def null(self, prior: S) -> Field:
        return Field("null", "", prior.mean)

    def outcome_axis(self, future: int) -> tuple[str, Ticks | None]:
        return "The next observation" if future == 1 else f"Mean of the next {future:,} observations", None

    def describe(self, data: Data) -> str:
        mean = with_spread(data.mean, data.sd) if data.sd else significant(data.mean, 8)
        return f"{counted(data.n, 'observation')} averaging {mean}"
