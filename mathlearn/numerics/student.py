"""Student's t: how many standard errors wide an interval must be (lesson 15)."""

from functools import lru_cache
from math import exp, lgamma, pi, sqrt, tan

import numpy as np

from ..language import tr
from .inputs import as_count, as_positive


@lru_cache
def t_multiplier(level: float, freedom: int) -> float:
    """The t for which the share `level` of Student's distribution lies between −t and t."""
    freedom = as_count(freedom, tr("The degrees of freedom"), least=1)
    if as_positive(level, "level") >= 1:
        raise ValueError(
            tr("level must be between 0 and 1, such as 0.95, not {level!r}.", level=level)
        )
    # With t = √freedom · tan(angle), the density of the angle is a power of its cosine.
    whole_area = sqrt(pi) / 2 * exp(lgamma(freedom / 2) - lgamma((freedom + 1) / 2))
    points, weights = np.polynomial.legendre.leggauss(40)  # a rule for areas from −1 to 1
    angle = 0.0
    for _ in range(40):  # Newton's method: widen by the missing area over the height at the edge
        area = angle / 2 * weights @ np.cos(angle / 2 * (points + 1)) ** (freedom - 1)
        angle += (level * whole_area - area) / np.cos(angle) ** (freedom - 1)
    return sqrt(freedom) * tan(angle)
