"""A panel: two axes, and the marks between them that never move."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from ..numerics.inputs import Array
from .marks import Marks, Pen

FAR = 1e12  # axis lengths: an overflowed value is taken to be this far out
SCALES = ("linear", "whole", "log", "steps")  # "steps" is a log scale with room for 0


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    scale: str = "linear"
    ticks: Mapping[float, str] | None = None  # round numbers, unless these are given

    def __post_init__(self) -> None:
        if self.scale not in SCALES:
            raise ValueError(
                tr(
                    "{name} must be one of {known}, not {value!r}.",
                    name="scale",
                    known=", ".join(SCALES),
                    value=self.scale,
                )
            )
        if not (0 if self.scale == "log" else -np.inf) < self.low < self.high < np.inf:
            raise ValueError(tr("A {scale} axis cannot run from {low} to {high}.", **vars(self)))

    @classmethod
    def around(cls, label: str, values: ArrayLike, margin: float = 0.06) -> "Axis":
        low, high = float(np.min(values)), float(np.max(values))
        room = margin * (high - low) if high > low else 0.1 * abs(high) or 1
        return cls(label, low - room, high + room)

    def share(self, values: ArrayLike) -> Array:
        """Positions along the axis, from 0 at its low end to 1 at its high end."""
        with np.errstate(all="ignore"):
            low, high = self._stretched(self.low), self._stretched(self.high)
            shares = (self._stretched(values) - low) / (high - low)
        return np.fmax(np.fmin(shares, FAR), -FAR)  # an overflowed NaN goes off the top

    def value(self, shares: ArrayLike) -> Array:
        """The values at these positions."""
        low, high = self._stretched(self.low), self._stretched(self.high)
        stretched = low + np.asarray(shares) * (high - low)
        if self.scale in ("log", "steps"):
            return np.exp(np.clip(stretched, -700, 700)) - 0.5 * (self.scale == "steps")
        return stretched

    def _stretched(self, values: ArrayLike) -> Array:
        if self.scale in ("log", "steps"):
            return np.log(np.maximum(np.add(values, 0.5 * (self.scale == "steps")), 0))
        return np.asarray(values)


@dataclass(frozen=True)
class Panel:
    """Its axes are fixed, which keeps the eye steady."""

    x: Axis
    y: Axis
    still: Marks = ()
    legend: Mapping[str, Pen] = field(default_factory=dict)
    square: bool = False  # widen an axis so that right angles look right
    title: str = ""
    axes: bool = True  # False for a diagram: no numbers and no grid
    height: int = 290  # in pixels, where there is room

    @classmethod
    def blank(cls, width: float, height: float, still: Marks = (), pixels: int = 290) -> "Panel":
        """A sheet for a diagram, from (0, 0) at the bottom left to (width, height)."""
        return cls(Axis("", 0, width), Axis("", 0, height), still, axes=False, height=pixels)
