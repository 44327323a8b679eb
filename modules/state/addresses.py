"""The link for the page as it stands, and exactly what that link holds."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from bayes_core import Undefined
from bayes_core.distributions import Floats

from ..formatting import entry
from ..model import Model
from ..reading.numbers import has_code
from ..settings.dataset import Dataset
from ..settings.group import Texts
from ..settings.priors import Prior
from ..settings.sources import Document, File, Typed
from .links import LONGEST_LINK, encode, to_parameters
from .settings import Settings

#: A summary of fewer values would give them away.
_FEWEST_SUMMARISED = 3


class Link(NamedTuple):
    text: str
    holds: Literal["page", "values", "summary", "no data", "class"]


def values_text(values: Floats) -> str:
    return ", ".join(map(entry, values.tolist()))


def as_typed(values: Floats) -> Typed:
    """Values that are known, with whatever the reader would otherwise be asked about them settled."""
    return Typed(text=values_text(values), choices={"nines": "data"} if has_code(values) else {})


def values_parameters(values: Floats) -> dict[str, str]:
    typed = as_typed(values)
    return {"data": typed.text or "", **typed.choices}


def whole_prior(settings: Settings, dataset: Dataset) -> dict[str, str]:
    """Every setting of the prior, so that neither other data nor a later default can alter it."""
    prior = settings.setup.prior
    with suppress(Undefined):
        if not dataset.problem:
            prior = replace(settings.model.prior_for(prior.belief(dataset)), mistakes=prior.mistakes)
    return prior.written(prior.settings, in_full=True)


def model_parameters(model: Model[Any], prior: Prior[Any]) -> dict[str, str]:
    """The model, with those of its settings that describe the likelihood rather than a belief."""
    likelihood = [setting for setting in prior.settings if setting not in prior.pinned]
    return {"model": model.key, **prior.without_mistakes().written(likelihood)}


def _instead(settings: Settings, name: str, source: Document) -> Settings:
    """With another source for the same data, at the same place in them."""
    now = settings.data
    return settings.with_data(replace(source, step=now.step, shuffle=now.shuffle)).changed(source=name)


def without_data(settings: Settings, view: str) -> dict[str, str]:
    texts = to_parameters(_instead(settings, "file", File()), view)
    del texts["source"]
    return texts


def summary_link(settings: Settings, view: str, dataset: Dataset, extra: Texts) -> Link | None:
    """Gives the same posterior without the values, unless the model needs them."""
    if "summary" not in settings.model.sources or dataset.problem:
        return None
    summarised = settings.with_data(settings.summary.of(dataset.data)).changed(source="summary")
    return Link(encode({**to_parameters(summarised, view), **whole_prior(settings, dataset), **extra}), "summary")


def link_with_data(settings: Settings, view: str, dataset: Dataset, extra: Texts) -> Link | None:
    """None if the data are too long, or there are no values to put in."""
    holds: Literal["page", "values"] = "page"
    if dataset.source in ("file", "supplied"):
        values = dataset.data.values
        if values is None or dataset.problem or 2 * len(values) > LONGEST_LINK:
            return None
        settings, holds = _instead(settings, "values", as_typed(values)), "values"
    elif dataset.source == "summary" and dataset.spread:
        extra = {**whole_prior(settings, dataset), **extra}
    link = encode({**to_parameters(settings, view), **extra})
    return Link(link, holds) if len(link) <= LONGEST_LINK else None


def address(settings: Settings, view: str, dataset: Dataset, extra: Texts) -> Link:
    """Never with a file's values. `extra` holds the parameters that belong to the page rather than the tab."""
    if dataset.source == "supplied":
        return Link(encode({**without_data(settings, view), **extra}), "class")
    if dataset.source != "file" and (link := link_with_data(settings, view, dataset, extra)):
        return link
    if dataset.data.n >= _FEWEST_SUMMARISED and (link := summary_link(settings, view, dataset, extra)):
        return link
    source = settings.data
    waiting = (
        File(choices=source.choices, added=source.added, used=source.used) if isinstance(source, Document) else File()
    )
    return Link(encode({**to_parameters(_instead(settings, "file", waiting), view), **extra}), "no data")
