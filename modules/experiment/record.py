"""An experiment's question and answers. The lecturer's browser keeps a copy, in this same form."""

import hashlib
from typing import Annotated, Literal

from pydantic import BaseModel, Field, model_validator

from bayes_core import Data

MOST_ANSWERS = 1000
MOST_ROUNDS = 12
CODE_LENGTH = 6
#: No 0, 1, I, L or O, which are misread from the back of a room.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

Value = Annotated[float, Field(ge=-1e15, le=1e15)]
Label = Annotated[str, Field(min_length=1, max_length=40)]


class Refused(ValueError):
    """The message is fit to show."""


def code_for(secret: str) -> str:
    """The code follows from the secret, slowly, so that nobody else can claim it after a restart."""
    number = int.from_bytes(hashlib.pbkdf2_hmac("sha256", secret.encode(), b"bayes-explorer", 10_000))
    return "".join(_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in range(CODE_LENGTH))


def voter_for(code: str, browser_key: str) -> str:
    """Different in every experiment, and of no use for answering as someone else."""
    return "v" + hashlib.sha256(f"{code}:{browser_key}".encode()).hexdigest()[:15]


class Round(BaseModel):
    open: bool = True
    hidden: bool = False
    #: By voter, in order of arrival. Voters start with a letter, as browsers reorder keys that look like numbers.
    answers: dict[Annotated[str, Field(max_length=20)], Value] = Field(default_factory=dict, max_length=MOST_ANSWERS)
    struck: set[str] = Field(default_factory=set, max_length=MOST_ANSWERS)

    @property
    def data(self) -> Data:
        return Data.of([value for voter, value in self.answers.items() if voter not in self.struck])


class Experiment(BaseModel):
    format: Literal[1] = 1
    tab: Annotated[str, Field(max_length=60)]
    outcomes: bool
    question: Annotated[str, Field(max_length=200)] = ""
    success: Label = "Success"
    failure: Label = "Failure"
    low: Value = -1e15
    high: Value = 1e15
    whole: bool = False
    #: Whether each new round starts hidden.
    hide_rounds: bool = False
    rounds: list[Round] = Field(default_factory=lambda: [Round()], min_length=1, max_length=MOST_ROUNDS)

    @model_validator(mode="after")
    def _answers_fit(self) -> "Experiment":
        if self.outcomes and any(value not in (0, 1) for each in self.rounds for value in each.answers.values()):
            raise ValueError("Answers must be 0 or 1.")
        return self

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def written(self, value: float) -> str:
        return (self.success if value else self.failure) if self.outcomes else f"{value:.12g}"

    def answer(self, voter: str, round_number: int, value: float) -> None:
        if round_number != len(self.rounds) or not self.round.open:
            raise Refused("That round has closed, so the answer was not counted.")
        if voter not in self.round.answers and len(self.round.answers) >= MOST_ANSWERS:
            raise Refused(f"This round is full: it takes {MOST_ANSWERS:,} answers.")
        if self.round.answers.get(voter) != value:
            self.round.struck.discard(voter)
        self.round.answers[voter] = value
