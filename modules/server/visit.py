"""One browser's connection: which kind of page it is, and where its work runs."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl

from pydantic import ValidationError

from modules import classroom
from modules.experiment.hosting import Hosting
from modules.experiment.registry import Registry
from modules.experiment.student import Student
from modules.page.events import Event
from modules.page.explorer import Explorer, Reply, difference

#: A slider step that last took less than this is answered at once, without the cost of a thread.
_QUICK_SECONDS = 0.012
#: Slow pages queue among themselves, so they cannot take the threads that answer everyone else.
_SLOW_SECONDS = 0.05
_ORDINARY, _SLOW = ThreadPoolExecutor(3, "ordinary"), ThreadPoolExecutor(2, "slow")
_REFRESH_SECONDS = 0.08
_MOST_WAITING = 4
FAILED = "Something went wrong, so there is nothing to show. Change an entry or press Reset."

log = logging.getLogger("bayes_explorer")


class Visit:
    def __init__(self, registry: Registry, send: Callable[[Reply], Awaitable[None]]) -> None:
        self.explorer = Explorer()
        self._registry, self._send = registry, send
        self._hosting = Hosting(registry, self._wake)
        self._student: Student | None = None
        self._turn = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._refresh: asyncio.TimerHandle | None = None
        self._extra_regions: dict[str, str] = {}
        self._opened = False

    async def receive(self, message: object = None) -> Reply | None:
        """The reply, if it is quick. Otherwise it is sent later, and Shiny's lock is free meanwhile."""
        try:
            event = Event.model_validate(message)
        except ValidationError:
            return {"refused": "That was more than the page can take, or not something that it understands."}
        if len(self._tasks) >= _MOST_WAITING or not (self._opened or event.opening or event.restore):
            return {"id": event.id, "refused": "The page is not ready for that yet."}
        self._opened |= event.opening
        if event.opening and "join" in (link := dict(parse_qsl(event.link.removeprefix("?"), keep_blank_values=True))):
            self._student = Student(self._registry, self._wake, link["join"], str(event.experiment.get("key")))
        quick = self.explorer.seconds < _QUICK_SECONDS and self.explorer.is_small_step(event)
        if not self._tasks and (quick or self._student):
            return await self._answer(event, None)
        self._later(event)
        return None

    def close(self) -> None:
        self._registry.unwatch(self._wake)
        for pending in (*self._tasks, self._refresh):
            if pending:
                pending.cancel()

    def _later(self, event: Event) -> None:
        async def work() -> None:
            async with self._turn:
                slow = event.upload or event.chart or self.explorer.seconds > _SLOW_SECONDS
                reply = await self._answer(event, _SLOW if slow else _ORDINARY)
            await self._send(reply)

        task = asyncio.create_task(work())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _wake(self) -> None:
        """Redraw soon. A burst of answers becomes one redraw, and redraws never pile up."""

        def refresh() -> None:
            self._refresh = None
            self._wake() if self._tasks else self._later(Event())

        self._refresh = self._refresh or asyncio.get_running_loop().call_later(_REFRESH_SECONDS, refresh)

    async def _answer(self, event: Event, threads: ThreadPoolExecutor | None) -> Reply:
        try:
            if self._student:
                return {"id": event.id, **self._student.handle(event.experiment)}
            event, extra = self._hosting.before(event, self.explorer)
            if threads is None:
                reply = self.explorer.handle(event)
            else:
                reply = await asyncio.get_running_loop().run_in_executor(threads, self.explorer.handle, event)
            return {"id": event.id, **self._with_room(reply), **extra}
        except Exception as error:
            # The message may quote the reader's data, so only the kind and the place are logged.
            log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
            return {"id": event.id, **self.explorer.blank(FAILED)}

    def _with_room(self, reply: Reply) -> Reply:
        regions, offered = reply.get("regions"), classroom.addresses()
        if isinstance(regions, dict):
            chosen = self.explorer.state.get("_address", "")
            base = chosen if chosen in offered else offered[0] if offered else self.explorer.base
            now = {"welcome": classroom.welcome(base), **self._hosting.regions(self.explorer, base)}
            regions |= difference(self._extra_regions, now)
            self._extra_regions, self.explorer.base = now, base
        return reply
