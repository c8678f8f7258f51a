"""Lesson 04: the matrix form."""

import numpy as np

from ...language import to_translate
from ..exercise import Calculation, Mistake
from .lesson_02 import TWO_SLOPES, two_slopes


def entries(rows: int, columns: int) -> list[int]:
    return [rows, columns, 1]


ENTRIES = Calculation(
    entries,
    given=(392, 5),
    inputs=lambda rng: (rng.integers(20, 500), rng.integers(2, 12)),
    question=to_translate(
        "X has {rows} rows and {columns} columns. How many entries do Xθ, Xᵀy and yᵀy have?"
    ),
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


MATRIX_GRADIENT = Calculation(
    two_slopes,
    TWO_SLOPES.inputs,
    TWO_SLOPES.mistakes,
    name="matrix_gradient",
    given=(np.array([1, 1]), np.array([1, 2, 3]), np.array([2, 3, 7])),
    question=to_translate(
        "Three points have x = {x} and y = {y}. Write down X. Then find r and the two "
        "entries of ∇J, at θ = {theta}."
    ),
    equation="4.5",
)
