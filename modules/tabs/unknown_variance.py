"""The Normal-Normal tab with σ unknown."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bayes_core import Data, StudentT, UnknownVariance, location_scale_from_quantiles
from bayes_core.elicitation import Quantile
from bayes_core.normal_sampling import normal_data
from modules.charts.distributions import Curve
from modules.controls import Changes, Field, Slider
from modules.entries import Entries
from modules.formatting import entry, significant
from modules.model import Example, Scenario
from modules.report import Panel, Step, Working
from modules.tabs import series
from modules.tabs.common import FORM, noise_panels, quantile_form, weighted_average
from modules.tabs.measurements import (
    PRIOR_MEAN,
    SIGMA,
    Measurements,
    location_slider,
    offer_sample_sd,
    scale_field,
    sigma_for,
)
from modules.views.summaries import attempt

CENTRE = replace(PRIOR_MEAN, label="Guess of the mean, μ₀")
PRIOR_N = Field(
    "prior_n", "worth how many observations, κ₀", 2, 1e-9, 1e9, Slider(0.01, 1000, log=True), "prior", also=(0,)
)
GUESS = replace(SIGMA, label="Guess of the noise sd, σ₀", section="prior")
# Some books write the reference prior with ν₀ = −1.
PRIOR_DF = replace(
    PRIOR_N,
    name="prior_df",
    label="worth how many observations, ν₀",
    default=4,
    low=0.1,
    slider=Slider(0.1, 1000, log=True),
    also=(0, -1),
)
SD = replace(SIGMA, name="sd", label="Sample sd s", default=24)
TRUE_SD = replace(SIGMA, name="true_sd", label="True σ")
_REFERENCE = {"prior_n": "0", "prior_df": "0"}
_SLIP = [*series.MICHELSON[:11], "298980", *series.MICHELSON[12:40]]

EXAMPLES = [
    Example(
        "midge",
        "Midge wings (σ unknown)",
        "Nine midges have wings averaging 1.80 mm. Related species suggest 1.9 mm with a spread of 0.1, "
        "and each guess is trusted as much as one observation.",
        "How much wider is the forecast for not knowing σ, and at what n does the gap close?",
        "Hoff, A First Course in Bayesian Statistical Methods, chapter 5.",
        {
            "prior_mean": "1.9",
            "prior_n": "1",
            "sigma": "0.1",
            "prior_df": "1",
            "n": "9",
            "mean": "1.80444444",
            "sd": "0.1299145",
        },
    ),
    Example(
        "slipped-digit",
        "An outlier (σ unknown)",
        "These are Michelson’s first 40 measurements, but we have mistyped one by 1,000 km/s. "
        "The posterior simply takes σ to be larger, and looks untroubled.",
        "Which statistic gives the slip away, and which never could?",
        f"{series.MICHELSON_SOURCE} The twelfth value is altered.",
        {**_REFERENCE, "prior_mean": "299900", "view": "check", "statistic": "minimum", "data": ", ".join(_SLIP)},
    ),
]


class UnknownVarianceModel(Measurements[UnknownVariance]):
    key, title, symbol = "unknown-variance", "Unknown σ", "μ"
    prior_fields, examples = (CENTRE, PRIOR_N, GUESS, PRIOR_DF), EXAMPLES
    presets = {"Reference prior": _REFERENCE}

    def summary(self, ask: Entries) -> Data:
        data, sd = super().summary(ask), ask.number(scale_field(ask, SD))
        return replace(data, sd=sd if data.n > 1 else None)

    def summary_settings(self, data: Data) -> Changes:
        return {**super().summary_settings(data), **({} if data.sd is None else {"sd": entry(data.sd)})}

    def simulate(self, ask: Entries, truth: float, n: int, seed: int) -> Data:
        return normal_data(truth, ask.number(scale_field(ask, TRUE_SD)), n, seed)

    def prior(self, ask: Entries, data: Data, *, own: bool) -> UnknownVariance:
        guess = sigma_for(ask, GUESS, data, own=own)
        sigma, df = ask.peek(guess), max(0, ask.peek(PRIOR_DF))

        def fit(first: Quantile, second: Quantile) -> Sequence[float]:
            mean, scale = location_scale_from_quantiles(first, second, StudentT(0, 1, df))
            return mean, (sigma / scale) ** 2

        centre = replace(
            CENTRE, slider=location_slider(ask, data.mean if data.n or not own else ask.peek(CENTRE), sigma)
        )
        # The parameters are already a mean and a strength.
        by_quantiles = ask.choice(replace(FORM, options=FORM.options[::2])) == "quantiles"
        form = quantile_form(
            ask, replace(centre, label="μ is below"), lambda mean, n: UnknownVariance(mean, n, df, sigma).parameter, fit
        )
        mean, n = ask.through(form if by_quantiles else None, centre, PRIOR_N)
        ask.number(guess)
        if ask.number(PRIOR_DF) < 0 and n:
            ask.errors["prior_df"] = "This cannot be negative, except as −1 for the reference prior, with κ₀ = 0."
        if df:
            offer_sample_sd(ask, guess, sigma, data, own=own)
            if sigma == 0:
                ask.errors["sigma"] = "A guess that is worth anything must be above 0."
        return UnknownVariance(mean, n, df, sigma)

    def settings(self, belief: UnknownVariance) -> Mapping[str, float]:
        return {"prior_mean": belief.mean, "prior_n": belief.n, "sigma": belief.sigma, "prior_df": belief.df}

    def name(self, belief: UnknownVariance) -> str:
        if belief.n == belief.df == 0:
            return "reference"
        return "μ₀ {}, κ₀ {}, σ₀ {}, ν₀ {}".format(*map(significant, self.settings(belief).values()))

    def rival_forecasts(self, scenario: Scenario[UnknownVariance], future: int) -> Sequence[Curve]:
        return [
            Curve(attempt(lambda: scenario.posterior.predictive_if_sigma_known(future)), "reference", "If σ were known")
        ]

    def panels(self, view: str, scenario: Scenario[UnknownVariance], ask: Entries, level: float) -> Iterator[Panel]:
        prior, data, posterior = scenario.prior, scenario.data, scenario.posterior
        if view != "update":
            return
        yield from noise_panels(scenario, prior.spread, posterior.spread, level, "spread")
        if not posterior.parameter.proper:
            return
        values = {"k0": prior.n, "v0": prior.df, "m0": prior.mean, "s0": prior.sigma, "n": data.n, "y": data.mean}
        values |= {
            "k1": posterior.n,
            "v1": posterior.df,
            "m1": posterior.mean,
            "s1": posterior.sigma,
            "ss": data.squares,
        }
        values |= {
            "clash": prior.weights(data.n)[0] * data.n * (data.mean - prior.mean) ** 2,
            "var": posterior.sigma**2,
        }
        degrees = r"ν_n = ν_0 + n = <<v1>>" if prior.n else r"ν_n = ν_0 + n - 1 = <<v1>>"
        yield weighted_average(prior.weights(data.n), prior.mean, data.mean, posterior.mean)
        yield Working(
            "The update, worked out",
            [
                Step("Both guesses gain the weight of the data.", rf"κ_n = κ_0 + n = <<k1>>, \\ {degrees}", values),
                Step(
                    "The mean is a weighted average.",
                    r"μ_n = \frac{κ_0 μ_0 + n ȳ}{κ_n} \\ = \frac{<<k0>> × <<m0>> + <<n>> × <<y>>}{<<k1>>} \\ = <<m1>>",
                    values,
                ),
                Step(
                    "The variance pools the prior’s guess, the data’s spread and the gap between the two means.",
                    r"σ_n^2 = \frac{ν_0 σ_0^2 + (n-1) s^2 + κ_0 n (ȳ - μ_0)^2 / κ_n}{ν_n} \\ "
                    r"= \frac{<<v0>> × {<<s0>>}^2 + <<ss>> + <<clash>>}{<<v1>>} \\ = <<var>>",
                    values,
                ),
                Step(
                    "Not knowing σ turns each Normal into a Student t, with heavier tails.",
                    r"μ \mid y ∼ t_{<<v1>>}(<<m1>>, \; {<<s1>>}^2 / <<k1>>), \\ "
                    r"ỹ \mid y ∼ t_{<<v1>>}(<<m1>>, \; {<<s1>>}^2 (1 + 1 / <<k1>>))",
                    values,
                ),
            ],
        )


MODEL = UnknownVarianceModel()
