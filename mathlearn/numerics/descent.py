"""Gradient descent. Batches, momentum, ridge and a decaying η are options of one routine."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .batches import Batches
from .bowl import Bowl
from .composed import run_updates
from .inputs import Array, as_count, as_non_negative, as_positive, as_samples, as_theta
from .model import penalties, update

BLOWN_UP = 1e12  # a loss this many times the starting one ends the run
MOST_NUMBERS = 50_000_000  # in the stored path and losses: 400 MB
STRETCH = 2048  # updates worked out between looks at the stopping rules


@dataclass(frozen=True)
class Descent:
    theta: Array
    steps: int
    status: str  # "converged", "diverged" or "out of steps"
    losses: Array = field(repr=False)  # J on all the data, at the start and after each step
    path: Array = field(repr=False)  # θ at the same moments, one to a row


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    eta: float,
    iterations: int,
    *,
    tol: float | None = None,
    start: ArrayLike | None = None,
    batch_size: int | None = None,
    shuffle: bool = True,
    seed: int = 0,
    decay: float = 0.0,
    momentum: float = 0.0,
    ridge: float = 0.0,
) -> Descent:
    """Take up to `iterations` updates from `start`, or from θ = 0.

    tol         stop once a pass over the data lowers the loss by no more than this (3.4)
    batch_size  rows in each update (8.5); all of them unless given
    decay       γ: update k, counted from 0, uses η / (1 + γk) (8.6)
    momentum    β, from 0 up to but not including 1 (9.1)
    ridge       λ (11.1); the losses then include the penalty
    """
    X, y = as_samples(X, y)
    m, columns = X.shape
    iterations = as_count(iterations, "iterations")
    tol = None if tol is None else as_non_negative(tol, "tol")
    theta = np.zeros(columns) if start is None else as_theta(start, columns)
    size = m if batch_size is None else min(m, as_count(batch_size, "batch_size", least=1))
    if as_non_negative(momentum, "momentum (β)") >= 1:
        raise ValueError(f"momentum (β) must be below 1, not {momentum!r}.")
    method = _Method(
        X,
        y,
        Bowl.of(X, y, ridge),
        Batches(m, size, shuffle, as_count(seed, "seed")),
        penalties(X, ridge),
        as_positive(eta, "eta (η)"),
        as_non_negative(decay, "decay (γ)"),
        momentum,
    )
    with np.errstate(all="ignore"):  # overflow is reported as the status "diverged"
        return _follow(method, theta, iterations, tol)


@dataclass(frozen=True)
class _Method:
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


def _follow(method: _Method, start: Array, iterations: int, tol: float | None) -> Descent:
    """Record the path and its losses until a stopping rule ends the run."""
    bowl = method.bowl
    most = MOST_NUMBERS // (len(start) + 1)
    too_long = ValueError(
        f"The history of more than {most:,} steps is too long to keep. Ask for fewer iterations, "
        "or jump straight to a step with Bowl.of(X, y).theta_after(eta, steps)."
    )
    if tol is None and iterations > most:
        raise too_long
    path = np.empty((min(iterations, most) + 1, len(start)))
    losses = np.empty(len(path))
    path[0], losses[0] = start, bowl.loss(start)
    # A start near the bottom has a tiny loss, so θ = 0 also sets the scale of "large".
    scale = max(losses[0], bowl.loss(0 * start))

    def ended(steps: int, status: str) -> Descent:
        kept = slice(steps + 1)
        return Descent(path[steps].copy(), steps, status, losses[kept].copy(), path[kept].copy())

    done = 0
    for thetas in method.stretches(start, len(path) - 1):
        k = np.arange(done + 1, done + 1 + len(thetas))
        new = slice(k[0], k[-1] + 1)
        path[new], losses[new] = thetas, bowl.loss(thetas)
        blown_up = k[~(losses[new] <= BLOWN_UP * scale)]
        if len(blown_up):
            k = k[k < blown_up[0]]
        if tol is not None and len(settled := _settled(method, path, losses, k, tol)):
            return ended(int(settled[0]), "converged")
        if len(blown_up):
            last = int(blown_up[0])
            return ended(last if np.isfinite(losses[last]) else last - 1, "diverged")
        done += len(thetas)
    if done < iterations:
        raise too_long

    unstable = bowl.stability(float(method.eta_at(max(done - 1, 0))), method.momentum) == "above"
    climbing = unstable and losses[-1] > losses.min()
    scattered = not method.is_batch and losses[-1] > 100 * scale
    return ended(done, "diverged" if climbing or scattered else "out of steps")


def _settled(method: _Method, path: Array, losses: Array, k: Array, tol: float) -> Array:
    """Those of the steps k at which the run may be called converged."""
    bowl, per_epoch = method.bowl, method.batches.per_epoch
    k = k[k % per_epoch == 0]
    fall = losses[k - per_epoch] - losses[k]
    k = k[(fall >= 0) & (fall <= tol)]
    etas = method.eta_at(k - 1)
    # At or above the limit the loss can pause, though θ is bouncing from wall to wall.
    keep = etas < bowl.eta_limit * (1 + method.momentum) * (1 - 1e-12)
    if not method.is_plain:  # a ball that turns on a slope pauses too, so the slope must be gentle
        keep &= etas * (bowl.gradient(path[k]) ** 2).sum(axis=1) <= tol
    return k[keep]
