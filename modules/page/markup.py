"""Compact tags, and templates for the parts of the page that a drag rewrites."""

import secrets
from collections.abc import Iterable

from htmltools import HTML, Tag, TagAttrs, TagAttrValue, TagChild

#: Stands for markup that `Template.fill` puts in. No text from a reader can contain it.
SLOT = secrets.token_hex(16)


def tag(element: str, /, *children: TagChild | TagAttrs, **attributes: TagAttrValue) -> Tag:
    return Tag(element, *children, _add_ws=False, **attributes)


def markup(*children: TagChild) -> str:
    return str(tag("div", *children)).removeprefix("<div>").removesuffix("</div>")


class Template:
    """A tag, written once. Building a table's tags afresh would cost more than its mathematics."""

    def __init__(self, *children: Tag | HTML) -> None:
        self._text = markup(*children).replace("%", "%%").replace(SLOT, "%s")

    def fill(self, *escaped: str) -> str:
        return self._text % escaped


def alert(message: str, id: str | None = None) -> Tag | None:
    return tag("p", message, class_="error", role="alert", id=id) if message else None


def invalid(message: str, id: str) -> TagAttrs:
    """Attributes for a control whose message has this id."""
    return {"aria-invalid": "true", "aria-describedby": id} if message else {}


def native(element: str, /, *children: TagChild | TagAttrs, **attributes: TagAttrValue) -> Tag:
    """A form control that Shiny's stock bindings leave alone."""
    return tag(element, *children, data_shiny_no_bind_input=True, **attributes)


def sender(label: TagChild, to: str, value: str, *more: TagAttrs, **attributes: TagAttrValue) -> Tag:
    """A button that sets the input `to`."""
    return tag("button", label, *more, type="button", data_input=to, value=value, **attributes)


def opener(label: TagChild, dialog: str, **attributes: TagAttrValue) -> Tag:
    return tag("button", label, type="button", data_opens=dialog, aria_haspopup="dialog", **attributes)


def dialog(id: str, label: str, *children: TagChild, class_: str | None = None) -> Tag:
    close = tag("button", "×", type="button", class_="close", data_closes=True, aria_label="Close")
    return tag("dialog", tag("div", close, *children), id=id, aria_label=label, class_=class_)


def region(id: str, class_: str, element: str = "div", **attributes: TagAttrValue) -> Tag:
    """The place of an output. A screen reader announces changes only in those with the role of a status."""
    live = "polite" if attributes.get("role") == "status" else "off"
    return tag(element, attributes, id=id, class_=class_, data_region=True, aria_live=live)


def tablist(desk: str, name: str, label: str, titles: Iterable[tuple[str, str]], current: str) -> Tag:
    tabs = [
        sender(title, f"{desk}-{name}", key, id=f"{desk}-{name}-{key}", name=name, role="tab",
               aria_selected=str(key == current).lower())
        for key, title in titles
    ]  # fmt: skip
    return tag("div", tabs, role="tablist", aria_label=label)
