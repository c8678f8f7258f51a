"""Lesson 15: how sure."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake
from .samples import samples


def slope_error(m: int, spread: float, squares: float) -> float:
    return np.sqrt(squares / (m - 2) / m) / spread


def _an_experiment(rng: Generator) -> Arguments:
    m = rng.choice([9, 16, 25, 36])
    return m, rng.integers(2, 6), (m - 2) * rng.integers(2, 7) ** 2


SLOPE_ERROR = Calculation(
    slope_error,
    given=(16, 2, 126),
    inputs=_an_experiment,
    question=to_translate(
        "A line is fitted to {m} samples. The standard deviation of x is {spread}, and the "
        "squared residuals add up to {squares}. Find the standard error of the slope."
    ),
    equation="15.5",
    mistakes=[
        Mistake("This is the variance. Take its root.", lambda *given: slope_error(*given) ** 2),
        Mistake(
            "The squared residuals are divided by the wrong number. A line has two parameters.",
            lambda m, spread, squares: np.sqrt(squares / m / m) / spread,
            lambda m, spread, squares: np.sqrt(squares / (m - 1) / m) / spread,
            reread=False,
        ),
        Mistake(
            "This is the size of the noise, not yet that of the slope's error.",
            lambda m, spread, squares: np.sqrt(squares / (m - 2)),
        ),
    ],
)


def samples_needed(m: int, now: float, wanted: float) -> float:
    return m * (now / wanted) ** 2


SAMPLES_NEEDED = Exercise(
    samples_needed,
    inputs=lambda rng: (10 * rng.integers(1, 9), rng.integers(2, 6) / 2, 0.5),
    equation="15.3",
    mistakes=[
        Mistake(
            "It is the variance that falls in step with 1/m, not the standard error.",
            lambda m, now, wanted: m * now / wanted,
            lambda m, now, wanted: m * np.sqrt(now / wanted),
        ),
        Mistake(
            "The ratio is upside down. A smaller error needs more samples.",
            lambda m, now, wanted: m * (wanted / now) ** 2,
        ),
    ],
)


def _squares(X: Array, y: Array) -> float:
    return np.sum((X @ np.linalg.lstsq(X, y)[0] - y) ** 2)


def _diagonal(X: Array) -> Array:
    return np.diag(np.linalg.inv(X.T @ X))


def standard_errors(X: Array, y: Array) -> Array:
    return np.sqrt(_squares(X, y) / (len(y) - X.shape[1]) * _diagonal(X))


STANDARD_ERRORS = Exercise(
    standard_errors,
    inputs=samples("X", "y", shapes=((5, 2), (7, 2), (9, 4), (13, 5), (20, 7))),
    equation="15.5",
    helpers=["fit"],
    mistakes=[
        Mistake("These are variances. Take their roots.", lambda X, y: standard_errors(X, y) ** 2),
        Mistake(
            "The squared residuals are divided by the wrong number. Subtract one from m for each "
            "column of X, and no more.",
            lambda X, y: np.sqrt(_squares(X, y) / len(y) * _diagonal(X)),
            lambda X, y: np.sqrt(_squares(X, y) / (len(y) - 1) * _diagonal(X)),
            lambda X, y: np.sqrt(_squares(X, y) / (len(y) - X.shape[1] - 1) * _diagonal(X)),
        ),
        Mistake("The size of the noise is left out.", lambda X, y: np.sqrt(_diagonal(X))),
        Mistake(
            "Each entry is inverted by itself. That is not the inverse of the matrix.",
            lambda X, y: standard_errors(X, y) / np.sqrt(_diagonal(X) * np.diag(X.T @ X)),
        ),
    ],
)
