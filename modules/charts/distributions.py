"""Charts of distributions: where to look, and which points to draw."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from bayes_core import Distribution, Interval
from bayes_core.distributions import Floats

from .description import Axis, Blank, Chart, Ticks, level
from .frames import Frames, drawable
from .marks import Band, Bars, Line, Mark, Points, Rule

_MOST_BARS = 24
_STEPS = np.linspace(0, 1, 111)
_NEAR_EDGES = np.array([2e-4, 1e-3, 3e-3, 0.997, 0.999, 0.9998])


@dataclass(frozen=True)
class Curve:
    distribution: Distribution
    role: str
    label: str = ""
    opacity: float = 1.0


def extent(distribution: Distribution) -> Interval:
    """The range that shows a distribution's shape; long tails may leave it."""
    low, first, median, third, high = (max(-1e100, min(1e100, x)) for x in distribution.landmarks)
    if math.isinf(distribution.support.upper):
        reach = 4 * max(third - first, distribution.discrete)
        return Interval(max(low, median - reach), min(high, median + reach))
    return Interval(low, high)


def _union(extents: Sequence[Interval]) -> Interval:
    return Interval(min(e.lower for e in extents), max(e.upper for e in extents))


def _wanted(curves: Sequence[Curve], focus: Distribution, zoom: str, least_share: float) -> Interval:
    """As many whole curves as leave the focus wide enough to see, unless `zoom` says which."""
    own = extent(focus)
    if zoom == "posterior":
        return own
    others = [extent(c.distribution) for c in curves if c.distribution.proper and c.opacity == 1]
    bounded = math.isfinite(focus.support.upper) and focus.support.upper > focus.support.lower
    whole = (
        [focus.support] if bounded and zoom != "curves" and (not focus.discrete or focus.support.upper <= 30) else []
    )
    pairs = sorted((_union([own, other]) for other in others), key=lambda e: e.lower - e.upper)
    candidates = [*whole, _union([own, *others]), *pairs]
    if zoom in ("all", "curves") or own.upper == own.lower or (whole and focus.discrete):
        return candidates[0]
    return next((c for c in candidates if own.upper - own.lower >= least_share * (c.upper - c.lower)), own)


def _grid(distribution: Distribution, lower: float, upper: float) -> Floats:
    """Points that crowd where the distribution lives, so that no narrow peak is missed."""
    _, first, median, third, _ = (max(-1e100, min(1e100, x)) for x in distribution.landmarks)
    centre = min(upper, max(lower, median))
    scale = max(third - first, (upper - lower) * (1e-6 if centre == median and third > 1e-9 * upper else 0.05))
    start, end = math.asinh((lower - centre) / scale), math.asinh((upper - centre) / scale)
    inner = centre + scale * np.sinh(start + (end - start) * _STEPS[1:-1])
    return np.sort(np.concatenate([[lower, centre, upper], inner, lower + (upper - lower) * _NEAR_EDGES]))


@lru_cache(maxsize=64)  # A drag leaves at least one curve as it was.
def _density_marks(curve: Curve, x: Axis, shade: tuple[Interval, ...]) -> tuple[list[Mark], float]:
    distribution = curve.distribution
    ends = [end for piece in shade for end in piece if x.lower < end < x.upper]
    grid = _grid(distribution, x.lower, x.upper)
    grid = np.sort(np.append(grid, ends)) if ends else grid
    density = distribution.density(grid)
    peak = float(density.max())
    if peak == math.inf:  # An endless peak at the edge runs off the top.
        margin = 0.015 * (x.upper - x.lower)
        peak = float(distribution.density(np.linspace(x.lower + margin, x.upper - margin, 9)).max())
    marks: list[Mark] = []
    for lower, upper in shade:
        if (inside := (grid >= lower) & (grid <= upper)).any():
            marks.append(Band(curve.role, grid[inside], density[inside]))
    return [*marks, Line(curve.role, grid, density, _pointing(curve, x), opacity=curve.opacity)], peak


def _pointing(curve: Curve, x: Axis) -> str:
    """The label, with an arrow if the curve's bulk is out of the frame."""
    distribution = curve.distribution
    lower, upper = extent(distribution)
    if curve.label and (upper < x.lower or lower > x.upper):
        edge = x.lower if upper < x.lower else x.upper
        # A flat curve has no bulk elsewhere to point to.
        if distribution.discrete or distribution.density(edge) <= distribution.density(distribution.median) / 2:
            return f"← {curve.label}" if upper < x.lower else f"{curve.label} →"
    return curve.label


def _mass_marks(curve: Curve, x: Axis, shade: Sequence[Interval], place: int, places: int) -> tuple[list[Mark], float]:
    support = curve.distribution.support
    first, last = math.ceil(max(x.lower, support.lower)), math.floor(min(x.upper, support.upper))
    counts = np.arange(first, max(first, last) + 1, dtype=float)
    if len(counts) > 300:
        inside = np.clip(np.rint(_grid(curve.distribution, first, last)), first, last)
        counts = np.unique(np.concatenate([inside, counts[:: len(counts) // 100], counts[:3], counts[-3:]]))
    mass = curve.distribution.density(counts)
    if x.upper - x.lower <= _MOST_BARS / places + 1:
        width = 0.8 / places
        shift = (place - (places - 1) / 2) * width
        bars = Bars(curve.role, counts, mass, _pointing(curve, x), width=0.88 * width, shift=shift)
        return [bars], float(mass.max())
    # Too many bars would merge into a solid block, so join their tops.
    pieces = [(counts >= lower) & (counts <= upper) for lower, upper in shade]
    bands = [Band(curve.role, counts[piece], mass[piece]) for piece in pieces if piece.any()]
    return [*bands, Line(curve.role, counts, mass, _pointing(curve, x))], float(mass.max())


def _is_a_spike(distribution: Distribution) -> bool:
    """Whether it is certain, or too narrow for floats to draw."""
    return distribution.is_certain or (distribution.support.lower < 0 and not drawable(*extent(distribution)))


def distribution_chart(
    key: str,
    title: str,
    axis_label: str,
    curves: Sequence[Curve],
    focus: Curve,
    frames: Frames,
    *,
    alternative: str,
    shade: Sequence[Interval] = (),
    extra: Sequence[Mark] = (),
    zoom: str = "auto",
    least_share: float = 0.025,
    named: Ticks | None = None,
    note: str = "",
) -> Chart | Blank:
    """`focus` is one of the curves: it is kept in sight, and shaded over `shade`."""
    anchor = next((c.distribution for c in (focus, *curves) if c.distribution.proper), None)
    if anchor is None:
        return Blank(key, title, "There is nothing to draw until there are enough data.")
    support = anchor.support
    counts = anchor.discrete and not anchor.is_certain
    lower, upper = _wanted(curves, anchor, zoom, least_share)
    if counts:
        lower, upper, support = lower - 0.6, upper + 0.6, Interval(support.lower - 0.6, support.upper + 0.6)
    elif anchor.is_certain:
        support = Interval(-math.inf, math.inf)
    x = Axis(axis_label, *frames.span(f"{key}.x", lower, upper, support, slack=0.08), whole=counts, named=named)
    marks: list[Mark] = []
    peaks = [float(mark.y.max()) for mark in extra if isinstance(mark, Points)]
    for place, curve in enumerate(curves):
        shaded = shade if curve is focus else ()
        if not curve.distribution.proper:
            continue
        if counts:
            drawn, peak = _mass_marks(curve, x, shaded, place, len(curves))
        elif _is_a_spike(curve.distribution):
            drawn, peak = [Rule(curve.role, curve.distribution.median, _pointing(curve, x), curve.opacity)], 0
        else:
            drawn, peak = _density_marks(curve, x, tuple(shaded))
        marks += drawn
        peaks.append(peak)
    y = Axis("Probability" if counts else "Density", *frames.ceiling(f"{key}.y", max(peaks)))
    if counts and y.upper > 1:
        y = replace(y, named=tuple((step / 4, f"{step / 4:g}") for step in range(5)))
    flat = [c for c in curves if not c.distribution.proper and c.label]
    levels = [level(c.role, x, 0.05 * y.upper, f"{c.label} (flat)") for c in flat]
    return Chart(key, title, alternative, x, y, [*levels, *marks, *extra], note)
