"""Solve Xθ ≈ y when some columns of X may be redundant, so that many θ tie (lesson 06).

A QR factorisation writes X = QR, where Q's columns have length 1 and are at right angles, and R is
square with zeros below its diagonal. Each entry of QᵀQ is a dot product of two of those columns,
so QᵀQ is the identity matrix.

    XᵀXθ = Xᵀy          the normal equation (6.3)
    RᵀQᵀQRθ = RᵀQᵀy     put in X = QR, and so Xᵀ = RᵀQᵀ
    RᵀRθ = RᵀQᵀy        QᵀQ changes nothing
    Rθ = Qᵀy            undo Rᵀ, which has an inverse if no column is redundant

That is the same θ as (6.4) gives, but it loses far fewer digits to rounding.
"""

from dataclasses import dataclass

import numpy as np

from .inputs import Array

ROUNDING = 1e-13  # our own arithmetic may move a column by this share of its length


@dataclass(frozen=True)
class Ties:
    """All the θ of least loss: those with `mixes @ θ` equal to `theta[kept]`."""

    theta: Array  # the one that gives no weight to a redundant column
    kept: Array  # which columns are not redundant
    mixes: Array  # column j says how to mix the kept columns to make column j of X
    lengths: Array  # of the columns of X

    def like(self, wanted: Array) -> Array:
        """The tie with the redundant entries of `wanted`, unless rounding would spoil its fit."""
        theta = wanted.copy()
        theta[self.kept] = 0
        theta[self.kept] = self.theta[self.kept] - self.mixes @ theta
        # Terms that are far larger than the predictions must cancel, and that loses digits.
        safe = abs(theta) @ self.lengths <= 1e5 * (abs(self.theta) @ self.lengths)
        return theta if safe else self.theta

    def shortest(self) -> Array:
        if len(self.kept) == len(self.theta):
            return self.theta
        return self.like(shortest_solution(self.mixes, self.theta[self.kept]))


def solve(X: Array, y: Array, doubt: Array | float = 0.0) -> Ties:
    """Leave out the redundant columns, and solve Rθ = Qᵀy for the rest.

    `doubt` is how far rounding may have moved each column, as a length.
    """
    lengths = np.linalg.norm(X, axis=0)
    doubt = doubt + ROUNDING * lengths
    kept = independent_columns(X, doubt)
    Q, R = np.linalg.qr(X[:, kept])
    theta = np.zeros(X.shape[1])
    theta[kept] = np.linalg.solve(R, Q.T @ y)

    # That is one best θ. To describe the others, fit each column of X in place of y.
    mixes = np.linalg.solve(R, Q.T @ X)
    only_rounding = abs(mixes) * lengths[kept, None] <= doubt
    mixes[only_rounding] = 0
    mixes[:, kept] = np.eye(len(kept))
    return Ties(theta, kept, mixes, lengths)


def independent_columns(X: Array, doubt: Array) -> Array:
    """Go from left to right, and keep each column that is no mix of those kept before it.

    Take away the column's projection on the kept columns. If the rest is no longer than rounding
    could make it, the column is a mix of them.
    """
    kept: list[int] = []
    most = min(X.shape)
    directions = np.zeros((most, len(X)))  # at right angles, of length 1, one for each kept column
    recipes = np.zeros((most, most))  # each direction as a mix of the kept columns
    for j, column in enumerate(X.T):
        k = len(kept)
        if k == most:
            break
        known = directions[:k]
        along = known @ column
        rest = column - along @ known
        rest -= known @ rest @ known  # a second pass removes what rounding left behind
        mix, length = along @ recipes[:k, :k], np.sqrt(rest @ rest)
        if length > doubt[j] + abs(mix) @ doubt[kept]:
            directions[k] = rest / length
            recipes[k, :k], recipes[k, k] = -mix / length, 1 / length
            kept.append(j)
    return np.array(kept, dtype=int)


def shortest_solution(A: Array, b: Array) -> Array:
    """The shortest w with Aw = b, where A has more columns than rows. It is a mix of A's rows."""
    # With the largest columns first, QR keeps the small ones' digits.
    order = np.argsort(-abs(A).sum(axis=0))
    Q, R = np.linalg.qr(A.T[order])
    w = np.full(A.shape[1], np.nan)
    if R.diagonal().all():  # in extreme units, rounding can make two rows alike
        w[order] = Q @ np.linalg.solve(R.T, b)
    return w
