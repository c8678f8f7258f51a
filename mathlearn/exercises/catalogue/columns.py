"""Preparing the columns of X."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Arguments, Exercise, Inputs, Mistake
from .common import BROADCAST, Part, column, unchanged
from .samples import numbers


def standardise_from(
    x_train: Array,
    x_new: Array,
    mean_of: Part = lambda train, new: train,
    spread_of: Part = lambda train, new: train,
    scaled: Part = lambda train, new: new,
    mean_axis: int | None = 0,
    spread_axis: int | None = 0,
    spread: Part = np.std,
    lay: Part = unchanged,
    combine: Part = lambda x, mean, spread: (x - mean) / spread,
) -> Array:
    mean = np.mean(mean_of(x_train, x_new), axis=mean_axis)
    width = spread(spread_of(x_train, x_new), axis=spread_axis)
    return combine(scaled(x_train, x_new), lay(mean), lay(width))


def tables(*shapes: tuple[int, int, int]) -> Inputs:
    """x_train and x_new, for each number of training rows, new rows and columns."""

    def table(rng: Generator, m: int, n: int) -> Array:
        return np.column_stack([(j + 1) * numbers(rng, m, whole=m < 4) for j in range(n)])

    return lambda rng: [(table(rng, train, n), table(rng, new, n)) for train, new, n in shapes]


OWN_MEAN = to_translate(
    "The new points are standardised by their own mean or spread, wholly or in part. The model "
    "learnt on the training scale, so both numbers must come from x_train alone."
)
WITH_NEW: list[Part] = [lambda train, new: new, lambda train, new: np.vstack([train, new])]

STANDARDISE = Exercise(
    lambda x_train, x_new: standardise_from(x_train, x_new),
    name="standardise",
    equation="3.3",
    formula=standardise_from,
    mistakes=[
        Mistake(OWN_MEAN, label="own_scaling", mean_of=WITH_NEW, spread_of=WITH_NEW),
        Mistake(OWN_MEAN, label="own_scaling", mean_of=WITH_NEW),
        Mistake(OWN_MEAN, label="own_scaling", spread_of=WITH_NEW),
        Mistake("This is x_train standardised. Return x_new.", scaled=[lambda train, new: train]),
        Mistake(
            "The mean or spread is taken over the whole table or along its rows. Each column "
            "needs its own: look at the `axis`.",
            label="wrong_axis",
            mean_axis=[None, 1, 0],
            spread_axis=[None, 1, 0],
            lay=[unchanged],
        ),
        Mistake(
            "The mean and spread are taken along the rows. Each column needs its own.",
            label="wrong_axis",
            mean_axis=[1],
            spread_axis=[1],
            lay=[column],
        ),
        Mistake(
            "The spread divides by m − 1. This course uses the population standard deviation, "
            "which divides by m.",
            label="sample_spread",
            spread=[lambda x, axis: np.std(x, axis, ddof=1)],
        ),
        Mistake(
            "The spread is the range, from the least value to the greatest. This course divides "
            "by the standard deviation.",
            label="range",
            spread=[np.ptp],
        ),
        Mistake("The spread is the variance. Its square root is needed.", spread=[np.var]),
        Mistake(
            "The 1/m is missing from the spread: average the squares before taking the root.",
            label="no_m",
            spread=[lambda x, axis: np.std(x, axis) * len(x) ** 0.5],
        ),
        Mistake(
            "A sign is flipped. Take the mean away from x.",
            label="sign",
            combine=[lambda x, mean, s: (mean - x) / s, lambda x, mean, s: (x + mean) / s],
        ),
        Mistake(
            "Only the mean is divided by the spread. Python divides before it subtracts.",
            combine=[lambda x, mean, spread: x - mean / spread],
        ),
        Mistake(
            "Only half the work is done. The columns must be both centred and scaled.",
            combine=[lambda x, mean, spread: x - mean, lambda x, mean, spread: x / spread],
        ),
        Mistake(BROADCAST, label="broadcast", reread=False, lay=[column]),
    ],
    inputs=tables((3, 2, 1), (3, 3, 2), (6, 4, 3), (9, 12, 2), (15, 6, 4)),
    probes=tables((4, 4, 4), (5, 5, 5)),
    exact_shape=True,
)


def powers_from(
    x: Array,
    degree: int,
    kind: Part = lambda x: x.astype(float),
    exponents: Part = lambda degree: range(degree + 1),
    power: Part = np.power,
    order: int = 1,
    stack: Part = np.transpose,
) -> Array:
    return stack([power(kind(x), k) for k in exponents(degree)][::order])


def points_and_years(rng: Generator) -> list[Arguments]:
    def years(m: int) -> np.ndarray:
        return rng.choice(np.arange(1950, 2030, dtype=np.int64), m, replace=False)

    return [
        (numbers(rng, 2, whole=True), 2),
        (numbers(rng, 3, whole=False), 1),
        (numbers(rng, 4, whole=False), 0),
        (years(2), 6),
        (numbers(rng, 7, whole=False), 4),
        (years(5), 8),
    ]


POWERS = Exercise(
    lambda x, degree: powers_from(x, degree),
    name="powers",
    equation="5.2",
    helpers=["design_matrix"],
    formula=powers_from,
    mistakes=[
        Mistake(
            "Integer powers overflow. When x holds integers, such as years, NumPy keeps them as "
            "integers, and one that grows too large wraps round without a warning. Change to "
            "floats before taking any power.",
            label="overflow",
            kind=[unchanged],
            reread=False,
        ),
        Mistake(
            "The column of ones, x⁰, is missing.",
            label="no_ones",
            exponents=[lambda degree: range(1, degree + 1)],
        ),
        Mistake(
            "The highest power is missing. `range` stops one short.",
            label="highest_power",
            exponents=[range],
        ),
        Mistake(
            "The columns run from the highest power down. Start with x⁰.",
            label="reversed",
            order=[-1],
        ),
        Mistake(
            "Rows and columns are swapped. Each sample is a row.",
            label="transposed",
            stack=[np.array],
        ),
        Mistake(
            "x is multiplied by the exponent. Python's power is `**`.",
            power=[np.multiply],
            reread=False,
        ),
    ],
    inputs=points_and_years,
    exact_shape=True,
)
