"""Write a fitted curve as a formula, with as many digits as it needs to give the same curve."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..language import to_translate, tr
from .columns import Columns
from .inputs import Array

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
NO_FORMULA = to_translate(
    "This curve cannot be written accurately in powers of x, because the terms are huge "
    "and almost cancel. A lower degree, or the logarithm of x, may help."
)


class Formula:
    """Writes the curves of one set of columns, at its degree or a lower one."""

    @np.errstate(all="ignore")
    def __init__(self, columns: Columns) -> None:
        low, high = columns.x_range
        self._columns = columns
        middle = np.array([_roundest(a, b) for a, b in zip(low, high, strict=True)])
        self._forms = []
        for origin in (0 * middle, middle):
            reach = np.maximum(abs(low - origin), abs(high - origin))
            powers = reach ** np.arange(columns.degree + 1)[:, None]
            expansion = columns.expansion(origin)
            # Over the range of x, no power and no column is larger than these.
            largest_power = np.append(1, powers[1:])
            largest_column = np.einsum("jpk,pj->kj", abs(expansion), powers)[1:]
            # The intercept counts as 0: however large it is, it cancels nothing.
            largest_column = np.append([0] * columns.intercept, largest_column)
            self._forms.append((origin, expansion, largest_power, largest_column))

    @np.errstate(all="ignore")
    def write(self, theta: Array, error: float, names: Sequence[str] = (), left: str = "") -> str:
        """`left` and the curve, true to `error` over x's range, or a sentence that says why not."""
        negligible = error / (100 * len(theta))
        effects = abs(theta) * self._forms[1][3][: len(theta)]
        theta = np.where((effects > 0) & (effects < negligible), 0, theta)
        candidates = []
        for origin, expansion, largest_power, largest_column in self._forms:
            # Whoever works the formula out has only 16 digits, as we do.
            if 2e-15 * abs(theta) @ largest_column[: len(theta)] <= error:
                coefficients = self._columns.multiply_out(expansion, theta)
                sizes = abs(coefficients) * largest_power[: len(coefficients)]
                coefficients[sizes < negligible] = 0
                # Rounding to d digits moves a term by at most 5·10⁻ᵈ of its size.
                digits = np.log10(np.clip(5 * sizes.sum() / error, 1e3, 1e17))
                candidates.append((int(np.ceil(digits)), origin, coefficients))
        if not candidates:
            return tr(NO_FORMULA)
        plain, centred = candidates[0], candidates[-1]
        # Far from zero, as with calendar years, plain powers cancel and eat up the digits.
        far = plain[0] > centred[0] and plain[0] > min(centred[0] + 3, 15)
        return left + _terms(*(centred if far else plain), names)


def _terms(digits: int, origin: Array, coefficients: Array, names: Sequence[str]) -> str:
    n = len(origin)
    names = [names] if isinstance(names, str) else list(names)
    names = names or (["x"] if n == 1 else [f"x{j + 1}" for j in range(n)])
    if len(names) != n:
        raise ValueError(
            tr("x has {n} columns but there are {names} names.", n=n, names=len(names))
        )
    bases = [
        f"({name} {'−' if shift > 0 else '+'} {number(abs(shift), 15)})" if shift else name
        for name, shift in zip(names, origin, strict=True)
    ]
    factors = [""] + [
        f" {base}{superscript(power) if power > 1 else ''}"
        for power in range(1, (len(coefficients) - 1) // n + 1)
        for base in bases
    ]
    terms = [
        f"{'−' if value < 0 else '+'} {number(abs(value), digits)}{factor}"
        for value, factor in zip(coefficients, factors, strict=True)
        if value
    ]
    text = " ".join(terms) or "+ 0"
    return text[2:] if text[0] == "+" else "−" + text[2:]


def number(value: Any, digits: int = 3) -> str:
    """A number as a textbook prints it: 0.25, 1,480 or 3.1×10⁻⁷."""
    if not np.isfinite(value):
        return tr("too large to hold")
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
    return float(f"{round(float(low + high) / 2, decimals):.15g}")  # exactly what will be printed
