"""The state as a query string, and back."""

import re
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from bayes_core import Interval, Undefined
from modules.charts.frames import drawable
from modules.entries import changed
from modules.formatting import entry
from modules.reading.result import CHOICES, quote
from modules.state.resolve import Outcome, model_of
from modules.tabs import EXAMPLES, MODELS, TABS
from modules.views import VIEWS
from modules.views.adding import values_text

#: Proxies commonly refuse a request line over 8 kB, and the link also travels as a Referer.
LONGEST_LINK = 4000
MOST_PARAMETERS = 100
#: A summary of fewer values would give them away.
_FEWEST_SUMMARISED = 3
_BARE_LIST = re.compile(r"[^\s;,]*,[^\s;]*")


def example_state(key: str) -> dict[str, str]:
    model, example = EXAMPLES[key]
    return {"tab": model.tab.key, "model": model.key, "example": key, **example.settings}


def from_link(link: str) -> tuple[dict[str, str], list[str]]:
    """The state, and a message for each name of a page that does not exist."""
    pairs = parse_qsl(link.partition("?")[2] or link.removeprefix("?"), keep_blank_values=True)
    state = {name: text for name, text in pairs[:MOST_PARAMETERS] if not name.startswith("_")}
    # In a link, commas separate values unless it says otherwise.
    if "commas" not in state and _BARE_LIST.fullmatch(state.get("data", "")):
        state["data"] = state["data"].replace(",", ", ")
    messages, models = [], {model.key: model for model in MODELS}
    for name, known in (("tab", TABS), ("view", VIEWS), ("model", models), ("example", EXAMPLES)):
        if name in state and state[name] not in known:
            messages.append(
                f"The link’s {name} {quote(state.pop(name))} does not exist. Choose from: {', '.join(known)}."
            )
    if "example" in state:
        example = example_state(state["example"])
        state = example | state | {"tab": example["tab"]}
    if "model" in state:
        state.setdefault("tab", models[state["model"]].tab.key)
    return {"tab": model_of(state).tab.key} | state | {"model": model_of(state).key}, messages


def encode(state: Mapping[str, str]) -> str:
    public = {"tab": state["tab"]} | {name: text for name, text in state.items() if not name.startswith("_")}
    if model_of(state) is model_of({"tab": state["tab"]}):
        public.pop("model", None)
    if "example" in public:
        example = example_state(public["example"])
        if not public.keys() | {"model"} >= example.keys():
            del public["example"]
        elif public.get("data") == example.get("data"):
            public.pop("data", None)
    text = public.get("data", "")
    if _BARE_LIST.fullmatch(text):
        public.setdefault("commas", "auto")
    elif "commas" not in public and re.fullmatch(r"[^\s;,]+(, [^\s;,]+)+", text):
        public["data"] = text.replace(", ", ",")
    return "?" + urlencode(public, safe=",:")


def without_data(outcome: Outcome) -> dict[str, str]:
    return changed(outcome.ask.state, dict.fromkeys(["data", "source", *CHOICES]))


def summary_link(outcome: Outcome) -> str:
    """Gives the same posterior without the values. Raises Undefined if the model needs them."""
    scenario = outcome.scenario
    # Defaults that followed the data are written out.
    settings = {name: entry(value) for name, value in scenario.model.settings(scenario.prior).items()}
    state = settings | without_data(outcome)
    summary = scenario.model.summary_settings(outcome.dataset.data)
    return encode(changed(state, {**summary, "example": None}))


def link_with_data(outcome: Outcome) -> str:
    state, values = outcome.ask.state, outcome.dataset.data.values
    if outcome.dataset.source in ("file", "supplied") and values is not None:
        state = without_data(outcome) | {"data": values_text(values[:LONGEST_LINK])}
    elif outcome.dataset.source == "file":  # A frequency table gives only a summary.
        return summary_link(outcome)
    elif outcome.dataset.source != "values":
        state = changed(state, dict.fromkeys(["data", *CHOICES]))
    return encode(state)


def address(outcome: Outcome) -> str:
    """What the address bar holds: never a file's values, and never more than a server will accept."""
    source = outcome.dataset.source
    if source == "supplied":
        return encode(without_data(outcome))
    if source != "file" and len(link := link_with_data(outcome)) <= LONGEST_LINK:
        return link
    try:
        if outcome.dataset.data.n >= _FEWEST_SUMMARISED and len(link := summary_link(outcome)) <= LONGEST_LINK:
            return link
    except Undefined:
        pass
    short = {name: text for name, text in without_data(outcome).items() if len(text) < 200}
    awaiting = {"source": "file", "transform": outcome.ask.state.get("transform")}
    return encode(changed(short, awaiting) if outcome.dataset.own else short)


def frames_text(frames: Mapping[str, Interval]) -> str:
    return ",".join(f"{name}:{entry(lower)}:{entry(upper)}" for name, (lower, upper) in frames.items())


def parse_frames(text: str) -> dict[str, Interval]:
    number = r"(-?[0-9]+\.?[0-9]*(?:e[-+]?[0-9]+)?)"
    found = re.findall(rf"([\w.-]+):{number}:{number}", text[:2000])
    return {name: Interval(float(low), float(high)) for name, low, high in found if drawable(float(low), float(high))}
