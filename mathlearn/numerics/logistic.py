"""Logistic regression: the probability that y is 1 (lesson 17)."""

from __future__ import annotations  # so that `??` shows short names of types

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..language import to_translate, tr
from .exact import fit
from .features import Features
from .inputs import Array, as_samples
from .model import penalties

SEPARABLE = to_translate(
    "The classes are separable: some boundary has no point on its wrong side. The loss can then "
    "always go lower as θ grows, so there is no best fit. Add a penalty, such as ridge=0.01."
)


class SeparableError(ValueError):
    pass


def sigmoid(z: ArrayLike) -> Array:
    """1 / (1 + exp(−z)), equation (17.1), in a form that cannot overflow."""
    return np.exp(-np.logaddexp(0, np.negative(z)))


def cross_entropy(z: Array, y: Array) -> Array:
    """Equation (17.4), from the scores z = Xθ: one row of them, or a table of rows."""
    return np.logaddexp(0, (1 - 2 * y) * z).mean(axis=-1)


def as_classes(y: Array) -> Array:
    if len(others := y[(y != 0) & (y != 1)]):
        raise ValueError(
            tr("y must be 0 or 1 in every row, but one row has {value:g}.", value=others[0])
        )
    if np.ptp(y) == 0:
        raise ValueError(
            tr(
                "y is {value:g} in every row. With one class, there is no boundary to find.",
                value=y[0],
            )
        )
    return y


@dataclass(frozen=True)
class LogisticFit:
    coefficients: Array  # of the score z, in x's own units, with the intercept first
    loss: float  # the cross-entropy on the fitted points, without any penalty
    theta: Array = field(repr=False)  # the same model, for standardised columns
    features: Features = field(repr=False)

    def predict(self, x: ArrayLike) -> Array:
        """The probability that y is 1."""
        return sigmoid(self.features.matrix(x) @ self.theta)


def fit_logistic(x: ArrayLike, y: ArrayLike, degree: int = 1, *, ridge: float = 0.0) -> LogisticFit:
    """The θ of least cross-entropy. `ridge` penalises the parameters of standardised columns."""
    x, y = as_samples(x, y, "x")
    y, features = as_classes(y), Features(x, degree)
    X = features.matrix(x)
    if not ridge and fit(x, y, degree).rank < X.shape[1]:
        raise ValueError(
            tr(
                "Some columns are a mix of the others, so many fits tie. Leave a redundant column "
                "out, lower the degree, or add a penalty, such as ridge=0.01."
            )
        )
    theta = _newton(X, y, penalties(X, ridge))
    loss = float(cross_entropy(X @ theta, y))
    return LogisticFit(features.coefficients(theta), loss, theta, features)


def _newton(X: Array, y: Array, penalty: Array) -> Array:
    """Where descent would end, in a few steps of Newton's method, equation (17.9)."""
    m, sides = len(y), 2 * y - 1

    def loss(theta: Array) -> float:
        return float(cross_entropy(X @ theta, y) + penalty @ theta**2 / 2)

    theta = np.zeros(X.shape[1])
    for _ in range(200):
        z = X @ theta
        gradient = X.T @ (-sides * sigmoid(-sides * z)) / m + penalty * theta
        hessian = X.T * (sigmoid(z) * sigmoid(-z)) @ X / m + np.diag(penalty)
        move = -np.linalg.lstsq(hessian, gradient, rcond=1e-15)[0]
        gains = sides * (X @ move)  # how far each score moves towards its own class
        if (abs(gains) < 1e-8 * (1 + abs(z))).all():
            return theta + move
        # A move that helps some points and harms none can be repeated for ever.
        harmless = gains.min() >= -1e-9 * gains.max()
        if not penalty.any() and (harmless or (sides * z > 0).all()):
            raise SeparableError(tr(SEPARABLE))
        while loss(theta + move) > loss(theta) * (1 + 1e-13):  # far away, it can overshoot
            move /= 2
        theta = theta + move
    raise ValueError(
        tr("The fit did not settle. Lower the degree, or add a penalty with ridge=0.01.")
    )
