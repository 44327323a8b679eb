"""Which controls the page shows, with their values and any messages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bayes_core import Undefined

from ..charts.frames import Frames
from ..controls import Button, Choice, Control, Entry, FileBox, Note, ValuesBox, count_slider
from ..formatting import counted, entry
from ..model import Model, Problem, Scenario
from ..settings.dataset import Dataset
from ..settings.group import Group
from ..settings.priors import FORM, Form
from ..settings.questions import LOCK, SEED
from ..settings.sources import HIDE, USED, Simulation, Summary, Typed, Values, added_values
from ..tabs import models_of
from ..views import VIEWS
from ..views.pins import LETTERS
from .account import account_controls, row_numbers, table_controls
from .loading import truth_of
from .pins import pins_listing
from .settings import Settings, source_choice


@dataclass(frozen=True)
class Layout:
    #: The controls of each place on the page.
    places: Mapping[str, Sequence[Control]]
    #: The same controls, by name.
    controls: Mapping[str, Control]
    #: Text that could not be used, and what to say beside a control.
    drafts: Mapping[str, str]
    messages: Mapping[str, str]

    @property
    def mistaken_labels(self) -> list[str]:
        controls = [self.controls.get(name) for name in self.messages]
        return [control.setting.label if isinstance(control, Entry) else "Data" for control in controls]


def model_choice(model: Model[Any]) -> Choice:
    return Choice("model", "Model", tuple((each.key, each.title) for each in models_of(model.tab.key)))


def forms_of(settings: Settings, dataset: Dataset) -> Sequence[Form] | None:
    """None if the prior cannot be written in the form that is asked for."""
    prior = settings.setup.prior
    if any(setting.name in prior.messages for setting in prior.settings):
        return []
    try:
        return prior.forms(settings.options, dataset)
    except Undefined:
        return None


def _in_forms(controls: Iterable[Control], forms: Sequence[Form]) -> Iterator[Control]:
    """A form's entries take the place of the settings that they stand for."""
    for control in controls:
        form = next((form for form in forms if any(control.name == field.name for field in form.stands_for)), None)
        if form is None:
            yield control
        elif control.name == form.stands_for[0].name:
            yield from form.entries


def _choosers(settings: Settings) -> Iterator[Entry]:
    for choice in settings.setup.prior.choosers():
        chosen = settings.options.entry(choice)
        yield chosen if chosen.value in dict(choice.options) else Entry(choice, choice.options[0][0])


def _pins(settings: Settings, dataset: Dataset) -> Iterator[Control]:
    model, prior, pins = settings.model, settings.setup.prior, settings.setup.pins
    pinned = [pin.beside(prior).belief(dataset) for pin in pins.pins]
    refusal = "Four are pinned." if len(pinned) == len(LETTERS) else ""
    if prior.messages or dataset.problem:
        refusal = "There is no result to compare yet."
    elif pinned and prior.belief(dataset) in pinned:
        refusal = "This prior is pinned."
    yield Button("pin", "Pin to compare", refusal)
    yield from (Button(f"unpin:{at}", f"Unpin {LETTERS[at]}: {model.name(each)}") for at, each in enumerate(pinned))
    yield pins.entry(pins_listing(prior), hidden=True)


def _amendments(model: Model[Any], source: Values) -> Iterator[Control]:
    added = added_values("added", model.observation)
    yield from (source.entry(added, hidden=True), source.entry(USED, hidden=True))
    if source.added:
        names = {value: label.lower() for label, value in model.outcomes.items()}
        latest = ", ".join(names.get(value, entry(value)) for value in source.added[-6:])
        yield Note("added-note", latest if len(source.added) <= 6 else f"… {latest}", f"{len(source.added)} added:")
        yield Button("clear:added", "Remove the added values")
    if used := sum(cut.number for cut in source.used):
        yield Note("used-note", "Only the rest are the data now.", f"{counted(used, 'value')} went into the prior.")


def _simulation(settings: Settings, simulation: Simulation) -> Iterator[Control]:
    model, size = settings.model, settings.model.default_size if simulation.size is None else simulation.size
    yield from (Entry(model.size, size, count_slider(size)), settings.options.entry(SEED), simulation.entry(HIDE))
    yield Entry(model.truth, truth_of(model, simulation, settings.options.seed), hidden=simulation.hide)
    yield Button("mystery", "New hidden value")
    yield from map(simulation.entry, model.simulation_settings)


def _data(settings: Settings, dataset: Dataset) -> Iterator[Control]:
    model, source = settings.model, settings.data
    yield Entry(source_choice(model), settings.source_name)
    if isinstance(source, Summary):
        entries = source.controls(settings.setup.prior.location(dataset))
        yield from (each for each in entries if each.setting in model.summary_settings)
        yield source.entry(added_values("latest", model.observation), hidden=True)
    elif isinstance(source, Simulation):
        yield from _simulation(settings, source)
    elif isinstance(source, Typed):
        example = "HHTH, or 1 0 1, or yes no" if model.outcomes else "4.2 5.1 3.9, or a spreadsheet column"
        stock = source.text is None and model.default_name
        yield ValuesBox(stock or "Type or paste values", example, model.default_values if stock else source.text or "")
    else:
        yield FileBox(settings.file.name)
    if dataset.reading:
        yield from account_controls(dataset.reading)
    if isinstance(source, Values):
        yield from _amendments(model, source)


def _questions(settings: Settings, view: str, scenario: Scenario[Any] | None) -> Iterator[Control]:
    asked = settings.asked(Frames())
    yield from VIEWS[view].controls(settings.model, asked, scenario)
    yield from settings.model.controls(view, asked)
    yield from (asked.entry(LOCK, hidden=not asked.lock), Entry(SEED, asked.seed, hidden=True))


def _places(
    settings: Settings, view: str, dataset: Dataset, scenario: Scenario[Any] | None
) -> dict[str, list[Control]]:
    model, prior, forms = settings.model, settings.setup.prior, forms_of(settings, dataset)
    choosers = list(_choosers(settings))
    models = [Entry(model_choice(model), model.key)] if len(models_of(model.tab.key)) > 1 else []
    return {
        "model": [*models, *(each for each in choosers if each.name != FORM.name)],
        "form": [each for each in choosers if each.name == FORM.name],
        "prior": [
            *([Note("form-note", "This prior cannot be written in that form.")] if forms is None else []),
            *_in_forms(prior.controls(settings.options, dataset), forms or []),
            *(Button(f"preset:{label}", label) for label in model.presets),
            *(_pins(settings, dataset) if view == "update" else []),
        ],
        "data": [
            *(_data(settings, dataset) if dataset.source != "supplied" else []),
            *_in_forms(prior.data_controls(dataset), forms or []),
        ],
        "table": list(table_controls(dataset.reading)),
        "questions": list(_questions(settings, view, scenario)),
    }


def layout_of(settings: Settings, view: str, dataset: Dataset, scenario: Scenario[Any] | Problem) -> Layout:
    setup = settings.setup
    groups: list[Group] = [settings, settings.options, setup.prior, setup.pins, settings.data, setup.questions]
    drafts = {name: mistake.text for group in groups for name, mistake in group.mistakes.items()}
    drafts |= row_numbers(dataset.reading)
    messages = {name: message for group in groups for name, message in group.messages.items()}
    places, controls = _places(settings, view, dataset, scenario if isinstance(scenario, Scenario) else None), {}
    for place, offered in places.items():
        places[place] = []
        for control in offered:  # A control that is offered twice keeps its first place.
            hidden = isinstance(control, Entry) and control.hidden and control.name not in messages
            if not hidden and control.name not in controls:
                controls[control.name] = control
                places[place].append(control)
    # A mistake in a question that this view does not ask is kept, but holds nothing up.
    messages = {name: message for name, message in messages.items() if name in controls}
    if isinstance(scenario, Problem) and scenario.beside_data:
        messages["data"] = scenario.reason
    return Layout(places, controls, drafts, messages)
