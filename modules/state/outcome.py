"""The steps from settings to a report. The page takes them one reactive calc at a time."""

from dataclasses import dataclass
from typing import Any

from bayes_core import Undefined

from ..charts.frames import Frames
from ..model import Model, Problem, Scenario
from ..report import Report
from ..settings.dataset import Dataset
from ..settings.priors import Prior
from ..views import VIEWS
from .layout import Layout, layout_of
from .loading import Request, load
from .settings import Settings


@dataclass(frozen=True)
class Outcome:
    settings: Settings
    view: str
    dataset: Dataset
    scenario: Scenario[Any] | Problem
    layout: Layout
    report: Report | Problem


def scenario_of(model: Model[Any], prior: Prior[Any], dataset: Dataset) -> Scenario[Any] | Problem:
    if dataset.problem:
        return Problem(dataset.problem, beside_data=dataset.reading is not None)
    if prior.messages:
        return Problem("There is a mistake in the prior.")
    belief = prior.belief(dataset)
    if unusable := model.problem(belief, dataset.data):
        return Problem(unusable, beside_data=True)
    try:
        return Scenario(model, belief, dataset, belief.update(dataset.data))
    except Undefined as reason:
        return Problem(f"There is no answer. {reason}")


def report_of(
    settings: Settings, view: str, scenario: Scenario[Any] | Problem, layout: Layout, axes: Frames
) -> Report | Problem:
    if labels := layout.mistaken_labels:
        places = " and at ".join(f"“{label}”" for label in labels)
        return Problem(f"No results yet: see the message at {places}.", explained=True)
    if isinstance(scenario, Problem):
        return scenario
    return VIEWS[view].report(scenario, settings.asked(axes))


def outcome_of(settings: Settings, view: str, dataset: Dataset | None = None) -> Outcome:
    """All the steps at once."""
    dataset = dataset or load(Request.of(settings))
    scenario = scenario_of(settings.model, settings.setup.prior, dataset)
    layout = layout_of(settings, view, dataset, scenario)
    return Outcome(settings, view, dataset, scenario, layout, report_of(settings, view, scenario, layout, Frames()))
