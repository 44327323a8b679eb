"""Textbook examples, against values recomputed with mpmath. Each case names its source."""

import json
import math
from pathlib import Path

import pytest

import bayes_core as bc

CASES = json.loads((Path(__file__).parents[1] / "reference-cases.json").read_text(encoding="utf-8"))


def figures(prior, data, given):
    posterior = prior.update(data)
    theta, future = posterior.parameter, posterior.predictive(given.get("future_trials", 1))
    found = {"post_mean": theta.mean, "post_var": theta.variance, "post_sd": theta.sd}
    found |= {"post_mode": theta.mode, "post_median": theta.median}
    found |= {"pred_mean": future.mean, "pred_sd": future.sd}
    for name, interval in {
        "ci95": theta.interval(0.95),
        "ci90": theta.interval(0.9),
        "hdi95": theta.interval(0.95, "hdi"),
        "pred95": future.interval(0.95),
    }.items():
        found |= {f"{name}_lo": interval.lower, f"{name}_hi": interval.upper}
    if "null" in given:
        factor = math.exp(prior.log_bayes_factor(data, given["null"]))
        found |= {"bf01": factor, "bf10": 1 / factor, "post_p_null": factor / (1 + factor)}
        found["log_marginal_null"] = math.log(factor) + prior.log_evidence(data)
    if "threshold" in given:
        t = given["threshold"]
        odds = [belief.below(t) / belief.above(t) for belief in (prior.parameter, theta)]
        found |= {
            "p_below": theta.below(t),
            "p_above": theta.above(t),
            "prior_p_below": prior.parameter.below(t),
        }
        found |= {
            "prior_odds_below": odds[0],
            "post_odds_below": odds[1],
            "bf_below_vs_above": odds[1] / odds[0],
        }
    if "future_trials" in given:
        found |= {f"pred_pmf_{k}": future.density(k) for k in range(given["future_trials"] + 1)}
        found |= {
            "pred_mode": future.mode,
            "pred_p_between": future.between(*given.get("pred_between", (0, 0))),
        }
    return found


def solve(model, given):
    if model.endswith("elicitation"):
        pairs = (given["p1"], given["x1"]), (given["p2"], given["x2"])
        if model.startswith("beta"):
            return vars(bc.beta_from_quantiles(*pairs))
        return dict(zip(("prior_mean", "prior_sd"), bc.location_scale_from_quantiles(*pairs), strict=True))
    if model == "beta-bernoulli":
        prior = bc.BetaBernoulli(given["alpha"], given["beta"])
        data = bc.Data.counts(given["successes"], given["trials"])
        return figures(prior, data, given) | {
            "post_alpha": prior.update(data).alpha,
            "post_beta": prior.update(data).beta,
            "prior_mean": prior.parameter.mean,
            "prior_sd": prior.parameter.sd,
            "log_marginal": prior.log_evidence(data),
            "marginal_sequence": math.exp(prior.log_sequence_evidence(data)),
        }
    data = bc.Data(given["n"], given["mean"], given.get("sd"))
    if model == "normal-normal":
        return figures(bc.NormalNormal(given["prior_mean"], given["prior_sd"], given["sigma"]), data, given)
    prior = bc.UnknownVariance.reference()
    if "prior" not in given:
        prior = bc.UnknownVariance(given["prior_mean"], given["kappa0"], given["nu0"], given["sigma0_sq"] ** 0.5)
    posterior = prior.update(data)
    return figures(prior, data, given) | {
        "sample_mean": data.mean,
        "sample_sd": data.sd,
        "kappa_n": posterior.n,
        "nu_n": posterior.df,
        "sigma_n_sq": posterior.sigma**2,
        "post_scale": posterior.parameter.scale,
        "pred_scale": posterior.predictive().scale,
        "t975": bc.StudentT(0, 1, posterior.df).quantile(0.975),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_every_figure_of_the_case(case):
    found = solve(case["model"], case["inputs"])
    assert {name: found[name] for name in case["exact"]} == pytest.approx(case["exact"], rel=1e-9, abs=0)
