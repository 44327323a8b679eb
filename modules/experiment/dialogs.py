"""The class experiment's fixed parts: its buttons in the toolbar, its dialogs, and the place of a student's ballot."""

from htmltools import Tag, TagList

from ..page.markup import dialog, opener, region, tag
from .panel import action

_ENDING = "Nobody can answer after this. Every round stays in this browser, and a hidden result stays hidden."


def class_buttons(id: str) -> TagList:
    return TagList(opener("Class", f"{id}-dialog"), opener("Room address", f"{id}-room-dialog", class_="open-room"))


def class_shell(id: str) -> Tag:
    receipts = region(f"{id}-receipt", "receipt", role="status"), tag("p", class_="unsent", role="status")
    joining = tag("p", "Have a code from your lecturer? ", tag("a", "Join", href="?join="), class_="join")
    starting = tag("h2", "Class experiment"), joining, region(f"{id}-form", "start"), tag("ul", class_="stored")
    go_on = tag("button", "Keep going", type="button", data_closes=True, autofocus=True)
    choices = tag("div", action(id, "End it", "end"), go_on, class_="buttons")
    ending = tag("h2", "End the experiment?"), tag("p", _ENDING), choices
    invitation = region(f"{id}-invitation", "invitation")
    return tag(
        "div",
        tag("div", region(f"{id}-ballot", "ballot"), receipts, class_="phone"),
        dialog(f"{id}-dialog", "Class experiment", starting, class_="classes"),
        dialog(f"{id}-end-dialog", "End the experiment", ending, class_="asking"),
        dialog(f"{id}-room-dialog", "Room address", region(f"{id}-welcome", "welcome"), class_="poster room"),
        dialog(f"{id}-invitation-dialog", "Join the experiment", invitation, class_="poster"),
        data_class=id,
    )
