"""Away from the page, a chart needs a caption that says what it is of."""

from dataclasses import replace

from modules.charts.description import Chart
from modules.state.resolve import Outcome


def captioned(chart: Chart, outcome: Outcome) -> Chart:
    scenario, reading = outcome.scenario, outcome.dataset.reading
    column = f" ({reading.column})" if reading and reading.column else ""
    data = scenario.model.describe(scenario.data) if scenario.data.n else "none"
    return replace(
        chart, note=f"Prior: {scenario.model.name(scenario.prior)}. Data: {data}{column}. {chart.note}".strip()
    )
