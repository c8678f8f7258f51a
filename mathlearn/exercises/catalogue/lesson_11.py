"""Lesson 11: the ridge slope, and scaling that must not see the validation points."""

import numpy as np
from numpy.random import Generator

from ...numerics.inputs import Array
from ..exercise import Arguments, Exercise, Mistake
from .samples import numbers


def ridge_slope(lam: float) -> float:
    """For the points (1, 2), (2, 3) and (3, 7), with x unscaled."""
    return 5 / (2 + 3 * lam)


RIDGE_SLOPE = Exercise(
    ridge_slope,
    inputs=lambda rng: rng.integers(3, 20) / 2,
    equation="11.4",
    mistakes=[
        Mistake("The diagonal gains mλ, not just λ.", lambda lam: 5 / (2 + lam)),
        Mistake(
            "The intercept is penalised too. The first entry of D is zero.",
            lambda lam: (29 * (3 + 3 * lam) - 72) / ((3 + 3 * lam) * (14 + 3 * lam) - 36),
        ),
        Mistake(
            "The intercept is left out of the second equation. Remove it with the first.",
            lambda lam: 29 / (14 + 3 * lam),
        ),
    ],
)


def ridge_validation_loss(
    x_train: Array, y_train: Array, x_valid: Array, y_valid: Array, lam: float
) -> float:
    return _scaled_by(x_train, x_train, y_train, x_valid, y_valid, lam)


def _scaled_by(
    seen: Array, x: Array, y: Array, x_valid: Array, y_valid: Array, lam: float
) -> float:
    """The penalty on the slope for standardised x is λs² on the slope for x itself."""
    slope = np.mean((x - x.mean()) * y) / (x.var() + lam * seen.var())
    return float(np.mean((y.mean() + slope * (x_valid - x.mean()) - y_valid) ** 2) / 2)


def two_parts(rng: Generator) -> list[Arguments]:
    def part(m: int, shift: int) -> Arguments:
        x = numbers(rng, m, whole=m < 5) + shift
        return x, 3 * x + numbers(rng, m, whole=m < 5)

    sizes = (4, 2), (6, 3), (12, 5)
    return [(*part(m, 0), *part(b, 6), rng.integers(2, 6) / 2) for m, b in sizes]


RIDGE_VALIDATION_LOSS = Exercise(
    ridge_validation_loss,
    inputs=two_parts,
    equation="11.1",
    mistakes=[
        Mistake(
            "The scaling has seen the validation points. They change s, and so they change how "
            "strongly λ shrinks the slope.",
            lambda x, y, x_valid, *rest: _scaled_by(np.append(x, x_valid), x, y, x_valid, *rest),
            lambda x, y, x_valid, *rest: _scaled_by(x_valid, x, y, x_valid, *rest),
        ),
        Mistake(
            "The penalty is missing: this is the loss of the least-squares line.",
            lambda *given: ridge_validation_loss(*given[:4], 0),  # type: ignore[call-arg]
        ),
        Mistake(
            "The half in the validation loss is missing.",
            lambda *given: 2 * ridge_validation_loss(*given),
        ),
    ],
)
