"""The formulas that the rest of the course stands on: residuals, loss, gradient and one step.

Each starts with `checked`, which turns lists into arrays and refuses shapes that do not match.
"""

from __future__ import annotations  # so that `??` shows the short word Array

import numpy as np

from .inputs import Array, as_non_negative, as_positive, checked


def residuals(X: Array, y: Array, theta: Array) -> Array:
    """r = Xθ − y, equation (4.2)."""
    X, y, theta = checked(X, y, theta)
    return X @ theta - y


def loss(X: Array, y: Array, theta: Array, *, ridge: float = 0) -> float:
    """J = rᵀr / (2m), equation (4.3). The last term is zero until lesson 11, equation (11.1)."""
    X, y, theta = checked(X, y, theta)
    r = X @ theta - y
    return float(r @ r / (2 * len(y)) + penalties(X, ridge) @ theta**2 / 2)


def gradient(X: Array, y: Array, theta: Array, *, ridge: float = 0) -> Array:
    """∇J = Xᵀr / m, equation (4.5). The last term is zero until lesson 11, equation (11.2)."""
    X, y, theta = checked(X, y, theta)
    r = X @ theta - y
    return X.T @ r / len(y) + penalties(X, ridge) * theta


def step(X: Array, y: Array, theta: Array, eta: float) -> Array:
    """θ − η∇J, equation (4.6): the parameters after one step of plain descent."""
    X, y, theta = checked(X, y, theta)
    eta = as_positive(eta, "eta (η)")
    return theta - eta * gradient(X, y, theta)


def penalties(X: Array, ridge: float) -> Array:
    """Ridge's λ for each parameter. The intercept, a first column of ones, goes free."""
    penalty = np.full(X.shape[1], as_non_negative(ridge, "ridge (λ)"))
    if ridge and (X[:, 0] == 1).all():
        penalty[0] = 0
    return penalty


def update(
    X: Array,
    y: Array,
    theta: Array,
    velocity: Array,
    eta: float,
    momentum: float = 0.0,
    penalty: Array | float = 0.0,
) -> tuple[Array, Array]:
    """The new θ and velocity after one batch of rows, equation (9.1). It checks no input."""
    slope = X.T @ (X @ theta - y) / len(y) + penalty * theta
    velocity = momentum * velocity - eta * slope
    return theta + velocity, velocity
