"""What each button does to the settings."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ..charts.frames import Frames
from ..controls import Button
from ..model import Scenario
from ..reading.result import LARGEST_VALUE
from ..settings.priors import Pins
from ..settings.sources import MOST_ADDED, STEP, Cut, Simulation, Summary, Typed, Values
from ..views.stepping import Place
from .edits import Edit, edited
from .outcome import Outcome
from .settings import Settings

#: These move through the data as a slider would, so the axes hold still and a run of them is one step to undo.
STEPPING = ("first", "back", "play", "next")


def _with_one_more(settings: Settings, scenario: Scenario[Any], value: float) -> Settings:
    source = replace(settings.data, step=None, shuffle=0)
    if isinstance(source, Summary):  # It stays a summary: its made-up order must never pass for one that was given.
        latest = (*scenario.dataset.latest, value)[-MOST_ADDED:]
        source = replace(source.of(scenario.data.pooled(np.array([value]))), latest=latest, example=source.example)
    elif isinstance(source, Values):
        source = replace(source, added=(*source.added, value))
    # Defaults that follow the data must not move with each new value.
    return settings.with_data(source).with_setup(prior=settings.model.prior_for(scenario.prior))


def _drawn(settings: Settings, scenario: Scenario[Any]) -> Settings:
    """One more of a simulation, or a seeded draw from the current forecast, rounded as a measurement would be."""
    source = settings.data
    if isinstance(source, Simulation):
        size = settings.model.default_size if source.size is None else source.size
        return settings.with_data(replace(source, size=size + 1, step=None, shuffle=0))
    forecast = scenario.posterior.predictive()
    value = float(forecast.sample(1, settings.options.seed * 10**10 + scenario.data.n)[0])
    if 0 < forecast.quartiles.width < math.inf:
        value = round(value, 2 - math.floor(math.log10(forecast.quartiles.width)))
    return _with_one_more(settings, scenario, max(-LARGEST_VALUE, min(LARGEST_VALUE, value)))


def _adopted(settings: Settings, scenario: Scenario[Any], place: Place) -> Settings:
    """What has been seen goes into the prior, and what has not stays as the data."""
    source, rest = settings.data, place.history.after(place.number)
    settings = settings.with_setup(prior=settings.model.prior_for(scenario.prior.update(place.seen())))
    if rest.n and isinstance(source, Values) and scenario.data.values is not None:
        cut = (
            Cut(place.number, scenario.data.n, place.shuffle, settings.options.seed)
            if place.shuffle
            else Cut(place.number)
        )
        return settings.with_data(replace(source, used=(*source.used, cut), example="", step=0, shuffle=0))
    if not rest.n and isinstance(source, Typed):
        return settings.with_data(Typed(text=""))
    return settings.with_data(replace(settings.summary.of(rest), step=0 if rest.n else None)).changed(source="summary")


def _with_scenario(settings: Settings, scenario: Scenario[Any], action: str, argument: str) -> Settings:
    match action:
        case "pin":
            return settings.with_setup(
                pins=Pins(pins=(*settings.setup.pins.pins, scenario.model.prior_for(scenario.prior)))
            )
        case "add":
            return _with_one_more(settings, scenario, settings.model.outcomes[argument])
        case "draw":
            return _drawn(settings, scenario)
        case "reorder":
            return settings.with_data(settings.data.changed(shuffle=settings.data.shuffle + 1))
    place = Place.of(scenario, settings.asked(Frames()))
    if action == "adopt":
        return _adopted(settings, scenario, place)
    count = place.moves[action]
    return settings.with_data(settings.data.entered(STEP, str(count) if count < scenario.data.n else None))


def pressed(settings: Settings, name: str, last: Outcome) -> Settings:
    """`last` is the page on which the button was pressed."""
    (action, _, argument), button, setup = name.partition(":"), last.layout.controls.get(name), settings.setup
    if action == "clear":
        return edited(settings, Edit(argument, None), last, {})
    if action == "column" and last.dataset.reading and (preview := last.dataset.reading.preview):
        names = {str(column.position): column.name for column in preview.columns}
        return edited(settings, Edit("column", names[argument]), last, {}) if argument in names else settings
    if action == "close-story":
        return settings.with_data(replace(settings.data, example=""))
    if not isinstance(button, Button) or button.unavailable:
        return settings
    match action:
        case "preset":
            return settings.with_setup(prior=setup.prior.without_drafts().changed(**settings.model.presets[argument]))
        case "sample-sd":
            return settings.with_setup(prior=setup.prior.without_drafts().changed(sigma=last.dataset.spread))
        case "unpin":
            return settings.with_setup(
                pins=Pins(pins=tuple(p for at, p in enumerate(setup.pins.pins) if str(at) != argument))
            )
        case "mystery":
            options = settings.options.changed(seed=(settings.options.seed + 1) % 10**9)
            return replace(settings.with_data(setup.simulation.changed(hide=True, truth=None)), options=options)
    return (
        _with_scenario(settings, last.scenario, action, argument) if isinstance(last.scenario, Scenario) else settings
    )
