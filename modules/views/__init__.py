"""The five views. Each is a pure function of a scenario and what is asked of it, written once for every model."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..controls import Control
from ..model import Model, Scenario
from ..report import Report
from ..settings.questions import Asked, Questions
from . import check, decide, predict, sequence, update


class View(NamedTuple):
    title: str
    #: One sentence on what to look at.
    hint: str
    #: Its questions. They stay on the page while a mistake elsewhere leaves no scenario.
    controls: Callable[[Model[Any], Asked, Scenario[Any] | None], Iterable[Control]]
    report: Callable[[Scenario[Any], Asked], Report]
    #: Roughly how many numbers a report goes through, besides the data.
    effort: Callable[[Questions], int] = lambda asked: 0


VIEWS = {
    "update": View(
        "Update", "Drag a slider: the posterior settles between prior and likelihood.", update.controls, update.report
    ),
    "sequence": View(
        "Sequence", "Step through the data: each posterior is the next prior.",
        sequence.controls, sequence.report, sequence.effort,
    ),
    "predict": View(
        "Predict", "Compare with the plug-in, which takes the best fit for the truth.", predict.controls, predict.report
    ),
    "decide": View(
        "Decide", "Find the lowest point of the curve: that is the best forecast.",
        decide.controls, decide.report, decide.effort,
    ),
    "check": View("Check", "Look for your data among the data that the model makes up.", check.controls, check.report),
}  # fmt: skip
