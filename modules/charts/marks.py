"""The things that a chart is drawn with. A mark with a label is listed in the chart's key."""

from dataclasses import dataclass

import numpy as np

from bayes_core.distributions import Floats


@dataclass(frozen=True)
class Line:
    """One line, or one for each row of a 2-D `y`."""

    role: str
    x: Floats
    y: Floats
    label: str = ""
    opacity: float = 1.0
    thin: bool = False


@dataclass(frozen=True)
class Band:
    """Shading from `base`, or from 0, up to `y`."""

    role: str
    x: Floats
    y: Floats
    base: Floats | None = None
    opacity: float = 1.0


@dataclass(frozen=True)
class Bars:
    """Bars this wide, standing `shift` to the side of their x."""

    role: str
    x: Floats
    y: Floats
    label: str = ""
    width: float = 0.8
    shift: float = 0.0


@dataclass(frozen=True)
class Points:
    role: str
    x: Floats
    y: Floats
    label: str = ""
    opacity: float = 1.0
    small: bool = False


@dataclass(frozen=True)
class Rule:
    """A vertical line."""

    role: str
    x: float
    label: str = ""
    opacity: float = 1.0


Named = Line | Bars | Points | Rule
Mark = Named | Band


def point(role: str, x: float, y: float, label: str = "") -> Points:
    return Points(role, np.array([x]), np.array([y]), label)
