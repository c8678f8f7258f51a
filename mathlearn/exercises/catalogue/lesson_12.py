"""Lesson 12: choosing a degree, and reporting how far the predictions miss."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake


def rmse_on_paper(predictions: Array, y: Array) -> float:
    return np.sqrt(np.mean((predictions - y) ** 2))


def four_test_rows(rng: Generator) -> Arguments:
    y = rng.integers(10, 35, 4)
    return y + rng.integers(-6, 7, 4), y


RMSE_ON_PAPER = Calculation(
    rmse_on_paper,
    given=(np.array([21, 14, 33, 25]), np.array([20, 19, 30, 26])),
    inputs=four_test_rows,
    question=to_translate(
        "On a test set the predictions are {predictions} and the targets are {y}. Find the RMSE."
    ),
    equation="12.1",
    mistakes=[
        Mistake("The square root is missing.", lambda *given: rmse_on_paper(*given) ** 2),
        Mistake(
            "The loss has a half in it, but the RMSE does not.",
            lambda *given: rmse_on_paper(*given) / np.sqrt(2),
        ),
        Mistake("The sum is not divided by m.", lambda *given: 2 * rmse_on_paper(*given)),
        Mistake(
            "The residuals must be squared before their mean is taken.",
            lambda predictions, y: np.mean(abs(predictions - y)),
        ),
    ],
)


def loss_for_rmse(miss: float) -> float:
    """The loss J of a model whose RMSE is `miss`."""
    return miss**2 / 2


LOSS_FOR_RMSE = Exercise(
    loss_for_rmse,
    inputs=lambda rng: (rng.integers(5, 30) / 2,),
    equation="12.1",
    mistakes=[
        Mistake("That is the mean squared error. The loss has a half.", lambda miss: miss**2),
        Mistake("The 2 is on the wrong side of the equation.", lambda miss: 2 * miss**2),
        Mistake("That goes from the loss to the RMSE.", lambda miss: np.sqrt(2 * miss)),
    ],
)


def simplest_degree(degrees: Array, losses: Array) -> int:
    """The lowest of the rising `degrees` whose loss is within 5% of the least."""
    return degrees[losses <= 1.05 * losses.min()].min()


def falling_losses(rng: Generator) -> Arguments:
    too_simple, lowest = rng.integers(1, 4), rng.integers(1, 3)
    shares = np.concatenate([np.linspace(2, 1.2, too_simple), [1.03, 1, 1.02, 1.3]])
    return lowest + np.arange(len(shares)), (rng.integers(5, 50) * shares).round(2)


SIMPLEST_DEGREE = Exercise(
    simplest_degree,
    inputs=falling_losses,
    mistakes=[
        Mistake(
            "That degree has the least loss, but a lower degree is almost as good.",
            lambda degrees, losses: degrees[losses.argmin()],
        ),
        Mistake(
            "That is the highest degree that is good enough. Take the lowest.",
            lambda degrees, losses: degrees[losses <= 1.05 * losses.min()].max(),
        ),
        Mistake(
            "That is a position in the list. Return the degree at that position.",
            lambda degrees, losses: np.argmax(losses <= 1.05 * losses.min()),
        ),
    ],
)
