"""From x to the design matrix X, and from θ back to coefficients in x's own units."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_table, as_theta

SCALINGS = ("none", "x", "columns")


class Features:
    """A recipe for the columns of X. It is learned from x once, and reused for new points.

    The columns are 1, then every feature, then every feature squared, and so on up to `degree`.
    `scaling` says what is standardised: "none", only "x" (before taking powers), or all "columns".
    """

    def __init__(
        self, x: ArrayLike, degree: int = 1, scaling: str = "columns", *, intercept: bool = True
    ) -> None:
        table = np.asfortranarray(as_table(x, "x"))  # each column in one piece, for speed
        self.degree = as_count(degree, "degree", least=0 if intercept else 1)
        self.intercept = intercept
        self.n = table.shape[1]
        self.x_range = table.min(axis=0), table.max(axis=0)
        if scaling not in SCALINGS:
            raise ValueError(f"scaling must be 'none', 'x' or 'columns', not {scaling!r}.")
        if self.degree and intercept:
            _refuse_constant(table)

        self.x_mean, self.x_spread = self._learn(table, scaling != "none")
        powers = self._powers(table)
        self.column_mean, self.column_spread = self._learn(powers, scaling == "columns")

    def matrix(self, x: ArrayLike) -> Array:
        """The design matrix of any points, scaled as the first ones were."""
        table = np.asfortranarray(as_table(x, "x"))
        if table.shape == (self.n, 1):  # one point, given as a flat list of its features
            table = table.T
        if table.shape[1] != self.n:
            raise ValueError(f"x has {table.shape[1]} features but the model has {self.n}.")
        X = np.ones((len(table), 1 + self.n * self.degree), order="F")
        X[:, 1:] = (self._powers(table) - self.column_mean) / self.column_spread
        return X if self.intercept else X[:, 1:]

    def coefficients(self, theta: ArrayLike) -> Array:
        """The same curve as θ, written in powers of x itself, lowest first."""
        conversion = self.conversion()
        return conversion @ as_theta(theta, len(conversion))

    def conversion(self, origin: Array | float = 0.0) -> Array:
        """The matrix that turns θ into coefficients of the powers of (x − origin)."""
        n, shift = self.n, (origin - self.x_mean) / self.x_spread
        expanded = np.zeros((1 + n * self.degree, 1 + n * self.degree))
        expanded[0, 0] = 1
        features = np.arange(n)
        for power in range(1, self.degree + 1):
            columns = 1 + (power - 1) * n + features
            for kept in range(power + 1):  # the binomial theorem, as in equation (5.4)
                rows = 1 + (kept - 1) * n + features if kept else 0
                term = comb(power, kept) * shift ** (power - kept) / self.x_spread**kept
                expanded[rows, columns] = term
        expanded[0, 1:] -= self.column_mean
        expanded[:, 1:] /= self.column_spread
        return expanded if self.intercept else expanded[1:, 1:]

    def _powers(self, table: Array) -> Array:
        z = (table - self.x_mean) / self.x_spread
        powers = np.empty((len(z), self.n * self.degree), order="F")
        power: Array | float = 1.0
        with np.errstate(over="ignore"):
            for start in range(0, powers.shape[1], self.n):
                power = np.multiply(power, z, out=powers[:, start : start + self.n])
        largest = max(np.max(power), -np.min(power))
        if largest > 1e150:  # its square, which the loss needs, would overflow
            raise ValueError(f"x to the power {self.degree} is too large for floating point.")
        return powers

    def _learn(self, columns: Array, standardise: bool) -> tuple[Array, Array]:
        """What to subtract from each column and what to divide it by, equation (3.3)."""
        mean, spread = np.zeros(columns.shape[1]), np.ones(columns.shape[1])
        if standardise:
            if self.intercept:  # subtracting a mean would slip an intercept in
                mean = columns.mean(axis=0)
            spread = np.sqrt(((columns - mean) ** 2).mean(axis=0))
            # If x is only ever ±1, x² is constant. Dividing by ∞ makes that column exactly zero.
            spread[spread <= 1e-15 * np.abs(mean)] = np.inf
        return mean, spread


def design_matrix(x: ArrayLike, degree: int = 1, scaling: str = "columns") -> Array:
    """X for these points. To predict at other points too, keep a `Features` instead."""
    return Features(x, degree, scaling).matrix(x)


def _refuse_constant(table: Array) -> None:
    for j in np.flatnonzero((table == table[0]).all(axis=0)):
        name = "x" if table.shape[1] == 1 else f"Column {j} of x"
        raise ValueError(f"{name} is constant (always {table[0, j]:g}), so it cannot explain y.")
