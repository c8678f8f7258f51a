"""The formulas that the rest of the course stands on: residuals, loss, gradient and one step."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_non_negative, as_positive, as_samples, as_theta


def residuals(X: ArrayLike, y: ArrayLike, theta: ArrayLike) -> Array:
    """r = Xθ − y, equation (4.2)."""
    X, y = as_samples(X, y)
    return X @ as_theta(theta, X.shape[1]) - y


def loss(X: ArrayLike, y: ArrayLike, theta: ArrayLike, *, ridge: float = 0.0) -> float:
    """J = rᵀr / (2m), equation (4.3), plus the ridge penalty of (11.1)."""
    X, y = as_samples(X, y)
    theta = as_theta(theta, X.shape[1])
    r = X @ theta - y
    return float(r @ r / (2 * len(y)) + penalties(X, ridge) @ theta**2 / 2)


def gradient(X: ArrayLike, y: ArrayLike, theta: ArrayLike, *, ridge: float = 0.0) -> Array:
    """∇J = Xᵀr / m, equation (4.5), plus the ridge term of (11.2)."""
    X, y = as_samples(X, y)
    return _gradient(X, y, as_theta(theta, X.shape[1]), penalties(X, ridge))


def step(X: ArrayLike, y: ArrayLike, theta: ArrayLike, eta: float) -> Array:
    """θ − η∇J, equation (4.6): the parameters after one step of plain descent."""
    X, y = as_samples(X, y)
    theta = as_theta(theta, X.shape[1])
    return update(X, y, theta, np.zeros_like(theta), as_positive(eta, "eta (η)"))[0]


def update(
    X: Array,
    y: Array,
    theta: Array,
    velocity: Array,
    eta: float,
    momentum: float = 0.0,
    penalty: Array | float = 0.0,
) -> tuple[Array, Array]:
    """The new θ and velocity, equation (9.1). Every kind of descent is this, repeated.

    X and y are the rows of one batch. With no momentum it is θ := θ − η∇J.
    """
    velocity = momentum * velocity - eta * _gradient(X, y, theta, penalty)
    return theta + velocity, velocity


def penalties(X: Array, ridge: float) -> Array:
    """Ridge's λ for each parameter. The intercept, whose column is all ones, goes free."""
    penalty = np.full(X.shape[1], as_non_negative(ridge, "ridge (λ)"))
    if ridge:
        penalty[(X == 1).all(axis=0)] = 0
    return penalty


def _gradient(X: Array, y: Array, theta: Array, penalty: Array | float) -> Array:
    return X.T @ (X @ theta - y) / len(y) + penalty * theta
