"""The data behind a scenario: a summary, typed values, a file, a simulation, or values supplied from outside."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bayes_core import Data
from bayes_core.randomness import scores
from modules.controls import Button, Choice, count_slider, tick
from modules.entries import Entries
from modules.model import SEED, Model
from modules.reading import read
from modules.reading.result import CHOICES, Kind, Reading

_SOURCES = {"summary": "Summary", "values": "Values", "file": "File", "simulate": "Simulate"}
HIDE = tick("hide", "Hide the true value", "data")


class File(NamedTuple):
    name: str
    #: Text, if it is a long paste.
    content: bytes | str


class Reader:
    """Holds each tab's file, and the latest reading so that a drag does not read again."""

    def __init__(self) -> None:
        self.files: dict[str, File] = {}
        self._latest: tuple[object, Reading] | None = None

    def forget(self) -> None:
        self._latest = None

    def read(self, source: str | bytes, kind: Kind, state: Mapping[str, str]) -> Reading:
        choices = {name: state[name] for name in CHOICES if name in state}
        if self._latest is None or self._latest[0] != (source, kind, choices):
            self._latest = (source, kind, choices), read(source, kind, choices)
        return self._latest[1]


@dataclass(frozen=True)
class Dataset:
    source: str
    data: Data
    reading: Reading | None = None
    truth: float | None = None

    @property
    def own(self) -> bool:
        return self.source in ("values", "file", "supplied")


def _simulated(model: Model[Any], ask: Entries) -> Dataset:
    n = ask.count(model.size, count_slider(ask.peek(model.size)))
    seed = ask.count(replace(SEED, section="data"))
    field, hidden = model.truth(float(scores(seed, "true value", 1)[0])), ask.ticked(HIDE)
    truth = ask.peek(field) if hidden else ask.number(field)
    mystery = {"seed": str((seed + 1) % 10**9), "hide": "1", "truth": None}
    ask.add(Button("mystery", "New hidden value", mystery, "data"))
    return Dataset("simulate", model.simulate(ask, truth, n, seed), truth=None if hidden else truth)


def ask_dataset(model: Model[Any], ask: Entries, reader: Reader, supplied: Data | None) -> Dataset:
    if supplied is not None:
        return Dataset("supplied", supplied)
    options = tuple((source, _SOURCES[source]) for source in model.sources)
    default = "values" if "data" in ask.state else None
    source = ask.choice(Choice("source", "Data from", options, "source", "buttons", default))
    if source == "summary":
        return Dataset(source, model.summary(ask))
    if source == "simulate":
        return _simulated(model, ask)
    if source == "values":
        ask.shown["data"] = ask.state.get("data", model.default_values)
        reading = reader.read(ask.shown["data"], model.kind, ask.state)
    elif model.tab.key not in reader.files:
        return Dataset(source, Data.of([]))
    else:
        reading = reader.read(reader.files[model.tab.key].content, model.kind, ask.state)
    ask.shown.update({name: offer.chosen for name, offer in reading.offers.items()})
    if reading.problem:
        ask.errors["data"] = reading.problem
    return Dataset(source, reading.data or Data.of([]), reading)
