"""Which rows each update of stochastic descent looks at (lesson 08)."""

from math import ceil

import numpy as np

from .inputs import Array


class Batches:
    """Every epoch shuffles the m rows and cuts them into batches. The last may be short."""

    def __init__(self, m: int, size: int, shuffle: bool, seed: int) -> None:
        self.m, self.size = m, size
        self.per_epoch = ceil(m / size)
        self._rng = np.random.default_rng(seed) if shuffle and size < m else None
        self._waiting = np.empty((0, size), dtype=np.intp)

    def take(self, count: int) -> Array:
        """The next batches, one to a row. A short one is filled up with m, which is no row."""
        epochs = ceil((count - len(self._waiting)) / self.per_epoch)
        if epochs > 0:
            order = np.full((epochs, self.per_epoch * self.size), self.m)
            rows = order[:, : self.m]
            rows[:] = np.arange(self.m)
            if self._rng:
                self._rng.permuted(rows, axis=1, out=rows)
            self._waiting = np.vstack([self._waiting, order.reshape(-1, self.size)])
        taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return taken
