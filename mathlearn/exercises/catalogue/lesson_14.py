"""Lesson 14: why squares."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake
from .samples import samples


def _mean_loss(r: Array, tau: float, far: Array) -> float:
    """`far` is the loss of a residual that is beyond τ."""
    return float(np.mean(np.where(abs(r) <= tau, r**2 / 2, far)))


def huber_loss(r: Array, tau: float) -> float:
    return _mean_loss(r, tau, tau * abs(r) - tau**2 / 2)


def _residuals_and_tau(rng: Generator) -> Arguments:
    return rng.integers([-2, 1, -12, 4], [0, 3, -5, 8]), rng.integers(2, 4)


HUBER_LOSS = Calculation(
    huber_loss,
    given=(np.array([1, -2, 3, -10]), 2),
    inputs=_residuals_and_tau,
    question=to_translate("Find the average Huber loss of the residuals {r}, with τ = {tau}."),
    equation="14.6",
    mistakes=[
        Mistake(
            "The sum is not divided by m.", lambda r, tau: len(r) * huber_loss(r, tau), reread=False
        ),
        Mistake(
            "A large negative residual is squared. It is the size |r| that is compared with τ.",
            lambda r, tau: _mean_loss(r, tau, np.where(r < 0, r**2 / 2, tau * r - tau**2 / 2)),
        ),
        Mistake(
            "Every residual is squared, even those beyond τ.", lambda r, tau: np.mean(r**2) / 2
        ),
        Mistake(
            "The straight part is not lowered to meet the parabola.",
            lambda r, tau: _mean_loss(r, tau, tau * abs(r)),
        ),
    ],
)


def unequal_noise(r: Array, sigma: Array) -> float:
    return np.sum(r**2 / (2 * sigma**2))


UNEQUAL_NOISE = Exercise(
    unequal_noise,
    inputs=lambda rng: (rng.normal(0, 2, 4).round(1), rng.uniform(0.4, 3, 4).round(1)),
    equation="14.3",
    mistakes=[
        Mistake("σ is not squared.", lambda r, sigma: np.sum(r**2 / (2 * sigma))),
        Mistake("The half is missing.", lambda r, sigma: 2 * unequal_noise(r, sigma)),
        Mistake(
            "The sign is flipped. A less likely line should have a larger loss.",
            lambda r, sigma: -unequal_noise(r, sigma),
        ),
        Mistake(
            "This is an average. The logarithm of a product is a sum.",
            lambda r, sigma: unequal_noise(r, sigma) / len(r),
        ),
        Mistake(
            "The noisier samples count more here. They should count less.",
            lambda r, sigma: unequal_noise(r, 1 / sigma),
        ),
    ],
)


def absolute_gradient(X: Array, y: Array, theta: Array) -> Array:
    return X.T @ np.sign(X @ theta - y) / len(y)


ABSOLUTE_GRADIENT = Exercise(
    absolute_gradient,
    inputs=samples("X", "y", "theta"),
    equation="14.7",
    mistakes=[
        Mistake(
            "This is the gradient of the squared loss.", lambda X, y, t: X.T @ (X @ t - y) / len(y)
        ),
        Mistake(
            "The loss |r| stands where its slope should be.",
            lambda X, y, t: X.T @ abs(X @ t - y) / len(y),
        ),
        Mistake(
            "The sign is flipped. A residual is prediction minus target.",
            lambda *given: -absolute_gradient(*given),
        ),
        Mistake("The sum is not divided by m.", lambda X, y, t: X.T @ np.sign(X @ t - y)),
        Mistake(
            "The sign is taken after the sum. Take it of each residual.",
            lambda X, y, t: np.sign(X.T @ (X @ t - y)) / len(y),
        ),
    ],
)
