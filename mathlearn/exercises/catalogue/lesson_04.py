"""Lesson 04: the matrix form."""

import numpy as np
from numpy.random import Generator

from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Mistake


def entries(rows: int, columns: int) -> list[int]:
    return [rows, columns, 1]


ENTRIES = Calculation(
    entries,
    given=(392, 5),
    inputs=lambda rng: (rng.integers(20, 500), rng.integers(2, 12)),
    question="X has {rows} rows and {columns} columns. How many entries do Xθ, Xᵀy and yᵀy have?",
    mistakes=[
        Mistake(
            "The first two are swapped. A product has one entry for each row of its left side.",
            lambda rows, columns: [columns, rows, 1],
        ),
        Mistake(
            "Xᵀy has one entry for each row of Xᵀ, and those are the columns of X.",
            lambda rows, columns: [rows, rows, 1],
        ),
        Mistake(
            "yᵀy is a row times a column. The products of the entries are added together.",
            lambda rows, columns: [rows, columns, rows],
            lambda rows, columns: [rows, columns, rows**2],
        ),
    ],
)


def residuals(theta: Array, x: Array, y: Array) -> Array:
    return theta[0] + theta[1] * x - y


def matrix_gradient(theta: Array, x: Array, y: Array) -> Array:
    return np.array([np.ones(len(x)), x]) @ residuals(theta, x, y) / len(y)


def a_line_and_three_points(rng: Generator) -> Arguments:
    return rng.integers(-2, 4, 2), np.sort(rng.choice(6, 3, replace=False)), rng.integers(0, 9, 3)


MATRIX_GRADIENT = Calculation(
    matrix_gradient,
    given=(np.array([1, 1]), np.array([1, 2, 3]), np.array([2, 3, 7])),
    inputs=a_line_and_three_points,
    question="Three points have x = {x} and y = {y}. Write down X. Then find r and the two "
    "entries of ∇J, at θ = {theta}.",
    equation="4.5",
    mistakes=[
        Mistake("Xᵀr is not divided by m.", lambda *given: 3 * matrix_gradient(*given)),
        Mistake(
            "The signs are reversed. A residual is the prediction minus the target.",
            lambda *given: -matrix_gradient(*given),
        ),
        Mistake(
            "The result is half as large as it should be. The gradient has no 2 in it.",
            lambda *given: matrix_gradient(*given) / 2,
        ),
        Mistake(
            "The two entries are swapped. The first row of Xᵀ is the ones.",
            lambda *given: matrix_gradient(*given)[::-1],
        ),
    ],
)
