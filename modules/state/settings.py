"""Everything that the reader has set on one tab."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..charts.frames import Frames
from ..controls import Choice
from ..model import Example, Model
from ..settings.group import Group
from ..settings.priors import Options, Pins, Prior
from ..settings.questions import Asked, Questions
from ..settings.sources import File, Simulation, Source, Summary, Typed
from ..tabs import EXAMPLES

_SOURCES = {"summary": "Summary", "values": "Values", "file": "File", "simulate": "Simulate"}


def source_choice(model: Model[Any]) -> Choice:
    return Choice("source", "Data from", tuple((name, _SOURCES[name]) for name in model.sources), "buttons")


@dataclass(frozen=True)
class Setup:
    """What belongs to one of a tab's models."""

    prior: Prior[Any]
    pins: Pins = field(default_factory=Pins)
    questions: Questions = field(default_factory=Questions)
    simulation: Simulation = field(default_factory=Simulation)


@dataclass(frozen=True, kw_only=True)
class Settings(Group):
    """The models share the data. Each source keeps what was entered in it while another is in use."""

    model: Model[Any]
    setups: Mapping[str, Setup]
    options: Options = field(default_factory=Options)
    source: str | None = None
    summary: Summary
    typed: Typed = field(default_factory=Typed)
    file: File = field(default_factory=File)

    @staticmethod
    def blank(model: Model[Any]) -> "Settings":
        return Settings(model=model, setups={model.key: Setup(model.blank_prior)}, summary=model.tab.blank_summary)

    @property
    def setup(self) -> Setup:
        return self.setups[self.model.key]

    @property
    def source_name(self) -> str:
        return self.source if self.source in self.model.sources else self.model.sources[0]

    @property
    def data(self) -> Source:
        sources = {"summary": self.summary, "values": self.typed, "file": self.file, "simulate": self.setup.simulation}
        return sources[self.source_name]

    @property
    def story(self) -> Example | None:
        """An example's story is told only over its own data, and its own model's prior."""
        model, example = EXAMPLES.get(self.data.example, (None, None))
        return example if model is self.model else None

    def asked(self, axes: Frames) -> Asked:
        setup, options = self.setup, self.options
        if setup.questions.lock:
            axes = Frames({**axes.previous, **dict(setup.questions.frames)}, "lock")
        return Asked(
            **vars(setup.questions),
            seed=options.seed,
            notation=options.notation,
            step=self.data.step,
            shuffle=self.data.shuffle,
            pins=tuple(pin.beside(setup.prior) for pin in setup.pins.pins),
            axes=axes,
        )

    def with_setup(self, **parts: Any) -> "Settings":
        return replace(self, setups={**self.setups, self.model.key: replace(self.setup, **parts)})

    def with_data(self, data: Source) -> "Settings":
        """With this in place of the source of its kind."""
        if isinstance(data, Simulation):
            return self.with_setup(simulation=data)
        name = "summary" if isinstance(data, Summary) else "typed" if isinstance(data, Typed) else "file"
        return self.changed(**{name: data})

    def with_model(self, model: Model[Any]) -> "Settings":
        setup = self.setups.get(model.key) or Setup(model.blank_prior.inherited(self.setup.prior))
        return replace(self, model=model, setups={**self.setups, model.key: setup}, mistakes={})
