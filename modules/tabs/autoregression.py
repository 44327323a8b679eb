"""The Normal-Normal tab with an autoregression."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from bayes_core import Autoregression, Data, Distribution, Undefined
from bayes_core.autoregression import autoregressive_data, opening_length
from modules.charts.description import Ticks
from modules.controls import Changes, Choice, Field, Note, Slider
from modules.entries import Entries
from modules.formatting import significant
from modules.model import SEED, Example, Model, RuleWords, Scenario
from modules.report import Panel, Step, Working
from modules.tabs import autoregression_panels as draw
from modules.tabs import series
from modules.tabs.common import noise_panels
from modules.tabs.measurements import NORMAL_TAB, N

LAGS = Field("lags", "Lags p", 2, 1, 8, Slider(1, 8, 1), "prior", whole=True)
CENTRE = Choice(
    "centred_on", "Centred on", (("white-noise", "White noise"), ("random-walk", "Random walk")), "prior", "buttons"
)
SPREAD = Field("prior_sd", "Spread of each coefficient", 0.3, 1e-9, 1e12, Slider(0.01, 10, log=True), "prior")
LEVEL = Field("prior_mean", "Typical level", 0, section="prior")
SIGMA = Field("sigma", "Guess of the noise sd, σ₀", 1, 1e-12, 1e15, section="prior")
PRIOR_DF = Field("prior_df", "worth how many observations", 3, 0.1, 1e9, section="prior")
HORIZON = Field("horizon", "Steps ahead", 12, 1, 40, Slider(1, 40, 1), whole=True)
_GDP = ", ".join(series.GDP_GROWTH)
_WORKING = Working(
    "The model",
    [
        Step(
            "Each value is regressed on the p before it.",
            r"y_t = c + φ_1 y_{t-1} + \cdots + φ_p y_{t-p} + e_t, \\ e_t ∼ N(0, σ^2)",
        ),
        Step(
            "With the lags in the rows of X and the coefficients in b, precisions add, as they do for a single mean.",
            r"Λ_n = Λ_0 + X^⊤ X, \\ b_n = Λ_n^{-1} (Λ_0 b_0 + X^⊤ y)",
        ),
        Step(
            "One step ahead, from the latest lags x, the forecast is a Student t.",
            r"ỹ \mid y ∼ t_{ν_n}(x^⊤ b_n, \; σ_n^2 (1 + x^⊤ Λ_n^{-1} x))",
        ),
    ],
)

EXAMPLES = [
    Example(
        "gdp-forecast",
        "Forecasting GDP growth (AR)",
        "US growth had just turned positive in the third quarter of 2009. The prior here is very loose, "
        "which sounds harmless until you see the paths that it expects.",
        "How tight must the spread be before the prior’s paths look like an economy?",
        series.GDP_SOURCE,
        {"lags": "2", "prior_sd": "2", "horizon": "20", "view": "predict", "data": _GDP},
    ),
    Example(
        "sunspots",
        "Sunspots (AR)",
        "Yearly sunspot numbers rise and fall about every eleven years. Two lags are enough to make a cycle.",
        "What happens to the cycle in the forecast with one lag, and how many lags does Check prefer?",
        "US National Geophysical Data Center, 1700 to 2008, by way of statsmodels.",
        {"lags": "2", "prior_sd": "1", "horizon": "30", "view": "predict", "data": ", ".join(series.SUNSPOTS)},
    ),
    Example(
        "nile",
        "The Nile (AR)",
        "This is the Nile’s yearly flow at Aswan from 1871 to 1970. Its level dropped near 1898, "
        "which an autoregression can only read as persistence.",
        "Does the Bayes rule beat the running mean in Decide? Does modelling the changes help?",
        "Cobb (1978), by way of statsmodels.",
        {"lags": "2", "view": "predict", "data": ", ".join(series.NILE)},
    ),
]


def _scale(data: Data, *, random_walk: bool) -> tuple[float, float, int]:
    """A level and a noise sd from the opening values alone, so that no scored forecast has seen its future."""
    if data.values is None or not data.sd:
        return 0.0, 1.0, 0
    opening = data.values[: opening_length(data.values)]
    sigma = math.sqrt(np.mean(np.diff(opening) ** 2)) if random_walk else float(opening.std(ddof=1))
    sigma = float(f"{min(SIGMA.high, max(SIGMA.low, sigma)):.3g}")
    return round(float(opening.mean()), 2 - math.floor(math.log10(sigma))), sigma, len(opening)


class AutoregressionModel(Model[Autoregression]):
    tab, key, title, kind = NORMAL_TAB, "ar", "Autoregression", "series"
    symbol, quantity, estimate_name = "φ₁", "weight on the last value", "Least squares"
    sources, default_values = ("values", "file", "simulate"), _GDP
    default_name = "US GDP growth, in percent a year, 1959 to 2009"
    prior_fields, size, future, examples = (LAGS, SPREAD), replace(N, default=100, high=250_000), None, EXAMPLES
    presets = {"Vague": {"prior_sd": "1000"}}

    def summary_settings(self, data: Data) -> Changes:
        raise Undefined("An autoregression needs the series itself, so a summary cannot stand in for it.")

    def truth(self, score: float) -> Field:
        return Field("truth", "True φ₁", round(0.4 + 0.5 * math.tanh(score), 2), -1, 1, Slider(-1, 1), "data")

    def simulate(self, ask: Entries, truth: float, n: int, seed: int) -> Data:
        return autoregressive_data(truth, n, seed)

    def prior(self, ask: Entries, data: Data, *, own: bool) -> Autoregression:
        lags, spread = ask.count(LAGS), ask.number(SPREAD)
        random_walk = ask.choice(CENTRE) == "random-walk"
        level, sigma, opening = _scale(data, random_walk=random_walk)
        level, sigma = ask.number(replace(LEVEL, default=level)), ask.number(replace(SIGMA, default=sigma))
        df = ask.number(PRIOR_DF)
        if opening and not ask.state.keys() >= {"prior_mean", "sigma"}:
            ask.add(
                Note(
                    "scale-note", f"Until you set them, the level and σ₀ come from the first {opening} values.", "prior"
                )
            )
        return Autoregression(lags, spread, level, sigma, df, random_walk)

    def problem(self, prior: Autoregression, data: Data) -> str:
        if data.n < (fewest := prior.lags + 3):
            return (
                f"The series is too short: with p = {prior.lags} it needs at least "
                f"{fewest} values, and it has {data.n}."
            )
        if data.sd is None or data.sd <= 1e-14 * abs(data.mean):
            return "The series is constant, so there is nothing to regress."
        return ""

    def settings(self, belief: Autoregression) -> Mapping[str, float]:
        if belief.fit is not None:
            raise Undefined("This posterior links its coefficients in ways that the sliders cannot hold.")
        return {
            "lags": belief.lags,
            "prior_sd": belief.spread,
            "prior_mean": belief.level,
            "sigma": belief.sigma,
            "prior_df": belief.df,
        }

    def name(self, belief: Autoregression) -> str:
        return f"AR({belief.lags}), spread {significant(belief.spread, 3)}"

    def null(self, prior: Autoregression) -> Field:
        return Field("null", "", float(prior.random_walk))

    def outcome_axis(self, future: int) -> tuple[str, Ticks | None]:
        return "The next value", None

    def describe(self, data: Data) -> str:
        return f"{data.n:,} value{'s' * (data.n != 1)} of the series"

    def prior_predictive(self, scenario: Scenario[Autoregression], future: int) -> Distribution:
        return draw.onward_prior(scenario).predictive()

    def panels(self, view: str, scenario: Scenario[Autoregression], ask: Entries, level: float) -> Iterator[Panel]:
        if view == "update":
            yield from draw.coefficients(scenario, level, int(ask.peek(SEED)))
            yield from noise_panels(scenario, scenario.prior.noise, scenario.posterior.noise, level, "noise")
            yield _WORKING
        elif view == "predict":
            horizon, seed = ask.count(HORIZON), ask.count(SEED)
            yield draw.fan(scenario, horizon, level, seed)
            yield draw.prior_paths(scenario, horizon, seed)
        elif view == "check":
            yield from draw.evidence_by_lags(scenario, int(LAGS.high))

    @property
    def rule_words(self) -> RuleWords:
        return RuleWords(
            "Forecasting the series as it unfolds",
            "Position in the series",
            "Average squared loss so far",
            "Realised squared loss",
            "Each one-step forecast uses only the values before it.",
        )


MODEL = AutoregressionModel()
