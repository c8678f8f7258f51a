"""Residuals, and the losses made of them."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics import model
from ...numerics.exact import fit
from ...numerics.inputs import Array
from ..exercise import Arguments, Exercise, Mistake, Trap
from .common import (
    ADDED_Y,
    ASSUMED_ONES,
    BROADCAST,
    COUNTED_COLUMNS,
    NO_AXIS,
    ONLY_A_LINE,
    STAR,
    SWAPPED_IN_PREDICTION,
    TABLES,
    WRONG_TARGETS,
    Part,
    column,
    residuals_from,
    unchanged,
)
from .samples import SQUARE, Draws, numbers, samples


def sum_of_squares(r: Array) -> float:
    return np.sum(r**2)


def loss_from(
    X: Array,
    y: Array,
    theta: Array,
    columns: Part = lambda X, theta: (X, theta),
    total: Part = sum_of_squares,
    count: Part = len,
    factor: float = 1,
    sign: float = 1,
    **parts: Part,
) -> float:
    used, theta = columns(X, theta)
    r = residuals_from(used, y, theta, **parts)
    return sign * factor * total(r) / (2 * count(X))


LOSS_MISTAKES = [
    Mistake(
        "The 1/m is missing: the sum over the rows must become an average, or the loss would "
        "grow with the number of samples.",
        label="no_m",
        count=[lambda X: 1],
    ),
    Mistake(
        "The loss is too large by a factor of 2. Look for the half.", label="factor_2", factor=[2]
    ),
    Mistake(
        "The loss is too small by a factor of 2. Halve it only once.",
        label="factor_2",
        factor=[0.5],
    ),
    Mistake(
        "The sum is multiplied by m where it should be divided. Python reads `a / 2 * m` as "
        "`(a / 2) * m`.",
        label="times_m",
        count=[lambda X: 1 / len(X)],
    ),
    Mistake("The sign is flipped. A sum of squares is never negative.", label="sign", sign=[-1]),
    Mistake(
        "The residuals (1.2) are not squared. In Python `** 2` squares, and `* 2` only doubles.",
        label="not_squared",
        total=[np.sum, lambda r: -r.sum(), lambda r: abs(r).sum()],
        factor=[1, 2, 4],
    ),
    Mistake(
        "The residuals are added up first, and then the result is squared. Square each residual "
        "first, so that those above and below the line cannot cancel.",
        label="sum_squared",
        total=[lambda r: r.sum() ** 2, lambda r: r.sum() ** 2 / len(r)],
    ),
    Mistake(
        "The square root of the sum of squares is used, as `np.linalg.norm` gives. The loss needs "
        "the sum of squares itself, which is the norm squared.",
        label="norm",
        total=[np.linalg.norm],
    ),
    Mistake(
        "The squares are never added up: there is one number for each row, and the loss is one "
        "number in all. Note that `*` multiplies entry by entry, while `@` also adds.",
        label="not_summed",
        total=[np.square],
    ),
    Mistake(
        "Only one row counts. In a loop, add each row to a running total, and return after the "
        "loop has ended.",
        label="one_row",
        total=[lambda r: r[0] ** 2, lambda r: r[-1] ** 2],
    ),
    Mistake(
        BROADCAST,
        label="broadcast",
        reread=False,
        subtract=TABLES,
        total=[sum_of_squares, lambda r: np.sum(r**2) / len(r), lambda r: sum(r**2)]
        + [lambda r: r.T @ r, lambda r: r @ r],
    ),
    Mistake(
        STAR,
        label="star",
        reread=False,
        predict=[np.multiply],
        targets=[unchanged, column],
        total=[sum_of_squares, lambda r: np.sum(r**2) / r.shape[1], np.square]
        + [lambda r: r.T @ r, lambda r: r @ r, lambda r: r.T * r, lambda r: sum(r**2)],
    ),
    Mistake(
        "The sum is divided by m twice. A mean already divides.",
        label="m_twice",
        count=[lambda X: len(X) ** 2],
    ),
    ADDED_Y,
    WRONG_TARGETS,
]

LOSS = Exercise(
    model.loss,
    name="loss",
    equation="1.3",
    formula=loss_from,
    mistakes=[
        *LOSS_MISTAKES,
        COUNTED_COLUMNS,
        SWAPPED_IN_PREDICTION,
        ONLY_A_LINE,
        ASSUMED_ONES,
        NO_AXIS,
    ],
    inputs=samples("X", "y", "theta", any_X=True),
    probes=samples("X", "y", "theta", shapes=SQUARE),
)


def y_both_ways(inputs: Draws) -> Draws:
    return lambda rng: [
        (X, shape(y), theta) for X, y, theta in inputs(rng) for shape in (unchanged, column)
    ]


RESIDUALS = Exercise(
    model.residuals,
    name="residuals",
    equation="4.2",
    formula=lambda X, y, theta, sign=1, targets=np.ravel, **parts: (
        sign * residuals_from(X, y, theta, targets=targets, **parts)
    ),
    mistakes=[
        Mistake("The sign is flipped. A residual is prediction minus y.", label="sign", sign=[-1]),
        Mistake(BROADCAST, label="broadcast", reread=False, targets=[unchanged, column]),
        Mistake(
            BROADCAST,
            label="broadcast",
            reread=False,
            predict=[lambda X, theta: X @ column(theta)],
            targets=[unchanged, np.ravel],
        ),
        Mistake(
            STAR,
            label="star",
            reread=False,
            predict=[np.multiply],
            targets=[np.ravel, unchanged, column],
        ),
        Mistake(
            WRONG_TARGETS.message,
            label="wrong_y",
            targets=[lambda y: y[0]] + [lambda y: y[0] if y.ndim == 2 else y],
        ),
        ADDED_Y,
        SWAPPED_IN_PREDICTION,
        ASSUMED_ONES,
        NO_AXIS,
    ],
    inputs=y_both_ways(samples("X", "y", "theta", any_X=True)),
    probes=y_both_ways(samples("X", "y", "theta", shapes=SQUARE)),
    exact_shape=True,
)


def validation_answer(x_train: Array, y_train: Array, x_valid: Array, y_valid: Array) -> float:
    return sum_of_squares(fit(x_train, y_train).predict(x_valid) - y_valid) / (2 * len(y_valid))


def validation_from(
    x_train: Array,
    y_train: Array,
    x_valid: Array,
    y_valid: Array,
    fit_on: Part = lambda train, valid: train,
    score_on: Part = lambda train, valid: valid,
    count_on: Part | None = None,
    scale: Part = lambda x, seen: (x - seen.mean()) / seen.std(),
    **parts: Any,
) -> float:
    seen, x = fit_on(x_train, x_valid), score_on(x_train, x_valid)
    z = (seen - seen.mean()) / seen.std()
    y_seen = fit_on(y_train, y_valid)
    theta = np.array([y_seen.mean(), np.mean(z * y_seen)])  # the exact line, as z is standardised
    X = np.column_stack([np.ones(len(x)), scale(x, seen)])
    miscount = len(x) / len(count_on(x_train, x_valid)) if count_on else 1
    return miscount * loss_from(X, score_on(y_train, y_valid), theta, **parts)


def splits(*sizes: tuple[int, int]) -> Draws:
    def draw(rng: Generator, train: int, valid: int) -> Arguments:
        return tuple(numbers(rng, m, whole=train < 4) for m in (train, train, valid, valid))

    return lambda rng: [draw(rng, train, valid) for train, valid in sizes]


def far_away(rng: Generator) -> list[Arguments]:
    """Scaling changes no prediction of a line, until it rounds the training points into one."""
    x_train, y_train = (numbers(rng, 3, whole=True) for _ in range(2))
    y_train = y_train + 10 * x_train  # a clear slope, so that the answer is not round-off
    return [(x_train, y_train, np.array([1e18, 1e18]), numbers(rng, 2, whole=True))]


VALIDATION_LOSS = Exercise(
    validation_answer,
    name="validation_loss",
    equation="10.1",
    formula=validation_from,
    mistakes=[
        Mistake(
            "The validation points are standardised by their own mean or spread. The line was "
            "fitted on the training scale, so new points need the training part's numbers (3.3).",
            label="own_scaling",
            scale=[
                lambda x, seen: (x - x.mean()) / x.std(),
                lambda x, seen: (x - x.mean()) / x.std(ddof=1) * seen.std(ddof=1) / seen.std(),
                lambda x, seen: (x - x.mean()) / seen.std(),
                lambda x, seen: (x - seen.mean()) / x.std(),
            ],
        ),
        Mistake(
            "The line was fitted to standardised x, but the validation points are left in their "
            "own units. They need the same scaling (3.3).",
            label="unscaled",
            scale=[lambda x, seen: x],
        ),
        Mistake(
            "The fit has seen the validation points. Only the training part may choose the line.",
            label="fitted_on_validation",
            fit_on=[lambda train, valid: valid, np.append],
        ),
        Mistake(
            "The loss is measured on training points. Only the validation part may judge the line.",
            score_on=[lambda train, valid: train, np.append],
        ),
        Mistake(
            "The sum is divided by the wrong count. Here m is the number of validation points.",
            label="wrong_count",
            count_on=[lambda train, valid: train, np.append],
        ),
        *LOSS_MISTAKES,
    ],
    inputs=splits((3, 2), (5, 3), (8, 5), (12, 4), (20, 9)),
    traps=[
        Trap(
            "Your function is right on ordinary points, but not when the validation points are "
            "far from the training points. That happens when they help to set the scaling. Learn "
            "the mean and the spread from the training part alone.",
            far_away,
        )
    ],
    probes=splits((5, 2), (6, 2), (7, 2)),
)
