"""Predictive checks, and conflict between a prior and the data."""

import math
from dataclasses import dataclass

from bayes_core.belief import Belief
from bayes_core.data import Data, Observations
from bayes_core.distributions import Floats, Undefined
from bayes_core.statistics import Statistic

#: A statistic that needs every value simulated looks at no more than this many.
MOST_SIMULATED = 1000
#: For a Normal prior, a factor of 30 is a sample mean 2.6 standard deviations out.
CONFLICT_FACTOR = 30


@dataclass(frozen=True)
class Check:
    """A statistic of the first `n` observations, beside its value in simulated data sets."""

    observed: float
    simulated: Floats
    n: int

    @property
    def low(self) -> bool:
        """Whether the observed value lies in the lower tail."""
        return bool((self.simulated <= self.observed).sum() < (self.simulated >= self.observed).sum())

    @property
    def as_extreme(self) -> int:
        return int((self.simulated <= self.observed if self.low else self.simulated >= self.observed).sum())

    @property
    def p_value(self) -> float:
        """The smaller tail. The observed set counts as one more draw, so this is never 0."""
        return (self.as_extreme + 1) / (len(self.simulated) + 1)


def first(data: Data, most: int) -> Data:
    """No more than the first `most` observations; of a summary, only its size is cut."""
    if data.n <= most:
        return data
    return Data(most, data.mean, data.sd) if data.values is None else Data.of(data.values[:most])


def predictive_check(belief: Belief, observations: Observations, statistic: Statistic, seed: int = 1) -> Check:
    """Compare the data with data sets simulated from a prior or a posterior."""
    data = Data.of(observations)
    if not statistic.available(data):
        raise Undefined(f"The data supplied do not give the {statistic.name}.")
    simulated = belief.draw_statistic(statistic, data.n, 2000, seed)
    if simulated is None:
        data = first(data, MOST_SIMULATED)
        simulated = statistic.compute(belief.replicate(data, 1000 if data.n <= 200 else 400, seed))
    return Check(statistic.observe(data), simulated, data.n)


def in_conflict(prior: Belief, observations: Observations) -> bool:
    """Whether the data are far from anything that the prior expected."""
    try:
        return prior.surprise(observations) > math.log(CONFLICT_FACTOR)
    except Undefined:
        return False


def rules_out(prior: Belief, observations: Observations) -> bool:
    """Whether the prior is certain, or leaves under one in a billion for the data's side."""
    if prior.parameter.is_certain:
        return True
    try:
        lower, upper = prior.likelihood(observations).interval(0.95)
        beyond = min(prior.parameter.above(lower), prior.parameter.below(upper))
    except Undefined:
        return False
    return beyond < 1e-9 and in_conflict(prior, observations)
