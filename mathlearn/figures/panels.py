"""The pens and panels that the figures share. A colour means the same thing in all of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import numpy as np

from ..data import Data
from ..kit import INK, Axis, Figure, Marks, Panel, Pen, Stroke, dots, position
from ..language import tr
from ..numerics.bowl import Bowl
from ..numerics.formula import number
from ..numerics.inputs import Array
from .column_names import own_copy

# Okabe and Ito's colours, which colour-blind readers can tell apart.
DATA = Pen(INK, 6, dots=True)
CURRENT = Pen("#0072b2", 2.5)
EXACT = Pen("#009e73", 2, dashed=True)
VALIDATION = Pen("#d55e00", 2.5)
RIVAL = Pen("#e69f00", 2)  # the method that the current one is compared with
ACCENT = Pen("#cc79a7", 2)  # residuals, slopes, and the learner's own run
GUIDE = Pen("#8c8c8c", 1, opacity=0.65)
FAINT = replace(CURRENT, width=1.2, opacity=0.45)

MOST_MOVING_DOTS = 150
MOST_DRAGGED_DOTS = 60  # in a larger crowd, moving one point would show nothing

Options = ParamSpec("Options")
Prepared = TypeVar("Prepared")


def keeps_its_data(
    describe: Callable[Concatenate[Data, Options], Figure],
) -> Callable[Concatenate[Data, Options], Figure]:
    """Give a figure its own copy of the data, so that no later cell can change it."""

    @wraps(describe)
    def with_a_copy(data: Data, /, *given: Options.args, **named: Options.kwargs) -> Figure:
        return describe(own_copy(data), *given, **named)

    return with_a_copy


class MovablePoints(Generic[Prepared]):
    """Data whose dots can be dragged, with the work that must be redone when one is.

    Give the figure `**points.controls`, and `draw` the argument `points=None`.
    """

    def __init__(self, data: Data, prepare: Callable[[Data], Prepared]) -> None:
        self._data = data
        movable = data.x.ndim == 1 and len(data.y) <= MOST_DRAGGED_DOTS
        self.controls = {"points": position(np.column_stack([data.x, data.y]))} if movable else {}
        self._prepared = lru_cache(1)(lambda points: prepare(self.data(points)))

    def data(self, points: Any = None) -> Data:
        if points is None:
            return self._data
        x, y = np.transpose(points)
        return Data(x, y, self._data.x_names, self._data.y_name)

    def prepared(self, points: Any = None) -> Prepared:
        start = self.controls["points"].value if self.controls else None
        return self._prepared(points or start)

    def panel(self, legend: dict[str, Pen], *, from_zero: bool = False) -> Panel:
        panel = fit_panel(self._data, legend, from_zero=from_zero)
        return replace(panel, still=()) if self.controls else panel

    def marks(self, points: Any) -> Marks:
        if points is None:
            return []
        x, y = np.transpose(points)
        return [DATA.handle(x, y, "points", tr("data point"))]


def data_dots(x: Array, y: Array) -> Stroke:
    """Smaller dots for more points, so that a crowd keeps its shape."""
    return dots(DATA, 6 if len(y) <= 60 else 3.5 if len(y) <= 2000 else 1.5)(x, y)


def a_few_rows(m: int) -> Array:
    """As many rows as can move smoothly, the same ones every time."""
    if m <= MOST_MOVING_DOTS:
        return np.arange(m)
    return np.sort(np.random.default_rng(0).choice(m, MOST_MOVING_DOTS, replace=False))


def single_feature(data: Data) -> Array:
    if data.x.ndim != 1:
        raise ValueError(
            tr("This figure needs one x column, but the data has {n}.", n=len(data.x_names))
        )
    return data.x


def fit_panel(data: Data, legend: dict[str, Pen], *, from_zero: bool = False) -> Panel:
    """The data as dots. `from_zero` makes room for the flat line that θ = 0 gives."""
    y = np.append(data.y, 0) if from_zero else data.y
    x_axis = Axis.around(data.x_names[0], single_feature(data))
    y_axis = Axis.around(data.y_name, y, 0.14 if from_zero else 0.2)
    return Panel(x_axis, y_axis, [data_dots(data.x, data.y)], {tr("data"): DATA} | legend)


def loss_panel(
    across: Axis,
    low: float,
    high: float,
    legend: dict[str, Pen],
    label: str = "",
    decades: int = 12,
) -> Panel:
    """A loss on a logarithmic axis, which an exact fit's rounding error must not stretch."""
    high = high or 1.0
    low = min(max(low, high / 10**decades), high / 1.2)
    return Panel(across, Axis(label or tr("loss J"), low, high, "log"), (), legend)


def excess_panel(across: Axis, first: float, decades: float, legend: dict[str, Pen]) -> Panel:
    """How far the loss is above its least value: a straight line means a steady rate."""
    return loss_panel(across, first / 10**decades, 30 * first, legend, "J − J*")


def contour_panel(
    centre: Array,
    reach: float,
    legend: dict[str, Pen],
    still: Marks = (),
    labels: tuple[str, str] = ("θ₀", "θ₁"),
) -> Panel:
    """The plane of two parameters, seen from above, with the bottom of the bowl at its centre."""
    x, y = (Axis(label, c - reach, c + reach) for label, c in zip(labels, centre, strict=True))
    bottom = dots(EXACT)
    return Panel(x, y, [*still, bottom(*centre)], {tr("least J"): bottom} | legend, square=True)


def rings(bowl: Bowl, centre: Array, reach: float, count: int = 9) -> Stroke:
    """Curves of equal loss. Each is an ellipse, narrowest along the steepest direction."""
    angles = np.linspace(0, 2 * np.pi, 61)
    stretch = np.sqrt(bowl.curvatures[0] / bowl.curvatures)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * stretch @ bowl.directions
    radii = 1.6 * reach * (np.arange(1, count + 1)[:, None] / count) ** 1.6
    return GUIDE(centre[0] + radii * ring[:, 0], centre[1] + radii * ring[:, 1])


def labelled_rings(bowl: Bowl, levels: Array, pen: Pen = GUIDE) -> Marks:
    """The curves on which J has these values, each with its value. They are exact ellipses."""
    levels = levels[levels > bowl.least_loss]
    angles = np.linspace(0, 2 * np.pi, 81)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) / np.sqrt(bowl.curvatures)
    radii = np.sqrt(2 * (levels - bowl.least_loss))[:, None, None]
    points = bowl.best + radii * (ring @ bowl.directions)
    spots = points[np.arange(len(levels)), np.arange(len(levels)) % 2 * 40]  # on alternate sides
    names = [pen.label(x, y, number(J), "on") for (x, y), J in zip(spots, levels, strict=True)]
    return [pen(points[..., 0], points[..., 1]), names]


def trail(path: Array, pen: Pen, centre: Array, reach: float) -> list[Stroke]:
    """A path of θ with a dot at each step. It ends at the first step far outside the panel."""
    gone = np.flatnonzero(~(abs(path - centre).max(axis=1) <= 6 * reach))
    gone = gone[gone > np.argmin(np.nan_to_num(abs(path - centre).max(axis=1), nan=np.inf))]
    if len(gone):
        path = path[: gone[0] + 1].copy()
        leap = np.nan_to_num(path[-1] - path[-2])
        path[-1] = path[-2] + leap * min(1, 8 * reach / abs(leap).max())
    return [replace(pen, width=1.3)(*path.T), dots(pen, 4)(*path.T), dots(pen)(*path[-1])]


def history(steps: Array, losses: Array, pen: Pen) -> list[Stroke]:
    """A loss history, with a dot where it has got to."""
    return [pen(steps, losses), dots(pen)(steps[-1], losses[-1])]
