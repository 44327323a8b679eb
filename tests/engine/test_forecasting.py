"""Losses, rules and checks."""

import math

import numpy as np
import pytest
from scipy import integrate, stats

import bayes_core as bc
from bayes_core import statistics

LOSSES = [bc.SquaredLoss(), bc.AbsoluteLoss(), bc.QuantileLoss(0.9)]


@pytest.mark.parametrize("loss", LOSSES, ids=repr)
@pytest.mark.parametrize(
    ("ours", "theirs"), [(bc.Normal(3, 2), stats.norm(3, 2)), (bc.StudentT(3, 2, 5), stats.t(5, 3, 2))]
)
def test_risk_equals_its_integral_and_is_least_at_the_best_forecast(loss, ours, theirs):
    best = loss.best(ours)
    for forecast in (best, -4.0):
        halves = [(-np.inf, forecast), (forecast, np.inf)]
        expected = sum(integrate.quad(lambda y, f: loss(y, f) * theirs.pdf(y), *h, args=forecast)[0] for h in halves)
        assert loss.risk(ours, forecast) == pytest.approx(expected)
    assert loss.risk(ours, best) < loss.risk(ours, best + np.array([-0.01, 0.01])).min()


@pytest.mark.parametrize("loss", [*LOSSES, bc.LogLoss(), bc.ZeroOneLoss(5, 1)], ids=repr)
def test_binary_risk_and_its_simulation(loss):
    belief = bc.BetaBernoulli(3, 7)
    predictive, grid = belief.predictive(), np.linspace(0, 1, 101)
    expected = np.array([loss(np.array([0.0, 1.0]), forecast) @ [0.7, 0.3] for forecast in grid])
    assert loss.risk(predictive, grid) == pytest.approx(expected)
    assert loss.best(predictive) == pytest.approx(grid[expected.argmin()])
    last = bc.simulate_decision(belief, loss, 50_000, seed=1)[-1]
    assert last.risk == pytest.approx(expected.min(), abs=4 * last.standard_error)


def test_beta_rule_risks_by_enumeration_and_integration():
    rules = bc.BetaBernoulli(6, 3).compare_rules(bc.Data.counts(1, 8))
    k = np.arange(9)
    for name, forecasts in {"Bayes rule": (6 + k) / 17, "Sample mean": k / 8}.items():

        def risk(theta, forecasts=forecasts):
            return stats.binom.pmf(k, 8, theta) @ (forecasts - theta) ** 2

        assert rules.risks[name] == pytest.approx([risk(theta) for theta in rules.x])
        assert rules.averages[name] == pytest.approx(stats.beta(6, 3).expect(risk))
    for theta in rules.wins:
        assert stats.binom.pmf(k, 8, theta) @ (((6 + k) / 17 - theta) ** 2 - (k / 8 - theta) ** 2) == pytest.approx(0)


def test_normal_rule_risks_by_integration():
    rules = bc.NormalNormal(1, 2, 3).compare_rules(bc.Data(4, 0))
    z, weights = np.polynomial.hermite_e.hermegauss(20)
    weights = weights / weights.sum()

    def risk(theta):
        return weights @ (((1 / 4 + 4 / 9 * (theta + 1.5 * z)) / (1 / 4 + 4 / 9) - theta) ** 2)

    assert rules.risks["Bayes rule"] == pytest.approx([risk(theta) for theta in rules.x])
    assert rules.averages["Bayes rule"] == pytest.approx(stats.norm(1, 2).expect(risk))
    assert risk(rules.wins.upper) == pytest.approx(9 / 4)


def test_statistics_of_a_known_sequence():
    data = bc.Data.of([1, 1, 0, 0, 0, 1, 0])
    assert [s.observe(data) for s in bc.BetaBernoulli.statistics] == [3, 3, 3]
    assert statistics.LONGEST_RUN.observe(bc.Data.of([0, 0, 0, 0, 1])) == 4
    assert statistics.AUTOCORRELATION.observe(bc.Data.of([1, 2, 3, 4])) == pytest.approx(0.25)


def test_a_summary_offers_no_order_or_spread():
    assert [s.key for s in bc.BetaBernoulli.statistics if s.available(bc.Data.counts(3, 9))] == ["successes"]
    assert [s.key for s in bc.NormalNormal.statistics if s.available(bc.Data(9, 1))] == ["mean"]


@pytest.mark.parametrize("belief", [bc.BetaBernoulli(2, 5), bc.UnknownVariance(1, 2, 9, 3)], ids=repr)
def test_shortcuts_agree_with_simulating_every_value(belief):
    shortcuts = {s: belief.draw_statistic(s, 30, 5000, 1) for s in belief.statistics}
    compared = [
        stats.ks_2samp(drawn, s.compute(belief.simulate(30, 5000, seed=2))).pvalue
        for s, drawn in shortcuts.items()
        if drawn is not None
    ]
    assert min(compared) > 0.001


def test_checks_expose_streaks_and_an_outlier():
    streaky = [0] * 20 + [1] * 20
    assert bc.predictive_check(bc.BetaBernoulli().update(streaky), streaky, statistics.SWITCHES, 1).p_value < 0.002
    clean = stats.norm.ppf(np.linspace(0.01, 0.99, 60), 27, 5)
    for values, exposed in [(clean, False), ([*clean, -44], True)]:
        posterior = bc.UnknownVariance.reference().update(values)
        assert (bc.predictive_check(posterior, values, statistics.MINIMUM, 1).p_value < 0.002) == exposed


def test_conflict_and_cromwell():
    assert not bc.in_conflict(bc.BetaBernoulli(1, 1), bc.Data.counts(10**6, 10**6))
    assert bc.in_conflict(bc.BetaBernoulli(50, 50), bc.Data.counts(5, 60))
    assert not bc.in_conflict(bc.NormalNormal(0, math.inf, 1), [1e6])
    assert bc.rules_out(bc.NormalNormal(0, 0, 1), [])
    assert bc.rules_out(bc.BetaBernoulli(1e4, 1e4), bc.Data.counts(5, 60))
    assert not bc.rules_out(bc.BetaBernoulli(2, 2), bc.Data.counts(7, 10))


def test_bayes_factor_at_the_edge_and_under_a_certain_prior():
    assert bc.BetaBernoulli().log_bayes_factor([1] * 9, 1) == pytest.approx(math.log(10))
    assert bc.BetaBernoulli().log_bayes_factor([1, 0], 1) == -math.inf
    expected = stats.norm.logpdf(1, 2) - stats.norm.logpdf(1, 0.5)
    assert bc.NormalNormal(0.5, 0, 1).log_bayes_factor([1], 2) == pytest.approx(expected)
