"""The page's charts as matplotlib figures. The engine never imports this."""

from matplotlib.figure import Figure

from bayes_core.data import Data, Observations
from bayes_core.launcher import put_application_on_path


def figure(link: str, data: Observations | None = None, chart: str | None = None) -> Figure:
    """The first chart of the page that this link opens, or the one named, on its own data or on `data`."""
    put_application_on_path()
    from modules.charts.figure import to_figure
    from modules.export.figures import captioned
    from modules.state.links import from_link
    from modules.state.resolve import resolve

    state, messages = from_link(link)
    outcome = resolve(state, supplied=None if data is None else Data.of(data))
    if messages or outcome.report is None:
        raise ValueError(" ".join([*messages, outcome.problem, *outcome.ask.errors.values()]).strip())
    charts = outcome.report.charts
    if (key := chart or next(iter(charts), "")) not in charts:
        raise ValueError(f"This view has no such chart. It has: {', '.join(charts) or 'none'}.")
    return to_figure(captioned(charts[key], outcome))
