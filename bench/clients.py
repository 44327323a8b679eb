"""Scripted websocket clients that speak as the page does, and as the baseline's page does."""

import base64
import json
import random
import secrets

from websockets.asyncio.client import ClientConnection, connect


async def _open(url: str, inputs: dict[str, object], compression: str | None = "deflate") -> ClientConnection:
    socket = await connect(
        url.replace("http", "ws") + "websocket/",
        compression=compression,
        max_size=None,
        proxy=None,
        open_timeout=60,
        ping_interval=None,
    )
    await socket.send(json.dumps({"method": "init", "data": inputs}))
    return socket


class Client:
    """A Bayes Explorer page."""

    socket: ClientConnection
    compression: str | None = "deflate"

    def __init__(self, *, dragging: bool = False) -> None:
        """In a drag, the panels below the fold are not drawn. Otherwise each change redraws the whole page."""
        self._dragging, self._turns = dragging, 0
        self.outputs: dict[str, str] = {}
        self.kept: dict[str, str | None] = {}
        self.files: dict[str, bytes] = {}

    async def open(self, url: str, link: str, **opening: object) -> None:
        self.socket = await _open(url, {}, self.compression)
        await self.send("desk-opening", {"link": link, "base": url, "browser": secrets.token_hex(8), **opening})

    @property
    def tab(self) -> str:
        """The id of the module on show."""
        return str(self.kept["tab"]).replace("-", "_")

    async def set_input(self, name: str, value: object) -> None:
        await self.socket.send(json.dumps({"method": "update", "data": {name: value}}))

    async def start_turn(self, name: str, value: object, *, glancing: bool = False) -> None:
        self._turns += 1
        await self.set_input(name, {"number": self._turns, "value": value, "glancing": glancing})

    async def send(self, name: str, value: object, *, glancing: bool = False) -> None:
        """Set an input, and wait until the turn is over."""
        await self.start_turn(name, value, glancing=glancing)
        while await self.receive() != self._turns:
            pass

    async def receive(self) -> int | None:
        """Takes one message, and gives the number of the turn that it ends, if any."""
        message = json.loads(await self.socket.recv())
        self.outputs |= message.get("values", {})
        if wanted := message.get("custom", {}).get("bayes-piece"):
            content, at = self.files[wanted["key"]], wanted["at"]
            piece = base64.b64encode(content[at : at + wanted["length"]]).decode()
            await self.set_input(
                wanted["input"], {"key": wanted["key"], "at": at, "size": len(content), "base64": piece}
            )
        for each in message.get("inputMessages", []):
            if each["id"] == "desk-turn":
                self.kept |= each["message"]["changes"]
                return int(each["message"]["turn"])
        return None

    async def enter(self, name: str, text: str) -> None:
        await self.send(f"{self.tab}-{name}", {"text": text, "dragging": True}, glancing=self._dragging)

    async def upload(self, content: bytes) -> None:
        self.files[key := secrets.token_hex(8)] = content
        await self.send(f"{self.tab}-file", {"key": key, "name": "data"})

    async def change(self) -> None:
        self.outputs.pop(f"{self.tab}-hero", None)
        if self.tab == "normal_normal":
            await self.enter("prior_mean", str(round(random.uniform(100, 200), 4)))
        else:
            await self.enter("alpha", str(round(random.uniform(0.5, 60), 4)))
        if "<figure" not in self.outputs.get(f"{self.tab}-hero", ""):
            raise RuntimeError("The chart was not drawn.")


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
