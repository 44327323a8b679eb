"""A student's side. The phone keeps its answers, and they are offered again until the experiment holds them."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from .record import CODE_LENGTH, MOST_ROUNDS, Experiment, Refused, voter_for
from .registry import IDLE_HOURS, Rate, Registry, Running, Wake

#: How many of its entries in a round a phone keeps.
MOST_ENTRIES = 8


class Answer(BaseModel):
    round: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]
    #: Counts this phone's answers in the round, so that an old one never replaces a newer.
    serial: Annotated[int, Field(ge=1, le=10**6)]
    text: Annotated[str, Field(max_length=40)]
    #: As the student saw it, to name it while the experiment is away.
    label: Annotated[str, Field(max_length=40)]


class Receipt(NamedTuple):
    state: Literal["none", "waiting", "received", "struck"]
    answer: str = ""
    #: Why the phone's latest answer was not counted.
    refusal: str = ""


class Standing(NamedTuple):
    """What a phone should show. Without an experiment, `problem` says why."""

    experiment: Experiment | None
    receipt: Receipt
    problem: str = ""


def tidy_code(text: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", text.upper())[: 2 * CODE_LENGTH]


class Student:
    def __init__(self, registry: Registry, wake: Wake, browser: str) -> None:
        self._registry, self._wake, self._browser = registry, wake, browser
        self._tries, self._joined, self._answers = Rate(8, 60), False, list[Answer]()
        self.code, self._too_many_tries = "", False

    def join(self, code: str, answers: Iterable[Answer]) -> None:
        self._too_many_tries = bool(code) and not self._tries.allows(self._registry.clock())
        if not self._too_many_tries:
            self.code, self._joined, self._answers = tidy_code(code), False, []
            for answer in answers:
                self.answer(answer)
            self._registry.watch(self._wake, self.code, lecturer=False)

    def answer(self, answer: Answer) -> None:
        """Earlier entries are kept, so that one which is refused does not take an accepted one with it."""
        entries = {(each.round, each.serial): each for each in [*self._answers, answer]}
        kept = sorted(key for key in entries if key[0] != answer.round or key[1] > answer.serial - MOST_ENTRIES)
        self._answers = [entries[key] for key in kept[-MOST_ENTRIES * MOST_ROUNDS :]]

    @property
    def latest(self) -> str:
        """Names the phone's latest entry."""
        return "".join(f"{self.code}:{each.round}:{each.serial}" for each in self._answers[-1:])

    def standing(self) -> Standing:
        """Hands in whatever the experiment does not hold yet."""
        if self._too_many_tries:
            return Standing(None, Receipt("none"), "That was too many tries. Wait a minute, then try again.")
        running = self._registry.find(self.code)
        if running is None:
            return self._without_experiment()
        # A phone that has answered was in the room already, and is never turned away.
        self._joined = self._joined or bool(self._answers) or running.joins.allows(self._registry.clock())
        if not self._joined:
            return Standing(
                None, Receipt("none"), "Too many people are joining at once. Wait ten seconds, then try again."
            )
        refusals = {answer.round: self._hand_in(running, answer) for answer in self._answers}
        return Standing(running.experiment, self._receipt(running, refusals))

    def _without_experiment(self) -> Standing:
        if self._answers:
            return Standing(None, Receipt("waiting", self._answers[-1].label))
        problem = (
            f"No experiment has the code {self.code} just now. If the code is right, this page will join when your "
            f"lecturer’s page is back. An experiment expires after {IDLE_HOURS} idle hours."
        )
        return Standing(None, Receipt("none"), problem if self.code else "")

    def _hand_in(self, running: Running, answer: Answer) -> str:
        """Why it was refused, if it was."""
        voter, experiment = voter_for(self.code, self._browser), running.experiment
        if answer.round > len(experiment.rounds):  # The lecturer's page has yet to open that round again.
            return ""
        try:
            if experiment.answer(voter, answer.round, answer.serial, answer.text):
                self._registry.changed(running, for_students=False)
                running.arrivals[answer.round, voter] = experiment.revision
        except ValueError as problem:  # A slip of the finger is of no interest once its round is over.
            return str(problem) if isinstance(problem, Refused) or answer.round == len(experiment.rounds) else ""
        return ""

    def _receipt(self, running: Running, refusals: dict[int, str]) -> Receipt:
        voter, experiment = voter_for(self.code, self._browser), running.experiment
        number = len(experiment.rounds)
        refusal = refusals[number] if number in refusals else refusals.get(number - 1, "")
        if self._answers and self._answers[-1].round > number:
            return Receipt("waiting", self._answers[-1].label)
        if voter not in experiment.round.answers:
            return Receipt("none", "", refusal)
        answer = experiment.written(experiment.round.answers[voter])
        if not running.is_safe(number, voter):
            running.waiting.add(self._wake)
            return Receipt("waiting", answer, refusal)
        return Receipt("struck" if voter in experiment.round.struck else "received", answer, refusal)
