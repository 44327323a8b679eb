"""Put each label beside its own mark, clear of the other marks and labels."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bayes_core.distributions import Floats
from modules.charts.description import Chart, Mark
from modules.charts.roles import ROLES

_LETTER, _LINE, _GAP = 0.56, 1.25, 0.4
_ALONG, _SPREAD = np.linspace(0, 1, 73), np.arange(20) / 20
#: Grid cells to an em.
_CELLS = 3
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
    at = text.find(" ", 3, -2)
    return [text[:at], text[at + 1 :]] if at > 0 and _LETTER * len(text) > 0.36 * size.width else [text]


def _outline(chart: Chart, mark: Mark, size: Size) -> tuple[Floats, Floats]:
    """Evenly spaced points along a mark, in ems."""
    x, y = chart.x.share(mark.x + mark.shift), chart.y.share(mark.y if mark.y.ndim == 1 else mark.y[0])
    x, y = np.minimum(np.maximum(x, 0), 1) * size.width, np.minimum(np.maximum(y, 0), 1) * size.height
    if mark.kind == "rule":
        return np.full(25, x[0]), _ALONG[::3] * size.height
    if mark.kind == "bars":
        half = mark.width / 2 / (chart.x.upper - chart.x.lower) * size.width
        sides, heights = np.array([0, -1, 1, -1, 1, -1, 1, -1, 1, 0]), np.array([10, 10, 10, 8, 8, 5, 5, 2, 2, 9]) / 10
        return np.clip(x + half * sides[:, None], 0, size.width).ravel(), (y * heights[:, None]).ravel()
    if mark.kind == "points" or len(x) < 2:
        return x[:60], y[:60]
    length = np.zeros(len(x))
    np.cumsum(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]), out=length[1:])
    steps = length[-1] * _ALONG
    return np.interp(steps, length, x), np.interp(steps, length, y)


def _crossings(x: Floats, y: Floats, size: Size, boxes: tuple[Floats, Floats, Floats, Floats]) -> Floats:
    """How many of the points lie in each box, from a table of running totals over a fine grid."""
    columns, rows = int(size.width * _CELLS) + 2, int(size.height * _CELLS) + 2
    cells = (x * _CELLS + 1).astype(int) * rows + (y * _CELLS + 1).astype(int)
    totals = np.bincount(cells, minlength=columns * rows).reshape(columns, rows).cumsum(axis=0).cumsum(axis=1)
    edges = np.maximum(np.array(boxes) * _CELLS + 0.5, 0).astype(int)
    (left, right), (bottom, top) = np.minimum(edges[:2], columns - 1), np.minimum(edges[2:], rows - 1)
    return np.asarray(totals[right, top] - totals[left, top] - totals[right, bottom] + totals[left, bottom])


def _anchors(mark: Mark, y: Floats) -> NDArray[np.intp]:
    """Which points of a mark's outline a label may hang from: its highest, and others spread along it."""
    count = len(mark.x) if mark.kind == "bars" else len(y)
    anchors = (_SPREAD * count).astype(np.intp)
    anchors[0] = y[:count].argmax()
    return anchors


def place_labels(chart: Chart, size: Size) -> list[Label]:
    solid = [
        m for m in chart.marks if len(m.x) and (m.label or (m.kind != "band" and m.opacity == 1 and m.y.ndim == 1))
    ]
    # The boldest mark matters most, so it chooses first.
    solid.reverse()
    solid.sort(key=lambda mark: (not mark.label, -ROLES[mark.role].width))
    texts = [_wrapped(mark.label, size) for mark in solid if mark.label]
    if not texts:
        return []
    outlines = [_outline(chart, mark, size) for mark in solid]
    lengths = [len(x) for x, _ in outlines]
    all_x, all_y = np.concatenate(outlines, axis=1)
    starts = accumulate(lengths, initial=0)
    anchors = np.array([next(starts) + _anchors(solid[at], outlines[at][1]) for at in range(len(texts))])

    # From here on, arrays run over labels, anchors and places.
    x, y = all_x[anchors][:, :, None], all_y[anchors][:, :, None]
    halves, talls = [_LETTER * max(map(len, lines)) / 2 for lines in texts], [_LINE * len(lines) / 2 for lines in texts]
    half, tall = np.array([halves, talls])[:, :, None, None]
    own = np.repeat(np.arange(len(solid)), lengths) == np.arange(len(texts))[:, None, None]
    nearest = (np.abs(x - (all_x + 1000 * own)) + np.abs(y - all_y)).min(axis=2, initial=1.5, keepdims=True)
    ideal_x, ideal_y = x + _ACROSS * (half + _GAP), y + _UP * (tall + _GAP / 2)
    at_x = np.minimum(np.maximum(ideal_x, half + 0.2), size.width - half)
    at_y = np.minimum(np.maximum(ideal_y, tall + 0.25), size.height - tall + 0.5)
    crossed = _crossings(all_x, all_y, size, (at_x - half, at_x + half, at_y - tall + 0.1, at_y + tall))
    costs = _PLACE_COST - 1.3 * nearest - 2.2 * y / (y.max(axis=1, keepdims=True) + 1) + 3 * np.sqrt(crossed)
    costs += 0.1 * np.abs(at_x - ideal_x) + np.abs(at_y - ideal_y)
    for at, mark in enumerate(solid[: len(texts)]):
        if side := mark.label.endswith("→") - mark.label.startswith("←"):  # It belongs at the edge it points to.
            costs[at] -= 6 * side * at_x[at] / size.width

    def arrange(order: Iterable[int]) -> tuple[float, dict[int, _Box]]:
        """Each label in turn takes its best free place. Also, the total cost."""
        total, left, placed = 0.0, costs, dict[int, _Box]()
        for at in order:
            best = left[at].argmin()
            total += left[at].item(best)
            box = _Box(at_x[at].item(best), at_y[at].item(best), halves[at], talls[at])
            step = _LINE / 2 if box.y < size.height / 2 else -_LINE / 2
            while any(box.overlaps(other) for other in placed.values()):
                box = box._replace(y=box.y + step)
            placed[at] = box
            taken = (np.abs(at_x - box.x) < half + box.half + _GAP) & (np.abs(at_y - box.y) < tall + box.tall)
            left = left + 50 * taken
        return total, placed

    total, boxes = arrange(range(len(texts)))
    if total > costs.min(axis=(1, 2)).sum() + 1:  # An early label took the only good place for a later one.
        other_total, other_boxes = arrange(reversed(range(len(texts))))
        boxes = other_boxes if other_total < total else boxes
    return [
        Label(text, solid[at].role, box.x / size.width, (box.y + box.tall - _LINE * (row + 0.5)) / size.height)
        for at, box in sorted(boxes.items())
        for row, text in enumerate(texts[at])
    ]
