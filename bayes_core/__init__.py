"""Exact conjugate Bayesian updating, forecasting and checking.

>>> posterior = BetaBernoulli(2, 2).update(Data.counts(7, 10))
>>> round(posterior.parameter.mean, 3)
0.643
"""

from bayes_core.autoregression import Autoregression
from bayes_core.belief import Belief
from bayes_core.beta_bernoulli import BetaBernoulli
from bayes_core.checks import in_conflict, predictive_check, predictive_checks, rules_out
from bayes_core.data import Data
from bayes_core.decision import (
    AbsoluteLoss,
    LogLoss,
    Loss,
    QuantileLoss,
    SquaredLoss,
    ZeroOneLoss,
    simulate_decision,
)
from bayes_core.distributions import (
    Beta,
    Discrete,
    Distribution,
    Interval,
    Normal,
    ScaledInverseChi,
    StudentT,
    Undefined,
)
from bayes_core.elicitation import beta_from_mean, beta_from_quantiles, location_scale_from_quantiles
from bayes_core.history import History
from bayes_core.normal_normal import NormalNormal
from bayes_core.unknown_variance import UnknownVariance

__all__ = [
    "AbsoluteLoss", "Autoregression", "Belief", "Beta", "BetaBernoulli", "Data", "Discrete", "Distribution",
    "History", "Interval", "LogLoss", "Loss", "Normal", "NormalNormal", "QuantileLoss", "ScaledInverseChi",
    "SquaredLoss", "StudentT", "Undefined", "UnknownVariance", "ZeroOneLoss", "beta_from_mean",
    "beta_from_quantiles", "in_conflict", "location_scale_from_quantiles", "predictive_check",
    "predictive_checks", "rules_out", "simulate_decision",
]  # fmt: skip
