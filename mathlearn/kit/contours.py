"""Curves along which a function keeps the same height."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.formula import number
from ..numerics.inputs import Array
from .marks import Mark, Pen
from .panel import Axis
from .ticks import round_step


def contours(
    function: Callable[[Array, Array], Array],
    x: Axis,
    y: Axis,
    pen: Pen,
    levels: ArrayLike | None = None,
    *,
    heights: bool = True,
    fineness: int = 70,
) -> list[Mark]:
    """`function` takes arrays of x and of y. With `heights`, each curve is labelled."""
    shares = np.linspace(0, 1, fineness + 1)
    across, up = np.meshgrid(shares, shares)
    z = np.asarray(function(x.value(across), y.value(up)), dtype=float)
    marks: list[Mark] = []
    labelled = [0j]
    for level in round_levels(z) if levels is None else np.atleast_1d(levels):
        ends = _crossings(across + 1j * up, z - level)
        marks.append(pen(x.value(ends.real), y.value(ends.imag)))
        if heights and len(ends):
            # The point of the curve that is furthest from the edges and from the other labels.
            spots = ends[:, 0]
            room = 2 * (0.5 - np.maximum(abs(spots.real - 0.5), abs(spots.imag - 0.5)))
            room = np.minimum(room, abs(spots[:, None] - labelled).min(axis=1))
            spot = spots[room.argmax()]
            labelled.append(spot)
            at = float(x.value(spot.real)), float(y.value(spot.imag))
            marks.append(pen.label(*at, number(level, 6), "on"))
    return marks


def round_levels(heights: ArrayLike, most: int = 8) -> Array:
    """Evenly spaced round numbers between the least and the greatest of these heights."""
    finite = np.asarray(heights)[np.isfinite(heights)]
    if not finite.size or finite.min() == finite.max():
        return np.empty(0)
    step = round_step(float(np.ptp(finite)) / most)
    return step * np.arange(np.floor(finite.min() / step) + 1, finite.max() / step)


def _crossings(points: Array, z: Array) -> Array:
    """Short lines along which z is 0, with their ends as complex numbers.

    Cut each square of the grid in two. If z changes sign in a triangle, it does on just two sides.
    """

    def triangles(grid: Array) -> Array:
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
        return np.stack([a, b, c, c, d, a], axis=-1).reshape(-1, 3)

    z = triangles(z)
    above = (z > 0).sum(axis=1)
    crossed = (above % 3 > 0) & np.isfinite(z).all(axis=1)
    z, corners = z[crossed], triangles(points)[crossed]
    next_z, next_corners = z[:, [1, 2, 0]], corners[:, [1, 2, 0]]
    sides = (z > 0) != (next_z > 0)
    share = z[sides] / (z[sides] - next_z[sides])
    return (corners[sides] + share * (next_corners[sides] - corners[sides])).reshape(-1, 2)
