"""From x to the design matrix X of its powers, and back to x's own units (lessons 03 and 05)."""

from __future__ import annotations  # so that `??` shows short names of types

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .columns import Columns, expand_products, refuse_constant
from .inputs import Array, as_table

SCALINGS = ("none", "x", "columns")


class Features(Columns):
    """A recipe for the columns of X. It is learned from x once, and reused for new points.

    The columns are 1, then every feature, then every feature squared, and so on up to `degree`.
    `scaling` says what is standardised: "none", only "x" (before taking powers), or all "columns".
    """

    def __init__(
        self, x: ArrayLike, degree: int = 1, scaling: str = "columns", *, intercept: bool = True
    ) -> None:
        table = np.asfortranarray(as_table(x, "x"))
        super().__init__(table, degree, intercept)
        if scaling not in SCALINGS:
            raise ValueError(
                tr("scaling must be 'none', 'x' or 'columns', not {scaling!r}.", scaling=scaling)
            )
        if self.degree and intercept:
            refuse_constant(table)

        self.x_mean, self.x_spread = self._learn(table, scaling != "none")
        self.x_spread[self.x_spread == 0] = 1
        powers = self._powers(table)
        self.column_mean, self.column_spread = self._learn(powers, scaling == "columns")
        if scaling == "columns":
            # If x is only ever ±1, x² is constant. Dividing by ∞ makes that column exactly zero.
            self.column_spread[self.column_spread <= 1e-15 * abs(self.column_mean)] = np.inf

    def expansion(self, origin: Array | float = 0.0) -> Array:
        each = np.ones((self.degree, 1))
        expansion = expand_products(each * (self.x_mean - origin), each * self.x_spread)
        expansion[:, 0, 1:] -= self.column_mean.reshape(-1, self.n).T
        expansion[:, :, 1:] /= self.column_spread.reshape(-1, self.n).T[:, None]
        return expansion

    def theta_of(self, coefficients: Array) -> Array:
        """θ for the curve that has these coefficients of 1 and of the powers of (x − x_mean)."""
        units = self.x_spread ** np.arange(1, self.degree + 1)[:, None]
        of_powers = coefficients[1:] * units.ravel()
        theta = of_powers * np.nan_to_num(self.column_spread, posinf=0)
        constant = coefficients[0] + of_powers @ self.column_mean
        return np.append(constant, theta) if self.intercept else theta

    def _fill(self, columns: Array, table: Array) -> None:
        columns[:] = (self._powers(table) - self.column_mean) / self.column_spread

    def _powers(self, table: Array) -> Array:
        """The columns z, z², … side by side. With n features, each power takes n columns."""
        z = (table - self.x_mean) / self.x_spread
        powers = np.empty((len(z), self.n * self.degree), order="F")  # by columns, for speed
        power = np.ones_like(z)
        with np.errstate(over="ignore"):
            for k in range(self.degree):
                power *= z
                powers[:, k * self.n : (k + 1) * self.n] = power
        if max(power.max(), -power.min()) > 1e150:  # the loss squares it, which would overflow
            raise ValueError(
                tr("x to the power {degree} is too large for floating point.", degree=self.degree)
            )
        return powers

    def _learn(self, columns: Array, standardise: bool) -> tuple[Array, Array]:
        """What to subtract from each column and what to divide it by, equation (3.3)."""
        mean, spread = np.zeros(columns.shape[1]), np.ones(columns.shape[1])
        if standardise:
            if self.intercept:  # subtracting a mean adds a constant term, which is an intercept
                mean = columns.mean(axis=0)
            spread = np.sqrt(((columns - mean) ** 2).mean(axis=0))
        return mean, spread


def design_matrix(x: ArrayLike, degree: int = 1, scaling: str = "columns") -> Array:
    """X for these points. To predict at other points too, keep a `Features` instead."""
    return Features(x, degree, scaling).matrix(x)
