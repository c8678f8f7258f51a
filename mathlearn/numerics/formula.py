"""Write a fitted curve as a formula, with as many digits as it needs to give the same curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .features import Features
from .inputs import Array

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Formula:
    """Writes the curves of one set of features, at its degree or a lower one."""

    def __init__(self, features: Features) -> None:
        low, high = features.x_range
        self._n, self._degree = features.n, features.degree
        self._skipped = 0 if features.intercept else 1
        middle = np.array([_roundest(a, b) for a, b in zip(low, high, strict=True)])
        self._forms = []
        for origin in (0 * middle, middle):
            reach = np.maximum(abs(low - origin), abs(high - origin))
            largest = np.concatenate([[1], *(reach**p for p in range(1, self._degree + 1))])
            self._forms.append((origin, features.conversion(origin), largest[self._skipped :]))

    def write(self, theta: Array, error: float, names: Sequence[str] = ()) -> str:
        """The right-hand side. Rounding moves no prediction in x's range by more than `error`."""
        size, candidates = len(theta), []
        for origin, conversion, largest in self._forms:
            coefficients = conversion[:size, :size] @ theta
            # Rounding to d digits moves a term by at most 5·10⁻ᵈ of its size.
            digits = np.log10(max(5 * abs(coefficients) @ largest[:size] / error, 1e3))
            candidates.append((int(np.ceil(min(digits, 99))), origin, coefficients))
        plain, centred = candidates
        # Far from zero, as with calendar years, plain powers cancel and eat up the digits.
        digits, origin, coefficients = centred if plain[0] > min(centred[0] + 3, 15) else plain

        names = names or (["x"] if self._n == 1 else [f"x{j + 1}" for j in range(self._n)])
        bases = [
            f"({name} {'−' if shift > 0 else '+'} {number(abs(shift), 15)})" if shift else name
            for name, shift in zip(names, origin, strict=True)
        ]
        factors = [""] + [
            f" {base}{superscript(power) if power > 1 else ''}"
            for power in range(1, self._degree + 1)
            for base in bases
        ]
        terms = [
            f"{'−' if value < 0 else '+'} {number(abs(value), min(digits, 17))}{factor}"
            for value, factor in zip(coefficients, factors[self._skipped :], strict=False)
        ]
        text = " ".join(terms)
        return text[2:] if text[0] == "+" else "−" + text[2:]


def number(value: Any, digits: int = 3) -> str:
    """A number as a textbook prints it: 0.25, 1,480 or 3.1×10⁻⁷."""
    if not np.isfinite(value):
        return "too large to hold"
    if digits <= 4 and 10 ** min(digits, 3) <= abs(value) + 0.5 < 1e6:
        return f"{value:,.0f}".replace("-", "−")
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    power = f"×10{superscript(int(exponent))}" if exponent else ""
    return f"{mantissa}{power}".replace("-", "−").removeprefix("1×")


def spread_of(values: Array) -> float:
    """A positive yardstick for these values, even if they are all the same."""
    return float(np.ptp(values) or abs(values).max() or 1)


def superscript(power: int) -> str:
    return str(power).translate(_RAISED)


def _roundest(low: float, high: float) -> float:
    """A number of few digits near the middle of a range."""
    decimals = 1 - int(np.floor(np.log10(high - low))) if high > low else 0
    return round(float(low + high) / 2, decimals)
