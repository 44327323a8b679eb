"""Keeps one connection from costing the others, and lets browsers cache what never changes."""

import asyncio
import contextlib

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

MOST_MESSAGE_BYTES = 1_000_000
_MOST_UNSENT = 32


class SocketGuard:
    """Bounds incoming messages, and queues outgoing ones.

    Shiny sends while it holds the whole process's lock, so a client that stopped reading would stall everyone.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            return await self.app(scope, receive, send)
        unsent: asyncio.Queue[Message | None] = asyncio.Queue()

        async def bounded_receive() -> Message:
            message = await receive()
            too_long = len(message.get("text") or "") > MOST_MESSAGE_BYTES
            if too_long or message.get("bytes") is not None or unsent.qsize() > _MOST_UNSENT:
                unsent.put_nowait({"type": "websocket.close", "code": 1009})
                return {"type": "websocket.disconnect", "code": 1009}
            return message

        async def queued_send(message: Message) -> None:
            if unsent.qsize() <= _MOST_UNSENT:
                unsent.put_nowait(message)

        async def deliver() -> None:
            with contextlib.suppress(OSError, RuntimeError, WebSocketDisconnect):  # The client has gone.
                while message := await unsent.get():
                    await send(message)

        delivery = asyncio.create_task(deliver())
        try:
            await self.app(scope, bounded_receive, queued_send)
        finally:
            unsent.put_nowait(None)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(delivery, 2)
        return None


class CacheHeaders:
    """Everything under lib/ has a version or a content hash in its path."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                lasting = "/lib/" in scope["path"] and message["status"] == 200
                headers = MutableHeaders(scope=message)
                headers["Cache-Control"] = "public, max-age=31536000, immutable" if lasting else "no-cache"
                headers["Referrer-Policy"] = "strict-origin"  # A link may hold data.
            await send(message)

        await self.app(scope, receive, with_headers if scope["type"] == "http" else send)
