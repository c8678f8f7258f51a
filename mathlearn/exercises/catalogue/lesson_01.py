"""Lesson 01: the model and its loss."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake


def residuals(theta: Array, x: Array, y: Array) -> Array:
    return theta[0] + theta[1] * x - y


def line_loss(theta: Array, x: Array, y: Array) -> float:
    return np.mean(residuals(theta, x, y) ** 2) / 2


def a_line_and_three_points(rng: Generator) -> Arguments:
    return rng.integers(-2, 4, 2), np.array([1, 2, 3]), rng.integers(0, 9, 3)


LINE_LOSS = Calculation(
    line_loss,
    given=(np.array([-1, 2.5]), np.array([1, 2, 3]), np.array([2, 3, 7])),
    inputs=a_line_and_three_points,
    question=to_translate(
        "Find the loss of the line with [θ₀, θ₁] = {theta}, on the points with x = {x} and y = {y}."
    ),
    equation="1.3",
    mistakes=[
        Mistake("The half is missing.", lambda *given: 2 * line_loss(*given)),
        Mistake("The sum is not divided by m.", lambda *given: 3 * line_loss(*given)),
        Mistake(
            "The residuals are not squared.",
            lambda *given: np.mean(residuals(*given)) / 2,
            lambda *given: np.mean(abs(residuals(*given))) / 2,
        ),
    ],
)


def scaled_loss(J: float, c: float) -> float:
    """The loss J, after every target and every parameter is multiplied by c."""
    return c**2 * J


SCALED_LOSS = Exercise(
    scaled_loss,
    inputs=lambda rng: (rng.integers(1, 9) / 2, rng.integers(3, 20) / 2),
    equation="1.3",
    mistakes=[
        Mistake("Each residual is multiplied by c, and then it is squared.", lambda J, c: c * J),
        Mistake("The loss does change, because every residual changes.", lambda J, c: J),
    ],
)
