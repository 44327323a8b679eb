"""The page's charts as matplotlib figures. The engine never imports this."""

from bayes_explorer.export.figures import figure_of_link
from matplotlib.figure import Figure

from bayes_core.data import Data, Observations


def figure(link: str, data: Observations | None = None, chart: str | None = None) -> Figure:
    """The first chart of the page that this link opens, or the one named, on its own data or on `data`."""
    drawn: Figure = figure_of_link(link, None if data is None else Data.of(data), chart)
    return drawn
