"""Lesson 09: momentum's best setting, and its steady velocity."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake


def best_setting(largest: float, smallest: float) -> Array:
    steep, gentle = np.sqrt([largest, smallest])
    return np.array([4 / (steep + gentle) ** 2, ((steep - gentle) / (steep + gentle)) ** 2])


def two_squares(rng: Generator) -> Arguments:
    gentle, steep = np.sort(rng.choice(np.arange(1, 10), 2, replace=False))
    return steep**2, gentle**2


BEST_SETTING = Calculation(
    best_setting,
    given=(9, 1),
    inputs=two_squares,
    question=to_translate(
        "A bowl's largest curvature is {largest}, and its smallest is {smallest}. Find the η "
        "and the β that are best in the long run."
    ),
    equation="9.5",
    mistakes=[
        Mistake(
            "The second number is √β. Square it.",
            lambda *curvatures: best_setting(*curvatures) ** [1, 0.5],
        ),
        Mistake(
            "The square roots of the curvatures are not taken.",
            lambda largest, smallest: best_setting(largest**2, smallest**2),
        ),
        Mistake(
            "This η is the best one for plain descent, with no momentum.",
            lambda large, small: [2 / (large + small), best_setting(large, small)[1]],
        ),
    ],
)


def steady_velocity(g: float, eta: float, beta: float) -> float:
    return -eta * g / (1 - beta)


STEADY_VELOCITY = Exercise(
    steady_velocity,
    inputs=lambda rng: (rng.integers(2, 9), rng.integers(1, 5) / 10, rng.integers(55, 95) / 100),
    equation="9.1",
    mistakes=[
        Mistake(
            "The sign is flipped. The ball moves against the gradient.",
            lambda g, eta, beta: eta * g / (1 - beta),
        ),
        Mistake(
            "Moving βv to the left side gives (1 − β)v, not (1 + β)v.",
            lambda g, eta, beta: -eta * g / (1 + beta),
        ),
        Mistake(
            "This multiplies by 1 − β. Both sides must be divided by it.",
            lambda g, eta, beta: -eta * g * (1 - beta),
        ),
        Mistake("This is a plain step, with no momentum.", lambda g, eta, beta: -eta * g),
    ],
)
