"""Assemble the Shiny app."""

import gc
import hashlib
import sys
from pathlib import Path

from shiny import App, Inputs, Outputs, Session, ui
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from modules.charts.svg import role_css
from modules.experiment.registry import Registry
from modules.page.events import Event
from modules.page.explorer import Explorer
from modules.server.middleware import Caching, SocketGuard
from modules.server.shiny_internals import QuietApp
from modules.server.uploads import Uploads
from modules.server.visit import Visit
from modules.tabs import MODELS


def _prepare_process() -> None:
    for model in MODELS:  # So that nobody's first chart waits for a formula to be converted.
        Explorer().handle(Event(opening=True, link=f"model={model.key}"))
    # A thread that is reading a file gives way to the event loop this often; the default is 5 ms.
    sys.setswitchinterval(0.0005)
    # Libraries' objects live for ever, so full collections need not walk them.
    gc.freeze()


async def _health(request: Request) -> PlainTextResponse:
    return PlainTextResponse("ok")


def create_app(www: Path) -> App:
    registry = Registry()
    visits: dict[str, Visit] = {}

    def server(input: Inputs, output: Outputs, session: Session) -> None:
        visit = visits[session.id] = Visit(registry, lambda reply: session.send_custom_message("reply", reply))
        session.set_message_handler("event", visit.receive)  # type: ignore[arg-type]  # Replies are JSON.
        session.set_message_handler("ping", lambda: None)
        # Shiny's own uploads have no size limit, and go to disk.
        session.set_message_handler("uploadInit", None)
        session.on_ended(lambda: visits.pop(session.id).close())

    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(www.glob("*.*")))).hexdigest()
    assets = f"lib/explorer-{digest[:12]}"
    shell = (
        (www / "index.html").read_text(encoding="utf-8").replace("{assets}", assets).replace("/*roles*/", role_css())
    )
    app = QuietApp(ui.page_html(shell), server, static_assets={f"/{assets}": www})
    app.sanitize_errors = True
    app.starlette_app.router.routes[:0] = [
        Route("/health", _health),
        Route("/session/{session}/file", Uploads(visits).receive, methods=["POST"]),
    ]
    app.starlette_app.add_middleware(GZipMiddleware, compresslevel=6)
    app.starlette_app.add_middleware(Caching)
    app.starlette_app.add_middleware(SocketGuard)
    _prepare_process()
    return app
