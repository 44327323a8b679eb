"""From a source's settings to its data."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from bayes_core import Data
from bayes_core.history import shuffled_order
from bayes_core.randomness import scores

from ..model import Model
from ..reading import read
from ..reading.result import Reading
from ..settings.dataset import Dataset, no_data
from ..settings.sources import Simulation, Source, Summary, Typed, Values
from .settings import Settings

MISTAKEN = "There is a mistake in the data’s settings."
WAITING = "Choose a file to see its results. A link never holds a file’s values."


class Request(NamedTuple):
    """All that decides a dataset, so that the data are loaded again only when this changes."""

    model: Model[Any]
    name: str
    source: Source
    seed: int = 0

    @staticmethod
    def of(settings: Settings) -> "Request":
        model, source = settings.model, settings.data.bare
        if not isinstance(source, Simulation):
            return Request(model, settings.source_name, source)
        noise = model.known_noise(settings.setup.prior)
        source = source if noise is None else replace(source, true_sd=noise)
        return Request(model, settings.source_name, source, settings.options.seed)

    @property
    def effort(self) -> int:
        """Roughly how many numbers loading goes through. Reading a character costs about as much as one."""
        if isinstance(self.source, Simulation):
            return min(self.source.size or 0, 250_000)
        return len(self.source.text or "") if isinstance(self.source, Typed) else 0


def truth_of(model: Model[Any], simulation: Simulation, seed: int) -> float:
    return model.hidden_truth(float(scores(seed, "true value", 1)[0])) if simulation.truth is None else simulation.truth


def _amended(data: Data, source: Values) -> Data:
    """With the values that were added, and without those that have gone into the prior."""
    if data.values is None:
        return data.pooled(np.array(source.added))
    if not (source.added or source.used):
        return data
    values = np.append(data.values, source.added)
    for cut in source.used:
        if cut.shuffle and cut.among <= len(values):
            values[: cut.among] = values[shuffled_order(cut.among, cut.seed, cut.shuffle)]
        values = values[cut.number :]
    return Data.of(values)


def _has_room(summary: Summary, data: Data) -> bool:
    """Whether the summary can end with its latest values. One from a link may have been changed by hand."""
    try:
        summary.of(data.pooled(np.array(summary.latest), sign=-1))
    except ValueError:
        return False
    return len(summary.latest) < data.n or math.isclose(np.mean(summary.latest), data.mean)


def _summarised(model: Model[Any], summary: Summary) -> Dataset:
    data = summary.data(with_spread=model.learns_spread)
    latest = summary.latest if summary.latest and _has_room(summary, data) else ()
    known = Data.of(latest) if 0 < len(latest) == data.n else data
    return Dataset("summary", known, latest=latest, spread=summary.spread)


def _simulated(model: Model[Any], simulation: Simulation, seed: int) -> Dataset:
    truth, size = truth_of(model, simulation, seed), model.default_size if simulation.size is None else simulation.size
    data = _amended(model.simulate(simulation, truth, size, seed), simulation)
    return Dataset("simulate", data, truth=None if simulation.hide else truth)


def supplied(data: Data) -> Dataset:
    return Dataset("supplied", data, spread=data.sd)


def load(request: Request, reading: Reading | None = None) -> Dataset:
    """`reading` is that of the file, if there is one."""
    model, name, source, seed = request
    if source.messages:
        return no_data(name, MISTAKEN)
    if isinstance(source, Summary):
        return _summarised(model, source)
    if isinstance(source, Simulation):
        return _simulated(model, source, seed)
    if isinstance(source, Typed):
        reading = read(model.default_values if source.text is None else source.text, model.kind, source.choices)
    if reading is None or not isinstance(source, Values):
        return no_data(name, WAITING)
    if reading.data is None:
        return no_data(name, reading.problem, reading)
    data = _amended(reading.data, source)
    stock = isinstance(source, Typed) and source.text is None
    return Dataset(name, data, reading, added=len(source.added), spread=data.sd, stock=stock)
