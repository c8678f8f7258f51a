"""Pieces and mistakes that several exercises share."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...numerics.inputs import Array
from ..exercise import Mistake

Part = Callable[..., Any]


def unchanged(values: Array) -> Array:
    return values


def column(values: Array) -> Array:
    return values.reshape(-1, 1)


def residuals_from(
    X: Array,
    y: Array,
    theta: Array,
    predict: Part = np.matmul,
    targets: Part = unchanged,
    subtract: Part = np.subtract,
) -> Array:
    return subtract(predict(X, theta), targets(y))


BROADCAST = (
    "A column was broadcast against a flat array. NumPy turns shapes (m, 1) and (m,) into an "
    "(m, m) table that pairs every entry with every other. Print the shapes on both sides of "
    "each subtraction or sum, and make them the same."
)
TABLES: list[Part] = [lambda f, y: column(f) - y, lambda f, y: f - column(y)]

STAR = (
    "Entries are multiplied one by one, as `*` does, where the products must also be added up "
    "along a row or column. Add them up with `np.sum` or, from lesson 04 on, use `@`."
)

WRONG_Y = (
    "A prediction meets the wrong sample's y. Row i of X goes with entry i of y, and no other."
)
WRONG_TARGETS = Mistake(
    WRONG_Y,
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
    subtract=[np.add],
)

SWAPPED_IN_PREDICTION = Mistake(
    "Rows and columns are swapped in the predictions. Each prediction comes from one row of X: "
    "in matrix form that is Xθ, not Xᵀθ or θᵀX.",
    predict=[lambda X, theta: X.T @ theta],
)

ONLY_A_LINE = Mistake(
    "Only θ₀ and θ₁ are used, which is enough for a straight line. X may have more columns, "
    "with one entry of theta for each, and they all follow the same rule.",
    columns=[2],
)

COUNTED_COLUMNS = Mistake(
    "The sum is divided by the wrong count. m is the number of samples, the rows of X; "
    "it is not the number of columns or of entries.",
    count=[lambda X: X.shape[1], np.size],
)
