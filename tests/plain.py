"""The course's formulas as plain loops, sharing no code with the package."""

import numpy as np


def problem(seed=0, m=11, n=3):
    rng = np.random.default_rng(seed)
    return np.column_stack([np.ones(m), rng.normal(size=(m, n))]), rng.normal(2, 3, size=m)


def descend(X, y, eta, steps, *, batch_size=None, momentum=0, ridge=0, decay=0, seed=0, start=None):
    """The path and the losses."""
    m, size = len(y), batch_size or len(y)
    rng = np.random.default_rng(seed)
    penalty = np.r_[0, np.full(X.shape[1] - 1, ridge)]
    path = [np.zeros(X.shape[1]) if start is None else np.array(start, dtype=float)]
    waiting = []
    with np.errstate(all="ignore"):
        for k in range(steps):
            if not waiting:
                order = rng.permutation(m) if size < m else np.arange(m)
                waiting = [order[i : i + size] for i in range(0, m, size)]
            rows, theta = waiting.pop(0), path[-1]
            slope = X[rows].T @ (X[rows] @ theta - y[rows]) / len(rows) + penalty * theta
            last_move = theta - path[-2] if k else 0
            path.append(theta - eta / (1 + decay * k) * slope + momentum * last_move)
        path = np.array(path)
        return path, ((path @ X.T - y) ** 2).mean(axis=1) / 2 + path**2 @ penalty / 2
