"""Put each label beside its own mark, clear of the other marks and labels."""

from typing import NamedTuple

import numpy as np

from bayes_core.distributions import Floats
from modules.charts.description import Chart, Mark
from modules.charts.roles import ROLES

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


class _Box(NamedTuple):
    """A centre, half a width and half a height, in ems."""

    x: float
    y: float
    half: float
    tall: float

    def overlaps(self, other: "_Box") -> bool:
        return abs(self.x - other.x) < self.half + other.half and abs(self.y - other.y) < self.tall + other.tall


def _wrapped(text: str, size: Size) -> list[str]:
    """On a narrow chart, a long label takes two lines."""
    first, _, rest = text.partition(" ")
    return [first, rest] if len(first) > 1 and len(rest) > 1 and _LETTER * len(text) > 0.36 * size.width else [text]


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
    solid = [
        m for m in chart.marks if len(m.x) and (m.label or (m.kind != "band" and m.opacity == 1 and m.y.ndim == 1))
    ]
    if not solid:
        return []
    outlines = [_outline(chart, mark, size) for mark in solid]
    all_x, all_y = (np.concatenate(part).astype(np.float32) for part in zip(*outlines, strict=True))
    owner = np.repeat(np.arange(len(solid)), [len(x) for x, _ in outlines])
    placed: list[_Box] = []
    labels = []
    # The boldest mark matters most, so it chooses first.
    for index, mark in sorted(enumerate(solid), key=lambda pair: (-ROLES[pair[1].role].width, -pair[0])):
        if not mark.label:
            continue
        x, y = outlines[index]
        anchors = np.arange(len(mark.x)) if mark.kind == "bars" else np.append(np.arange(0, len(x), 4), y.argmax())
        lines = _wrapped(mark.label, size)
        x, y, half = x[anchors, None], y[anchors, None], _LETTER * max(map(len, lines)) / 2
        tall, others = _LINE * len(lines) / 2, owner != index
        nearest = ((x - all_x[others]) ** 2 + (y - all_y[others]) ** 2).min(axis=1, initial=2.0, keepdims=True)
        ideal_x, ideal_y = (x + _ACROSS * (half + _GAP)).ravel(), (y + _UP * (tall + _GAP / 2)).ravel()
        at_x = np.minimum(np.maximum(ideal_x, half + 0.2), size.width - half)
        at_y = np.minimum(np.maximum(ideal_y, tall + 0.25), size.height - tall + 0.5)
        cost = (_PLACE_COST + (2 - nearest) * (mark.kind != "bars") - y / (y.max() + 1)).ravel()
        cost += 0.1 * np.abs(at_x - ideal_x) + np.abs(at_y - ideal_y)
        crossed = np.abs(at_x.astype(np.float32)[:, None] - all_x) < half + 0.2
        crossed &= np.abs(at_y.astype(np.float32)[:, None] - all_y) < tall + 0.1
        cost += 3 * np.sqrt(crossed.sum(axis=1))
        for box in placed:
            cost += 50 * ((np.abs(at_x - box.x) < half + box.half + _GAP) & (np.abs(at_y - box.y) < tall + box.tall))
        best = int(cost.argmin())
        box = _Box(float(at_x[best]), float(at_y[best]), half, tall)
        step = _LINE / 2 if box.y < size.height / 2 else -_LINE / 2
        while any(box.overlaps(other) for other in placed):
            box = box._replace(y=box.y + step)
        placed.append(box)
        for row, text in enumerate(lines):
            height = box.y + tall - _LINE * (row + 0.5)
            labels.append(Label(text, mark.role, box.x / size.width, height / size.height))
    return labels
