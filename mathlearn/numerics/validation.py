"""Judging a model on points that it was not fitted to (lesson 10)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from .bowl import Bowl
from .features import Features
from .inputs import Array, as_count, as_non_negative, as_samples


def folds(m: int, count: int = 5, seed: int = 0) -> list[tuple[Array, Array]]:
    """`count` ways to split m rows into (training, validation). Each row is held out once."""
    m, count = as_count(m, "m", least=1), as_count(count, "The number of folds", least=2)
    if count > m:
        raise ValueError(f"{m} rows cannot be cut into {count} folds.")
    order = np.random.default_rng(seed).permutation(m)
    rows = np.arange(m)
    return [(np.delete(rows, part), np.sort(part)) for part in np.array_split(order, count)]


def fold_bowls(
    x: Array, y: Array, degree: int, count: int = 5, seed: int = 0
) -> Iterator[tuple[Bowl, Bowl]]:
    """The training loss and the validation loss of each fold, as functions of θ."""
    Features(x)  # refuses a constant x
    for train, valid in folds(len(y), count, seed):
        # A rare category can be missing from a training part, which then learns nothing of it.
        varies = np.ptp(x[train], axis=0) > 0
        X = np.zeros((len(y), 1 + x.shape[1] * degree))
        X[:, 0] = 1
        if varies.any():
            # The scaling is learned from the training part alone, afresh in each fold.
            features = Features(x[train][:, varies], degree)
            X[:, np.append(True, np.tile(varies, degree))] = features.matrix(x[:, varies])
        yield Bowl.of(X[train], y[train]), Bowl.of(X[valid], y[valid])


def cross_validate(
    x: ArrayLike,
    y: ArrayLike,
    degrees: ArrayLike,
    *,
    ridge: float = 0.0,
    count: int = 5,
    seed: int = 0,
) -> Array:
    """The validation loss of each degree, averaged over `count` folds: equation (10.2)."""
    x, y = as_samples(x, y, "x")
    wanted = [as_count(degree, "degree") for degree in np.ravel(degrees).tolist()]
    sizes = [1 + x.shape[1] * degree for degree in wanted]
    penalty = as_non_negative(ridge, "ridge (λ)") * (np.arange(max(sizes)) > 0)
    losses = [
        [valid.first(size).loss(train.first(size).penalised(penalty[:size]).best) for size in sizes]
        for train, valid in fold_bowls(x, y, max(wanted), count, seed)
    ]
    return np.mean(losses, axis=0).reshape(np.shape(degrees))[()]
