"""Judging a model on points that it was not fitted to (lesson 10)."""

from __future__ import annotations  # so that `??` shows short names of types

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .columns import refuse_constant
from .exact import ExactFits
from .inputs import Array, as_count, as_samples


class Folds(Sequence[tuple[Array, Array]]):
    """Acts as a list, but makes each split when it is asked for: m of them would hold m² rows."""

    def __init__(self, m: int, parts: list[Array]) -> None:
        self._rows, self._parts = np.arange(m), parts

    def __len__(self) -> int:
        return len(self._parts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Folds(len(self._rows), self._parts[index])
        return np.delete(self._rows, self._parts[index]), np.sort(self._parts[index])

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 20 else tr("{n:,} folds", n=len(self))


def folds(m: int, count: int = 5, seed: int = 0) -> Folds:
    """`count` ways to split m rows into (training, validation). Each row is held out once."""
    m, count = as_count(m, "m", least=1), as_count(count, tr("The number of folds"), least=2)
    if count > m:
        raise ValueError(tr("{m} rows cannot be cut into {count} folds.", m=m, count=count))
    return Folds(m, np.array_split(np.random.default_rng(seed).permutation(m), count))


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
    refuse_constant(x)
    losses = []
    for train, valid in folds(len(x), count, seed):
        varies = np.ptp(x[train], axis=0) > 0  # a rare category may be missing from this part
        # If nothing varies, all that can be learned is the mean, which is degree 0.
        seen, top = (x[:, varies], max(wanted)) if varies.any() else (x, 0)
        fits = ExactFits(seen[train], y[train], top, ridge=ridge)
        predictions = [fits.at(min(degree, top)).predict(seen[valid]) for degree in wanted]
        losses.append(np.mean((np.array(predictions) - y[valid]) ** 2, axis=1) / 2)
    return np.mean(losses, axis=0).reshape(np.shape(degrees))[()]
