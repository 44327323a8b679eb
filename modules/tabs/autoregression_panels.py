"""The charts and tables that only an autoregression has."""

from collections.abc import Iterator

import numpy as np
from scipy.special import softmax

from bayes_core import Autoregression
from bayes_core.autoregression import CEILING
from bayes_core.distributions import Floats

from ..charts.description import Axis, Blank, Chart, level
from ..charts.lines import axis_around
from ..charts.marks import Band, Bars, Line, Mark, Points
from ..formatting import chance, counted, percent, significant, with_spread
from ..model import Scenario
from ..report import Cell, Number, Panel, Table, say
from ..settings.questions import Asked, Credible
from ..views.summaries import Summary

_DRAWS, _PATHS, _HISTORY = 4000, 40, 100
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈"


def _values(scenario: Scenario[Autoregression]) -> Floats:
    return np.empty(0) if scenario.data.values is None else scenario.data.values


def onward_prior(scenario: Scenario[Autoregression]) -> Autoregression:
    return scenario.prior.after(_values(scenario))


def coefficients(scenario: Scenario[Autoregression], asked: Asked) -> Iterator[Panel]:
    coverage, seed = asked.level, asked.seed
    credible, lags = Credible(coverage, "central"), scenario.prior.lags
    rows: list[list[Cell]] = []
    ends: dict[str, list[tuple[float, ...]]] = {"prior": [], "posterior": []}
    for index in range(lags + 1):
        before = Summary(
            f"coefficient.{index}.prior", scenario.prior.coefficient(index), credible, f"prior.coefficient({index})"
        )
        after = Summary(
            f"coefficient.{index}", scenario.posterior.coefficient(index), credible, f"posterior.coefficient({index})"
        )
        mean = after.feature("mean")._replace(name=f"coefficient.{index}")
        rows.append([f"φ{_SUBSCRIPTS[index]}" if index else "Intercept", before.interval, mean, after.interval])
        for role, summary in (("prior", before), ("posterior", after)):
            ends[role].append((summary.distribution.mode, *summary.region[0]))
    marks: list[Mark] = []
    for role, shift in (("prior", -0.13), ("posterior", 0.13)):
        at, spans = np.linspace(1 + shift, lags + shift, lags), np.array(ends[role][1:])
        marks += [Line(role, np.full(2, x), span[1:]) for x, span in zip(at, spans, strict=True)]
        marks.append(Points(role, at, spans[:, 0], role.capitalize()))
    posterior, prior = np.array(ends["posterior"][1:]), np.clip(ends["prior"][1:], -1.5, 1.5)
    x = Axis("Coefficient", 0.3, lags + 0.7, named=tuple((k, f"φ{_SUBSCRIPTS[k]}") for k in range(1, lags + 1)))
    y = axis_around("Value", asked.axes, "coefficients.y", [posterior, prior, np.zeros(1)])
    alternative = "Posterior means of the lags’ coefficients: " + ", ".join(significant(m, 3) for m in posterior[:, 0])
    yield Chart(
        "coefficients",
        "Each lag’s coefficient",
        alternative,
        x,
        y,
        [level("reference", x, 0, thin=True), *marks],
        f"Bars: {credible.name}s. Doubt about σ makes the prior’s wider than its spread alone would.",
    )

    def stationary(name: str, belief: Autoregression) -> Number:
        share = float(belief.stationary(_DRAWS, seed).mean())
        text = {0.0: "under 0.001", 1.0: "over 0.999"}.get(share) or chance(share)
        return Number(f"stationary.{name}", share, text, f"{name}.stationary({_DRAWS}, {seed}).mean()")

    note = say(
        f"The process is stationary (it settles rather than drifts or explodes) with probability {{}}, against {{}} "
        f"under the prior, from {_DRAWS:,} draws.",
        stationary("posterior", scenario.posterior),
        stationary("prior", scenario.prior),
    )
    yield Table(
        "Coefficients",
        ["", f"Prior {percent(coverage)}", "Posterior mean", f"Posterior {percent(coverage)}"],
        rows,
        note,
    )


def _history(scenario: Scenario[Autoregression], most: int, horizon: int) -> tuple[Line, Axis, Floats]:
    values, n = _values(scenario)[-most:], scenario.data.n
    past = np.arange(n - len(values) + 1.0, n + 1)
    x = Axis("Position in the series", past[0], n + horizon, whole=True)
    return Line("data", past, values, "Series"), x, np.arange(float(n), n + horizon + 1)


def fan(scenario: Scenario[Autoregression], asked: Asked) -> Chart:
    horizon, coverage, seed = asked.horizon, asked.level, asked.seed
    series, x, ahead = _history(scenario, _HISTORY, horizon)
    chances = np.array([(1 - coverage) / 2, 0.25, 0.5, 0.75, (1 + coverage) / 2])
    bands = scenario.posterior.forecast_quantiles(horizon, chances, _DRAWS, seed)
    low, first, median, third, high = np.column_stack([np.full(5, series.y[-1]), bands])
    reach = 2 * np.ptp(series.y) + high[1] - low[1]
    outer = np.clip([low, high], series.y.min() - reach, series.y.max() + reach)
    marks: list[Mark] = [
        Band("predictive", ahead, high, base=low),
        Band("predictive", ahead, third, base=first),
        series,
        Line("predictive", ahead, median, "Forecast"),
    ]
    explosive = int((~scenario.posterior.stationary(_DRAWS, seed)).sum())
    note = (
        f"Bands: 50% and {percent(coverage)}. Exact at one step, "
        f"then {_DRAWS:,} simulated paths, of which {explosive:,} are explosive."
    )
    if scenario.data.n > _HISTORY:
        note += f" The last {_HISTORY} values are shown."
    ends = (with_spread(float(band[-1]), third[-1] - first[-1]) for band in (median, low, high))
    alternative = "At {} steps the forecast is {}, from {} to {}.".format(horizon, *ends)
    y = axis_around("Value", asked.axes, "fan.y", [series.y, outer])
    return Chart("fan", f"The series and {counted(horizon, 'step')} ahead", alternative, x, y, marks, note)


def prior_paths(scenario: Scenario[Autoregression], asked: Asked) -> Chart:
    horizon, seed = asked.horizon, asked.seed
    series, x, ahead = _history(scenario, max(8, horizon // 2), horizon)
    prior, values = onward_prior(scenario), _values(scenario)
    paths = np.vstack([np.full(_PATHS, values[-1]), prior.simulate(horizon, _PATHS, seed)]).T
    stationary, reach = prior.stationary(_PATHS, seed), 1.5 * np.ptp(values)
    y = axis_around("Value", asked.axes, "prior-paths.y", [np.array([values.min() - reach, values.max() + reach])])
    # A path is not drawn coming back, or those that swing wildly would fill the chart.
    outside = (paths < y.lower) | (paths > y.upper)
    exits = np.where(outside.any(axis=1), outside.argmax(axis=1), horizon)
    drawn = np.take_along_axis(paths, np.minimum(np.arange(horizon + 1), exits[:, None]), axis=1)
    groups = [("plugin", drawn[~stationary], "Explosive"), ("prior-predictive", drawn[stationary], "Stationary")]
    marks = [Line(role, ahead, rows, label, opacity=0.7, thin=True) for role, rows, label in groups if len(rows)]
    farthest = float(np.abs(paths).max())
    size = f"{significant(farthest, 1)} or more" if farthest > 0.1 * CEILING * prior.sigma else significant(farthest, 3)
    leaving = int(outside.any(axis=1).sum())
    note = (
        f"Of {_PATHS} paths, {int((~stationary).sum())} are explosive and {leaving} leave the "
        f"chart. The wildest reaches a size of {size}."
    )
    return Chart("prior-paths", "Futures that the prior expects", note, x, y, [*marks, series], note)


def evidence_by_lags(scenario: Scenario[Autoregression], most: int) -> Iterator[Panel]:
    key, title, n = "lags", "Which number of lags?", scenario.data.n
    most = min(most, n // 3)
    if most < 2:
        yield Blank(key, title, "The series is too short to compare numbers of lags.")
        return
    evidence = scenario.prior.log_evidence_by_lags(scenario.data, most)
    logs = np.array(list(evidence.values()))
    shares = softmax(logs)
    note = f"From equal prior odds, each judged on the same {n - most:,} values."
    bars = Bars("posterior", np.arange(1.0, most + 1), shares)
    x = Axis("Lags p", 0.4, most + 0.6, whole=True, named=tuple((p, str(p)) for p in evidence))
    alternative = f"The evidence is greatest for p = {int(logs.argmax()) + 1}."
    yield Chart(key, title, alternative, x, Axis("Probability", 0, 1.05), [bars], note)
    code = f"prior.log_evidence_by_lags(data, {most})"

    def written(share: float) -> str:
        return {0.0: "under 1e-300", 1.0: "almost 1"}.get(share) or chance(share)

    rows: list[list[Cell]] = [
        [
            str(p),
            Number(f"evidence.lags.{p}", log, with_spread(log, 1), f"{code}[{p}]"),
            Number(f"evidence.lags.{p}.probability", share, written(share), f"softmax([*{code}.values()])[{p - 1}]"),
        ]
        for (p, log), share in zip(evidence.items(), shares.tolist(), strict=True)
    ]
    yield Table("Evidence for each number of lags", ["Lags", "Log evidence", "Probability"], rows)
