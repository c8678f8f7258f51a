"""Choose the quickest way to the path that `descend` would take on a quadratic loss."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..batches import Batches
from ..bowl import Bowl
from ..inputs import Array
from ..model import update
from .composed import run_updates

STRETCH = 2048  # updates worked out between looks at the stopping rules


@dataclass(frozen=True)
class Method:
    X: Array
    y: Array
    bowl: Bowl
    batches: Batches
    penalty: Array
    eta: float
    decay: float
    momentum: float

    @property
    def is_batch(self) -> bool:
        return self.batches.per_epoch == 1

    @property
    def is_plain(self) -> bool:
        return self.is_batch and not self.momentum and not self.decay

    def eta_at(self, k: ArrayLike) -> Array:
        return self.eta / (1 + self.decay * np.asarray(k))

    def stretches(self, theta: Array, iterations: int) -> Iterator[Array]:
        """θ after every update, a stretch of updates at a time, by the quickest route."""
        velocity = np.zeros_like(theta)
        # Composing matrices pays only while they are small enough for Python to be the slow part.
        small = len(theta) <= 16 and (self.is_batch or self.batches.size <= 64)
        one_matrix = self.is_batch and not self.decay and len(theta) <= 200
        advance = self._compose if small or one_matrix else self._loop
        length = STRETCH if self.is_plain or small or one_matrix else 16
        for first in range(0, iterations, length):
            k = np.arange(first, min(first + length, iterations))
            if self.is_plain:
                yield self.bowl.theta_after(self.eta, k + 1, theta)
            else:
                thetas, velocity = advance(self.eta_at(k), theta, velocity)
                theta = thetas[-1]
                yield thetas

    def _loop(self, etas: Array, theta: Array, velocity: Array) -> tuple[Array, Array]:
        thetas = []
        for eta, batch in zip(etas, self.batches.take(len(etas)), strict=True):
            rows = slice(None) if self.is_batch else batch[batch < len(self.y)]
            X, y = self.X[rows], self.y[rows]
            theta, velocity = update(X, y, theta, velocity, eta, self.momentum, self.penalty)
            thetas.append(theta)
        return np.array(thetas), velocity

    def _compose(self, etas: Array, theta: Array, velocity: Array) -> tuple[Array, Array]:
        m = len(self.y)
        if self.is_batch:  # the bowl's few rows stand for the data and the penalty
            batches = np.column_stack([self.bowl.X, -self.bowl.y])[None] / np.sqrt(m)
            return run_updates(batches, etas, theta, velocity, self.momentum, 0 * self.penalty)
        rows = self.batches.take(len(etas))
        weights = (rows < m) / np.sqrt((rows < m).sum(axis=1, keepdims=True))
        inputs, targets = self.X.take(rows, 0, mode="clip"), self.y.take(rows, mode="clip")
        batches = np.dstack([inputs, -targets]) * weights[:, :, None]
        return run_updates(batches, etas, theta, velocity, self.momentum, self.penalty)
