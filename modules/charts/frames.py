"""Axis limits that hold still during a drag, so that the curve is what moves."""

import math
from collections.abc import Mapping
from typing import Literal

from bayes_core import Interval

Hold = Literal["fit", "drag", "lock"]
_ANYWHERE = Interval(-math.inf, math.inf)
_FARTHEST = 1e120


def drawable(lower: float, upper: float) -> bool:
    """Whether floats have room for a picture between these limits."""
    size = max(abs(lower), abs(upper))
    return size < 1e150 and upper - lower > max(1e-12 * size, 1e-100)


class Frames:
    """Decides each axis's limits from what it must show and what it showed last."""

    def __init__(self, previous: Mapping[str, Interval] | None = None, hold: Hold = "fit") -> None:
        self._previous, self._hold = previous or {}, hold
        self.used: dict[str, Interval] = {}

    def _keep(self, name: str, lower: float, upper: float, slack: float) -> bool:
        old = self._previous.get(name)
        if old is None or self._hold == "fit":
            return False
        width = old.upper - old.lower
        inside = old.lower - slack * width <= lower and upper <= old.upper + slack * width
        return self._hold == "lock" or (inside and upper - lower > 0.3 * width)

    def span(self, name: str, lower: float, upper: float, bounds: Interval = _ANYWHERE, slack: float = 0) -> Interval:
        """`slack` is how far, as a share of the frame, the wanted range may stick out before a refit."""
        lower, upper = (max(-_FARTHEST, min(_FARTHEST, float(end))) for end in (lower, upper))
        if not drawable(lower, upper):
            reach = max(abs(lower) * 1e-9, 1e-9) if upper > lower or bounds != _ANYWHERE else max(abs(lower) / 10, 1)
            lower, upper = max(bounds.lower, lower - reach), min(bounds.upper, upper + reach)
        margin = (upper - lower) * (0.2 if self._hold == "drag" else 0.08)
        fitted = Interval(max(bounds.lower, lower - margin), min(bounds.upper, upper + margin))
        self.used[name] = self._previous[name] if self._keep(name, lower, upper, slack) else fitted
        return self.used[name]

    def ceiling(self, name: str, peak: float) -> Interval:
        """From 0 to above the peak, with room for a label."""
        peak = min(peak, _FARTHEST) if peak > 1e-90 else 1.0
        fitted = Interval(0.0, peak * (1.6 if self._hold == "drag" else 1.3))
        self.used[name] = self._previous[name] if self._keep(name, 0, peak, 0) else fitted
        return self.used[name]
