"""Exercises on XᵀX: solving with it, and reading its eigenvalues."""

import numpy as np

from ...numerics.bowl import Bowl
from ...numerics.exact import least_squares
from ...numerics.inputs import Array
from ..exercise import Exercise, Mistake
from .common import STAR, Part, unchanged
from .samples import SQUARE, TALL, samples


def gram_matrix(X: Array) -> Array:
    return X.T @ X


ENTRYWISE_GRAMS: list[Part] = [lambda X: X.T * X, lambda X: X * X]


def normal_equation_from(
    X: Array,
    y: Array,
    gram: Part = gram_matrix,
    invert: Part = np.linalg.inv,
    beside_y: Part = np.transpose,
    multiply: Part = lambda A, B, y: A @ B @ y,
    count: Part = lambda m: 1,
    factor: float = 1,
    sign: float = 1,
) -> Array:
    return sign * factor * count(len(y)) * multiply(invert(gram(X)), beside_y(X), y)


NORMAL_EQUATION = Exercise(
    lambda X, y: least_squares(X, y).theta,
    name="normal_equation",
    equation="6.3",
    formula=normal_equation_from,
    helpers=["least_squares", "fit"],
    mistakes=[
        Mistake(
            "Your function works only when X is square, as `solve(X, y)` and `inv(X)` do. With "
            "more samples than parameters, no θ makes Xθ equal to y. The normal equation is a "
            "square system for any X.",
            np.linalg.solve,
            label="square_only",
        ),
        Mistake(
            "The right-hand side is Xy in place of Xᵀy. It needs one entry for each parameter: a "
            "sum down each column of X.",
            label="Xy",
            beside_y=[unchanged],
        ),
        Mistake(
            "The matrix is XXᵀ in place of XᵀX. It needs one row and one column for each "
            "parameter, not for each sample.",
            label="XXT",
            gram=[lambda X: X @ X.T],
        ),
        Mistake(
            "The matrix is XX in place of XᵀX: a transpose is missing.", gram=[lambda X: X @ X]
        ),
        Mistake(STAR, label="star", reread=False, gram=ENTRYWISE_GRAMS),
        Mistake(
            STAR,
            label="star",
            reread=False,
            multiply=[
                lambda A, B, y: A * B * y,
                lambda A, B, y: (A * B) @ y,
                lambda A, B, y: (A @ B) * y,
                lambda A, B, y: A * (B @ y),
            ],
        ),
        Mistake(
            "The sign is flipped. Xᵀy changes sign as it crosses the equals sign.",
            label="sign",
            sign=[-1],
        ),
        Mistake(
            "The 1/m is missing from one side but not the other. It cancels, so it belongs on both "
            "sides or on neither.",
            label="no_m",
            count=[lambda m: m, lambda m: 1 / m],
        ),
        Mistake(
            "θ is out by a factor of 2. Any 2 cancels from both sides.",
            label="factor_2",
            factor=[2, 0.5],
        ),
        Mistake("Xᵀy is multiplied by XᵀX. The equation must be solved for θ.", invert=[unchanged]),
        Mistake(
            "XᵀX is inverted entry by entry, as `/` and `** -1` do. That does not undo a matrix "
            "product: solve the system.",
            invert=[np.reciprocal],
        ),
    ],
    inputs=samples("X", "y"),
    probes=samples("X", "y", shapes=SQUARE),
)


def best_eta_from(
    X: Array,
    gram: Part = gram_matrix,
    count: Part = len,
    spectrum: Part = np.linalg.eigvalsh,
    ends: Part = lambda mu: mu.max() + mu.min(),
    factor: float = 1,
) -> float:
    return factor * 2 / ends(spectrum(gram(X) / count(X)))


BEST_ETA = Exercise(
    lambda X: Bowl.of(X, np.zeros(len(X))).best_eta,
    name="best_eta",
    equation="7.7",
    formula=best_eta_from,
    mistakes=[
        Mistake(
            "The 1/m is missing from H (7.2), so η is m times too small.",
            label="no_m",
            count=[lambda X: 1],
        ),
        Mistake(
            "This is the limit (7.6), where descent stops converging. Either the smallest "
            "eigenvalue is left out, or it came out as 0, as it does with XXᵀ in place of XᵀX.",
            label="limit",
            ends=[np.max],
        ),
        Mistake(
            "η is out by a factor of 2. Check the numerator, and that H (7.2) has no 2 in it.",
            label="factor_2",
            factor=[0.5, 2],
        ),
        Mistake(
            "A sign is flipped: the two eigenvalues are subtracted, not added.",
            label="sign",
            ends=[np.ptp, lambda mu: -np.ptp(mu)],
        ),
        Mistake(
            "The first and last eigenvalues are taken for the extremes, but `np.linalg.eig` and "
            "`eigvals` do not sort them.",
            label="unsorted",
            spectrum=[lambda H: np.linalg.eigvals(H)[[0, -1]]],
        ),
        Mistake(
            "Only two neighbouring eigenvalues are used. There is one for each column of X.",
            ends=[lambda mu: mu[:2].sum(), lambda mu: mu[-2:].sum()],
        ),
        Mistake(
            "Entries of H (7.2) are used in place of its eigenvalues.", spectrum=[np.diag, np.ravel]
        ),
        Mistake(
            "H (7.2) is divided by the wrong count. m is the number of rows of X.",
            label="wrong_count",
            count=[lambda X: X.shape[1], np.size],
        ),
        Mistake(STAR, label="star", reread=False, gram=ENTRYWISE_GRAMS),
    ],
    inputs=samples("X", shapes=(*TALL, (24, 8), (30, 9), (35, 10), (40, 11))),
    probes=samples("X", shapes=SQUARE),
)
