"""Draw a chart with matplotlib, for slides, papers and notebooks."""

import io
import textwrap
import threading

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke

from modules.charts.description import Chart, Mark, ticks
from modules.charts.labels import Size, place_labels
from modules.charts.roles import BAND_OPACITY, ROLES

FORMATS = {"png": "image/png", "svg": "image/svg+xml", "pdf": "application/pdf"}
SIZE = Size(36, 19)
_POINTS_PER_PIXEL = 0.75
_one_at_a_time = threading.Lock()  # matplotlib's settings and font caches are shared by all threads.


def _draw(axes: Axes, chart: Chart, mark: Mark) -> None:
    style = ROLES[mark.role]
    width = _POINTS_PER_PIXEL * (1.3 if mark.thin else style.width)
    dashes = (0, style.dashes) if style.dashes and not mark.thin else "solid"
    # An endless density is drawn as running off the top.
    y = np.minimum(mark.y, chart.y.upper + 19 * (chart.y.upper - chart.y.lower))
    if mark.kind == "band":
        base = 0 if mark.base is None else mark.base
        axes.fill_between(mark.x, base, y, color=style.light, alpha=BAND_OPACITY * mark.opacity, linewidth=0)
    elif mark.kind == "bars":
        fill = (style.light, 0.12 if style.dashes else 0.55)
        axes.bar(mark.x + mark.shift, y, mark.width, color=fill, edgecolor=style.light, linestyle=dashes, linewidth=1.5)
    elif mark.kind == "points":
        axes.plot(
            mark.x, y, "o", color=style.light, alpha=mark.opacity, markersize=4 if mark.thin else 8, markeredgewidth=0
        )
    else:
        x, y = (mark.x.repeat(2), np.array([chart.y.lower, chart.y.upper])) if mark.kind == "rule" else (mark.x, y)
        axes.plot(
            x, y.T, color=style.light, alpha=mark.opacity, linewidth=width, linestyle=dashes, dash_capstyle="round"
        )


def to_figure(chart: Chart) -> Figure:
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.subplots()
    axes.set_xscale("log" if chart.x.log else "linear")
    for mark in chart.marks:
        _draw(axes, chart, mark)
    for axis, source, room, upright in (
        (axes.xaxis, chart.x, SIZE.width, False),
        (axes.yaxis, chart.y, SIZE.height, True),
    ):
        found = ticks(source, room, upright=upright)
        axis.set_ticks([value for value, _ in found], [text for _, text in found], fontsize=12)
        axis.set_label_text(source.label, fontsize=13, parse_math=False)
    axes.set(xlim=(chart.x.lower, chart.x.upper), ylim=(chart.y.lower, chart.y.upper), axisbelow=True)
    axes.minorticks_off()
    axes.grid(axis="y", color="#e4e2dc")
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(axis="y", length=0)
    axes.set_title(chart.title, loc="left", fontsize=15, pad=12, parse_math=False)
    for label in place_labels(chart, Size(SIZE.width - 3, SIZE.height)):
        axes.text(
            label.x, label.y, label.text, transform=axes.transAxes, ha="center", va="center", fontsize=13,
            color=ROLES[label.role].light, path_effects=[withStroke(linewidth=3, foreground="white")], parse_math=False,
        )  # fmt: skip
    if chart.note:
        figure.supxlabel(textwrap.fill(chart.note, 100), fontsize=10, color="#5d6470", parse_math=False)
    return figure


def to_file(chart: Chart, extension: str) -> bytes:
    content = io.BytesIO()
    # Journals ask for embedded TrueType fonts rather than matplotlib's default, Type 3.
    with _one_at_a_time, rc_context({"pdf.fonttype": 42}):
        to_figure(chart).savefig(content, format=extension, dpi=240)
    return content.getvalue()
