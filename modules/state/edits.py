"""How an edit or a button changes the state. Names that start with _ are the page's own, never in a link."""

import json
from collections.abc import Mapping
from typing import Any

from modules.controls import Button, Changes
from modules.entries import Entries, changed
from modules.model import Model
from modules.reading.result import CHOICES
from modules.state.links import example_state, frames_text
from modules.state.resolve import Outcome, model_of
from modules.tabs import EXAMPLES, MODELS

State = Mapping[str, str]
#: These describe the page rather than a model, so they survive a reset or a change of tab.
_PAGE = ("view", "mode", "embed", "class")
_DATA = ("source", "data", "n", "mean", *CHOICES)


def _page_part(state: State) -> dict[str, str]:
    return {name: text for name, text in state.items() if name in _PAGE or name.startswith("_")}


def _pack(state: State) -> str:
    return json.dumps({name: text for name, text in state.items() if name not in _page_part(state)})


def _unpack(state: State, name: str) -> dict[str, str]:
    try:
        return {str(key): str(text) for key, text in json.loads(state[name]).items()}
    except (KeyError, ValueError, AttributeError):
        return {}


def _switch(state: State, target: Model[Any]) -> dict[str, str]:
    """Each model keeps its own settings, and the models of one tab share their data."""
    current = model_of(state)
    if target is current:
        return {**state, "model": target.key}
    settings = _unpack(state, f"_model:{target.key}")
    if target.tab == current.tab:
        settings = settings or target.inherited(current, state)
        shared = {name: state[name] for name in _DATA if name in state}
        if shared.get("source", "values" if "data" in shared else current.sources[0]) not in target.sources:
            shared = {}
        if shared and shared.get("data") != settings.get("data"):
            settings = changed(settings, dict.fromkeys(["example", *_DATA]))
        settings |= shared
    kept = {f"_model:{current.key}": _pack(state), f"_tab:{current.tab.key}": current.key, "_undo": None}
    return changed({"tab": target.tab.key} | settings | _page_part(state), {**kept, "model": target.key})


def _through_forms(ask: Entries, changes: Changes) -> Changes:
    """Editing one field of a form holds its other fields still. A new form or a preset abandons it."""
    extra: dict[str, str | None] = {}
    for form in ask.forms:
        if form.keys() & changes.keys():
            extra |= form
        elif any(name in ("form", "notation") or name not in ask.controls for name in changes):
            extra |= {name: None for name in form if name in ask.errors or ask.errors.keys() & form.keys()}
    return {**extra, **changes}


def edit(last: Outcome, changes: Changes) -> dict[str, str]:
    state, controls = last.ask.state, last.ask.controls
    if tab := changes.get("tab"):
        target = model_of(state if tab == state["tab"] else {"tab": tab, "model": state.get(f"_tab:{tab}", "")})
        switched = _switch(state, target)
        undo = {"_undo": _pack(switched)} if "data" in changes and "data" in switched else {}
        return changed(switched, {**changes, **undo, "tab": target.tab.key})
    if chosen := next((model for model in MODELS if model.key == changes.get("model")), None):
        return _switch(state, chosen)
    implied: dict[str, str | None] = {}
    if any(name in controls and controls[name].section in ("data", "source") for name in changes):
        implied["latest"] = None
    if changes.keys() & {"data", "source"}:
        implied |= {"example": None, "step": None}
    if changes.get("data") == "" or ("source" in changes and "file" in (changes["source"], state.get("source"))):
        implied |= dict.fromkeys(CHOICES)
    if "sheet" in changes or "column" in changes:
        implied |= dict.fromkeys(["success", "stray", "last_row", "nines", "gaps"])
    if changes.keys() & {"view", "zoom"} or changes.get("lock") == "0":
        return changed(state, {**changes, "lock": None, "frames": None})
    if changes.get("lock") == "1":
        implied["frames"] = frames_text(last.scenario.frames.used)
    if "loss" in changes:
        implied["forecast"] = None
    return changed(state, {**implied, **_through_forms(last.ask, changes)})


def press(last: Outcome, name: str) -> dict[str, str]:
    state, model = last.ask.state, last.scenario.model
    undo = {"_undo": _pack(state)}
    if name == "reset":
        return {"tab": model.tab.key, "model": model.key} | _page_part(state) | undo
    if name == "undo" and (earlier := _unpack(state, "_undo")):
        return changed({"tab": model.tab.key} | earlier | _page_part(state), {"_undo": None})
    if (key := name.removeprefix("example:")) in EXAMPLES:
        switched = _switch(state, EXAMPLES[key][0])
        return _page_part(switched) | {"view": "update"} | example_state(key) | undo
    button = last.ask.controls.get(name)
    if not isinstance(button, Button) or button.unavailable:
        return state
    changes = button.changes() if callable(button.changes) else button.changes
    return edit(last, changes) | (undo if button.undoable else {})
