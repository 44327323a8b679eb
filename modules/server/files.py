"""A file's content. The browser keeps it, and sends it over Shiny's connection whenever the server asks.

So the server may forget any file at any time, and no page has to wait for another to give up room.
"""

import asyncio
import base64
from collections import Counter
from contextlib import AsyncExitStack
from typing import Annotated, NamedTuple
from weakref import WeakValueDictionary

from pydantic import BaseModel, Field
from shiny import Session

from ..reading import read
from ..reading.result import MOST_BYTES, TOO_LARGE, Kind, Reading
from ..settings.sources import File
from .background import on_a_thread

#: For all pages together.
MOST_HELD_BYTES = 200 * 1024 * 1024
_PIECE_BYTES = 192 * 1024
_PATIENCE_SECONDS = 30
_LARGE_TRANSFERS = asyncio.Semaphore(8)
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class Piece(BaseModel):
    key: str
    at: int
    #: Of the whole file. None if the browser no longer has it.
    size: int | None
    base64: Annotated[str, Field(max_length=2 * _PIECE_BYTES)] = ""


class Unavailable(Exception):
    """The message is fit to show."""


class Label(NamedTuple):
    browser: str
    page: int
    key: str


class Shelf:
    """Contents held in memory, to save sending them again. When it is full, whoever has most on it loses one."""

    def __init__(self, room: int = MOST_HELD_BYTES) -> None:
        self._room, self.held = room, dict[Label, bytes]()

    def put(self, label: Label, content: bytes) -> None:
        self.held[label] = content
        while sum(map(len, self.held.values())) > self._room:
            shares = Counter[str]()
            for each, kept in self.held.items():
                shares[each.browser] += len(kept)
            ((greediest, _),) = shares.most_common(1)
            del self.held[next(each for each in self.held if each.browser == greediest)]

    def clear(self, page: int) -> None:
        self.held = {label: content for label, content in self.held.items() if label.page != page}


_shelf = Shelf()


class Files:
    """One page's."""

    def __init__(self, session: Session) -> None:
        self._session, self.browser = session, ""
        self._awaited: dict[tuple[str, int], asyncio.Future[Piece]] = {}
        self._latest: dict[Kind, tuple[object, Reading]] = {}
        session.on_ended(lambda: _shelf.clear(id(self)))

    def receive(self, piece: Piece) -> None:
        if (awaited := self._awaited.get((piece.key, piece.at))) and not awaited.done():
            awaited.set_result(piece)

    async def _piece(self, key: str, at: int) -> tuple[bytes, int]:
        awaited = self._awaited[key, at] = asyncio.get_running_loop().create_future()
        request = {"input": self._session.ns("piece"), "key": key, "at": at, "length": _PIECE_BYTES}
        try:
            await self._session.send_custom_message("bayes-piece", dict(request))
            piece = await asyncio.wait_for(awaited, _PATIENCE_SECONDS)
        except TimeoutError:
            raise Unavailable("The file did not arrive. Choose it again.") from None
        finally:
            self._awaited.pop((key, at), None)
        if piece.size is None:
            raise Unavailable("This page no longer has the file. Choose it again.")
        if piece.size > MOST_BYTES:
            raise Unavailable(TOO_LARGE)
        return base64.b64decode(piece.base64), piece.size

    async def _fetch(self, key: str, held_until_read: AsyncExitStack) -> bytes:
        first, size = await self._piece(key, 0)
        if size > _PIECE_BYTES:
            await held_until_read.enter_async_context(_LARGE_TRANSFERS)
        rest = [(await self._piece(key, at))[0][:_PIECE_BYTES] for at in range(_PIECE_BYTES, size, _PIECE_BYTES)]
        return b"".join([first, *rest])

    async def reading(self, file: File, kind: Kind) -> Reading:
        """Raises Unavailable."""
        asked, label = (file.key, file.choices), Label(self.browser, id(self), file.key)
        if kind in self._latest and self._latest[kind][0] == asked:
            return self._latest[kind][1]
        # However many tabs a browser has open, it reads one file at a time.
        async with _turns.setdefault(self.browser, asyncio.Lock()), AsyncExitStack() as stack:
            content = _shelf.held.get(label) or await self._fetch(file.key, stack)
            _shelf.put(label, content)
            source = content.decode(errors="replace") if file.pasted else content
            reading = await on_a_thread(len(content) // 4, lambda: read(source, kind, file.choices))
        self._latest[kind] = asked, reading
        return reading
