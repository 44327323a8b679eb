"""A loopback relay that can delay, cut or silently swallow a connection."""

import asyncio
import contextlib
import threading
from typing import Self

from bench.servers import free_port


class Relay:
    def __init__(self, target_port: int, round_trip: float = 0) -> None:
        self._target, self._delay = target_port, round_trip / 2
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        #: While set, requests still reach the server, but nothing comes back.
        self.swallowing = False
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()

    def __enter__(self) -> Self:
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._join, "127.0.0.1", self.port)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        asyncio.run_coroutine_threadsafe(asyncio.sleep(self._delay + 0.1), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self) -> None:
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    async def _join(self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers |= {to_client, to_server}
        await asyncio.gather(
            self._pump(from_client, to_server, back=False), self._pump(from_server, to_client, back=True)
        )
        self._writers -= {to_client, to_server}

    async def _pump(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, back: bool) -> None:
        dead = False
        with contextlib.suppress(OSError):
            while chunk := await reader.read(65536):
                dead |= back and self.swallowing
                if not dead:
                    self._loop.call_later(self._delay, writer.write, chunk)
        self._loop.call_later(self._delay + 0.01, writer.close)
