"""The five views. Each is a function of the scenario, written once for every model."""

from collections.abc import Callable
from typing import Any, NamedTuple

from modules.entries import Entries
from modules.model import Scenario
from modules.report import Report
from modules.views import check, decide, predict, sequence, update


class View(NamedTuple):
    title: str
    #: One sentence on what to look at.
    hint: str
    report: Callable[[Scenario[Any], Entries], Report]


VIEWS = {
    "update": View("Update", "Drag a slider: the posterior settles between prior and likelihood.", update.report),
    "sequence": View("Sequence", "Step through the data: each posterior is the next prior.", sequence.report),
    "predict": View("Predict", "Compare with the plug-in, which takes the best fit for the truth.", predict.report),
    "decide": View("Decide", "Find the lowest point of the curve: that is the best forecast.", decide.report),
    "check": View("Check", "Look for your data among the data that the model makes up.", check.report),
}
