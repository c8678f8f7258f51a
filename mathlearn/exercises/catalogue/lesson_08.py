"""Lesson 08: one update, counting updates, and the variance of an average."""

from math import ceil

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Mistake


def sgd_update(theta: Array, x: float, y: float, eta: float) -> Array:
    return theta - eta * (theta[0] + theta[1] * x - y) * np.array([1, x])


def a_line_and_a_point(rng: Generator) -> Arguments:
    return rng.integers(-2, 4, 2), rng.integers(2, 5), rng.integers(0, 10), 0.1


SGD_UPDATE = Calculation(
    sgd_update,
    given=(np.array([0.17, 1.24]), 3, 7, 0.1),
    inputs=a_line_and_a_point,
    question=to_translate(
        "From [θ₀, θ₁] = {theta}, make one SGD update on the point with x = {x} and y = {y}, "
        "with η = {eta}. Give the new θ₀ and θ₁."
    ),
    equation="8.2",
    mistakes=[
        Mistake(
            "A sign is flipped. The residual is prediction minus target, and the step is "
            "subtracted.",
            lambda theta, x, y, eta: sgd_update(theta, x, y, -eta),
        ),
        Mistake(
            "The step of θ₁ is not multiplied by x.",
            lambda theta, x, y, eta: theta - eta * (theta[0] + theta[1] * x - y),
        ),
        Mistake(
            "The step is divided by a number of samples. One sample has nothing to average.",
            lambda theta, x, y, eta: sgd_update(theta, x, y, eta / 3),
        ),
        Mistake(
            "This is the change in θ. Add it to the old θ.",
            lambda theta, x, y, eta: sgd_update(theta, x, y, eta) - theta,
        ),
    ],
)


def update_count(m: int, b: int, epochs: int) -> int:
    return ceil(m / b) * epochs


UPDATE_COUNT = Calculation(
    update_count,
    given=(1000, 64, 10),
    inputs=lambda rng: (100 * rng.integers(2, 10), rng.choice([32, 48, 64]), rng.integers(3, 9)),
    question=to_translate(
        "You have {m} samples and batches of {b}. The last batch of an epoch may be shorter. "
        "How many updates are there in {epochs} epochs?"
    ),
    mistakes=[
        Mistake("The short last batch makes an update too.", lambda m, b, epochs: m // b * epochs),
        Mistake("This counts only one epoch.", lambda m, b, epochs: ceil(m / b)),
        Mistake(
            "Count the batches of one epoch first, as a whole number. Each epoch starts anew.",
            lambda m, b, epochs: m * epochs / b,
            lambda m, b, epochs: ceil(m * epochs / b),
        ),
    ],
)


def card_moments(cards: Array, b: int) -> Array:
    return _moments(cards, cards.var(), b)


def _moments(cards: Array, variance: float, divisor: float) -> Array:
    return np.array([cards.mean(), variance, variance / divisor])


def four_cards(rng: Generator) -> Arguments:
    cards = rng.integers(0, 9, 4)
    cards[0] += -cards.sum() % 4  # for a whole expectation
    return np.sort(cards), rng.integers(2, 6)


CARD_MOMENTS = Calculation(
    card_moments,
    given=(np.array([1, 1, 3, 7]), 3),
    inputs=four_cards,
    question=to_translate(
        "Four cards say {cards}. Find the expectation of one pick, and its variance. Then "
        "find the variance of the average of {b} independent picks."
    ),
    mistakes=[
        Mistake(
            "The squared differences are added up, but not divided by the number of cards.",
            lambda cards, b: _moments(cards, cards.var() * len(cards), b),
            lambda cards, b: _moments(cards, cards.var(ddof=1), b),
        ),
        Mistake(
            "The cards themselves are squared. Subtract the expectation first.",
            lambda cards, b: _moments(cards, np.mean(cards**2), b),
        ),
        Mistake(
            "The variance of the average is divided by b². The sum's variance is b times larger "
            "to begin with.",
            lambda cards, b: _moments(cards, cards.var(), b**2),
        ),
        Mistake(
            "The variance is divided by √b. That is the rule for the standard deviation.",
            lambda cards, b: _moments(cards, cards.var(), np.sqrt(b)),
        ),
    ],
)
