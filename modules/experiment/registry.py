"""The experiments in this process's memory, and the pages that watch them."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import compare_digest

from .record import Experiment, Refused, code_for

MOST_EXPERIMENTS, MOST_FOR_ONE_BROWSER = 100, 5
IDLE_HOURS = 3
MOST_JOINS, JOIN_SECONDS = 600, 10
#: Revisions jump by this when an experiment comes back from a copy, past any that a lost server gave out.
_REVISIONS_A_RUN = 1_000_000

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


@dataclass(eq=False)
class Running:
    """The server may be lost at any moment, so an answer is safe only once the lecturer's browser has stored it."""

    code: str
    secret: str
    browser: str
    experiment: Experiment
    active: float
    #: The latest revision that the lecturer's browser has stored, and the one in which each answer came.
    stored: int = 0
    arrivals: dict[tuple[int, str], int] = field(default_factory=dict)
    #: Pages whose answer is not stored yet.
    waiting: set[Wake] = field(default_factory=set)
    joins: Rate = field(default_factory=lambda: Rate(MOST_JOINS, JOIN_SECONDS))

    def is_safe(self, round_number: int, voter: str) -> bool:
        return self.arrivals.get((round_number, voter), 0) <= self.stored

    def now_stored(self, revision: int) -> None:
        if self.stored < revision <= self.experiment.revision:
            self.stored, waiting, self.waiting = revision, self.waiting, set()
            for wake in waiting:
                wake()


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

    def claim(self, secret: str, browser: str, experiment: Experiment) -> Running:
        """The experiment that this secret controls, started from the copy given if it is not here."""
        code = code_for(secret)
        if running := self.find(code):
            if not compare_digest(running.secret.encode(), secret.encode()):
                raise Refused("Another experiment has this code. Start a new one.")
            return running
        own = [each for each in self._running.values() if each.browser == browser]
        self._make_room(own, MOST_FOR_ONE_BROWSER, "This browser is running {} experiments already. End one first.")
        everyone = list(self._running.values())
        self._make_room(
            everyone, MOST_EXPERIMENTS, "This server is running its limit of {} experiments. Try again later."
        )
        experiment.revision += _REVISIONS_A_RUN
        self._running[code] = Running(code, secret, browser, experiment, self.clock())
        self.changed(self._running[code], for_students=True)
        return self._running[code]

    def _make_room(self, among: list[Running], most: int, refusal: str) -> None:
        """One that nobody is steering gives way. Its lecturer's copy and the phones would bring it back whole."""
        if len(among) < most:
            return
        steered = {code for code, lecturer in self._watchers.values() if lecturer}
        spare = [each for each in among if each.experiment.ended or each.code not in steered]
        if not spare:
            raise Refused(refusal.format(most))
        del self._running[min(spare, key=lambda each: (each.experiment.under_way, each.active)).code]

    def changed(self, running: Running, *, for_students: bool) -> None:
        running.active = self.clock()
        running.experiment.revision += 1
        for wake, (watched, lecturer) in self._watchers.items():
            if watched == running.code and (lecturer or for_students):
                wake()

    def watch(self, wake: Wake, code: str, *, lecturer: bool) -> None:
        self._watchers[wake] = code, lecturer

    def unwatch(self, wake: Wake) -> None:
        self._watchers.pop(wake, None)
