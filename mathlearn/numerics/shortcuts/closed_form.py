"""A short cut for plain descent: on a bowl, k steps along one direction have a formula (7.9)."""

import numpy as np

from ..inputs import Array


def share_covered(rates: Array, steps: Array) -> Array:
    """1 − (1 − ημ)ᵏ for each k and each direction, keeping its digits even when ημ is tiny."""
    k = steps[..., None]
    log_factor = np.where(rates < 1, np.log1p(-rates), np.log(rates - 1))
    size_less_one = np.expm1(k * np.maximum(log_factor, -1000))  # finite, so that k = 0 gives 0
    overshot = (rates > 1) & (k % 2 == 1)
    return np.where(overshot, 2 + size_less_one, -size_less_one)
