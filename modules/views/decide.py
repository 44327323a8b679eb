"""From a predictive distribution and a loss to the best forecast."""

import math
from typing import Any, NamedTuple

import numpy as np

from bayes_core import (
    AbsoluteLoss,
    Distribution,
    LogLoss,
    Loss,
    QuantileLoss,
    SquaredLoss,
    ZeroOneLoss,
    simulate_decision,
)
from modules.charts.description import Axis, Blank, Chart, Mark, level, point
from modules.charts.distributions import extent
from modules.charts.lines import axis_around
from modules.controls import Choice, Field, Slider, slider_around
from modules.entries import Entries
from modules.formatting import as_entered, percent, significant, with_spread
from modules.model import SEED, Scenario
from modules.report import Cell, Number, Panel, Report, Step, Table, Working, chart_or_blank, number, say
from modules.views.rules import rule_panels
from modules.views.summaries import attempt

LOSSES = (("squared", "Squared"), ("absolute", "Absolute"), ("quantile", "Quantile (asymmetric)"))
BINARY_LOSSES = (*LOSSES, ("log", "Log"), ("zero-one", "0-1 (right or wrong)"))
QUANTILE = Field("quantile", "Quantile", 0.9, 0.001, 0.999, Slider(0.01, 0.99))
MISS = Field("miss_cost", "Cost of a miss", 1, 1e-6, 1e9)
FALSE_ALARM = Field("false_alarm_cost", "Cost of a false alarm", 1, 1e-6, 1e9)
DRAWS = Field("draws", "Simulated draws", 10_000, 10, 100_000, Slider(10, 100_000, log=True), whole=True)


class _Question(NamedTuple):
    loss: Loss
    name: str
    minimiser: str
    latex: str


def _ask_loss(ask: Entries, *, binary: bool) -> _Question:
    match ask.choice(Choice("loss", "Loss", BINARY_LOSSES if binary else LOSSES)):
        case "absolute":
            return _Question(AbsoluteLoss(), "absolute", "predictive median", r"ℓ(y, f) = |y - f|")
        case "quantile":
            q = ask.number(QUANTILE)
            latex = r"ℓ(y, f) = \max(q (y - f), \; (1 - q) (f - y))"
            return _Question(QuantileLoss(q), "quantile", f"predictive {percent(q)} quantile", latex)
        case "log":
            latex = r"ℓ(y, f) = -y \log f - (1 - y) \log (1 - f)"
            return _Question(LogLoss(), "log", "probability of a success", latex)
        case "zero-one":
            loss = ZeroOneLoss(ask.number(MISS), ask.number(FALSE_ALARM))
            latex = r"ℓ(1, 0) = \text{miss}, \\ ℓ(0, 1) = \text{false alarm}"
            return _Question(loss, "0-1", "cheaper call", latex)
    return _Question(SquaredLoss(), "squared", "predictive mean", r"ℓ(y, f) = (y - f)^2")


def _ask_forecast(ask: Entries, loss: Loss, predictive: Distribution, *, binary: bool) -> float:
    name, label = "forecast", "Your forecast"
    if isinstance(loss, ZeroOneLoss):
        return ask.number(Field(name, label, 0, 0, 1, Slider(0, 1, 1), whole=True))
    if binary:
        return ask.number(Field(name, label, 0.5, 0, 1, Slider(0, 1)))
    slider = slider_around(*(extent(predictive) if predictive.proper else (0, 1)))
    guess = predictive.landmarks[1] if predictive.proper else 0
    default = round(max(slider.lower, guess), -math.floor(math.log10(slider.step)) - 1)
    return ask.number(Field(name, label, default, slider=slider))


def _risk_chart(key: str, title: str, scenario: Scenario[Any], question: _Question, own: float) -> Chart:
    predictive, loss = scenario.posterior.predictive(), question.loss
    best = loss.best(predictive)
    least, yours = float(loss.risk(predictive, best)), float(loss.risk(predictive, own))
    if predictive.support == (0, 1):
        x = Axis("Forecast", -0.03, 1.03)
        grid = np.linspace(0, 1, 201)
        grid[[0, -1]] = (1e-9, 1 - 1e-9) if isinstance(loss, LogLoss) else (0, 1)
    else:
        x = axis_around(
            "Forecast",
            scenario.frames,
            "risk.x",
            [np.array([*np.clip(predictive.interval(0.96), *extent(predictive)), best, own])],
        )
        grid = np.linspace(x.lower, x.upper, 121)
    grid = np.sort(np.append(grid, best))
    risks = loss.risk(predictive, grid)
    peak = max(float(risks[5:-5].max()), yours if math.isfinite(yours) else 0)
    curve = Mark("line", "predictive", grid, risks, "Expected loss")
    if isinstance(loss, ZeroOneLoss):
        x = Axis("Forecast", -0.6, 1.6, whole=True, named=((0, "Call failure (0)"), (1, "Call success (1)")))
        calls = np.array([0.0, 1.0])
        curve = Mark("bars", "predictive", calls, loss.risk(predictive, calls), width=0.5)
    y = Axis("Expected loss" + " (nats)" * isinstance(loss, LogLoss), *scenario.frames.ceiling("risk.y", peak))
    marks = [
        curve,
        point("data", own, min(yours, y.upper), "Yours"),
        point("posterior", best, least, f"Best: {question.minimiser}"),
    ]
    alternative = f"Expected {question.name} loss is least, {significant(least)}, at the forecast {significant(best)}."
    return Chart(key, title, alternative, x, y, marks)


def _simulation(
    scenario: Scenario[Any], loss: Loss, exact: Number, draws: int, seed: int
) -> tuple[Panel, list[Number]]:
    key, title = "simulation", "Simulation against the exact answer"
    if exact.value is None:
        return Blank(key, title, exact.text), [
            Number(f"decision.simulated_{name}", None, exact.text) for name in ("forecast", "risk")
        ]
    stages = simulate_decision(scenario.posterior, loss, draws, seed)
    counts, _, risks, errors = np.array(stages).T
    last, code = stages[-1], f"simulate_decision(posterior, loss, {draws}, {seed})[-1]"
    x = Axis("Number of draws", 8, max(100, 1.2 * draws), log=True)
    y = axis_around("Average loss", scenario.frames, "simulation.y", [risks, np.array([0.7, 1.3]) * exact.value])
    marks = [
        Mark("band", "data", counts, risks + 2 * errors, base=np.maximum(0, risks - 2 * errors), opacity=0.5),
        level("predictive", x, exact.value, "Exact"),
        Mark("line", "data", counts, risks, "Simulated"),
    ]
    alternative = (
        f"After {draws:,} draws the simulated risk is {significant(last.risk)}; the exact one is {exact.text}."
    )
    unseen = last.risk == 0 < exact.value
    note = "The rare outcome never came up in these draws." if unseen else "Shaded: two standard errors."
    return Chart(key, title, alternative, x, y, marks, note), [
        number("decision.simulated_forecast", lambda: last.forecast, code=f"{code}.forecast"),
        number("decision.simulated_risk", lambda: last.risk, code=f"{code}.risk"),
    ]


def report(scenario: Scenario[Any], ask: Entries) -> Report:
    predictive = attempt(scenario.posterior.predictive)
    binary = predictive.support == (0, 1)
    question = _ask_loss(ask, binary=binary)
    loss = question.loss
    own = _ask_forecast(ask, loss, predictive, binary=binary)
    draws, seed = ask.count(DRAWS), ask.count(SEED)

    def write(value: float) -> str:
        exact = predictive.discrete and value == int(value)
        return (
            significant(value) if exact else with_spread(value, min(0.09, value, 1 - value) / 10 if binary else spread)
        )

    spread = predictive.landmarks[3] - predictive.landmarks[1] if predictive.proper else 1
    best = number("decision.forecast", lambda: loss.best(predictive), write, "loss.best(predictive)")
    least = number(
        "decision.risk",
        lambda: loss.risk(predictive, loss.best(predictive)),
        code="loss.risk(predictive, loss.best(predictive))",
    )
    yours = number("decision.own_risk", lambda: loss.risk(predictive, own), code=f"loss.risk(predictive, {own})")
    excess = number(
        "decision.excess_risk",
        lambda: max(0, loss.risk(predictive, own) - loss.risk(predictive, loss.best(predictive))),
    )
    simulation, simulated = _simulation(scenario, loss, least, draws, seed)
    rows: list[list[Cell]] = [
        ["Exact best", best, least],
        [f"Best of {draws:,} draws", *simulated],
        ["Yours", as_entered(own), yours],
    ]
    steps = [
        Step(f"The {question.name} loss prices the forecast f when y happens.", question.latex),
        Step(
            "The best forecast has the least loss on average over the predictive.",
            r"f^* = \text{argmin}_f \; \text{E}[ℓ(ỹ, f) \mid y]",
        ),
        Step(
            "To simulate it, draw θ from the posterior, draw y given θ, repeat J times, and minimise the average.",
            r"\frac{1}{J} (ℓ(y_1, f) + \cdots + ℓ(y_J, f))",
        ),
    ]
    panels: list[Panel] = [
        chart_or_blank(
            "risk",
            "Expected loss of each forecast",
            lambda key, title: _risk_chart(key, title, scenario, question, own),
        ),
        simulation,
        *rule_panels(scenario),
        Table("Forecasts of the next observation", ["", "Forecast", "Expected loss"], rows),
        Working("How the best forecast is found", steps, folded=True),
    ]
    if least.value is None:
        return Report(say("No forecast is best here. {}", least.text), panels)
    answer = say(
        f"Under {question.name} loss the best forecast is {{}}, the {question.minimiser}, with expected loss {{}}.",
        best,
        least,
    )
    linear = binary and not isinstance(loss, (SquaredLoss, LogLoss))
    if linear and math.isclose(loss.risk(predictive, 0.0), loss.risk(predictive, 1.0), rel_tol=1e-12):
        answer += (" It is a tie: forecasting 1 does just as well.",)
    elif excess.value is None:
        answer += (f" Forecasting {as_entered(own)} rules out something that can happen, at an infinite cost.",)
    else:
        answer += say(f" Forecasting {as_entered(own)} costs {{}} more.", excess)
    return Report(answer, panels, setup=["predictive = posterior.predictive()", f"loss = {loss!r}"])
