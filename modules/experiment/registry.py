"""The experiments in this process's memory, and the pages that watch them."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import compare_digest

from modules.experiment.record import Experiment, Refused, code_for

MOST_EXPERIMENTS = 100
IDLE_HOURS = 3
MOST_JOINS, JOIN_SECONDS = 600, 10

Wake = Callable[[], None]


class Rate:
    """Allows so many events in any stretch of so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=most)
        self._seconds = seconds

    def allows(self, now: float) -> bool:
        if len(self._times) == self._times.maxlen and now - self._times[0] < self._seconds:
            return False
        self._times.append(now)
        return True


@dataclass
class Running:
    code: str
    secret: str
    experiment: Experiment
    active: float
    joins: Rate = field(default_factory=lambda: Rate(MOST_JOINS, JOIN_SECONDS))


class Registry:
    """Used from the event loop only, so it needs no locks."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self._running: dict[str, Running] = {}
        # By code, whether or not it exists: students may be back before their lecturer after a restart.
        self._watchers: dict[Wake, tuple[str, bool]] = {}

    def find(self, code: str) -> Running | None:
        oldest = self.clock() - IDLE_HOURS * 3600
        self._running = {key: each for key, each in self._running.items() if each.active > oldest}
        return self._running.get(code)

    def claim(self, secret: str, experiment: Experiment) -> Running:
        """The experiment that this secret controls, started from the copy given if it is not here."""
        code = code_for(secret)
        if running := self.find(code):
            if not compare_digest(running.secret.encode(), secret.encode()):
                raise Refused("Another experiment has this code. Start a new one.")
            return running
        if len(self._running) >= MOST_EXPERIMENTS:
            raise Refused(f"This server is running its limit of {MOST_EXPERIMENTS} experiments. Try again later.")
        self._running[code] = Running(code, secret, experiment, self.clock())
        self.changed(code, for_students=True)
        return self._running[code]

    def end(self, code: str) -> None:
        self._running.pop(code, None)
        self.changed(code, for_students=True)

    def changed(self, code: str, *, for_students: bool) -> None:
        if code in self._running:
            self._running[code].active = self.clock()
        for wake, (watched, lecturer) in self._watchers.items():
            if watched == code and (lecturer or for_students):
                wake()

    def watch(self, wake: Wake, code: str, *, lecturer: bool) -> None:
        self._watchers[wake] = code, lecturer

    def unwatch(self, wake: Wake) -> None:
        self._watchers.pop(wake, None)
