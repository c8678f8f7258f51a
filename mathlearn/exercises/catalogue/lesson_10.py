"""Lesson 10: leaving one point out, and the three parts of a miss."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Mistake


def _misses(y: Array) -> Array:
    """Of each target, by the mean of the others."""
    return (y.sum() - y) / (len(y) - 1) - y


def three_fold_loss(y: Array) -> float:
    return np.mean(_misses(y) ** 2) / 2


THREE_FOLD_LOSS = Calculation(
    three_fold_loss,
    given=np.array([2, 4, 12]),
    inputs=lambda rng: np.sort(2 * rng.choice(8, 3, replace=False)),
    question=to_translate(
        "The targets are {y}. The model is a constant, so it predicts the mean of its "
        "training targets. Find the cross-validation loss with three folds of one sample each."
    ),
    equation="10.2",
    mistakes=[
        Mistake(
            "The mean includes the held-out target. Each fit may use only the other two.",
            lambda y: y.var() / 2,
        ),
        Mistake(
            "The half in each fold's loss is missing.",
            lambda y: 2 * three_fold_loss(y),
            reread=False,
        ),
        Mistake("The folds' losses are added, but not averaged.", lambda y: 3 * three_fold_loss(y)),
    ],
)


def miss_parts(t: float, noise: float, p: Array) -> Array:
    return _parts((p.mean() - t) ** 2, p.var(), noise)


def _parts(squared_bias: float, variance: float, noise: float) -> Array:
    return np.array([squared_bias, variance, squared_bias + variance + noise])


def three_reruns(rng: Generator) -> Arguments:
    p = rng.integers(4, 14, 3)
    p[0] += -p.sum() % 3  # for a whole average
    return rng.integers(6, 13), rng.integers(1, 5), np.sort(p)


MISS_PARTS = Calculation(
    miss_parts,
    given=(10, 1, np.array([7, 8, 12])),
    inputs=three_reruns,
    question=to_translate(
        "At some x the truth is {t}, and the noise has variance {noise}. Three equally likely "
        "reruns predict {p}. Find the squared bias, the variance and the expected squared miss."
    ),
    equation="10.3",
    mistakes=[
        Mistake(
            "The variance is measured from the truth. Measure it from the average prediction.",
            lambda t, noise, p: _parts((p.mean() - t) ** 2, np.mean((p - t) ** 2), noise),
        ),
        Mistake("The noise is left out of the sum.", lambda t, noise, p: miss_parts(t, 0, p)),
        Mistake(
            "The squared differences are not divided by the number of reruns.",
            lambda t, noise, p: _parts((p.mean() - t) ** 2, p.var() * len(p), noise),
            lambda t, noise, p: _parts((p.mean() - t) ** 2, p.var(ddof=1), noise),
        ),
    ],
)
