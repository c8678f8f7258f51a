"""Polynomial fits to several parts of one data set, all at once.

A dragged point changes every fit, and `fit` one by one would be too slow. Tests hold the two equal.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from ...data import Data
from ...kit import Axis, Pen, Stroke
from ...numerics.inputs import Array
from ...numerics.validation import folds

MOST_DEGREE = 12
DEGREES = np.arange(1, MOST_DEGREE + 1)

# From all the x values, and a row of weights for each part, to columns [part, power, x].
Columns = Callable[[Array, Array], Array]


@cache
def training_rows(m: int) -> Array:
    """True for the rows that each of five folds trains on. A sixth part has all the rows."""
    chosen = np.ones((6, m), dtype=bool)
    for part, (_, held_out) in zip(chosen, folds(m), strict=False):
        part[held_out] = False
    return chosen


def products(x: Array, weights: Array) -> Array:
    """Each column is the last one times (x − a point of the part). They never look alike."""
    parts, trained = np.arange(len(weights)), weights > 0
    column, columns = np.ones(weights.shape), []
    nodes = x[trained.argmax(axis=1)]
    for _ in DEGREES:
        column = column * (x - nodes[:, None])
        sizes = abs(column) * trained
        largest = sizes.argmax(axis=1)
        column, nodes = column * _inverse(sizes[parts, largest, None]), x[largest]
        columns.append(column)
    return np.stack(columns, axis=1)


def standardised_powers(x: Array, weights: Array) -> Array:
    """The columns of `Features`, with each part's own means and standard deviations."""

    def standardised(columns: Array) -> Array:
        centred = columns - columns @ weights[:, :, None]
        spread = np.sqrt(centred**2 @ weights[:, :, None])
        return centred * _inverse(spread * (spread > 1e-13 * abs(columns).max()))

    def powers(z: Array) -> Array:
        return np.cumprod(z.repeat(MOST_DEGREE, axis=1), axis=1)

    return standardised(powers(standardised(x[None, None])))


class Splits:
    """The columns and y are centred in each part, so θ has no intercept: that is the mean of y.

    A table of θ is indexed [part, candidate, parameter].
    """

    def __init__(self, data: Data, trained: Array, columns: Columns, drawn_over: Axis) -> None:
        m, self.trained = len(data.y), trained
        # Closer together at the ends, where polynomials bend most.
        self.grid = drawn_over.value(np.sin(np.linspace(0, np.pi / 2, 90)) ** 2)
        weights = np.zeros((len(trained), m + len(self.grid)))
        weights[:, :m] = _shares(trained)
        table = columns(np.append(data.x, self.grid), weights)
        self._table = table - table @ weights[:, :, None]
        shifted = data.y - data.y[0]
        means = weights[:, :m] @ shifted
        self._means = data.y[0] + means
        self._rounding = (1e-13 * abs(data.y).max()) ** 2
        targets = shifted - means[:, None, None]
        rows = np.concatenate([self._table[..., :m], targets], axis=1)
        self._training, self._validation = (_few_rows(rows, each) for each in (trained, ~trained))

    def exact(self) -> Array:
        """The fit of each degree. A power that a part has too few points for stays at zero."""
        R, targets = self._training[:, :-1, :-1], self._training[:, None, :-1, -1]
        unused = ~R.any(axis=1, keepdims=True)
        inverse = np.linalg.inv(R + unused * np.eye(MOST_DEGREE))
        return np.cumsum(inverse * targets * ~unused, axis=2).swapaxes(1, 2)

    def directions(self, degree: int) -> tuple[Array, Array, Array]:
        """Each part's eigenvalues, its eigenvectors in rows, and the slope along each at θ = 0."""
        R, targets = self._training[..., :degree], self._training[..., -1]
        mu, U = np.linalg.eigh(R.swapaxes(1, 2) @ R)
        return np.maximum(mu, 1e-15)[:, None], U.swapaxes(1, 2), -targets[:, None] @ R @ U

    def training_losses(self, thetas: Array) -> Array:
        return self._losses(self._training, thetas)

    def validation_losses(self, thetas: Array) -> Array:
        return self._losses(self._validation, thetas)

    def prediction(self, part: int, theta: Array, row: int) -> float:
        return float(self._means[part] + theta @ self._table[part, : len(theta), row])

    def curve(self, part: int, theta: Array, pen: Pen) -> Stroke:
        along = self._table[part, : len(theta), -len(self.grid) :]
        return pen(self.grid, self._means[part] + theta @ along)

    def _losses(self, R: Array, thetas: Array) -> Array:
        residuals = thetas @ R[..., : thetas.shape[-1]].swapaxes(1, 2) - R[:, None, :, -1]
        losses = (residuals**2).sum(axis=2) / 2
        return np.where(losses <= self._rounding, 0, losses)


def _few_rows(rows: Array, chosen: Array) -> Array:
    """A square table with the same mean squared residual as the chosen rows, as in `Bowl`."""
    weighted = (rows * np.sqrt(_shares(chosen))[:, None]).swapaxes(1, 2)
    R = np.asarray(np.linalg.qr(weighted, mode="r"))
    square = np.zeros((len(rows), MOST_DEGREE + 1, MOST_DEGREE + 1))
    square[:, : R.shape[1]] = R
    return square


def _shares(chosen: Array) -> Array:
    return chosen * _inverse(chosen.sum(axis=1, keepdims=True))


def _inverse(values: Array) -> Array:
    """1 / value, or 0 for 0."""
    return 1 / np.where(values, values, np.inf)
