"""A student's phone: the question, and one answer for each round."""

import re
from collections.abc import Mapping
from html import escape

from modules.controls import Field
from modules.experiment.record import CODE_LENGTH, Experiment, voter_for
from modules.experiment.registry import IDLE_HOURS, Rate, Registry, Wake
from modules.formatting import significant
from modules.page.widgets import alert, invalid


def tidy_code(text: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", text.upper())[: 2 * CODE_LENGTH]


class Student:
    def __init__(self, registry: Registry, wake: Wake, code: str, browser_key: str) -> None:
        self._registry, self._wake, self._key = registry, wake, browser_key
        self._code, self._joined = tidy_code(code), False
        self._tries = Rate(8, 60)
        registry.watch(wake, self._code, lecturer=False)

    def handle(self, request: Mapping[str, object]) -> dict[str, object]:
        problem = ""
        if request.get("do") == "join":
            if not self._tries.allows(self._registry.clock()):
                return self._reply(_code_form("That was too many tries. Wait a minute, then try again."))
            self._code, self._joined = tidy_code(str(request.get("code", ""))), False
            self._registry.watch(self._wake, self._code, lecturer=False)
        running = self._registry.find(self._code)
        if running is None:
            unknown = (
                f"No experiment has the code {self._code}. Check it with your lecturer: "
                f"it may have ended, or expired after {IDLE_HOURS} idle hours."
            )
            return self._reply(_code_form(unknown if self._code else ""))
        self._joined = self._joined or running.joins.allows(self._registry.clock())
        if not self._joined:
            return self._reply(_code_form("Too many people are joining at once. Wait ten seconds, then try again."))
        voter, experiment = voter_for(self._code, self._key), running.experiment
        if request.get("do") == "answer":
            try:
                field = Field("answer", "", 0, experiment.low, experiment.high, whole=experiment.whole)
                experiment.answer(voter, int(str(request.get("round"))), field.parse(str(request.get("answer", ""))))
                self._registry.changed(self._code, for_students=False)
            except ValueError as error:
                problem = str(error)
        elif request.get("do") not in (None, "join"):
            problem = "Only the browser that started the experiment can do that."
        return self._reply(_ballot(self._code, experiment, experiment.round.answers.get(voter), problem))

    def _reply(self, html: str) -> dict[str, object]:
        return {"regions": {"ballot": html}, "page": {"mode": "student"}, "link": f"?join={self._code}"}


def _code_form(problem: str) -> str:
    return (
        '<form data-experiment="join" id="join-form"><h2>Join a class experiment</h2><label for="code">Code</label>'
        '<input id="code" name="code" autocomplete="off" autocapitalize="characters" '
        f'maxlength="20"{invalid("code", problem)}>'
        f'{alert("code", problem)}<button class="primary">Join</button></form>'
    )


def _ballot(code: str, experiment: Experiment, answer: float | None, problem: str) -> str:
    number, current = len(experiment.rounds), experiment.round
    question = experiment.question or ("What did you get?" if experiment.outcomes else "What did you measure?")
    send = ""
    if not current.open:
        entry = "<p>This round is closed.</p>"
    elif experiment.outcomes:
        entry = "".join(
            f'<button class="large" name="answer" value="{value}" aria-pressed="{str(answer == value).lower()}">'
            f"{escape(experiment.written(value))}</button>"
            for value in (1, 0)
        )
    else:
        limits = [
            f"{word} {significant(end, 10)}"
            for word, end in (("from", experiment.low), ("up to", experiment.high))
            if abs(end) < 1e15
        ]
        entry = (
            f'<label for="number">Your number{escape(", " * bool(limits) + " ".join(limits))}</label>'
            f'<input id="number" name="answer" autocomplete="off" maxlength="40"'
            f"{' inputmode=decimal' * (experiment.low >= 0)}{invalid('answer', problem)}>"
        )
        send = '<button class="primary">Send</button>'
    status = "You have not answered yet." if answer is None else f"✓ Received: {escape(experiment.written(answer))}."
    status += " You can change it." * (answer is not None and current.open)
    pooled = not current.hidden and (answer is not None or not current.open)
    explore = (
        f'<a href="?pooled={code}" target="_blank" data-explore>Explore the class’s data with a prior of your own</a>'
    )
    return (
        f'<form data-experiment="answer" id="round-{number}">'
        f'<p class="note">Round {number}</p><h2>{escape(question)}</h2>'
        f'<input type="hidden" name="round" value="{number}">{entry}{alert("answer", problem)}{send}'
        f'<p role="status" id="receipt">{status}</p>{explore * pooled}</form>'
    )
