"""Turn the page's state into a scenario and the report of the view on screen."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayes_core import Data, Undefined
from modules.charts.frames import Frames
from modules.controls import Button, Choice
from modules.entries import Entries
from modules.model import Model, Scenario
from modules.reading import read
from modules.report import Report
from modules.state.dataset import Dataset, Reader, ask_dataset
from modules.tabs import MODELS
from modules.views import VIEWS
from modules.views.questions import LOCK


@dataclass(frozen=True)
class Outcome:
    """`report` is None, and `problem` says why, whenever an entry is wrong or there is no answer."""

    view: str
    ask: Entries
    dataset: Dataset
    scenario: Scenario[Any]
    report: Report | None
    problem: str


def model_of(state: Mapping[str, str]) -> Model[Any]:
    models = [model for model in MODELS if model.tab.key == state.get("tab")] or MODELS
    return next((model for model in models if model.key == state.get("model")), models[0])


def resolve(
    state: Mapping[str, str],
    reader: Reader | None = None,
    frames: Frames | None = None,
    *,
    dragged: str = "",
    supplied: Data | None = None,
) -> Outcome:
    ask, model = Entries(state, dragged), model_of(state)
    view = state["view"] if state.get("view") in VIEWS else next(iter(VIEWS))
    siblings = tuple((other.key, other.title) for other in MODELS if other.tab == model.tab)
    if len(siblings) > 1:
        ask.choice(Choice("model", "Model", siblings, "model"))
    dataset = ask_dataset(model, ask, reader or Reader(), supplied)
    data, problem = dataset.data, ""
    prior = model.prior(ask, data, own=dataset.own)
    for label, changes in model.presets.items():
        ask.add(Button(f"preset-{label.split()[0].lower()}", label, changes, "prior"))
    if dataset.source == "file" and dataset.reading is None:
        problem = "Choose a file to see its results. A link never holds a file’s values."
    if unusable := model.problem(prior, data):
        if not problem:
            ask.errors.setdefault("data", unusable)
        data = Data.of(read(model.default_values, model.kind).data or [])
    try:
        posterior = prior.update(data)
    except Undefined as reason:
        problem, posterior, data = f"There is no answer. {reason}", prior, Data.of([])
    missing = dataset.reading.missing if dataset.reading else 0
    scenario = Scenario(model, prior, data, posterior, dataset.source, missing, dataset.truth, frames or Frames())
    # The view runs even on stand-in values, so that its own controls stay on the page.
    report = VIEWS[view].report(scenario, ask)
    if LOCK.name in state:
        ask.ticked(LOCK)
    if ask.errors:
        labels = [ask.controls[name].label if name in ask.controls else "Data" for name in ask.errors]
        problem = f"No results yet: see the message at {' and at '.join(f'“{label}”' for label in labels)}."
    return Outcome(view, ask, dataset, scenario, None if problem else report, problem)
