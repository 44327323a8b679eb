"""The Normal-Normal tab with a known σ."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bayes_core import Data, NormalNormal, Undefined, location_scale_from_quantiles
from bayes_core.distributions import normal
from bayes_core.normal_sampling import normal_data
from modules.controls import Choice, Field, Slider, log_slider
from modules.entries import Entries, Form
from modules.formatting import significant
from modules.model import Example, Scenario
from modules.report import Panel, Step, Working
from modules.tabs import series
from modules.tabs.common import FORM, quantile_form, weighted_average
from modules.tabs.measurements import (
    PRIOR_MEAN,
    SIGMA,
    Measurements,
    location_slider,
    offer_sample_sd,
    scale_field,
    sigma_for,
)

PRIOR_SD = Field("prior_sd", "Prior sd τ₀", 15, 1e-12, 1e12, section="prior", also=(0, math.inf))
STRENGTH = Field(
    "strength", "Worth how many observations", 1, 1e-24, 1e24, Slider(0.01, 1000, log=True), "prior", also=(0, math.inf)
)
NOTATION = Choice(
    "notation", "Spread as", (("sd", "Sd"), ("variance", "Variance"), ("precision", "Precision")), "model"
)
_POWERS = {"variance": 2, "precision": -2}
_LABELS = {
    ("prior_sd", "variance"): ("prior_variance", "Prior variance τ₀²"),
    ("prior_sd", "precision"): ("prior_precision", "Prior precision t₀ = 1/τ₀²"),
    ("sigma", "variance"): ("variance", "Noise variance σ²"),
    ("sigma", "precision"): ("precision", "Noise precision h = 1/σ²"),
}
_STEPS = {
    "sd": (
        r"\frac{1}{τ_n^2} = \frac{1}{τ_0^2} + \frac{n}{σ^2} \\ = \frac{1}{{<<t0>>}^2} + \frac{<<n>>}{{<<s>>}^2}, \\"
        r"\text{so} \; τ_n = <<t1>>",
        r"μ_n = \frac{μ_0 / τ_0^2 + n ȳ / σ^2}{1 / τ_n^2} \\"
        r"= \frac{<<m0>> / {<<t0>>}^2 + <<n>> × <<y>> / {<<s>>}^2}{1 / {<<t1>>}^2} \\ = <<m1>>",
        r"\text{sd}(ỹ) = (σ^2 + τ_n^2)^{1/2} \\ = ({<<s>>}^2 + {<<t1>>}^2)^{1/2} \\ = <<next>>",
    ),
    "variance": (
        r"τ_n^2 = \frac{1}{1 / τ_0^2 + n / σ^2} \\ = \frac{1}{1 / <<t0>> + <<n>> / <<s>>} \\ = <<t1>>",
        r"μ_n = \frac{μ_0 / τ_0^2 + n ȳ / σ^2}{1 / τ_n^2} \\"
        r"= \frac{<<m0>> / <<t0>> + <<n>> × <<y>> / <<s>>}{1 / <<t1>>} \\ = <<m1>>",
        r"\text{Var}(ỹ) = σ^2 + τ_n^2 \\ = <<s>> + <<t1>> \\ = <<next>>",
    ),
    "precision": (
        r"t_n = t_0 + n h \\ = <<t0>> + <<n>> × <<s>> \\ = <<t1>>",
        r"μ_n = \frac{t_0 μ_0 + n h ȳ}{t_n} \\ = \frac{<<t0>> × <<m0>> + <<n>> × <<s>> × <<y>>}{<<t1>>} \\ = <<m1>>",
        r"\text{precision}(ỹ) = \frac{1}{1 / h + 1 / t_n} \\ = \frac{1}{1 / <<s>> + 1 / <<t1>>} \\ = <<next>>",
    ),
}
_WORDS = (
    "Precisions (one over the variances) add, so the posterior is narrower than both prior and likelihood.",
    "The posterior mean weights the prior mean and the sample mean by their precisions.",
    "A new observation has the same mean, and both the noise and the remaining doubt about θ.",
)

EXAMPLES = [
    Example(
        "gdp-growth",
        "US GDP growth",
        "These are 202 quarters of growth in US real GDP, in percent a year, from 1959 to 2009. "
        "The prior expects about 2%, give or take 1.",
        "Average growth is now well pinned down. Why is next quarter’s still so uncertain?",
        series.GDP_SOURCE,
        {"prior_mean": "2", "prior_sd": "1", "sigma": "3.6", "threshold": "3", "data": ", ".join(series.GDP_GROWTH)},
    ),
    Example(
        "michelson",
        "Michelson’s speed of light",
        "In 1879 Michelson measured the speed of light 100 times, in km/s. The threshold marks today’s value "
        "in a vacuum, 299,792.458.",
        "The posterior is sharp, and it misses. What kind of error can more data never remove?",
        series.MICHELSON_SOURCE,
        {
            "prior_mean": "299900",
            "prior_sd": "100",
            "sigma": "79",
            "threshold": "299792.458",
            "data": ", ".join(series.MICHELSON),
        },
    ),
    Example(
        "hippocampus",
        "Concussion and the hippocampus",
        "The hippocampus usually has a volume near 6.5 cm³. In 25 football players with a history of "
        "concussion, it averaged 5.735.",
        "What share of the posterior mean comes from the prior, and what n would halve that share?",
        "Johnson, Ott and Dogucu, Bayes Rules!, chapter 5.",
        {"prior_mean": "6.5", "prior_sd": "0.4", "sigma": "0.5", "mean": "5.735", "n": "25"},
    ),
    Example(
        "stubborn-weight",
        "A confident prior that is wrong",
        "A man is sure that he still weighs 170 pounds, to within one. Ten readings of his scale, "
        "each good to about 3 pounds, average 176.",
        "The posterior sits where neither prior nor data put it. What does Check say?",
        "Albert, Bayesian Computation with R, section 8.2.",
        {"prior_mean": "170", "prior_sd": "1", "sigma": "3", "mean": "176", "n": "10", "null": "170"},
    ),
]


def _power(value: float, power: float) -> float:
    return math.inf if value == 0 and power < 0 else float(value**power)


def _in_notation(field: Field, sd: float, notation: str) -> Form | None:
    if notation not in _POWERS:
        return None
    power, (name, label) = _POWERS[notation], _LABELS[field.name, notation]
    usual = (0.1, 1e5) if power > 0 else (1e-5, 10)
    also = tuple(_power(value, power) for value in field.also)
    alias = Field(name, label, 1, 1e-24, 1e24, log_slider(_power(sd, power), *usual), field.section, also=also)
    return Form([alias], lambda sd: [_power(sd, power)], lambda value: [_power(value, 1 / power)])


def _by_strength(mean: Field, sigma: float) -> Form:
    def write(centre: float, sd: float) -> tuple[float, float]:
        if sigma == 0:
            raise Undefined("With σ = 0, no prior is worth an observation.")
        return centre, _power(sd / sigma, -2)

    fields = [replace(mean, name="centre"), STRENGTH]
    return Form(fields, write, lambda centre, strength: (centre, sigma * _power(strength, -0.5)))


class KnownVariance(Measurements[NormalNormal]):
    key, title, symbol = "known-variance", "Known σ", "θ"
    evidence_of = "density of this sample mean"
    prior_fields, examples = (PRIOR_MEAN, PRIOR_SD), EXAMPLES
    presets = {"Flat": {"prior_sd": "inf"}}

    def _sigma(self, ask: Entries, field: Field) -> float:
        return ask.through(_in_notation(field, ask.peek(field), ask.choice(NOTATION)), field)[0]

    def simulate(self, ask: Entries, truth: float, n: int, seed: int) -> Data:
        return normal_data(truth, self._sigma(ask, scale_field(ask, SIGMA)), n, seed)

    def prior(self, ask: Entries, data: Data, *, own: bool) -> NormalNormal:
        noise = sigma_for(ask, SIGMA, data, own=own)
        sigma = self._sigma(ask, noise)
        offer_sample_sd(ask, noise, sigma, data, own=own)
        mean = replace(
            PRIOR_MEAN, slider=location_slider(ask, data.mean if data.n or not own else ask.peek(PRIOR_MEAN), sigma)
        )
        sd = scale_field(ask, PRIOR_SD)
        match ask.choice(FORM):
            case "strength":
                values = ask.through(_by_strength(mean, sigma), mean, sd)
            case "quantiles":
                form = quantile_form(ask, replace(mean, label="θ is below"), normal, location_scale_from_quantiles)
                values = ask.through(form, mean, sd)
            case _:
                values = [ask.number(mean), *ask.through(_in_notation(sd, ask.peek(sd), ask.choice(NOTATION)), sd)]
        return NormalNormal(values[0], values[1], sigma)

    def settings(self, belief: NormalNormal) -> Mapping[str, float]:
        return {"prior_mean": belief.mean, "prior_sd": belief.sd, "sigma": belief.sigma}

    def name(self, belief: NormalNormal) -> str:
        return "flat" if belief.sd == math.inf else f"N({significant(belief.mean)}, sd {significant(belief.sd, 3)})"

    def panels(self, view: str, scenario: Scenario[NormalNormal], ask: Entries, level: float) -> Iterator[Panel]:
        prior, data, posterior = scenario.prior, scenario.data, scenario.posterior
        if view != "update" or not posterior.parameter.proper:
            return
        notation = ask.choice(NOTATION)
        spreads = {"t0": prior.sd, "t1": posterior.sd, "s": prior.sigma, "next": posterior.predictive().sd}
        values = {name: _power(sd, _POWERS.get(notation, 1)) for name, sd in spreads.items()}
        values |= {"n": data.n, "y": data.mean, "m0": prior.mean, "m1": posterior.mean}
        steps = [Step(words, latex, values) for words, latex in zip(_WORDS, _STEPS[notation], strict=True)]
        if posterior.sd == 0:
            certain = (
                "The prior is certain, so it takes" if prior.sd == 0 else "The observations are exact, so they take"
            )
            steps[:2] = [Step(f"{certain} all the weight, and no doubt remains.", r"μ_n = <<m1>>, \\ τ_n = 0", values)]
        yield weighted_average(prior.weights(data.n), prior.mean, data.mean, posterior.mean)
        yield Working("The update, worked out", steps)


MODEL = KnownVariance()
