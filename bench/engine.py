"""The engine's calls, on small and large inputs."""

import random
from collections.abc import Callable

import numpy as np

import bayes_core as bc
from bayes_core.autoregression import autoregressive_data
from bench.tables import heading, median_ms, row


def _calls(prior: bc.Belief, data: bc.Data) -> dict[str, Callable[[], object]]:
    posterior = prior.update(data)
    statistic = next(each for each in prior.statistics if each.available(data))
    return {
        "Update": lambda: prior.update(data),
        "Highest-density interval": lambda: posterior.parameter.interval(0.95, "hdi"),
        "Predictive interval": lambda: posterior.predictive().interval(),
        "Evidence": lambda: prior.log_evidence(data),
        "10,000 decision draws": lambda: bc.simulate_decision(posterior, bc.AbsoluteLoss(), 10_000, seed=1),
        "Compare rules": lambda: prior.compare_rules(data),
        "Check": lambda: bc.predictive_check(posterior, data, statistic, seed=1),
    }


def engine() -> None:
    generator, seed = np.random.default_rng(), random.randrange(1000)
    cases: list[tuple[str, bc.Belief, bc.Data]] = []
    for n in (20, 10**9):
        cases.append(("Beta-Bernoulli", bc.BetaBernoulli(2, 3), bc.Data.counts(random.randrange(n), n)))
    for name, prior in (("Known σ", bc.NormalNormal(0, 2, 1)), ("Unknown σ", bc.UnknownVariance(0, 1, 3, 1))):
        cases += [(name, prior, bc.Data.of(generator.normal(size=n))) for n in (20, 250_000)]
    cases += [
        ("AR(4)", bc.Autoregression(4), autoregressive_data(0.5, n, seed)) for n in (300, 10_000, 30_000, 100_000)
    ]
    heading("Engine calls, ms", "Model", "n", *_calls(*cases[0][1:]))
    for name, belief, data in cases:
        row(name, f"{data.n:,}", *map(median_ms, _calls(belief, data).values()))
