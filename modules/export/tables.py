"""Numbers and observations as CSV, at full precision."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..controls import Entry
from ..model import Scenario
from ..report import Report
from ..state.outcome import Outcome


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


def _inert(cell: object) -> object:
    """Spreadsheets run text that starts like a formula; an apostrophe keeps it text."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_file(name: str, rows: Iterable[Sequence[object]]) -> Download:
    text = io.StringIO()
    # Quoting all text keeps a semicolon in it from starting a new cell where that is the separator.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_inert(cell) for cell in row] for row in rows)
    return Download(name, "text/csv", text.getvalue().encode("utf-8-sig"))


def _column(outcome: Outcome) -> str:
    return outcome.dataset.reading.column if outcome.dataset.reading else ""


def numbers_csv(outcome: Outcome, scenario: Scenario[Any], report: Report) -> Download:
    model, prior = scenario.model, scenario.model.prior_for(scenario.prior)
    entries = [*outcome.layout.controls.values(), *map(prior.entry, prior.settings)]
    settings = {each.name: each.value for each in entries if isinstance(each, Entry)}
    settings = {name: str(int(value)) if isinstance(value, bool) else value for name, value in settings.items()}
    rows: list[Sequence[object]] = [("name", "value", "note")]
    rows += [(n.name, n.value, n.text if n.value is None else "") for n in report.numbers.values()]
    rows += [(f"setting.{name}", value, "") for name, value in {"model": model.key, **settings}.items()]
    if column := _column(outcome):
        rows.append(("data.column", column, ""))
    if success := outcome.dataset.success:
        rows.append(("data.success", success, ""))
    return csv_file(f"{model.key}-{outcome.view}.csv", rows)


def values_csv(outcome: Outcome) -> Download:
    values = outcome.dataset.data.values
    rows = [] if values is None else values[:, None].tolist()
    return csv_file("values.csv", [[outcome.dataset.meaning or "value"], *rows])
