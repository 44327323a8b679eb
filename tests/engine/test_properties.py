"""Laws that hold for every model, and closed forms against numerical integration."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

import bayes_core as bc

positive = st.floats(0.1, 50)
numbers = st.lists(st.floats(-50, 50).map(lambda x: round(x, 3)), min_size=1, max_size=12)
cases = st.one_of(
    st.tuples(st.builds(bc.BetaBernoulli, positive, positive), st.lists(st.integers(0, 1), min_size=1)),
    st.tuples(st.builds(bc.NormalNormal, positive, positive | st.just(math.inf), positive), numbers),
    st.tuples(st.builds(bc.UnknownVariance, positive, positive | st.just(0), positive, positive), numbers),
)
CONTINUOUS = [
    bc.Beta(3, 9),
    bc.Beta(0.7, 2),
    bc.Normal(3, 2),
    bc.StudentT(1, 2, 5),
    bc.ScaledInverseChi(7, 2),
]


def integral(function, lower, upper):
    return integrate.quad(function, lower, upper, epsabs=0, epsrel=1e-10, limit=200)[0]


@given(cases, st.randoms(use_true_random=False))
def test_one_at_a_time_in_any_order_equals_all_at_once(case, random):
    belief, values = case
    at_once = belief.update(values)
    for value in random.sample(values, len(values)):
        belief = belief.update([value])
    assert vars(belief) == pytest.approx(vars(at_once), rel=1e-9, abs=1e-9)


@given(cases, st.integers(0, 3))
def test_a_history_matches_its_summary(case, shuffle):
    prior, values = case
    full = bc.Data.of(values)
    history = bc.History.of(prior, bc.Data(full.n, full.mean, full.sd), shuffle=shuffle)
    assert vars(prior.update(history.means)) == pytest.approx(vars(prior.update(full)), rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("successes", [0, 1, 123_456_789, 10**9])
def test_a_billion_trials_split_into_blocks_that_add_up(successes):
    history = bc.History.of(bc.BetaBernoulli(), bc.Data.counts(successes, 10**9))
    counts = [history.upto(stop).successes for stop in history.stops]
    steps = np.diff(counts, prepend=0)
    assert len(counts) <= 300
    assert counts[-1] == successes
    assert ((steps >= 0) & (steps <= np.diff(history.stops, prepend=0))).all()


@pytest.mark.parametrize("distribution", CONTINUOUS, ids=repr)
def test_distribution_agrees_with_its_own_density(distribution):
    low, high = distribution.support
    middle = distribution.quantile(0.3)

    def moment(function):
        return sum(
            integral(lambda x: function(x) * distribution.density(x), *s) for s in [(low, middle), (middle, high)]
        )

    assert moment(lambda x: 1) == pytest.approx(1)
    assert moment(lambda x: x) == pytest.approx(distribution.mean)
    assert moment(lambda x: (x - distribution.mean) ** 2) == pytest.approx(distribution.variance)
    assert integral(distribution.density, low, middle) == pytest.approx(0.3)
    assert distribution.survival(middle) == pytest.approx(0.7)
    assert integral(distribution.density, *distribution.interval(0.8, "hdi")) == pytest.approx(0.8)
    assert distribution.density(distribution.mode) >= distribution.density(distribution.sample(200, 1)).max()


@given(st.floats(1, 20), st.floats(1, 20), st.integers(0, 20), st.integers(0, 20))
def test_beta_posterior_and_evidence_by_integration(a, b, s, f):
    def joint(theta):
        return theta ** (a - 1 + s) * (1 - theta) ** (b - 1 + f) * math.comb(s + f, s)

    total, prior, data = integral(joint, 0, 1), bc.BetaBernoulli(a, b), bc.Data.counts(s, s + f)
    constant = integral(lambda theta: theta ** (a - 1) * (1 - theta) ** (b - 1), 0, 1)
    assert math.exp(prior.log_evidence(data)) == pytest.approx(total / constant)
    assert prior.update(data).predictive().mean == pytest.approx(integral(lambda t: t * joint(t), 0, 1) / total)


def test_normal_posterior_and_evidence_by_integration():
    def joint(theta):
        return stats.norm.pdf(theta, 1, 2) * stats.norm.pdf(4, theta, 3 / math.sqrt(5))

    prior, data, total = bc.NormalNormal(1, 2, 3), bc.Data(5, 4), integral(joint, -20, 20)
    assert math.exp(prior.log_evidence(data)) == pytest.approx(total)
    assert prior.update(data).parameter.density(2.5) == pytest.approx(joint(2.5) / total)


def test_unknown_variance_evidence_and_bayes_factor_are_multivariate_t():
    values, prior = [1.0, 2.5, 0.3, 4.0], bc.UnknownVariance(1, 2, 5, 1.5)
    evidence = stats.multivariate_t(np.ones(4), 1.5**2 * (np.eye(4) + 1 / 2), df=5).logpdf(values)
    scale_given_null = (5 * 1.5**2 + 2 * (3 - 1) ** 2) / 6
    under_null = stats.multivariate_t(np.full(4, 3), scale_given_null * np.eye(4), df=6).logpdf(values)
    assert prior.log_evidence(values) == pytest.approx(evidence)
    assert prior.log_bayes_factor(values, 3) == pytest.approx(under_null - evidence)


@pytest.mark.parametrize(
    "belief", [bc.BetaBernoulli(3, 14), bc.NormalNormal(1, 2, 3), bc.UnknownVariance(1, 2, 9, 3)], ids=repr
)
def test_simulation_and_variance_split_match_the_predictive(belief):
    assert sum(belief.variance_split(7)) == pytest.approx(belief.predictive(7).variance)
    draws, predictive = belief.simulate(1, 100_000, seed=1)[0], belief.predictive()
    assert draws.mean() == pytest.approx(predictive.mean, abs=4 * predictive.sd / 100_000**0.5)
    assert draws.std() == pytest.approx(predictive.sd, rel=0.02)


def test_wilson_interval():
    expected = stats.binomtest(7, 10).proportion_ci(0.9, "wilson")
    assert bc.BetaBernoulli().estimate(bc.Data.counts(7, 10), 0.9).interval == pytest.approx(tuple(expected))
