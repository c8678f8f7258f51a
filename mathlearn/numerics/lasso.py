"""The lasso: least squares with a penalty on the sizes |θⱼ|, which makes some exactly zero."""

from __future__ import annotations  # so that `??` shows short names of types

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .bowl import Bowl
from .features import Features
from .inputs import Array, as_non_negative, as_samples


def soft_threshold(a: ArrayLike, amount: Array | float) -> Array:
    """Move a towards zero by this amount, but stop at zero: equation (16.3)."""
    return np.sign(a) * np.maximum(np.abs(a) - amount, 0) + 0.0  # adding 0.0 turns −0 into 0


@dataclass(frozen=True)
class LassoFit:
    coefficients: Array  # in x's own units, with the intercept first
    loss: float  # J on the fitted points, without the penalty
    theta: Array = field(repr=False)  # the same model, for standardised columns
    features: Features = field(repr=False)

    def predict(self, x: ArrayLike) -> Array:
        return self.features.matrix(x) @ self.theta


def fit_lasso(x: ArrayLike, y: ArrayLike, penalty: float) -> LassoFit:
    """The θ of least J + λ Σ|θⱼ| on standardised columns, equation (16.1). `penalty` is λ."""
    x, y = as_samples(x, y, "x")
    features = Features(x)
    # Standardised columns have mean 0, so the intercept is y's mean whatever the other θ are.
    bowl = Bowl.of(features.matrix(x)[:, 1:], y - y.mean())
    slopes = lasso_slopes(bowl, as_non_negative(penalty, "penalty (λ)"))
    theta = np.append(y.mean(), slopes)
    return LassoFit(features.coefficients(theta), float(bowl.loss(slopes)), theta, features)


def lasso_slopes(bowl: Bowl, penalty: float) -> Array:
    """Where lesson 16's descent would end. With the signs of θ known, (16.5) is linear in θ."""
    if not penalty:
        return bowl.best
    theta = np.zeros(bowl.X.shape[1])
    rounding = 1e-11 * abs(bowl.gradient(theta)).max()
    for _ in range(100 + 10 * min(bowl.X.shape)):
        # Of the parameters at zero, release the one whose slope is furthest above λ.
        slopes = bowl.gradient(theta) * (theta == 0)
        j = abs(slopes).argmax()
        if abs(slopes[j]) <= penalty + rounding:
            return theta
        signs = np.sign(theta)
        signs[j] = -np.sign(slopes[j])
        theta = _least_with_signs(bowl, penalty, theta, signs)
    raise ValueError(
        tr("The columns are too nearly alike for so small a penalty. Raise the penalty.")
    )


def _least_with_signs(bowl: Bowl, penalty: float, theta: Array, signs: Array) -> Array:
    """Go straight towards the lowest point. A parameter that reaches zero stays there."""
    while True:
        used = np.flatnonzero(signs)
        X = bowl.X[:, used]
        curvature = X.T @ X / bowl.m + 1e-13 * np.eye(len(used))  # so that no direction is flat
        move = np.zeros_like(theta)
        move[used] = -np.linalg.solve(curvature, (bowl.gradient(theta) + penalty * signs)[used])
        crossing = np.flatnonzero(signs * (theta + move) < 0)
        if not len(crossing):
            return theta + move
        shares = -theta[crossing] / move[crossing]
        theta, first = theta + shares.min() * move, crossing[shares.argmin()]
        theta[first] = signs[first] = 0
