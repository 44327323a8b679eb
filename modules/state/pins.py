"""Pinned priors in a link."""

from typing import Any

from ..controls import Listing
from ..settings.priors import Prior
from ..views.pins import LETTERS


def pins_listing(current: Prior[Any]) -> Listing:
    """A pin may stop after its first two values. It then takes the rest from the link's own prior."""
    names = [setting.name for setting in current.pinned]
    unreadable = f"The link’s pins cannot be read. It may hold up to four, each given as {', '.join(names)}."

    def parse_one(text: str) -> Prior[Any]:
        values = text.split(",")
        given = {name: value for name, value in zip(names, values, strict=False) if value or name in names[:2]}
        pin = current.without_mistakes().read(current.pinned, given)
        if not 2 <= len(values) <= len(names) or pin.messages:
            raise ValueError(unreadable)
        return pin

    def parse(text: str) -> tuple[Prior[Any], ...]:
        pins = [pin for pin in text.split(";") if pin]
        if len(pins) > len(LETTERS):
            raise ValueError(unreadable)
        return tuple(map(parse_one, pins))

    def write_one(pin: Prior[Any]) -> str:
        texts = pin.written(pin.pinned, in_full=True)
        return ",".join(texts.get(name, "") for name in names).rstrip(",")

    return Listing("pins", "Pinned priors", parse, lambda pins: ";".join(map(write_one, pins)))
