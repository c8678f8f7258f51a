"""Gradient descent on the squared loss, with its history and the rules that end a run.

The path is the one that `descend` would take. The folder `shortcuts` finds it sooner.
"""

from __future__ import annotations  # so that `??` shows short names of types

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from .batches import Batches
from .bowl import Bowl
from .inputs import Array, as_count, as_fraction, as_non_negative, as_positive, as_samples, as_theta
from .model import penalties
from .shortcuts.routes import Method

BLOWN_UP = 1e12  # a loss this many times the starting one ends the run
MOST_NUMBERS = 50_000_000  # in the stored path and losses: 400 MB


@dataclass(frozen=True)
class Descent:
    theta: Array
    steps: int
    status: str  # "converged", "stalled", "diverged" or "out of steps"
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
    method = Method(
        X,
        y,
        Bowl.of(X, y, ridge),
        Batches(m, size, shuffle, as_count(seed, "seed")),
        penalties(X, ridge),
        as_positive(eta, "eta (η)"),
        as_non_negative(decay, "decay (γ)"),
        as_fraction(momentum, "momentum (β)"),
    )
    with np.errstate(all="ignore"):  # overflow is reported as the status "diverged"
        return _follow(method, theta, iterations, tol)


def _follow(method: Method, start: Array, iterations: int, tol: float | None) -> Descent:
    """Record the path and its losses until a stopping rule ends the run."""
    bowl = method.bowl
    most = MOST_NUMBERS // (len(start) + 1)
    too_long = ValueError(
        tr(
            "The history of more than {most:,} steps is too long to keep. Ask for fewer "
            "iterations, or jump straight to a step with Bowl.of(X, y).theta_after(eta, steps).",
            most=most,
        )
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
            last = int(settled[0])
            return ended(last, "converged" if _at_bottom(method, path[last], tol) else "stalled")
        if len(blown_up):
            last = int(blown_up[0])
            return ended(last if np.isfinite(losses[last]) else last - 1, "diverged")
        done += len(thetas)
    if done < iterations:
        raise too_long

    unstable = bowl.stability(float(method.eta_at(max(done - 1, 0))), method.momentum) == "above"
    climbing = unstable and losses[-1] > losses.min()
    # Decay can bring η under the limit after the harm is done.
    thrown_out = bowl.stability(method.eta, method.momentum) == "above" and losses[-1] > losses[0]
    scattered = not method.is_batch and losses[-1] > 100 * scale
    return ended(done, "diverged" if climbing or thrown_out or scattered else "out of steps")


def _settled(method: Method, path: Array, losses: Array, k: Array, tol: float) -> Array:
    """Those of the steps k at which the loss has stopped falling."""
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


def _at_bottom(method: Method, theta: Array, tol: float) -> bool:
    """The loss also stops falling on the floor of a long valley, far from its lowest point."""
    bowl, y = method.bowl, method.y
    unseen = 1e-15 * bowl.loss(theta) + 1e-28 * np.mean(y**2)  # rounding hides a fall this small
    guessing = (np.var(y) if np.ptp(y) else y[0] ** 2 or np.inf) / 2  # the loss with no model
    near = min(10_000 * max(tol, unseen), guessing / 100)
    return bool(bowl.excess(theta) <= max(near, unseen))
