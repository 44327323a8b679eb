"""A student's page in a class experiment."""

from typing import Annotated

from pydantic import BaseModel, Field
from shiny import Inputs

from ..experiment.ballot import ballot_html, code_form, explore_link, receipt_html
from ..experiment.record import MOST_ROUNDS
from ..experiment.registry import Registry, Wake
from ..experiment.student import MOST_ENTRIES, Answer, Receipt, Student
from .bindings import Steady
from .desk import Desk, Opening

#: In the page's copy of itself: which entry was received, as what, and the link that was given at the end.
_REMEMBERED = ("received", "received-as", "final-link")


class Joining(BaseModel):
    code: Annotated[str, Field(max_length=100)] = ""
    #: What the phone has kept of its answers in that experiment.
    answers: Annotated[list[Answer], Field(max_length=MOST_ROUNDS * MOST_ENTRIES)] = []
    #: Whether it is showing that experiment's question already.
    showing: bool = False


class Phone:
    def __init__(
        self, input: Inputs, id: str, desk: Desk, registry: Registry, wake: Wake, opening: Opening, code: str
    ) -> None:
        self._id, self._desk, self._student = id, desk, Student(registry, wake, opening.browser)
        self.ballot, self.receipt = Steady("", "ballot"), Steady("", "receipt")
        desk.notes.set({name: opening.kept[name] for name in _REMEMBERED if name in opening.kept})
        self._join(Joining.model_validate({**opening.classroom, "code": code[:100]}))

        @desk.on(input.join, Joining)
        def _(joining: Joining) -> None:
            self._join(joining)
            self.refresh()

        @desk.on(input.answer, Answer)
        def _(answer: Answer) -> None:
            self._student.answer(answer)
            self.refresh()

    def _join(self, joining: Joining) -> None:
        self._student.join(joining.code, joining.answers)
        self._showing = joining.showing
        self._desk.page.set({"join": self._student.code})

    def refresh(self) -> None:
        experiment, receipt, problem = self._student.standing()
        if experiment:
            self._showing = True
            self.ballot.set(ballot_html(self._id, experiment, receipt.answer))
        elif self._showing and receipt.state == "none":  # The question stays up, so that it can be answered meanwhile.
            receipt = Receipt("none", refusal="Your lecturer’s page is away. You can answer, and it will be handed in.")
        elif not self._showing:
            self.ballot.set(code_form(self._id, problem))
        link = explore_link(self._student.code, experiment, receipt) if experiment else ""
        notes = self._desk.notes.now
        if experiment:
            received = self._student.latest if receipt.state == "received" else ""
            final = link if experiment.ended else ""
            self._desk.notes.set(dict(zip(_REMEMBERED, (received, receipt.answer, final), strict=True)))
        elif receipt.state == "waiting" and notes.get("received") == self._student.latest:
            receipt, final = Receipt("received", notes.get("received-as", "")), notes.get("final-link", "")
            link = final if final.startswith("?") else ""
        self.receipt.set(receipt_html(receipt, link, is_open=experiment is not None and experiment.round.open))
