"""The exact fit: the θ that solves the normal equation, found without forming XᵀX (lesson 06)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from .bowl import Bowl
from .features import Features
from .formula import Formula, spread_of
from .inputs import Array, as_samples
from .model import loss


@dataclass(frozen=True)
class Solution:
    theta: Array
    rank: int  # below len(theta) when many θ fit equally well


def least_squares(X: ArrayLike, y: ArrayLike, *, ridge: float = 0.0) -> Solution:
    """The θ of least loss for this design matrix; the shortest one, if there are many."""
    return Solution(*Bowl.of(X, y, ridge).bottom())


@dataclass(frozen=True)
class Fit:
    coefficients: Array  # in x's own units, lowest power first
    rank: int
    loss: float  # J on the fitted points, without any penalty
    theta: Array = field(repr=False)  # the same curve, for standardised columns
    features: Features = field(repr=False)
    y_spread: float = field(repr=False)

    def predict(self, x: ArrayLike) -> Array:
        # θ, not the coefficients: in powers of a calendar year, huge terms nearly cancel.
        return self.features.matrix(x) @ self.theta

    def formula(self, names: Sequence[str] = ()) -> str:
        """The curve in x's own units, with enough digits to reproduce its predictions."""
        return Formula(self.features).write(self.theta, 1e-6 * self.y_spread, names)


def fit(
    x: ArrayLike, y: ArrayLike, degree: int = 1, *, ridge: float = 0.0, intercept: bool = True
) -> Fit:
    """The polynomial of least loss. `x` is (m,) for one feature or (m, n) for several.

    `ridge` penalises the parameters of the standardised columns, so x's units don't matter.
    """
    x, y = as_samples(x, y, "x")
    features = Features(x, degree, intercept=intercept)
    X, conversion = features.matrix(x), features.conversion()
    theta, rank = Bowl.of(X, y, ridge).bottom(units=conversion)
    return Fit(conversion @ theta, rank, loss(X, y, theta), theta, features, spread_of(y))
