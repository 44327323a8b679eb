"""Scripted websocket clients that speak as the page does, and as the baseline's page does."""

import json
import random
from typing import Any

from websockets.asyncio.client import ClientConnection, connect


async def _open(url: str, inputs: dict[str, object]) -> ClientConnection:
    socket = await connect(
        url.replace("http", "ws") + "websocket/", max_size=None, proxy=None, open_timeout=60, ping_interval=None
    )
    await socket.send(json.dumps({"method": "init", "data": inputs}))
    return socket


class Client:
    """A Bayes Explorer page."""

    socket: ClientConnection
    session = ""
    _count = 0

    async def open(self, url: str, link: str, **opening: object) -> dict[str, Any]:
        self.socket = await _open(url, {})
        self._normal = "normal" in link or "variance" in link
        return await self.send(opening=True, link=link, base=url, **opening)

    async def send(self, **event: object) -> dict[str, Any]:
        self._count += 1
        await self.socket.send(
            json.dumps({"method": "event", "tag": self._count, "args": [{"id": self._count, **event}]})
        )
        while (reply := await self.next_reply()).get("id", self._count) != self._count:
            pass
        return reply

    async def next_reply(self) -> dict[str, Any]:
        while True:
            message = json.loads(await self.socket.recv())
            self.session = message.get("config", {}).get("sessionId", self.session)
            if reply := message.get("custom", {}).get("reply") or message.get("response", {}).get("value"):
                return dict(reply)

    async def change(self) -> None:
        name, value = ("prior_mean", random.uniform(100, 200)) if self._normal else ("alpha", random.uniform(0.5, 60))
        reply = await self.send(changes={name: str(value)}, drag=True)
        if not reply["regions"]:
            raise RuntimeError("The page did not change.")


class StockClient:
    """The baseline's page, on its Beta tab."""

    async def open(self, url: str, link: str) -> None:
        inputs: dict[str, object] = {"alpha": 4, "beta": 6, "successes": 15, "trials": 20, ".clientdata_pixelratio": 1}
        for plot, width in (("beta_belief", 600), ("beta_forecast", 420)):
            sizes = {"width": width, "height": 400, "hidden": False}
            inputs |= {f".clientdata_output_{plot}_{name}": value for name, value in sizes.items()}
        self.socket = await _open(url, inputs)
        await self._charts()

    async def _charts(self) -> None:
        while "beta_belief" not in json.loads(await self.socket.recv()).get("values", {}):
            pass

    async def change(self) -> None:
        await self.socket.send(json.dumps({"method": "update", "data": {"alpha": random.uniform(0.5, 60)}}))
        await self._charts()
