"""Gradient descent on any loss. This loop is the definition; every quicker route is held to it."""

from __future__ import annotations  # so that `??` shows short names of types

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, as_count, as_fraction, as_positive, as_vector, check_function, like_theta


@np.errstate(over="ignore", invalid="ignore")  # no warnings from NumPy if the run diverges
def descend(
    gradient: Callable[[Array], ArrayLike],
    start: ArrayLike,
    eta: float,
    steps: int,
    *,
    momentum: float = 0.0,
    after: Callable[[Array], ArrayLike] | None = None,
) -> Array:
    """The path of descent from `start`: row k is θ after k steps, so the last row is the result.

    gradient  a function that takes θ and returns ∇J there; it is called once for each step
    momentum  β of equation (9.1); with 0, each step is θ := θ − η∇J
    after     a function that adjusts θ after each step, as the lasso does in lesson 16
    """
    check_function(gradient, "gradient")
    if after is not None:
        check_function(after, "after")
    theta = as_vector(start, "start").copy()
    eta = as_positive(eta, "eta (η)")
    steps = as_count(steps, "steps")
    momentum = as_fraction(momentum, "momentum (β)")

    path = np.full((steps + 1, len(theta)), np.nan)  # nan is "not a number": no θ yet
    path[0] = theta
    velocity = np.zeros(len(theta))
    for k in range(1, steps + 1):
        slope = like_theta(gradient(theta), theta, "gradient")  # ∇J, with its shape checked
        velocity = momentum * velocity - eta * slope  # with no momentum, just −η∇J
        theta = theta + velocity
        if not np.isfinite(theta).all():  # it has diverged: the remaining rows stay nan
            break
        if after is not None:
            theta = like_theta(after(theta), theta, "after")
        path[k] = theta
    return path
