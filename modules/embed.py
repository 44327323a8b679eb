"""One tab as a part of your own Shiny app. docs/python.md has an example."""

from collections.abc import Callable
from typing import Any

from htmltools import Tag
from shiny import Inputs, Outputs, Session, module

from .model import Scenario
from .page.shell import embedded_shell
from .server.desk_module import desk_server
from .server.tab_module import tab_server, tab_ui
from .tabs import TABS


@module.ui
def explorer_ui(tab: str) -> Tag:
    """`tab` is "beta-bernoulli" or "normal-normal"."""
    return embedded_shell(module.resolve_id("desk"), tab_ui("tab", TABS[tab]))


@module.server
def explorer_server(
    input: Inputs, output: Outputs, session: Session, tab: str, link: str = ""
) -> Callable[[], Scenario[Any]]:
    """Opens on the link's settings. Returns a reactive calc of the scenario: its `prior`, `data` and `posterior`."""
    return tab_server("tab", TABS[tab], desk_server("desk", [tab], link))
