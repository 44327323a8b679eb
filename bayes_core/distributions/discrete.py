"""Distributions on a finite set of values."""

import math
from functools import cached_property

import numpy as np

from bayes_core.distributions.base import Distribution, Floats, Interval, Undefined, require

MOST_TRIALS = 10_000
_TIE = 1e-12


class Discrete(Distribution):
    """Increasing `values`, each with a probability."""

    discrete = True

    def __init__(self, values: Floats, probabilities: Floats) -> None:
        self.values, self.probabilities = values, probabilities
        values.flags.writeable = probabilities.flags.writeable = False

    def __repr__(self) -> str:
        return f"Discrete({len(self.values)} values, mean={self.mean:.6g}, sd={self.sd:.6g})"

    @staticmethod
    def certain(value: float) -> "Discrete":
        return Discrete(np.array([float(value)]), np.ones(1))

    @staticmethod
    def of_draws(draws: Floats) -> "Discrete":
        values, counts = np.unique(draws, return_counts=True)
        return Discrete(values, counts / len(draws))

    @property
    def support(self) -> Interval:
        return Interval(float(self.values[0]), float(self.values[-1]))

    @cached_property
    def mean(self) -> float:
        return float((self.values * self.probabilities).sum())

    @cached_property
    def sd(self) -> float:
        return math.sqrt(((self.values - self.mean) ** 2 * self.probabilities).sum())

    @property
    def mode(self) -> float:
        peaks = self.values[self.probabilities >= self.probabilities.max() * (1 - _TIE)]
        if len(peaks) > 1:
            raise Undefined("Several values are equally likely.")
        return float(peaks[0])

    @cached_property
    def _running_total(self) -> Floats:
        totals = np.concatenate([[0.0], np.cumsum(self.probabilities)])
        return np.asarray(totals / totals[-1])

    def _rank(self, x: Floats) -> np.ndarray[tuple[int, ...], np.dtype[np.intp]]:
        return np.searchsorted(self.values, x, side="right")

    def _log_density(self, x: Floats) -> Floats:
        at = self._rank(x) - 1
        return np.log(np.where(self.values[at] == x, self.probabilities[at], 0.0))

    def _cdf(self, x: Floats) -> Floats:
        return self._running_total[self._rank(x)]

    def _survival(self, x: Floats) -> Floats:
        totals = np.concatenate([np.cumsum(self.probabilities[::-1])[::-1], [0.0]])
        return np.asarray(totals[self._rank(x)] / totals[0])

    def _quantile(self, p: Floats) -> Floats:
        return self.values[np.searchsorted(self._running_total[1:], p * (1 - _TIE))]

    def _shortfall(self, x: Floats) -> Floats:
        moments = np.concatenate([[0.0], np.cumsum((self.values - self.mean) * self.probabilities)])
        return np.asarray((x - self.mean) * self._cdf(x) - moments[self._rank(x)])

    def _highest_density(self, level: float) -> tuple[Interval, ...]:
        if np.ptp(self.probabilities) < _TIE:
            return (self._central(level),)
        order = np.argsort(-self.probabilities, kind="stable")
        enough = np.searchsorted(np.cumsum(self.probabilities[order]), level * (1 - _TIE)) + 1
        chosen = np.sort(order[:enough])
        runs = np.split(self.values[chosen], np.flatnonzero(np.diff(chosen) > 1) + 1)
        return tuple(Interval(float(run[0]), float(run[-1])) for run in runs)


def _counts(trials: int) -> Floats:
    require(trials == int(trials) and 0 <= trials <= MOST_TRIALS, f"Trials must be 0 to {MOST_TRIALS:,}.")
    return np.arange(trials + 1, dtype=float)


def _from_odds(counts: Floats, odds: Floats | float) -> Discrete:
    """Build P(k) from P(k+1) / P(k), which stays exact where log-gamma differences do not."""
    before = counts[:-1]
    logs = np.concatenate([[0.0], np.cumsum(np.log(odds * (counts[-1] - before) / (before + 1)))])
    weights = np.exp(logs - logs.max())
    return Discrete(counts, weights / weights.sum())


def beta_binomial(trials: int, alpha: float, beta: float) -> Discrete:
    """Successes in `trials` when the chance of each is one draw from Beta(α, β)."""
    counts = _counts(trials)
    return _from_odds(counts, (alpha + counts[:-1]) / (beta + (trials - 1 - counts[:-1])))


def binomial(trials: int, chance: float) -> Discrete:
    counts = _counts(trials)
    require(0 <= chance <= 1, "The chance must be from 0 to 1.")
    if chance in (0, 1):
        return Discrete(counts, (counts == chance * trials).astype(float))
    return _from_odds(counts, chance / (1 - chance))
