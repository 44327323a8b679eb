"""Keeps one connection from costing the others, and lets browsers cache what never changes."""

import asyncio
import contextlib
import copy

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketDisconnect

MOST_MESSAGE_BYTES = 1_000_000
_MOST_UNSENT = 32
_MOST_KEPT = 48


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

        closing = False

        def close() -> None:
            nonlocal closing
            if not closing:
                unsent.put_nowait({"type": "websocket.close", "code": 1009})
            closing = True

        async def bounded_receive() -> Message:
            message = await receive()
            too_long = len(message.get("text") or "") > MOST_MESSAGE_BYTES
            if too_long or message.get("bytes") is not None or closing:
                close()
                return {"type": "websocket.disconnect", "code": 1009}
            return message

        async def queued_send(message: Message) -> None:
            if unsent.qsize() >= _MOST_UNSENT:
                close()  # Replies build on each other, so none may be skipped; the page will reconnect.
            elif not closing:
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


class Caching:
    """Everything under lib/ has a version or a content hash in its path, so it never changes.

    Browsers may keep it, and so do we: compressing it afresh for each student would slow a class's arrival.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._kept: dict[tuple[str, bool], list[Message]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        lasting = scope["method"] == "GET" and "/lib/" in scope["path"]
        key = scope["path"], "gzip" in Headers(scope=scope).get("accept-encoding", "")
        messages = self._kept.get(key, []) if lasting else []

        async def collect(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers, lasts = MutableHeaders(scope=message), lasting and message["status"] == 200
                headers["Cache-Control"] = "public, max-age=31536000, immutable" if lasts else "no-cache"
                headers["Referrer-Policy"] = "strict-origin"  # A link may hold data.
            messages.append(message)

        if not messages:
            await self.app(scope, receive, collect)
            complete = len(messages) > 1 and messages[0]["status"] == 200 and not messages[-1].get("more_body")
            if lasting and complete and len(self._kept) < _MOST_KEPT:
                self._kept[key] = messages
        for message in messages:
            await send(copy.deepcopy(message))  # Outer layers may add to it.
        return None
