"""What a control's new text does to the settings."""

from dataclasses import replace
from typing import NamedTuple

from ..charts.frames import Limits
from ..controls import IN_TABLE_VIEW, Entry, Setting
from ..reading.result import CHOICES, OUTDATED_BY
from ..settings.priors import Options
from ..settings.questions import LOCK, ZOOM
from ..settings.sources import SHUFFLE, STEP, Document, File, Summary, Typed
from ..tabs import models_of
from .layout import forms_of
from .outcome import Outcome
from .settings import Settings
from .texts import source_settings


class Edit(NamedTuple):
    name: str
    #: None restores the default.
    text: str | None
    dragging: bool = False
    #: Whether the text took the place of all that the box held, as a new paste does.
    fresh: bool = False


def _in_the_box(settings: Settings, edit: Edit) -> Settings:
    """New values leave the old ones' choices behind; mended ones keep them."""
    fresh = edit.fresh or not edit.text
    typed = Typed(text=edit.text or "") if fresh else replace(settings.typed, text=edit.text, example="", step=None)
    return settings.with_data(typed).changed(source="values")


def _answered(document: Document, name: str, text: str) -> Document:
    dropped = OUTDATED_BY.get(name, ())
    choices = {each: chosen for each, chosen in document.choices.items() if each not in dropped}
    return replace(document, choices={**choices, name: text})


def _in_the_data(settings: Settings, setting: Setting, edit: Edit, count: int) -> Settings:
    source = settings.data if settings.story else replace(settings.data, example="")
    if isinstance(source, Summary) and setting not in (STEP, SHUFFLE) and edit.text is not None:
        return settings.with_data(source.edited(setting, edit.text, dragging=edit.dragging))
    source = source.entered(setting, edit.text)
    # At the last observation, the page goes on following the end of the data.
    return settings.with_data(replace(source, step=None) if setting is STEP and (source.step or 0) >= count else source)


def _in_the_questions(settings: Settings, setting: Setting, text: str | None, drawn: Limits) -> Settings:
    questions = settings.setup.questions.entered(setting, text)
    if setting is LOCK:
        questions = replace(questions, frames=tuple(drawn.items()))
    elif setting is ZOOM:
        questions = replace(questions, lock=False)
    return settings.with_setup(questions=questions)


def _in_the_prior(settings: Settings, last: Outcome, setting: Setting, text: str | None) -> Settings:
    prior = settings.setup.prior
    for form in forms_of(settings, last.dataset) or ():
        if any(each.name == setting.name for each in form.entries):
            prior, values = prior.through(form, {setting.name: text or ""})
            own = {each.name: values[each.name] for each in Options.settings if each.name in values}
            return replace(settings.with_setup(prior=prior), options=settings.options.changed(**own))
    if setting in prior.choosers():
        return replace(
            settings.with_setup(prior=prior.without_drafts()), options=settings.options.entered(setting, text)
        )
    if setting in Options.settings:
        return replace(settings, options=settings.options.entered(setting, text))
    return settings.with_setup(prior=prior.entered(setting, text))


def edited(settings: Settings, edit: Edit, last: Outcome, drawn: Limits) -> Settings:
    """`last` is the page on which the edit was made, and `drawn` the limits of its charts."""
    name, text, model, source = edit.name, edit.text, settings.model, settings.data
    if name == "data":
        return _in_the_box(settings, edit)
    if (choice := name.removeprefix(IN_TABLE_VIEW)) in CHOICES and isinstance(source, Document):
        return settings.with_data(_answered(source, choice, text or ""))
    if name == "model":
        return settings.with_model(next((each for each in models_of(model.tab.key) if each.key == text), model))
    if own := next((each for each in source_settings(model, source) if each.name == name), None):
        after, prior = _in_the_data(settings, own, edit, last.dataset.data.n), settings.setup.prior
        return after.with_setup(prior=prior.before_drag(last.dataset, after.data)) if edit.dragging else after
    control = last.layout.controls.get(name)
    if not isinstance(control, Entry):
        return settings
    if name == "source":
        return settings.entered(control.setting, text)
    if name == "pins":
        return settings.with_setup(pins=settings.setup.pins.entered(control.setting, text))
    if name in model.questions:
        return _in_the_questions(settings, model.questions[name], text, drawn)
    return _in_the_prior(settings, last, control.setting, text)


def offered_file(settings: Settings, key: str, name: str, *, pasted: bool) -> File:
    """A link that was waiting for its file keeps its choices for it. Any other file starts afresh."""
    waiting = settings.file if settings.source_name == "file" and not settings.file.key else File()
    return replace(waiting, key=key, name=name, pasted=pasted)
