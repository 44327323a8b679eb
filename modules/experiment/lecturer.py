"""The lecturer's side: start an experiment, steer it, and feed its answers to the page."""

import secrets
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from bayes_core import Data
from modules.experiment.record import MOST_ROUNDS, Experiment, Refused, Round
from modules.experiment.registry import Registry, Running, Wake
from modules.export.tables import Download, csv_file
from modules.model import Model


def _from_form(request: Mapping[str, object], model: Model[Any]) -> Experiment:
    given: dict[str, object] = {
        name: text for name in ("question", "success", "failure") if (text := str(request.get(name, "")).strip())
    }
    for name, label in (("low", "Lowest"), ("high", "Highest")):
        if text := str(request.get(name, "")).strip():
            try:
                given[name] = model.observation.parse(text)
            except ValueError as problem:
                raise Refused(f"{label} plausible value: {problem}") from None
    limits = {name: getattr(model.observation, name) for name in ("low", "high", "whole")}
    experiment = Experiment.model_validate(
        {**limits, **given, "tab": model.tab.key, "outcomes": model.kind == "outcomes"}
    )
    if experiment.low >= experiment.high:
        raise Refused("The highest plausible value must be above the lowest.")
    if experiment.success == experiment.failure:
        raise Refused("The two buttons need different names.")
    experiment.hide_rounds = experiment.round.hidden = bool(request.get("hidden"))
    return experiment


class Lecturer:
    """Every action names the state that it wants, so one that is repeated after a reconnection is harmless."""

    def __init__(self, registry: Registry, wake: Wake) -> None:
        self._registry, self._wake = registry, wake
        self.running: Running | None = None
        #: Kept so that its answers can still be downloaded.
        self.ended: Experiment | None = None
        self.problem = ""

    @property
    def supplied(self) -> tuple[str, Data] | None:
        if self.running is None:
            return None
        experiment = self.running.experiment
        return experiment.tab, Data.of([]) if experiment.round.hidden else experiment.round.data

    def handle(self, request: Mapping[str, object], model: Model[Any]) -> None:
        action = request.get("do")
        self.problem = "" if action else self.problem
        try:
            if action == "resume":
                self._take(str(request.get("secret")), Experiment.model_validate(request.get("experiment")))
            elif action == "start" and self.running is None:
                self._take(secrets.token_urlsafe(32), _from_form(request, model))
            elif action and self.running is None and not (action == "download" and self.ended):
                raise Refused("Only the browser that started an experiment can control it.")
            elif action and self.running:
                if self._registry.find(self.running.code) is not self.running:  # It expired while this page stood open.
                    self._take(self.running.secret, self.running.experiment)
                self._steer(self.running, request)
        except Refused as refusal:
            self.problem = str(refusal)
        except ValidationError:
            self.problem = "That experiment cannot be read. A question may have 200 characters, and a button 40."

    def _take(self, secret: str, experiment: Experiment) -> None:
        self.running = self._registry.claim(secret, experiment)
        self._registry.watch(self._wake, self.running.code, lecturer=True)

    def _steer(self, running: Running, request: Mapping[str, object]) -> None:
        experiment, action, value = running.experiment, request.get("do"), str(request.get("value"))
        if action in ("hide", "reveal"):
            experiment.round.hidden = action == "hide"
        elif action in ("close", "reopen"):
            experiment.round.open = action == "reopen"
        elif action == "round" and value == str(len(experiment.rounds) + 1):
            if len(experiment.rounds) == MOST_ROUNDS:
                raise Refused(f"An experiment has at most {MOST_ROUNDS} rounds. End it and start another.")
            experiment.round.open = False
            experiment.rounds.append(Round(hidden=experiment.round.hidden or experiment.hide_rounds))
        elif action == "strike" and value in experiment.round.answers:
            experiment.round.struck.add(value)
        elif action == "restore":
            experiment.round.struck.discard(value)
        elif action == "end":
            self._registry.end(running.code)
            self._registry.unwatch(self._wake)
            self.running, self.ended = None, experiment
        self._registry.changed(running.code, for_students=True)


def answers_csv(experiment: Experiment) -> Download:
    rows: list[list[object]] = [["round", "order", "value", "answer", "struck_out", "question"]]
    for number, each in enumerate(experiment.rounds, 1):
        for order, (voter, value) in enumerate(each.answers.items(), 1):
            answer = experiment.written(value) if experiment.outcomes else value
            rows.append([number, order, value, answer, int(voter in each.struck), experiment.question])
    return csv_file("class-answers.csv", rows)
