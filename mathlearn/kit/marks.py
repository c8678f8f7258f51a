"""Pens, and the marks that they make. Every position is in the units of the panel's axes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from ..numerics.inputs import Array

INK = "currentColor"  # the colour of the page's text, in a light theme or a dark one
SIDES = {"right": (1, 0), "left": (-1, 0), "above": (0, -1), "below": (0, 1), "on": (0, 0)}

# What a drag changes: a position by name, two sliders by name, or whatever a function returns.
Moves = str | tuple[str | None, str | None] | Callable[[float, float], Mapping[str, Any]]


@dataclass(frozen=True)
class Pen:
    colour: str = INK
    width: float = 2  # in pixels; for dots, their diameter
    dots: bool = False
    dashed: bool = False
    opacity: float = 1.0
    filled: bool = False

    def __call__(self, x: ArrayLike, y: ArrayLike) -> "Stroke":
        """Draw through these points. Tables of points give one line or region for each row."""
        return Stroke(self, *_rows(x, y))

    def arrow(self, tail: ArrayLike, tip: ArrayLike) -> "Arrow":
        """From one point (x, y) to another. Tables of points give one arrow for each row."""
        ends = np.stack(_rows(tail, tip), axis=1)
        return Arrow(self, ends[..., 0], ends[..., 1])

    def squares(self, x: ArrayLike, start: ArrayLike, end: ArrayLike) -> "Squares":
        """A square to the right of each upright line from (x, start) to (x, end), on any axes."""
        xs, starts, ends = np.broadcast_arrays(*map(np.ravel, (x, start, end)))
        return Squares(self, np.column_stack([xs, xs]), np.column_stack([starts, ends]))

    def label(self, x: float, y: float, text: object, side: str = "right") -> "Label":
        """Words beside a point. They shift if they must, to stay inside the panel."""
        if side not in SIDES:
            raise ValueError(
                tr(
                    "{name} must be one of {known}, not {value!r}.",
                    name="side",
                    known=", ".join(SIDES),
                    value=side,
                )
            )
        return Label(self, float(x), float(y), str(text), side)

    def handle(self, x: ArrayLike, y: ArrayLike, moves: Moves, name: str = "") -> "Handle":
        """One dot or several that the reader can drag. A screen reader says the name."""
        xs, ys = _rows(x, y)
        return Handle(self, xs.ravel(), ys.ravel(), moves, name or tr("point"))


@dataclass(frozen=True)
class Stroke:
    pen: Pen
    x: Array
    y: Array


@dataclass(frozen=True)
class Arrow:
    pen: Pen
    x: Array  # a tail and a tip in each row
    y: Array


@dataclass(frozen=True)
class Squares:
    pen: Pen
    x: Array  # the two ends of a side in each row
    y: Array


@dataclass(frozen=True)
class Label:
    pen: Pen
    x: float
    y: float
    text: str
    side: str


@dataclass(frozen=True)
class Handle:
    pen: Pen
    x: Array
    y: Array
    moves: Moves
    name: str


Mark = Stroke | Arrow | Squares | Label | Handle
Marks = Iterable["Mark | Marks"]  # lists may hold lists


def dots(pen: Pen, width: float = 9) -> Pen:
    """A pen of the same colour that draws a dot at each point."""
    return Pen(pen.colour, width, dots=True)


def filled(pen: Pen, opacity: float = 0.2) -> Pen:
    """A pen of the same colour that fills the region inside its points."""
    return Pen(pen.colour, 0, opacity=opacity, filled=True)


def flattened(marks: Marks) -> Iterator[Mark]:
    for mark in marks:
        if isinstance(mark, Mark):
            yield mark
        elif isinstance(mark, list | tuple):
            yield from flattened(mark)
        else:
            raise TypeError(
                tr("A panel holds marks made by a pen, not {kind}.", kind=type(mark).__name__)
            )


def _rows(first: ArrayLike, second: ArrayLike) -> tuple[Array, Array]:
    a, b = (np.array(each, dtype=float, ndmin=2) for each in (first, second))
    a, b = np.broadcast_arrays(a, b)
    return a, b
