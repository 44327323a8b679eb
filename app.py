"""Bayes Explorer, for `shiny run app.py` and for Posit's hosts."""

from shiny import Inputs, Outputs, Session

from modules.server.application import ExplorerApp, page_ui
from modules.server.class_module import class_server, class_tools, class_ui
from modules.server.desk_module import desk_server
from modules.server.tab_module import tab_server, tab_ui
from modules.tabs import TABS

app_ui = page_ui(
    "desk",
    [tab_ui(tab.id, tab) for tab in TABS.values()],
    class_ui("class"),
    tools=class_tools("class"),
)


def server(input: Inputs, output: Outputs, session: Session) -> None:
    # The link, the view on show, and the one history behind Undo and Redo.
    desk = desk_server("desk", list(TABS))
    # Each tab: inputs → settings → data → scenario → report → outputs.
    for tab in TABS.values():
        tab_server(tab.id, tab, desk)
    # The room's phones can supply a tab's data.
    class_server("class", desk)


app = ExplorerApp(app_ui, server)
