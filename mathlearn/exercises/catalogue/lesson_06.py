"""Lesson 06: the normal equation."""

import numpy as np

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Calculation, Exercise, Mistake


def best_intercept(slope: float, x_mean: float, y_mean: float) -> float:
    return y_mean - slope * x_mean


BEST_INTERCEPT = Exercise(
    best_intercept,
    inputs=lambda rng: (rng.integers(3, 12) / 2, rng.integers(2, 9), rng.integers(10, 30)),
    equation="6.3",
    mistakes=[
        Mistake(
            "A sign is wrong. A term changes its sign when it moves to the other side.",
            lambda slope, x_mean, y_mean: y_mean + slope * x_mean,
            lambda slope, x_mean, y_mean: slope * x_mean - y_mean,
        ),
        Mistake(
            "The two means are swapped. The slope multiplies x.",
            lambda slope, x_mean, y_mean: x_mean - slope * y_mean,
        ),
        Mistake(
            "The mean of y is the intercept only when the mean of x is 0.",
            lambda slope, x_mean, y_mean: y_mean,
        ),
    ],
)


def origin_slope(x: Array, y: Array) -> float:
    return x @ y / (x @ x)


ORIGIN_SLOPE = Calculation(
    origin_slope,
    given=(np.array([1, 2, 4]), np.array([3, 3, 9])),
    inputs=lambda rng: (np.sort(rng.choice(5, 3, replace=False)) + 1, rng.integers(1, 10, 3)),
    question=to_translate(
        "Find the best slope θ₁ of a line with no intercept, for the points with x = {x} "
        "and y = {y}."
    ),
    equation="6.3",
    mistakes=[
        Mistake(
            "The fraction is upside down. XᵀX multiplies θ, so divide by it.",
            lambda x, y: 1 / origin_slope(x, y),
        ),
        Mistake(
            "This is the sum of y over the sum of x. In both sums, multiply each term by its x.",
            lambda x, y: y.sum() / x.sum(),
        ),
        Mistake(
            "XᵀX is the sum of the squares of x, not the square of their sum.",
            lambda x, y: x @ y / x.sum() ** 2,
        ),
        Mistake(
            "This is the slope of a line that has an intercept. Here X has no column of ones.",
            lambda x, y: origin_slope(x - x.mean(), y),
        ),
    ],
)
