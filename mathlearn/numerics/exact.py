"""The exact fit: the θ that solves the normal equation, found without forming XᵀX (lesson 06)."""

from __future__ import annotations  # so that `??` shows short names of types

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .bowl import Bowl
from .columns import Columns, refuse_constant
from .features import Features
from .fitted import Fit
from .formula import Formula, spread_of
from .inputs import Array, as_count, as_non_negative, as_samples
from .products import Products
from .solving import solve


@dataclass(frozen=True)
class Solution:
    theta: Array
    rank: int  # below len(theta) when many θ fit equally well


def least_squares(X: ArrayLike, y: ArrayLike, *, ridge: float = 0.0) -> Solution:
    """The θ of least loss for this design matrix; the shortest one, if there are many."""
    return Solution(*Bowl.of(X, y).ridge_theta(as_non_negative(ridge, "ridge (λ)")))


def fit(
    x: ArrayLike, y: ArrayLike, degree: int = 1, *, ridge: float = 0.0, intercept: bool = True
) -> Fit:
    """The polynomial of least loss. `x` is (m,) for one feature or (m, n) for several.

    It builds X from x, and finds the θ that solves the normal equation XᵀXθ = Xᵀy, (6.3).
    `ExactFits` builds X, and `solve` in solving.py finds θ.

    `ridge` (lesson 11) penalises the parameters of standardised columns, so x's units don't matter.
    """
    return ExactFits(x, y, degree, ridge=ridge, intercept=intercept).at(degree)


class ExactFits:
    """The fits of one data set at every degree up to one. The data are gone through only once."""

    def __init__(
        self, x: ArrayLike, y: ArrayLike, degree: int, *, ridge: float = 0.0, intercept: bool = True
    ) -> None:
        x, y = as_samples(x, y, "x")
        self.x = x = np.array(x, order="F")
        self.ridge = as_non_negative(ridge, "ridge (λ)")
        if as_count(degree, "degree") and intercept:
            refuse_constant(x)
        # Any columns that draw the same curves give the same fit, unless θ itself is penalised.
        self.columns: Columns = (
            Features(x, degree, intercept=intercept) if ridge else Products(x, degree, intercept)
        )
        # Take y's level out, or rounding in a large level would swamp the rest.
        self.level = float(y.mean()) if intercept else 0.0
        # A bowl holds a few rows with the same loss as all the data, at every θ.
        self.bowl = Bowl.of(self.columns.matrix(x), y - self.level)
        if not intercept:  # a feature that is always 1 is still a feature
            self.bowl.shrunk[:] = 1
        self.y_spread = spread_of(y)
        self.baseline_loss = float(np.var(y - self.level) if intercept else np.mean(y**2)) / 2
        self._found: dict[int, Fit] = {}

    def at(self, degree: int) -> Fit:
        degree = as_count(degree, "degree", least=0 if self.columns.intercept else 1)
        if degree > self.columns.degree:
            raise ValueError(
                tr(
                    "These fits go up to degree {most}, not {degree}.",
                    most=self.columns.degree,
                    degree=degree,
                )
            )
        if degree not in self._found:
            self._found[degree] = self._solve(degree)
        return self._found[degree]

    @cached_property
    def formula(self) -> Formula:
        return Formula(self.columns)

    def _solve(self, degree: int) -> Fit:
        columns, size = self.columns, self.columns.size(degree)
        bowl, level = self.bowl.first(size), self.level * (np.arange(size) == 0)
        if isinstance(columns, Products):
            ties = solve(bowl.X, bowl.y, columns.doubt[:size])
            weights = columns.shortest(replace(ties, theta=ties.theta + level))
            return Fit(self, degree, weights, len(ties.kept), float(bowl.loss(ties.theta)))
        theta, rank = bowl.ridge_theta(self.ridge)
        return Fit(self, degree, theta + level, rank, float(bowl.loss(theta)))
