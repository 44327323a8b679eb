"""The Beta-Bernoulli tab."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import astuple, replace

from bayes_core import Beta, BetaBernoulli, Data, beta_from_mean, beta_from_quantiles
from bayes_core.beta_bernoulli import bernoulli_data
from modules.charts.description import Ticks
from modules.controls import Changes, Field, Slider, count_slider
from modules.entries import Entries, Form
from modules.formatting import counted, significant
from modules.model import Example, Model, Scenario, Tab
from modules.report import Panel, Step, Working
from modules.tabs import series
from modules.tabs.common import FORM, quantile_form, weighted_average

ALPHA = Field("alpha", "α, weight on success", 4, 0.001, 1e9, Slider(0.1, 1000, log=True), "prior")
BETA = replace(ALPHA, name="beta", label="β, weight on failure", default=6)
TRIALS = Field("trials", "Trials", 20, 0, 1e9, section="data", whole=True)
SUCCESSES = replace(TRIALS, name="successes", label="Successes", default=15)
CHANCE = Field("rate", "Prior mean", 0.5, 0, 1, Slider(0.01, 0.99), "prior", open=True)
STRENGTH = Form(
    [CHANCE, Field("strength", "Worth how many trials (α + β)", 2, 0.002, 2e9, Slider(0.2, 2000, log=True), "prior")],
    lambda alpha, beta: (alpha / (alpha + beta), alpha + beta),
    lambda mean, strength: astuple(beta_from_mean(mean, strength)),
)
_BDA = "Gelman and others, Bayesian Data Analysis, 3rd edition"

EXAMPLES = [
    Example(
        "sunrise",
        "Laplace’s sunrise",
        "Laplace asked how sure we can be of tomorrow’s sunrise from the record alone. He counted 5,000 years "
        "of days without a miss, and began from a uniform prior.",
        "Why is the answer still short of 1, and what does Sequence say after three days?",
        "Laplace, Essai philosophique sur les probabilités (1814).",
        {"alpha": "1", "beta": "1", "successes": "1826213", "trials": "1826213"},
    ),
    Example(
        "paris-births",
        "Births in Paris",
        "From 1745 to 1770, Paris recorded 241,945 girls and 251,527 boys. Laplace wanted to know whether "
        "girls are really the rarer. Here a success is a girl.",
        "The share is within 0.01 of a half. Why is a half all but impossible?",
        f"{_BDA}, section 2.1.",
        {"alpha": "1", "beta": "1", "successes": "241945", "trials": "493472", "threshold": "0.5"},
    ),
    Example(
        "gdp-falls",
        "Quarters in which US GDP fell",
        "Each quarter from 1959 to 2009 counts as a success if real GDP fell. The model treats the quarters "
        "as independent coin tosses.",
        "How likely is a fall next quarter? Does Check find any sign that falls come in runs?",
        series.GDP_SOURCE,
        {"alpha": "2", "beta": "8", "data": ", ".join(str(int(float(g) < 0)) for g in series.GDP_GROWTH)},
    ),
    Example(
        "placenta-previa",
        "Placenta previa: four priors",
        "Of 980 births with placenta previa, 437 were girls, against 48.5% of births in general. "
        "Priors worth 2, 20 and 200 births, centred on 0.485, are pinned beside the uniform one.",
        "How strong must the prior be before 0.485 enters the interval?",
        f"{_BDA}, section 2.4.",
        {
            "alpha": "1",
            "beta": "1",
            "successes": "437",
            "trials": "980",
            "threshold": "0.485",
            "pins": "0.97,1.03;9.7,10.3;97,103",
        },
    ),
    Example(
        "confident-and-wrong",
        "A confident prior that is wrong",
        "You are sure that a coin is close to fair, as if you had seen 200 tosses. This one is weighted, "
        "and lands heads 34 times in 40.",
        "How many tosses like these would it take to bring the posterior mean to 0.8?",
        "Made-up data.",
        {"alpha": "100", "beta": "100", "successes": "34", "trials": "40"},
    ),
]


class BetaBernoulliModel(Model[BetaBernoulli]):
    tab = Tab("beta-bernoulli", "Beta-Bernoulli")
    key, title, kind = "beta-bernoulli", "Beta-Bernoulli", "outcomes"
    symbol, quantity = "θ", "chance of success"
    evidence_of = "probability of this many successes"
    estimate_name = "Share of successes"
    prior_fields, size, examples = (ALPHA, BETA), TRIALS, EXAMPLES
    future = Field("future", "Future trials", 1, 1, 10_000, Slider(1, 10_000, log=True), whole=True)
    observation = Field("answer", "", 0, 0, 1, whole=True)
    presets = {"Uniform": {"alpha": "1", "beta": "1"}, "Jeffreys": {"alpha": "0.5", "beta": "0.5"}}
    outcomes = {"Success": 1.0, "Failure": 0.0}

    def summary(self, ask: Entries) -> Data:
        trials = int(ask.peek(TRIALS))
        successes = ask.count(SUCCESSES, Slider(0, trials, 1))
        ask.count(TRIALS, count_slider(trials))
        if ask.errors.keys() & {"successes", "trials"}:
            return Data(0)
        if ask.dragged in ("successes", "trials"):
            # Successes that followed trials down come back up with them.
            before, _, lowered_to = ask.state.get("_successes", "").partition(" ")
            if ask.dragged == "trials" and lowered_to == str(successes) and before.isdecimal():
                successes = int(before[:10])
            memory = f"{successes} {trials}" if successes > trials and ask.dragged == "trials" else None
            ask.amend({"successes": str(min(successes, trials)), "_successes": memory})
        elif "successes" not in ask.state:
            ask.shown["successes"] = str(min(successes, trials))
        elif successes > trials:
            ask.errors["successes"] = f"There cannot be more successes ({successes:,}) than trials ({trials:,})."
        return Data.counts(min(successes, trials), trials)

    def summary_settings(self, data: Data) -> Changes:
        return {"successes": str(data.successes), "trials": str(data.n)}

    def truth(self, score: float) -> Field:
        return Field("truth", "True θ", round(0.5 + 0.4 * math.tanh(score), 2), 0, 1, Slider(0, 1), "data")

    def simulate(self, ask: Entries, truth: float, n: int, seed: int) -> Data:
        return bernoulli_data(truth, n, seed)

    def prior(self, ask: Entries, data: Data, *, own: bool) -> BetaBernoulli:
        quantiles = quantile_form(
            ask, replace(CHANCE, label="θ is below"), Beta, lambda *q: astuple(beta_from_quantiles(*q))
        )
        form = {"strength": STRENGTH, "quantiles": quantiles}.get(ask.choice(FORM))
        return BetaBernoulli(*ask.through(form, ALPHA, BETA))

    def settings(self, belief: BetaBernoulli) -> Mapping[str, float]:
        return {"alpha": belief.alpha, "beta": belief.beta}

    def name(self, belief: BetaBernoulli) -> str:
        return f"Beta({significant(belief.alpha, 3)}, {significant(belief.beta, 3)})"

    def null(self, prior: BetaBernoulli) -> Field:
        return Field("null", "", 0.5, 0, 1)

    def outcome_axis(self, future: int) -> tuple[str, Ticks | None]:
        if future == 1:
            return "The next trial", ((0, "Failure (0)"), (1, "Success (1)"))
        return f"Successes in the next {future:,} trials", None

    def describe(self, data: Data) -> str:
        return f"{counted(data.successes, 'success', 'successes')} in {counted(data.n, 'trial')}"

    def panels(self, view: str, scenario: Scenario[BetaBernoulli], ask: Entries, level: float) -> Iterator[Panel]:
        if view != "update":
            return
        prior, data, posterior = scenario.prior, scenario.data, scenario.posterior
        values = {"a": prior.alpha, "b": prior.beta, "s": data.successes, "f": data.n - data.successes, "n": data.n}
        values |= {"a1": posterior.alpha, "b1": posterior.beta, "mean": posterior.parameter.mean}
        yield weighted_average(prior.weights(data.n), prior.parameter.mean, data.mean, posterior.parameter.mean)
        yield Working(
            "The update, worked out",
            [
                Step(
                    "Multiply the prior by the likelihood of s successes and f failures.",
                    r"p(θ \mid y) ∝ θ^{α-1} (1-θ)^{β-1} \\ × θ^s (1-θ)^f",
                ),
                Step(
                    "That is another Beta: add the successes to α and the failures to β.",
                    r"θ \mid y ∼ \text{Beta}(<<a>> + <<s>>, \; <<b>> + <<f>>) \\ = \text{Beta}(<<a1>>, \; <<b1>>)",
                    values,
                ),
                Step(
                    "Its mean is also the chance that the next trial succeeds. In it, "
                    "the prior weighs as much as α + β trials.",
                    r"\frac{α + s}{α + β + n} \\ = \frac{<<a>> + <<s>>}{<<a>> + <<b>> + <<n>>} \\ = <<mean>>",
                    values,
                ),
            ],
        )


MODEL = BetaBernoulliModel()
