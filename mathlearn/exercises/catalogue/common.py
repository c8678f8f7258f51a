"""Pieces and mistakes that several exercises share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Mistake

Part = Callable[..., Any]


def unchanged(values: Array) -> Array:
    return values


def column(values: Array) -> Array:
    return values.reshape(-1, 1)


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X[:, 1:]])


def first_two(X: Array, theta: Array) -> tuple[Array, Array]:
    return X[:, :2], theta[:2]


def exactly_two(X: Array, theta: Array) -> tuple[Array, Array]:
    intercept, slope = theta
    return X, theta


def residuals_from(
    X: Array,
    y: Array,
    theta: Array,
    first_column: Part = unchanged,
    predict: Part = np.matmul,
    targets: Part = unchanged,
    subtract: Part = np.subtract,
) -> Array:
    return subtract(predict(first_column(X), theta), targets(y))


BROADCAST = to_translate(
    "A column was broadcast against a flat array. NumPy turns shapes (m, 1) and (m,) into an "
    "(m, m) table that pairs every entry with every other. Print the shapes on both sides of "
    "each subtraction or sum, and make them the same."
)
TABLES: list[Part] = [lambda f, y: column(f) - y, lambda f, y: f - column(y)]

STAR = to_translate(
    "Entries are multiplied one by one, as `*` does, where the products must also be added up "
    "along a row or column. Add them up with `np.sum` or, from lesson 04 on, use `@`."
)

WRONG_Y = to_translate(
    "A prediction meets the wrong sample's y. Row i of X goes with entry i of y, and no other."
)
WRONG_TARGETS = Mistake(
    WRONG_Y,
    label="wrong_y",
    targets=[
        lambda y: np.full_like(y, y[0]),
        lambda y: np.full_like(y, y[1]),
        lambda y: np.full_like(y, y[-1]),
        lambda y: np.roll(y, 1),
        lambda y: np.roll(y, -1),
        np.flip,
    ],
)

ADDED_Y = Mistake(
    "A sign is flipped: y is added to the prediction. A residual is prediction minus y.",
    label="sign",
    subtract=[np.add],
)

SWAPPED_IN_PREDICTION = Mistake(
    "Rows and columns are swapped in the predictions. Each prediction comes from one row of X: "
    "in matrix form that is Xθ, not Xᵀθ or θᵀX.",
    label="transposed",
    predict=[lambda X, theta: X.T @ theta],
)

ONLY_A_LINE = Mistake(
    "Only θ₀ and θ₁ are used, which is enough for a straight line. X may have more columns, "
    "with one entry of theta for each, and they all follow the same rule.",
    label="only_a_line",
    columns=[first_two, exactly_two],
)

ONES = to_translate(
    "The first column of X is taken to be all ones. It need not be: θ₀ has its own column, "
    "like every other parameter."
)
ASSUMED_ONES = Mistake(ONES, label="assumed_ones", first_column=[with_ones])

NO_AXIS = Mistake(
    "The products of all the rows are added into one prediction, as `np.sum(X * theta)` does "
    "with no `axis`. Each row needs a sum of its own.",
    label="no_axis",
    predict=[lambda X, theta: np.sum(X * theta)],
    reread=False,
)

COUNTED_COLUMNS = Mistake(
    "The sum is divided by the wrong count. m is the number of samples, the rows of X; "
    "it is not the number of columns or of entries.",
    label="wrong_count",
    count=[lambda X: X.shape[1], np.size],
)
