"""The browser's copy of a tab's settings, from which a page carries on after a reload or a lost connection."""

from dataclasses import replace

from ..settings.group import Texts
from ..settings.priors import Options
from ..settings.sources import File, Simulation, Source
from ..tabs import models_of
from .settings import Settings
from .texts import read_setup, read_source, write_setup, write_source


def prefixed(prefix: str, texts: Texts) -> dict[str, str]:
    return {f"{prefix}/{name}": text for name, text in texts.items()}


def under(prefix: str, texts: Texts) -> dict[str, str]:
    start = f"{prefix}/"
    return {name.removeprefix(start): text for name, text in texts.items() if name.startswith(start)}


def copy_of(settings: Settings) -> dict[str, str]:
    model, file = settings.model, settings.file
    copy = {"model": model.key, "source": settings.source or "", **settings.options.written(Options.settings)}
    sources: dict[str, Source] = {"summary": settings.summary, "typed": settings.typed, "file": file}
    for name, source in sources.items():
        copy |= prefixed(name, {**write_source(model, source), "example": source.example})
    copy |= prefixed("file", {"key": file.key, "name": file.name, "pasted": "1" if file.pasted else ""})
    for each in (each for each in models_of(model.tab.key) if each.key in settings.setups):
        own = replace(settings, model=each)
        copy |= prefixed(each.key, {**write_setup(own), **write_source(each, own.setup.simulation), "model": each.key})
    return copy


def from_copy(tab: str, copy: Texts) -> Settings:
    models = models_of(tab)
    model = next((each for each in models if each.key == copy.get("model")), models[0])
    options = Options().read(Options.settings, copy)
    settings = replace(Settings.blank(model), options=options, source=copy.get("source") or None)
    file = under("file", copy)
    held = File(key=file.get("key", ""), name=file.get("name", ""), pasted=bool(file.get("pasted")))
    sources: dict[str, Source] = {"summary": settings.summary, "typed": settings.typed, "file": held}
    for name, blank in sources.items():
        texts = under(name, copy)
        settings = settings.with_data(replace(read_source(model, blank, texts), example=texts.get("example", "")))
    for each in models:
        if texts := under(each.key, copy):
            settings = read_setup(settings.with_model(each), texts).with_data(read_source(each, Simulation(), texts))
    return settings.with_model(model)
