"""Random inputs. Their values are fresh and their shapes are fixed, so feedback doesn't flicker."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from ...numerics.inputs import Array
from ..exercise import Arguments

Draws = Callable[[Generator], list[Arguments]]

TALL = ((3, 2), (4, 3), (7, 2), (9, 4), (13, 5), (20, 7))
NO_ONES = ((7, 2), (13, 5))  # these test whether a first column of ones is taken for granted
SQUARE = ((3, 3), (4, 4), (5, 5))


def numbers(rng: Generator, count: int, *, whole: bool) -> Array:
    """Distinct numbers. Whole ones make a failing input that can be worked on paper."""
    if whole:
        return rng.choice([-2.0, -1.0, 1.0, 2.0, 3.0, 4.0], count, replace=False)
    return rng.normal(0.5, 1.5, count).round(3)


def design(rng: Generator, m: int, columns: int, *, whole: bool, ones: bool = True) -> Array:
    """A column of ones, then features. Well conditioned, so that round-off fails nobody."""
    while True:
        features = [numbers(rng, m, whole=whole) for _ in range(columns - 1)]
        X = np.column_stack([np.ones(m) if ones else numbers(rng, m, whole=whole), *features])
        if np.linalg.cond(X) < 30:
            return X


def samples(*names: str, shapes: Sequence[tuple[int, int]] = TALL, any_X: bool = False) -> Draws:
    """The named arguments, once for each shape of X. With `any_X`, some have no column of ones."""

    def draw(rng: Generator, m: int, columns: int) -> Arguments:
        whole = (m, columns) in TALL[:2]
        ones = not (any_X and (m, columns) in NO_ONES)
        values = {
            "X": design(rng, m, columns, whole=whole, ones=ones),
            "y": numbers(rng, m, whole=whole),
            "theta": numbers(rng, columns, whole=whole),
            "previous_theta": numbers(rng, columns, whole=whole),
            "eta": 0.1 if whole else round(rng.uniform(0.02, 0.06), 3),
            "beta": 0.5 if whole else round(rng.uniform(0.6, 0.95), 2),
            "lam": 3.0 if whole else round(rng.uniform(0.1, 0.9), 2),
        }
        return tuple(values[name] for name in names)

    return lambda rng: [draw(rng, m, columns) for m, columns in shapes]
