"""A stand-in for a density that has no finite total."""

from dataclasses import dataclass
from typing import NoReturn

from bayes_core.distributions.base import Distribution, Undefined


@dataclass(frozen=True)
class Improper(Distribution):
    """Answers every question by raising `Undefined` with its reason."""

    reason: str
    proper = False

    def _refuse(self, x: object = None) -> NoReturn:
        raise Undefined(self.reason)

    _log_density = _cdf = _survival = _shortfall = _refuse

    def _quantile(self, p: object) -> NoReturn:
        self._refuse()

    @property
    def mean(self) -> float:
        self._refuse()

    @property
    def sd(self) -> float:
        self._refuse()

    @property
    def mode(self) -> float:
        self._refuse()
