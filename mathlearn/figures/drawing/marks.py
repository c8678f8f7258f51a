"""The parts from which a figure is described: pens, strokes, axes and panels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ...numerics.inputs import Array


@dataclass(frozen=True)
class Pen:
    colour: str
    width: float  # in pixels; for dots, their diameter
    dots: bool = False
    dashed: bool = False
    opacity: float = 1.0

    def __call__(self, x: ArrayLike, y: ArrayLike) -> "Stroke":
        """Draw through these points. Tables of points give one line for each row."""
        xs, ys = np.broadcast_arrays(np.atleast_2d(x), np.atleast_2d(y))
        return Stroke(self, xs, ys)


@dataclass(frozen=True)
class Stroke:
    pen: Pen
    x: Array
    y: Array


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    scale: str = "linear"  # or "whole" numbers, "log", or "steps": a log scale with room for 0

    @classmethod
    def around(cls, label: str, values: ArrayLike, margin: float = 0.06) -> "Axis":
        low, high = float(np.min(values)), float(np.max(values))
        room = margin * (high - low) or 0.1 * abs(high) or 1
        return cls(label, low - room, high + room)

    def share(self, values: Array) -> Array:
        """Positions along the axis, from 0 to 1. Those far outside it are pulled in to ±10."""
        with np.errstate(all="ignore"):
            low, high = self._stretched(np.array([self.low, self.high]))
            shares = (self._stretched(values) - low) / (high - low)
        return np.fmax(np.fmin(shares, 10), -10)  # an overflowed NaN goes off the top

    def _stretched(self, values: Array) -> Array:
        if self.scale == "log":
            return np.log(np.maximum(values, 0))
        return np.log(values + 0.5) if self.scale == "steps" else values


@dataclass(frozen=True)
class Panel:
    """The parts of one plot that never move. Its axes are fixed, which keeps the eye steady."""

    x: Axis
    y: Axis
    still: Sequence[Stroke] = ()
    legend: Mapping[str, Pen] = field(default_factory=dict)
    square: bool = False  # widen an axis so that right angles look right


@dataclass(frozen=True)
class Frame:
    """What a figure shows at one position of its controls."""

    strokes: Sequence[Sequence[Stroke]]  # for each panel
    reading: str = ""  # one sentence on what is happening
    notes: Sequence[str] = ()
    limits: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # new slider ranges
