"""The class experiment as a Shiny module. A page is a lecturer's, a student's, or waiting for the pooled data."""

import asyncio
from collections.abc import Callable

from htmltools import Tag, TagList
from shiny import Inputs, Outputs, Session, module

from .. import classroom
from ..experiment.dialogs import class_buttons, class_shell
from ..experiment.registry import Registry
from ..settings.group import Texts
from .background import Errand
from .bindings import draw_when_needed
from .desk import Desk, Opening
from .lectern import Lectern
from .phone import Phone

#: A burst of answers becomes one redraw.
_REFRESH_SECONDS = 0.06
_registry = Registry()


@module.ui
def class_tools() -> TagList:
    return class_buttons(module.current_namespace())


@module.ui
def class_ui() -> Tag:
    return class_shell(module.current_namespace())


@module.server
def class_server(input: Inputs, output: Outputs, session: Session, desk: Desk) -> None:
    id, errand = str(session.ns), Errand[None](session)
    roles: list[Phone | Lectern] = []

    def wake() -> None:
        if not errand.running:
            errand.start(lambda: asyncio.sleep(_REFRESH_SECONDS), lambda _: roles[0].refresh(), desk.fail)

    def show(**outputs: Callable[[], str]) -> None:
        for name, html in outputs.items():
            draw_when_needed(output, name, html, already=desk.resumed)

    def choose_address(address: str) -> None:
        desk.base.set(address if address in classroom.addresses() else classroom.addresses()[0])
        desk.notes.set({**desk.notes.now, "room": desk.base.now, "flag:room": "1"})
        wake()

    def open_page(opening: Opening, asked: Texts) -> None:
        if "join" in asked:
            roles.append(phone := Phone(input, id, desk, _registry, wake, opening, asked["join"]))
            show(ballot=phone.ballot, receipt=phone.receipt)
        else:
            roles.append(lectern := Lectern(input, id, desk, _registry, wake, opening, asked))
            show(form=lectern.form, invitation=lectern.invitation)
            if classroom.addresses():
                choose_address(opening.kept.get("room", ""))
                desk.on(input.address, str)(choose_address)
                show(welcome=lambda: classroom.welcome_html(id, desk.base()))
        roles[0].refresh()

    desk.on_opening.append(open_page)
    session.on_ended(lambda: _registry.unwatch(wake))
