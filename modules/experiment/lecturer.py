"""The lecturer's side: start an experiment, steer it, and keep a copy in the browser."""

import secrets
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from ..export.tables import Download, csv_file
from ..model import Model
from .record import MOST_ROUNDS, Experiment, Refused, Round
from .registry import Registry, Running, Wake


class Copy(BaseModel):
    """What the lecturer's browser stores."""

    code: str
    secret: str
    experiment: Experiment


def _from_form(form: Mapping[str, str], model: Model[Any]) -> Experiment:
    texts = {name: text.strip() for name, text in form.items() if text.strip()}
    given: dict[str, object] = {name: texts[name] for name in ("question", "success", "failure") if name in texts}
    for name, label in (("low", "Lowest"), ("high", "Highest")):
        try:
            given[name] = model.observation.parse(texts[name]) if name in texts else getattr(model.observation, name)
        except ValueError as problem:
            raise Refused(f"{label} plausible value: {problem}") from None
    kind = {"tab": model.tab.key, "outcomes": model.kind == "outcomes", "whole": model.observation.whole}
    try:
        experiment = Experiment.model_validate({**given, **kind})
    except ValidationError:
        raise Refused("A question may have 200 characters, and a button 40.") from None
    if experiment.low >= experiment.high:
        raise Refused("The highest plausible value must be above the lowest.")
    if experiment.success == experiment.failure:
        raise Refused("The two buttons need different names.")
    experiment.hide_rounds = experiment.round.hidden = "hidden" in texts
    return experiment


def _new_round(experiment: Experiment) -> None:
    if len(experiment.rounds) == MOST_ROUNDS:
        raise Refused(f"An experiment has at most {MOST_ROUNDS} rounds. End it and start another.")
    experiment.round.open = False
    experiment.rounds.append(Round(hidden=experiment.round.hidden or experiment.hide_rounds))


def _steer(experiment: Experiment, action: str, argument: str) -> None:
    current = experiment.round
    if action in ("hide", "reveal"):
        current.hidden = action == "hide"
    elif experiment.ended:
        return
    elif action in ("close", "reopen"):
        current.open = action == "reopen"
    elif action == "round" and argument == str(len(experiment.rounds) + 1):
        _new_round(experiment)
    elif action == "strike" and argument in current.answers:
        current.struck.add(argument)
    elif action == "restore":
        current.struck.discard(argument)
    elif action == "end":
        experiment.ended, current.open = True, False


class Lecturer:
    """Every action names the state that it wants, so one that is repeated after a reconnection is harmless.

    Its methods raise Refused.
    """

    def __init__(self, registry: Registry, wake: Wake, browser: str) -> None:
        self._registry, self._wake, self._browser = registry, wake, browser
        self.running: Running | None = None

    @property
    def copy(self) -> dict[str, Any] | None:
        if (running := self.running) is None:
            return None
        return Copy(code=running.code, secret=running.secret, experiment=running.experiment).model_dump(mode="json")

    def start(self, form: Mapping[str, str], model: Model[Any]) -> None:
        if self.running is None or self.running.experiment.ended:
            self._take(secrets.token_urlsafe(32), _from_form(form, model))

    def resume(self, stored: object) -> None:
        try:
            copy = Copy.model_validate(stored)
        except ValidationError:
            raise Refused("This browser’s copy of that experiment cannot be read.") from None
        self._take(copy.secret, copy.experiment)

    def leave(self) -> None:
        self.running = None
        self._registry.unwatch(self._wake)

    def _take(self, secret: str, experiment: Experiment) -> Running:
        self.running = self._registry.claim(secret, self._browser, experiment)
        self._registry.watch(self._wake, self.running.code, lecturer=True)
        return self.running

    def _current(self) -> Running:
        if self.running is None:
            raise Refused("Only the browser that started an experiment can control it.")
        if self._registry.find(self.running.code) is self.running:
            return self.running
        return self._take(self.running.secret, self.running.experiment)  # It expired while this page stood open.

    def steer(self, request: str) -> None:
        running, (action, _, argument) = self._current(), request.partition(":")
        _steer(running.experiment, action, argument)
        self._registry.changed(running, for_students=True)

    def describe(self, model: Mapping[str, str]) -> None:
        """Note the link parameters of the lecturer's model, for those who open the pooled data."""
        if self.running and not self.running.experiment.ended and self.running.experiment.model != model:
            self.running.experiment.model = dict(model)
            self._registry.changed(self.running, for_students=False)


def answers_csv(experiment: Experiment) -> Download:
    rows: list[list[object]] = [["round", "order", "value", "answer", "struck_out", "question"]]
    for number, each in enumerate(experiment.rounds, 1):
        for order, (voter, value) in enumerate(each.answers.items(), 1):
            answer = experiment.written(value) if experiment.outcomes else value
            rows.append([number, order, value, answer, int(voter in each.struck), experiment.question])
    return csv_file("class-answers.csv", rows)
