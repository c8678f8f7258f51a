"""Lesson 13: better columns."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake


def _products(x: Array, y: Array) -> float:
    return np.mean((x - x.mean()) * (y - y.mean()))


def covariance_slope(x: Array, y: Array) -> float:
    return _products(x, y) / x.var()


def _four_points(rng: Generator) -> Arguments:
    return rng.integers(0, 3) + np.array([0, 1, 3, 4]), rng.choice(10, 4, replace=False)


COVARIANCE_SLOPE = Calculation(
    covariance_slope,
    given=(np.array([0, 1, 3, 4]), np.array([7, 6, 1, 2])),
    inputs=_four_points,
    question=to_translate(
        "Find the slope of the best line for x = {x} and y = {y}, from the covariance and "
        "the variance."
    ),
    equation="13.3",
    mistakes=[
        Mistake("This is the covariance. It still has to be divided.", _products),
        Mistake(
            "The covariance is divided by the standard deviation, not by the variance.",
            lambda x, y: _products(x, y) / x.std(),
        ),
        Mistake(
            "The covariance is divided by the variance of y, not of x.",
            lambda x, y: _products(x, y) / y.var(),
        ),
        Mistake("The means are not subtracted first.", lambda x, y: x @ y / (x @ x)),
    ],
)


def japanese_car(theta: Array, power: float) -> float:
    return float(theta @ [1, power, 1, 0, power, 0])


def _parameters_and_power(rng: Generator) -> Arguments:
    theta = rng.integers([40, -25, 2, -12, -6, 7], [50, -15, 6, -6, -1, 12])
    return theta / [1, 100, 1, 1, 100, 100], 10 * rng.integers(6, 13)


JAPANESE_CAR = Calculation(
    japanese_car,
    given=(np.array([45, -0.2, 3, -11, -0.05, 0.1]), 80),
    inputs=_parameters_and_power,
    question=to_translate(
        "The columns are 1, horsepower, Japan, USA, horsepower × Japan and horsepower × USA. "
        "With θ = {theta}, predict the mpg of a Japanese car with {power} horsepower."
    ),
    equation="13.5",
    mistakes=[
        Mistake("This is the prediction for a European car.", lambda t, p: t[0] + t[1] * p),
        Mistake("The interaction is left out.", lambda t, p: t[0] + t[1] * p + t[2]),
        Mistake(
            "Japan's parameters are differences from the baseline. Add the baseline's too.",
            lambda t, p: t[2] + t[4] * p,
            lambda t, p: t[0] + t[2] + t[4] * p,
        ),
        Mistake(
            "The interaction's parameter is not multiplied by the horsepower.",
            lambda t, p: t[0] + t[1] * p + t[2] + t[4],
        ),
    ],
)


def r_squared(predictions: Array, y: Array) -> float:
    return 1 - np.mean((predictions - y) ** 2) / y.var()


def _predictions_and_targets(rng: Generator) -> Arguments:
    y = rng.normal(5, 2, rng.integers(4, 9)).round(1)
    return (y + rng.normal(0.5, 1, len(y))).round(1), y


R_SQUARED = Exercise(
    r_squared,
    inputs=_predictions_and_targets,
    equation="13.1",
    mistakes=[
        Mistake(
            "This is the share of the loss that remains. R² is the share that is removed.",
            lambda p, y: 1 - r_squared(p, y),
        ),
        Mistake(
            "The comparison is with predicting 0, not with predicting the mean.",
            lambda p, y: 1 - np.sum((p - y) ** 2) / np.sum(y**2),
        ),
        Mistake(
            "The predictions and the targets have changed places.", lambda p, y: r_squared(y, p)
        ),
        Mistake(
            "The two losses are not scaled alike. Only one has the half, or only one is a mean.",
            lambda p, y: 1 - np.mean((p - y) ** 2) / 2 / y.var(),
            lambda p, y: 1 - np.sum((p - y) ** 2) / y.var(),
        ),
    ],
)
