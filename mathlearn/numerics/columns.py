"""What every recipe for the columns of X has in common, and how to multiply its columns out."""

from __future__ import annotations  # so that `??` shows short names of types

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .inputs import Array, as_count, as_table, as_theta


class Columns:
    """First the ones, then each feature's column of degree 1, then of degree 2, and so on."""

    def __init__(self, table: Array, degree: int, intercept: bool) -> None:
        self.degree = as_count(degree, "degree", least=0 if intercept else 1)
        self.intercept = intercept
        self.n = table.shape[1]
        self.x_range = table.min(axis=0), table.max(axis=0)

    def size(self, degree: int) -> int:
        """How many columns a model of this degree uses. They are the first ones."""
        return self.intercept + self.n * degree

    def matrix(self, x: ArrayLike) -> Array:
        """The design matrix of any points, scaled as the first ones were."""
        table = np.asfortranarray(as_table(x, "x"))  # each column in one piece, for speed
        if table.shape == (self.n, 1):  # one point, given as a flat list of its features
            table = table.T
        if table.shape[1] != self.n:
            raise ValueError(
                tr("x has {given} features but the model has {n}.", given=table.shape[1], n=self.n)
            )
        X = np.ones((len(table), 1 + self.n * self.degree), order="F")
        self._fill(X[:, 1:], table)
        return X if self.intercept else X[:, 1:]

    def coefficients(self, theta: ArrayLike) -> Array:
        """The same curve as θ, written in powers of x itself, lowest first."""
        theta = as_theta(theta, self.size(self.degree))
        return self.multiply_out(self.expansion(), theta)[-len(theta) :]

    def multiply_out(self, expansion: Array, theta: Array) -> Array:
        """θ as coefficients of powers, always with a constant first. θ may be of a lower degree."""
        weights = theta[int(self.intercept) :].reshape(-1, self.n)  # a row for each degree
        degree = len(weights)
        terms = np.einsum("jpk,kj->pj", expansion[:, : degree + 1, 1 : degree + 1], weights)
        return np.append(terms[0].sum() + (theta[0] if self.intercept else 0), terms[1:])

    def expansion(self, origin: Array | float = 0.0) -> Array:
        """Entry [j, p, k] multiplies (xⱼ − origin)ᵖ in the column of degree k of feature j."""
        raise NotImplementedError

    def _fill(self, columns: Array, table: Array) -> None:
        """Write every column but the ones."""
        raise NotImplementedError


def expand_products(nodes: Array, scales: Array) -> Array:
    """The expansion of columns that are each the one before, times (x − node) / scale."""
    degree, n = nodes.shape
    expansion = np.zeros((n, degree + 1, degree + 1))
    expansion[:, 0, 0] = 1
    with np.errstate(all="ignore"):  # in extreme units a coefficient is too large to hold
        for k in range(degree):
            before = expansion[:, :, k] / scales[k, :, None]
            expansion[:, 1:, k + 1] = before[:, :-1]  # times x: every power goes up by one
            expansion[:, :, k + 1] -= nodes[k, :, None] * before
    return expansion


def refuse_constant(table: Array) -> None:
    for j in np.flatnonzero(table.min(axis=0) == table.max(axis=0)):
        message = (
            tr("x is constant (always {value:g}), so it cannot explain y.")
            if table.shape[1] == 1
            else tr("Column {j} of x is constant (always {value:g}), so it cannot explain y.")
        )
        raise ValueError(message.format(j=j, value=table[0, j]))
