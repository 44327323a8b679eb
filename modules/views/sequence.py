"""The update, one observation at a time."""

from collections.abc import Callable
from typing import Any

import numpy as np

from bayes_core import Data, History, Undefined
from bayes_core.history import spread_counts
from modules.charts.description import Axis, Chart, Mark, level, point, rule
from modules.charts.distributions import Curve, distribution_chart
from modules.charts.lines import axis_around
from modules.controls import Button, Field, Slider
from modules.entries import Entries
from modules.formatting import counted, percent, significant
from modules.model import SEED, Scenario
from modules.report import Panel, Report, Step, Table, Working, chart_or_blank, number, say
from modules.views.adding import ask_adding, ask_posterior_as_prior, latest_added
from modules.views.questions import KIND, LEVEL, Credible
from modules.views.summaries import Summary, attempt, summary_rows
from modules.views.update import belief_in_words

STEP = Field("step", "Observations seen", 0, 0, 1e9, whole=True)
SHUFFLE = Field("shuffle", "Shuffle number", 0, 0, 1e9, section="hidden", whole=True)
_FADING = (0.38, 0.27, 0.19, 0.13, 0.08)
EXPLANATION = Working(
    "How updating in steps works",
    [
        Step(
            "Each posterior is the prior for the next observation, and the end is the same as updating on all at once.",
            r"p(θ \mid y_1, \ldots, y_n) \\ ∝ p(y_n \mid θ) \, p(θ \mid y_1, \ldots, y_{n-1})",
        ),
        Step("“Draw one” adds a draw from the true value of a simulation, and otherwise from the current forecast."),
        Step(
            "As n grows the prior fades, and the posterior nears the frequentist answer. "
            "Here σ is the spread of one observation.",
            r"θ \mid y ≈ N(ȳ, σ^2 / n)",
        ),
    ],
    folded=True,
)


def _ask_step(ask: Entries, history: History) -> int:
    """How many blocks have been seen. The page follows the end of the data until a step is chosen."""
    n, last = history.data.n, len(history.stops)
    field = Field(STEP.name, STEP.label, n, STEP.low, STEP.high, Slider(0, max(n, 1), 1), whole=True)
    blocks = history.blocks_within(ask.peek(field))

    def go(name: str, label: str, target: int, refusal: str) -> None:
        changes = {"step": str(history.count_after(target))}
        ask.add(Button(name, label, changes, unavailable=refusal if target == blocks else ""))

    go("first", "Start", 0, "This is the start.")
    go("back", "Back", max(0, blocks - 1), "This is the start.")
    go("play", "Play", 0 if blocks == last else min(last, blocks + 1 + blocks // 25), "There are no data.")
    go("next", "Next", min(last, blocks + 1), "This is the last observation.")
    ask.number(field)
    if "step" not in ask.errors:
        ask.shown["step"] = str(history.count_after(blocks))
        if blocks == last:
            ask.amend({"step": None})
    return blocks


def _path(key: str, title: str, scenario: Scenario[Any], history: History, seen: int, credible: Credible) -> Chart:
    model, n = scenario.model, history.data.n
    if n == 0:
        raise Undefined("Add some observations to see the path.")
    counts = np.unique([history.count_after(history.blocks_within(c)) for c in (0, seen, *spread_counts(n, 40, 36))])
    bayes, classical = [], []
    for count in counts.tolist():
        data = history.upto(count)
        try:
            parameter = scenario.prior.update(data).parameter
            region = parameter.region(*credible)
            centre = number("", lambda parameter=parameter: parameter.mean).value  # type: ignore[misc]
            bayes.append((count, parameter.median if centre is None else centre, region[0].lower, region[-1].upper))
            value, interval = scenario.prior.estimate(data, credible.level)
            classical.append((count, value, *interval))
        except Undefined:
            continue
    if not bayes:
        raise Undefined("There is no posterior yet.")
    paths = [np.clip(np.array(path).reshape(-1, 4), -1e100, 1e100) for path in (bayes, classical)]
    x = (
        Axis("Observations seen, n", 0, n * 1.02, whole=True)
        if n <= 2000
        else Axis("Observations seen, n", 1, n * 1.2, log=True)
    )
    # The frame covers the whole path, so that it holds still while stepping.
    spans = [paths[0][:, 1], paths[1][:, 1], paths[0][len(bayes) // 8 :, 2:], paths[1][len(classical) // 3 :, 2:]]
    y = axis_around(model.symbol, scenario.frames, "path.y", [*spans, np.array([scenario.truth], dtype=float)])
    ours, theirs = (path[(path[:, 0] <= seen) & (path[:, 0] >= x.lower)].T for path in paths)
    marks = []
    if theirs.size:
        marks += [
            *(Mark("line", "likelihood", theirs[0], end, thin=True) for end in theirs[2:]),
            Mark("line", "likelihood", theirs[0], theirs[1], model.estimate_name),
        ]
    if ours.size:
        marks.insert(0, Mark("band", "posterior", ours[0], ours[3], base=ours[2]))
        marks += [
            Mark("line", "posterior", ours[0], ours[1], "Posterior mean"),
            point("posterior", ours[0, -1], ours[1, -1]),
        ]
    if scenario.truth is not None:
        marks.insert(0, level("data", x, scenario.truth, "True value"))
    alternative = (
        f"The posterior mean moves from {significant(bayes[0][1])} to "
        f"{significant(bayes[-1][1])} over {counted(n, 'observation')}."
    )
    note = f"Shaded: {percent(credible.level)} credible. Thin lines: {percent(credible.level)} confidence."
    return Chart(key, title, alternative, x, y, marks, note)


def _caveat(scenario: Scenario[Any], history: History) -> str:
    if scenario.data.values is not None or scenario.data.n < 2 or scenario.model.all_alike(scenario.data):
        return ""
    return "The order is made up: a seeded sequence that matches your summary exactly." + (
        " It moves in blocks, as there are too many to take singly." * history.thinned
    )


def report(scenario: Scenario[Any], ask: Entries) -> Report:
    model, prior = scenario.model, scenario.prior
    credible = Credible(ask.peek(LEVEL), "hdi" if ask.state.get(KIND.name) == "hdi" else "central")
    seed, shuffle = int(ask.peek(SEED)), ask.count(SHUFFLE) * prior.exchangeable
    history = History.of(prior, scenario.data, seed, shuffle, latest_added(scenario, ask))
    blocks = _ask_step(ask, history)
    seen = history.count_after(blocks)
    ask.number(LEVEL)
    ask_adding(scenario, ask)
    if prior.exchangeable:
        ask.add(
            Button(
                "reorder",
                "Shuffle",
                {"shuffle": str(shuffle + 1)},
                unavailable="There is nothing to shuffle." * (scenario.data.n < 2),
            )
        )

    def belief_after(count: int) -> Callable[[], Any]:
        return lambda: prior.update(history.upto(history.count_after(count))).parameter

    data: Data = history.upto(seen)
    ask_posterior_as_prior(scenario, ask, data)
    now = Summary("posterior", attempt(belief_after(blocks)), credible, "posterior.parameter")
    last = Summary("prior", attempt(belief_after(blocks - 1)), credible)
    older = [
        Curve(attempt(belief_after(blocks - 2 - age)), "prior", opacity=opacity)
        for age, opacity in enumerate(_FADING[: max(0, blocks - 1)])
    ]
    focus = Curve(now.distribution, "posterior", "Posterior") if blocks else Curve(now.distribution, "prior", "Prior")
    previous = (
        [Curve(last.distribution, "prior", "Prior (last posterior)" if blocks > 1 else "Prior")] if blocks else []
    )
    newest = ""
    if blocks and not history.thinned:
        value = float(history.means[blocks - 1])
        names = {outcome: f"a {label.lower()}" for label, outcome in model.outcomes.items()}
        newest = f" The latest was {names.get(value, significant(value, 6))}."
    chart = distribution_chart(
        "parameter",
        f"Belief about {model.symbol} after {counted(seen, 'observation')}",
        f"{model.symbol}, the {model.quantity}",
        [*older[::-1], *previous, focus],
        focus,
        scenario.frames,
        alternative=f"After {counted(seen, 'observation')} the posterior {now.in_words}.",
        shade=now.region,
        extra=[] if scenario.truth is None else [rule("data", scenario.truth, "True value")],
        note=_caveat(scenario, history),
    )
    progress = say("Seen {} of {}.", number("sequence.step", lambda: seen), number("data.n", lambda: scenario.data.n))
    panels: list[Panel] = [
        chart,
        chart_or_blank(
            "path", "The path so far", lambda key, title: _path(key, title, scenario, history, seen, credible)
        ),
        Table("The latest step", ["", "Before", "After"], summary_rows([last, now]), progress),
        EXPLANATION,
    ]
    answer = belief_in_words(scenario, f"After {model.describe(data)}" if seen else "Before any data", now)
    setup = []
    if seen < scenario.data.n:
        latest = latest_added(scenario, ask)
        ending = f", np.array({latest.tolist()})" if len(latest) else ""
        setup = [f"posterior = prior.update(History.of(prior, data, {seed}, {shuffle}{ending}).upto({seen}))"]
    return Report((*answer, newest), panels, setup=setup)
