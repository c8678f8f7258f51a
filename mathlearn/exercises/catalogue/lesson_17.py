"""Lesson 17: logistic regression."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ...numerics.logistic import sigmoid
from ..exercise import Arguments, Calculation, Exercise, Mistake
from .samples import TALL, design


def precision_and_recall(tp: int, fp: int, fn: int, tn: int) -> list[float]:
    return [tp / (tp + fp), tp / (tp + fn)]


PRECISION_AND_RECALL = Calculation(
    precision_and_recall,
    given=(30, 10, 20, 40),
    inputs=lambda rng: tuple(5 * rng.choice(np.arange(1, 13), 4, replace=False)),
    question=to_translate(
        "A filter has {tp} true positives, {fp} false positives, {fn} false negatives and "
        "{tn} true negatives. Find its precision and its recall, in that order, between 0 and 1."
    ),
    equation="17.7",
    mistakes=[
        Mistake("The two are swapped.", lambda *counts: precision_and_recall(*counts)[::-1]),
        Mistake(
            "These are percentages. Give numbers between 0 and 1.",
            lambda *counts: 100 * np.array(precision_and_recall(*counts)),
            reread=False,
        ),
        Mistake(
            "The bottom of each fraction must count the true positives too.",
            lambda tp, fp, fn, tn: [tp / fp, tp / fn],
        ),
    ],
)


def _both_classes(rng: Generator, m: int) -> Array:
    return rng.permutation(m) % 2.0


def cross_entropy(p: Array, y: Array) -> float:
    return -float(np.mean(np.log(np.where(y, p, 1 - p))))


CROSS_ENTROPY = Exercise(
    cross_entropy,
    inputs=lambda rng: [
        (rng.choice(np.arange(5, 46), m, replace=False) / 50 + 0.01, _both_classes(rng, m))
        for m in (2, 3, 5, 9)
    ],
    equation="17.3",
    mistakes=[
        Mistake("The sign is wrong: a cost is never negative.", lambda p, y: -cross_entropy(p, y)),
        Mistake(
            "The sum is not divided by m.", lambda p, y: len(y) * cross_entropy(p, y), reread=False
        ),
        Mistake("This loss has no half.", lambda p, y: cross_entropy(p, y) / 2),
        Mistake("The samples of class 0 cost nothing.", lambda p, y: -np.mean(y * np.log(p))),
        Mistake("The two classes are swapped.", lambda p, y: cross_entropy(p, 1 - y)),
        Mistake(
            "The logarithm must be the natural one, np.log.",
            lambda p, y: cross_entropy(p, y) / np.log(10),
            lambda p, y: cross_entropy(p, y) / np.log(2),
        ),
    ],
)


def logistic_gradient(X: Array, y: Array, theta: Array) -> Array:
    return X.T @ (sigmoid(X @ theta) - y) / len(y)


def labelled_samples(rng: Generator) -> list[Arguments]:
    return [
        (
            design(rng, m, columns, whole=m < 5),
            _both_classes(rng, m),
            rng.choice([-0.7, -0.3, 0.2, 0.4, 0.9], columns),
        )
        for m, columns in TALL
    ]


LOGISTIC_GRADIENT = Exercise(
    logistic_gradient,
    inputs=labelled_samples,
    equation="17.6",
    mistakes=[
        Mistake(
            "A high score gets a low probability. Look at (17.1) again.",
            lambda X, y, theta: logistic_gradient(X, y, -theta),
        ),
        Mistake(
            "The scores have not been put through the sigmoid.",
            lambda X, y, theta: X.T @ (X @ theta - y) / len(y),
        ),
        Mistake("The sign of the residual is wrong.", lambda *given: -logistic_gradient(*given)),
        Mistake(
            "The sum is not divided by m.",
            lambda X, y, theta: len(y) * logistic_gradient(X, y, theta),
        ),
    ],
)


def score_of(p: float) -> float:
    return np.log(p / (1 - p))


SCORE_OF = Exercise(
    score_of,
    inputs=lambda rng: rng.choice([0.1, 0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75, 0.8, 0.9]),
    equation="17.1",
    mistakes=[
        Mistake("This is −z. A high probability needs a high score.", lambda p: -score_of(p)),
        Mistake("This is exp(z). One step remains.", lambda p: p / (1 - p)),
        Mistake("This applies the sigmoid, but we need to undo it.", lambda p: sigmoid(p)),
    ],
)
