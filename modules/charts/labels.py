"""Put each label beside its own mark, clear of the other marks and labels."""

from typing import NamedTuple

import numpy as np

from bayes_core.distributions import Floats
from modules.charts.description import Chart, Mark

_LETTER, _LINE, _GAP = 0.56, 1.25, 0.4
_ALONG = np.linspace(0, 1, 61)
#: Where a label may lie from its anchor, in half-boxes, and the cost of each place.
_ACROSS, _UP = np.array([0, 1, -1, 0.6, -0.6, 1, -1, 0]), np.array([1, 1, 1, 1.6, 1.6, -1, -1, -1])
_PLACE_COST = np.array([0, 0.15, 0.2, 0.4, 0.4, 0.8, 0.8, 0.7])


class Size(NamedTuple):
    """A plotting area, in ems of its labels."""

    width: float
    height: float


class Label(NamedTuple):
    """Centred at shares of the width from the left and of the height from the bottom."""

    text: str
    role: str
    x: float
    y: float


def _outline(chart: Chart, mark: Mark, size: Size) -> tuple[Floats, Floats]:
    """Evenly spaced points along a mark, in ems."""
    x, y = chart.x.share(mark.x + mark.shift), chart.y.share(mark.y if mark.y.ndim == 1 else mark.y[0])
    x, y = np.minimum(np.maximum(x, 0), 1) * size.width, np.minimum(np.maximum(y, 0), 1) * size.height
    if mark.kind == "rule":
        return np.full(21, x[0]), _ALONG[::3] * size.height
    if mark.kind == "bars":
        half = mark.width / 2 / (chart.x.upper - chart.x.lower) * size.width
        sides, heights = np.array([0, -1, 1, -1, 1, -1, 1, -1, 1, 0]), np.array([10, 10, 10, 8, 8, 5, 5, 2, 2, 9]) / 10
        return (x + half * sides[:, None]).ravel(), (y * heights[:, None]).ravel()
    if mark.kind == "points" or len(x) < 2:
        return x[:60], y[:60]
    length = np.zeros(len(x))
    np.cumsum(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]), out=length[1:])
    steps = length[-1] * _ALONG
    return np.interp(steps, length, x), np.interp(steps, length, y)


def place_labels(chart: Chart, size: Size) -> list[Label]:
    solid = [m for m in chart.marks if len(m.x) and (m.label or (m.kind != "band" and m.opacity == 1 and not m.thin))]
    if not solid:
        return []
    outlines = [_outline(chart, mark, size) for mark in solid]
    all_x, all_y = (np.concatenate(part).astype(np.float32) for part in zip(*outlines, strict=True))
    owner = np.repeat(np.arange(len(solid)), [len(x) for x, _ in outlines])
    placed: list[tuple[float, float, float]] = []
    labels = []
    # The last mark is drawn on top and matters most, so it chooses first.
    for index, mark in reversed(list(enumerate(solid))):
        if not mark.label:
            continue
        x, y = outlines[index]
        anchors = np.arange(len(mark.x)) if mark.kind == "bars" else np.append(np.arange(0, len(x), 4), y.argmax())
        x, y, half = x[anchors, None], y[anchors, None], _LETTER * len(mark.label) / 2
        others = owner != index
        nearest = ((x - all_x[others]) ** 2 + (y - all_y[others]) ** 2).min(axis=1, initial=2.0, keepdims=True)
        ideal_x, ideal_y = x + _ACROSS * (half + _GAP), y + _UP * (_LINE / 2 + _GAP / 2)
        at_x = np.minimum(np.maximum(ideal_x, half + 0.2), size.width - half).ravel()
        at_y = np.minimum(np.maximum(ideal_y, _LINE * 0.7), size.height - _LINE / 2).ravel()
        cost = (_PLACE_COST + (2 - nearest) * (mark.kind != "bars") - y / (y.max() + 1)).ravel()
        cost += 0.1 * np.abs(at_x - ideal_x.ravel()) + np.abs(at_y - ideal_y.ravel())
        crossed = np.abs(at_x.astype(np.float32)[:, None] - all_x) < half + 0.2
        crossed &= np.abs(at_y.astype(np.float32)[:, None] - all_y) < _LINE * 0.6
        cost += 3 * np.sqrt(np.count_nonzero(crossed, axis=1))
        for other_x, other_y, other_half in placed:
            cost += 50 * ((np.abs(at_x - other_x) < half + other_half + _GAP) & (np.abs(at_y - other_y) < _LINE))
        best = int(cost.argmin())
        best_x, best_y = float(at_x[best]), float(at_y[best])
        while any(abs(best_x - ox) < half + oh and abs(best_y - oy) < _LINE * 0.99 for ox, oy, oh in placed):
            best_y += _LINE if float(at_y[best]) < size.height / 2 else -_LINE
        placed.append((best_x, best_y, half))
        labels.append(Label(mark.label, mark.role, best_x / size.width, best_y / size.height))
    return labels
