"""Numbers as these figures' sentences give them."""

import math

from ...numerics.formula import number


def excess_text(excess: float, first: float) -> str:
    """J − J*, which is 0 once it is too small to tell from rounding, beside its first value."""
    return "0" if excess <= 1e-24 * first else number(excess, 3) if excess < math.inf else "∞"
