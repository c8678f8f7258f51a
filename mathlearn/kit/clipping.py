"""Shorten lines that run far out of a panel, without bending the part that is seen."""

import numpy as np

from ..numerics.inputs import Array

REACH = 4000  # pixels from the panel's corner; browsers draw badly much further out


def clipped(points: Array, joined: bool) -> Array:
    """`points` has the shape (lines, points on each, 2). `joined` is false for separate dots."""
    if abs(points).max() <= REACH:
        return points
    near = points.clip(-REACH, REACH)
    if not joined or points.shape[1] == 1:
        return near
    start, step = points[:, :-1], np.diff(points, axis=1)
    # How far along each piece it meets the edges of the box, and so where it enters and leaves.
    with np.errstate(all="ignore"):
        one, other = (-REACH - start) / step, (REACH - start) / step
    enters = np.fmin(one, other).max(axis=2, keepdims=True).clip(0, 1)
    leaves = np.fmax(one, other).min(axis=2, keepdims=True).clip(0, 1)
    misses = enters > leaves
    ends = start + np.where(misses, 0, enters) * step, start + np.where(misses, 1, leaves) * step
    pieces = np.stack([near[:, :-1], *ends], axis=2).reshape(len(points), -1, 2)
    return np.hstack([pieces, near[:, -1:]]).clip(-REACH, REACH)
