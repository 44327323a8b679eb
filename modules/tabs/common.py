"""Pieces that tabs are built from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bayes_core import Distribution, Undefined
from bayes_core.elicitation import Quantile
from modules.charts.distributions import Curve, distribution_chart
from modules.controls import Choice, Field, Slider
from modules.entries import Entries, Form
from modules.formatting import percent, significant
from modules.model import Scenario
from modules.report import Number, Panel, Share, Shares, Table, say
from modules.views.questions import Credible
from modules.views.summaries import Summary, summary_rows

FORM = Choice(
    "form",
    "Enter the prior by",
    (("parameters", "by parameters"), ("strength", "by mean and strength"), ("quantiles", "by two quantiles")),
    "form",
)
_P1 = Field("p1", "With probability", 0.5, 0.0001, 0.9999, Slider(0.01, 0.99), "prior")
_P2 = replace(_P1, name="p2", label="and with probability", default=0.9)


def quantile_form(
    ask: Entries,
    value: Field,
    distribution: Callable[..., Distribution],
    fit: Callable[[Quantile, Quantile], Sequence[float]],
) -> Form:
    """`distribution` builds the prior from the usual fields, and `fit` gives those fields from two quantiles."""
    p1, p2 = ask.peek(_P1), ask.peek(_P2)

    def write(*values: float) -> Sequence[float]:
        prior = distribution(*values)
        if prior.discrete or not abs(prior.quantile(p1)) + abs(prior.quantile(p2)) < 1e15:
            raise Undefined("Two quantiles cannot describe this prior.")
        return p1, prior.quantile(p1), p2, prior.quantile(p2)

    return Form(
        [_P1, replace(value, name="x1"), _P2, replace(value, name="x2")],
        write,
        lambda p1, x1, p2, x2: fit((p1, x1), (p2, x2)),
        kept=("p1", "p2"),
    )


def weighted_average(weights: tuple[float, float], prior_mean: float, data_mean: float, mean: float) -> Shares:
    shares: list[Share] = []
    for name, role, weight in zip(("prior", "data"), ("prior", "likelihood"), weights, strict=True):
        figure = Number(f"weight.{name}", weight, percent(weight), f"prior.weights(data.n)[{len(shares)}]")
        shares.append(Share(role, say(f"{name.capitalize()}: {{}}", figure), weight))
    terms = [
        f"{significant(w)} × {significant(m, 6)}" for w, m in zip(weights, (prior_mean, data_mean), strict=True) if w
    ]
    return Shares(
        "The posterior mean is a weighted average", shares, say(f"{' + '.join(terms)} ≈ {significant(mean, 6)}")
    )


def noise_panels(
    scenario: Scenario[Any], prior: Distribution, posterior: Distribution, level: float, attribute: str
) -> Iterator[Panel]:
    """A chart and a table of the belief about σ, which the engine calls `attribute`."""
    credible = Credible(level, "central")
    before = Summary("sigma.prior", prior, credible, f"prior.{attribute}")
    after = Summary("sigma.posterior", posterior, credible, f"posterior.{attribute}")
    focus = Curve(posterior, "posterior", "Posterior")
    yield distribution_chart(
        "sigma",
        "Belief about σ",
        "σ, the sd of the noise",
        [Curve(prior, "prior", "Prior"), focus] if prior.proper else [focus],
        focus,
        scenario.frames,
        alternative=f"For σ, the prior {before.in_words}. The posterior {after.in_words}.",
        shade=after.region,
        least_share=0.08,
    )
    yield Table(
        "σ before and after the data",
        ["", "Prior", "Posterior"],
        summary_rows([before, after], ["mean", "sd", "median"]),
    )
