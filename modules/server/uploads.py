"""Receive a file into memory. It never touches the disk, and goes when its page does."""

from collections.abc import Mapping

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse

from modules.reading.result import MOST_BYTES, TOO_LARGE
from modules.server.visit import Visit

#: For all pages together.
MOST_HELD_BYTES = 200 * 1024 * 1024


class Uploads:
    def __init__(self, visits: Mapping[str, Visit]) -> None:
        self._visits = visits
        self._arriving = 0

    def _held(self) -> int:
        pages = [visit.explorer for visit in self._visits.values()]
        contents = [page.incoming or b"" for page in pages]
        return sum(map(len, contents)) + sum(len(f.content) for page in pages for f in list(page.reader.files.values()))

    async def receive(self, request: Request) -> PlainTextResponse:
        visit = self._visits.get(request.path_params["session"])
        if visit is None:
            return PlainTextResponse("No such page is open.", 404)
        visit.explorer.incoming = None
        if int(request.headers.get("content-length", 0)) > MOST_BYTES:
            return PlainTextResponse(TOO_LARGE, 413)
        content, room = bytearray(), MOST_HELD_BYTES - self._held()
        try:
            async for chunk in request.stream():
                content += chunk
                self._arriving += len(chunk)
                if len(content) > MOST_BYTES:
                    return PlainTextResponse(TOO_LARGE, 413)
                if self._arriving > room:
                    return PlainTextResponse("The server is holding all the files that it can.", 503)
        except ClientDisconnect:
            return PlainTextResponse("The upload was cut off.", 400)
        finally:
            self._arriving -= len(content)
        visit.explorer.incoming = bytes(content)
        return PlainTextResponse("Received.")
