"""What `fit` returns: the curve, how well it fits (lesson 13) and how sure it is (lesson 15)."""

from __future__ import annotations  # so that `??` shows short names of types

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .features import Features
from .inputs import Array
from .student import t_multiplier

if TYPE_CHECKING:
    from .exact import ExactFits


class Fit:
    def __init__(
        self, source: ExactFits, degree: int, weights: Array, rank: int, loss: float
    ) -> None:
        self._source, self._columns = source, source.columns
        self._weights = weights  # of those columns
        self.degree = degree
        self.rank = rank  # how many columns are not redundant
        self.loss = loss  # J on the fitted points, without any penalty

    def __repr__(self) -> str:
        return f"Fit(coefficients={self.coefficients!r}, rank={self.rank}, loss={self.loss!r})"

    @cached_property
    def coefficients(self) -> Array:
        """In x's own units, lowest power first."""
        return self._in_own_units(self._weights)

    def predict(self, x: ArrayLike) -> Array:
        # Not from the coefficients: in powers of a calendar year, huge terms nearly cancel.
        return self._matrix(x) @ self._weights

    def formula(self, names: Sequence[str] = (), *, left: str = "", within: float = 1e-6) -> str:
        """The curve in x's own units, true to the share `within` of y's range."""
        error = within * self._source.y_spread
        return self._source.formula.write(self._weights, error, names, left)

    @cached_property
    def features(self) -> Features:
        return Features(self._source.x, self.degree, intercept=self._columns.intercept)

    @cached_property
    def theta(self) -> Array:
        """The same curve, for the standardised columns of `features`."""
        if self._source.ridge:
            return self._weights
        about_the_mean = self._columns.expansion(self.features.x_mean)
        return self.features.theta_of(self._columns.multiply_out(about_the_mean, self._weights))

    @property
    def r_squared(self) -> float:
        """The share of the loss of predicting the mean (or 0, with no intercept) that is gone."""
        if not self._source.baseline_loss:
            raise ValueError(
                tr("y never changes, so there is nothing to explain and R² has no value.")
            )
        return 1 - self.loss / self._source.baseline_loss

    @property
    def noise(self) -> float:
        """s, the estimate of the noise's standard deviation."""
        if self._source.ridge:
            raise ValueError(
                tr(
                    "Ridge pulls the coefficients towards zero on purpose, so the usual standard "
                    "errors and intervals do not hold. Fit with ridge=0 to get them."
                )
            )
        if not self._freedom:
            raise ValueError(
                tr(
                    "The fit has enough parameters to pass through every point, so nothing is left "
                    "to measure the noise with. Use more rows, fewer columns or a lower degree."
                )
            )
        return float(np.sqrt(2 * self._source.bowl.m * self.loss / self._freedom))

    @property
    def standard_errors(self) -> Array:
        """The spread of each coefficient over reruns of the experiment."""
        return np.linalg.norm([self._in_own_units(each) for each in self._wobbles.T], axis=0)

    def intervals(self, level: float = 0.95) -> Array:
        """A row (low, high) for each coefficient."""
        return self._around(self.coefficients, self.standard_errors, level)

    def line_interval(self, x: ArrayLike, level: float = 0.95) -> Array:
        """A row (low, high) for the height of the true curve at each x."""
        return self._around(self.predict(x), self._line_errors(x), level)

    def prediction_interval(self, x: ArrayLike, level: float = 0.95) -> Array:
        """A row (low, high) for a new measurement at each x, which has noise of its own."""
        return self._around(self.predict(x), np.hypot(self._line_errors(x), self.noise), level)

    @property
    def _freedom(self) -> int:
        return self._source.bowl.m - self.rank

    @cached_property
    def _wobbles(self) -> Array:
        """W = s R⁻¹. Since XᵀX = RᵀR, the weights' covariance s² (XᵀX)⁻¹ is W Wᵀ."""
        size = len(self._weights)
        if self.rank < size:
            raise ValueError(
                tr(
                    "Some columns are a mix of the others, so many fits tie and the data cannot "
                    "say how sure each coefficient is. Leave a redundant column out, or lower the "
                    "degree."
                )
            )
        return self.noise * np.linalg.inv(self._source.bowl.X[:size, :size])

    def _line_errors(self, x: ArrayLike) -> Array:
        return np.linalg.norm(self._matrix(x) @ self._wobbles, axis=1)

    def _around(self, middles: Array, errors: Array, level: float) -> Array:
        reach = t_multiplier(level, self._freedom) * errors
        return np.column_stack([middles - reach, middles + reach])

    def _matrix(self, x: ArrayLike) -> Array:
        return self._columns.matrix(x)[:, : len(self._weights)]

    def _in_own_units(self, weights: Array) -> Array:
        return self._columns.multiply_out(self._expansion, weights)[-len(weights) :]

    @cached_property
    def _expansion(self) -> Array:
        return self._columns.expansion()
