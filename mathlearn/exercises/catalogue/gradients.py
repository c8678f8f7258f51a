"""The gradient. Every exercise that computes one inherits these mistakes."""

from typing import Any

import numpy as np

from ...language import to_translate
from ...numerics import model
from ...numerics.inputs import Array
from ..exercise import Exercise, Mistake
from .common import (
    ADDED_Y,
    BROADCAST,
    COUNTED_COLUMNS,
    NO_AXIS,
    ONES,
    ONLY_A_LINE,
    STAR,
    SWAPPED_IN_PREDICTION,
    TABLES,
    WRONG_TARGETS,
    WRONG_Y,
    Part,
    column,
    residuals_from,
    unchanged,
    with_ones,
)
from .samples import SQUARE, samples


def weighted_sums(X: Array, r: Array) -> Array:
    return X.T @ r


def gradient_from(
    X: Array,
    y: Array,
    theta: Array,
    columns: Part = lambda X, theta: (X, theta),
    weights: Part = unchanged,
    weigh: Part = weighted_sums,
    total: Part | None = None,  # all of Xᵀr at once
    count: Part = len,
    factor: float = 1,
    sign: float = 1,
    **parts: Part,
) -> Array:
    X, theta = columns(X, theta)
    sums = total(X, y, theta) if total else weigh(weights(X), residuals_from(X, y, theta, **parts))
    return sign * factor * sums / count(X)


FACTORS_OF_TWO = [
    Mistake(
        "The gradient's part is too large by a factor of 2. The 2 from the square cancels the "
        "half in the loss.",
        label="factor_2",
        factor=[2],
    ),
    Mistake(
        "The gradient's part is too small by a factor of 2. The half in the loss is gone: the 2 "
        "from the square cancelled it.",
        label="factor_2",
        factor=[0.5],
    ),
]

SWAPPED = to_translate(
    "Rows and columns are swapped. Each parameter needs a sum down its own column of X. In matrix "
    "form that takes the transpose first: Xᵀr, Xᵀy and XᵀX, not Xr, Xy or XXᵀ."
)


def gradient_mistakes() -> list[Mistake]:
    """All but the flipped sign, whose message depends on what the gradient is used for."""
    return [
        Mistake(
            "The 1/m is missing: the gradient averages over the rows.",
            label="no_m",
            count=[lambda X: 1],
        ),
        *FACTORS_OF_TWO,
        Mistake(
            "Every parameter gets the plain sum of the residuals. Each row's "
            "residual must first be multiplied by that row's entry in the parameter's own column.",
            label="without_x",
            weigh=[lambda X, r: r.sum(), lambda X, r: np.full(X.shape[1], r.sum())],
        ),
        Mistake(
            "The products of all the columns are added into one number. The gradient has one "
            "entry for each parameter, and each column needs a sum of its own.",
            label="all_columns",
            weigh=[lambda X, r: np.sum(X.T @ r), lambda X, r: np.mean(X.T @ r)],
        ),
        Mistake(
            "Only one row counts. In a loop, add each row to a running total, and return after "
            "the loop has ended.",
            label="one_row",
            weigh=[lambda X, r: X[0] * r[0], lambda X, r: X[-1] * r[-1]],
            reread=False,
        ),
        NO_AXIS,
        Mistake(
            BROADCAST,
            label="broadcast",
            reread=False,
            subtract=TABLES,
            weigh=[
                weighted_sums,
                lambda X, r: r @ X,
                lambda X, r: (X.T @ r).sum(axis=1),
                lambda X, r: (X.T @ r).mean(axis=1),
                lambda X, r: (r @ X).sum(axis=0),
                lambda X, r: (r @ X).mean(axis=0),
            ],
        ),
        Mistake(
            STAR,
            label="star",
            reread=False,
            weigh=[lambda X, r: X.T * r, lambda X, r: X * r, lambda X, r: X * column(r)],
        ),
        Mistake(
            STAR,
            label="star",
            reread=False,
            predict=[np.multiply],
            weigh=[weighted_sums, lambda X, r: r @ X],
        ),
        Mistake(
            STAR,
            label="star",
            reread=False,
            predict=[np.multiply],
            weigh=[lambda X, r: X.T * r, lambda X, r: X * r],
        ),
        Mistake(
            "The residuals run across the columns of X, as `X * r` lays them out. Residual i "
            "belongs to row i.",
            weigh=[lambda X, r: (X * r).sum(axis=0)],
        ),
        Mistake(SWAPPED, label="transposed", weigh=[np.matmul]),
        Mistake(
            SWAPPED,
            label="transposed",
            total=[
                lambda X, y, theta: X.T @ X @ theta - X @ y,
                lambda X, y, theta: X @ X.T @ theta - X.T @ y,
                lambda X, y, theta: X @ X.T @ theta - X @ y,
            ],
        ),
        Mistake(
            WRONG_Y,
            label="wrong_y",
            total=[lambda X, y, theta: X.T @ X @ theta - sum(X) * y[: len(theta)]],
        ),
        Mistake(
            "The gradient is divided by m twice. A mean already divides.",
            label="m_twice",
            count=[lambda X: len(X) ** 2],
        ),
        WRONG_TARGETS,
        ADDED_Y,
        COUNTED_COLUMNS,
        SWAPPED_IN_PREDICTION,
    ]


def only_entry(j: int) -> Part:
    return lambda X, r: np.eye(X.shape[1])[j] * (X.T @ r)


# For exercises on any X: with any number of columns, and perhaps no column of ones.
ANY_X_MISTAKES = [
    Mistake(ONLY_A_LINE.message, label="only_a_line", weights=[lambda X: X[:, :2]]),
    Mistake(ONES, label="assumed_ones", first_column=[with_ones], weights=[unchanged, with_ones]),
    Mistake(ONES, label="assumed_ones", weights=[with_ones]),
    Mistake(
        "Only one parameter's derivative is found. A `return` inside the loop over the parameters "
        "ends the function in its first pass, and a line after the loop runs only once. Check the "
        "indentation.",
        label="one_parameter",
        weigh=[only_entry(0), only_entry(-1)],
        reread=False,
    ),
    Mistake(
        "One column of X is used for the whole gradient. Each parameter needs its own column. "
        "If you have a loop over the parameters, keep each result, and return after it has ended.",
        label="one_column",
        weigh=[
            lambda X, r: X[:, 0] @ r,
            lambda X, r: X[:, 1] @ r,
            lambda X, r: X[:, -1] @ r,
            lambda X, r: np.full(X.shape[1], X[:, 0] @ r),
            lambda X, r: np.full(X.shape[1], X[:, 1] @ r),
        ],
        reread=False,
    ),
]

FLIPPED = Mistake(
    "The gradient's sign is flipped. Its residual is prediction minus y (1.2).",
    label="sign",
    sign=[-1],
)

GRADIENT = Exercise(
    model.gradient,
    name="gradient",
    equation="2.4",
    formula=gradient_from,
    mistakes=[FLIPPED, *gradient_mistakes(), ONLY_A_LINE, *ANY_X_MISTAKES],
    inputs=samples("X", "y", "theta", any_X=True),
    probes=samples("X", "y", "theta", shapes=SQUARE),
)


def ridge_from(
    X: Array,
    y: Array,
    theta: Array,
    lam: float,
    penalised: Part = lambda theta: np.append(0, theta[1:]),
    strength: Part = lambda m: 1,
    add: Part = np.add,
    **parts: Any,
) -> Array:
    return add(gradient_from(X, y, theta, **parts), strength(len(X)) * lam * penalised(theta))


RIDGE_GRADIENT = Exercise(
    lambda X, y, theta, lam: model.gradient(X, y, theta, ridge=lam),
    name="ridge_gradient",
    equation="11.2",
    helpers=["gradient"],
    formula=ridge_from,
    mistakes=[
        Mistake(
            "The intercept is penalised. θ₀ only sets the height of the curve, so it goes free.",
            label="intercept_penalised",
            penalised=[unchanged],
        ),
        Mistake(
            "`theta[1:]` is one entry shorter than the gradient, so the two do not line up. The "
            "penalty's part needs a first entry too: 0, for the intercept.",
            label="short_penalty",
            penalised=[lambda theta: theta[1:]],
            reread=False,
        ),
        Mistake("The penalty is missing: λ has no effect.", penalised=[np.zeros_like]),
        Mistake(
            "The penalty's sign is flipped, so it would push θ away from 0.",
            label="penalty_sign",
            add=[np.subtract],
        ),
        Mistake(
            "The penalty's part is out by a factor of 2. The 2 from the square cancels the half.",
            label="factor_2",
            strength=[lambda m: 2, lambda m: 0.5],
        ),
        Mistake(
            "The penalty is divided by m. In this course only the sum over the samples is.",
            label="extra_m",
            strength=[lambda m: 1 / m],
        ),
        Mistake(
            "The penalty is multiplied by m. That m belongs only in the normal equation (11.4).",
            label="times_m",
            strength=[lambda m: m],
        ),
        Mistake(
            "The intercept's whole derivative is set to 0. It is free of the penalty, but it must "
            "still follow the data.",
            label="intercept_frozen",
            add=[lambda slope, penalty: np.append(0, (slope + penalty)[1:])],
        ),
        Mistake(
            BROADCAST,
            label="broadcast",
            reread=False,
            add=[lambda a, b: column(a) + b, lambda a, b: a + column(b)],
        ),
        FLIPPED,
        *gradient_mistakes(),
    ],
    inputs=samples("X", "y", "theta", "lam"),
    probes=samples("X", "y", "theta", "lam", shapes=SQUARE),
)
