"""Rectangles, histograms and the bell curve."""

import numpy as np
from numpy.typing import ArrayLike

from ...kit import Pen, Stroke, filled
from ...numerics.inputs import Array

THREE_X, THREE_Y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 3.0, 7.0])  # those of lesson 01


def rectangles(
    pen: Pen, left: ArrayLike, right: ArrayLike, low: ArrayLike, high: ArrayLike
) -> list[Stroke]:
    left, right, low, high = np.broadcast_arrays(left, right, low, high)
    x = np.column_stack([left, right, right, left, left])
    y = np.column_stack([low, low, high, high, low])
    return [filled(pen, 0.25)(x, y), Pen(pen.colour, 1)(x, y)]


def histogram(pen: Pen, values: Array, edges: Array) -> list[Stroke]:
    """The area of each bar is its share of all the values."""
    heights = np.histogram(values, edges)[0] / (len(values) * np.diff(edges))
    return rectangles(pen, edges[:-1], edges[1:], 0, heights)


def bell(noise: Array, sigma: float) -> Array:
    """The Gaussian density (14.1)."""
    return np.exp(-(noise**2) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))
