"""Lesson 03: a step of gradient descent, and standardising."""

import numpy as np

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Calculation, Exercise, Mistake
from .lesson_01 import a_line_and_three_points, line_loss
from .lesson_02 import two_slopes


def after_one_step(theta: Array, x: Array, y: Array, eta: float) -> Array:
    return _with_its_loss(theta - eta * two_slopes(theta, x, y), x, y)


def _with_its_loss(theta: Array, x: Array, y: Array) -> Array:
    return np.append(theta, line_loss(theta, x, y))


def _one_after_the_other(theta: Array, x: Array, y: Array, eta: float) -> Array:
    for only in np.eye(2):
        theta = theta - eta * only * two_slopes(theta, x, y)
    return _with_its_loss(theta, x, y)


AFTER_ONE_STEP = Calculation(
    after_one_step,
    given=(np.array([0, 1]), np.array([1, 2, 3]), np.array([2, 3, 7]), 0.5),
    inputs=lambda rng: (*a_line_and_three_points(rng), rng.choice([0.3, 0.6])),
    question=to_translate(
        "Take the points with x = {x} and y = {y}. Make one step from [θ₀, θ₁] = {theta} with "
        "η = {eta}. Give the new θ₀, the new θ₁ and the new loss."
    ),
    equation="3.2",
    mistakes=[
        Mistake(
            "The step goes uphill. It must go against the slopes.",
            lambda theta, x, y, eta: after_one_step(theta, x, y, -eta),
        ),
        Mistake(
            "The sums in the slopes are not divided by m.",
            lambda theta, x, y, eta: after_one_step(theta, x, y, 3 * eta),
        ),
        Mistake(
            "The slopes are not multiplied by η.",
            lambda theta, x, y, eta: after_one_step(theta, x, y, 1),
        ),
        Mistake(
            "The move of θ₁ uses the new θ₀. Both moves use the residuals of the old line.",
            _one_after_the_other,
        ),
        Mistake(
            "The step is right, but the half is missing from the loss (1.3).",
            lambda *given: after_one_step(*given) * [1, 1, 2],
            reread=False,
        ),
    ],
)


def line_in_x(theta0: float, theta1: float, mean: float, s: float) -> tuple[float, float]:
    """The intercept and the slope, in x's own units, of the line θ₀ + θ₁z."""
    return theta0 - theta1 / s * mean, theta1 / s


LINE_IN_X = Exercise(
    line_in_x,
    inputs=lambda rng: tuple(rng.integers(3, 20, 4) / 2),
    equation="3.3",
    mistakes=[
        Mistake(
            "The slope is right, but the intercept changes too, because z is not 0 where x is 0.",
            lambda theta0, theta1, mean, s: (theta0, theta1 / s),
        ),
        Mistake(
            "In the intercept, the term with the mean has the wrong sign.",
            lambda theta0, theta1, mean, s: (theta0 + theta1 / s * mean, theta1 / s),
        ),
        Mistake(
            "In the intercept, the term with the mean is not divided by s.",
            lambda theta0, theta1, mean, s: (theta0 - theta1 * mean, theta1 / s),
        ),
        Mistake(
            "This multiplies by s, but z divides by s.",
            lambda theta0, theta1, mean, s: line_in_x(theta0, theta1, mean, 1 / s),
        ),
        Mistake(
            "The intercept and the slope are in the wrong order.",
            lambda *given: line_in_x(*given)[::-1],
            reread=False,
        ),
    ],
)
