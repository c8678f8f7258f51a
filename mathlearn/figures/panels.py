"""The pens and panels that the figures share. A colour means the same thing in all of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec

import numpy as np

from ..data import Data
from ..numerics.bowl import Bowl
from ..numerics.inputs import Array
from .drawing.live import Figure
from .drawing.marks import Axis, Panel, Pen, Stroke

# Okabe and Ito's colours, which colour-blind readers can tell apart.
DATA = Pen("#333333", 6, dots=True)
CURRENT = Pen("#0072b2", 2.5)
EXACT = Pen("#009e73", 2, dashed=True)
VALIDATION = Pen("#d55e00", 2.5)
RIVAL = Pen("#e69f00", 2)  # the method that the current one is compared with
ACCENT = Pen("#cc79a7", 2)  # residuals, slopes, and the learner's own run
GUIDE = Pen("#b5b5b5", 1)
FAINT = replace(CURRENT, width=1.2, opacity=0.35)

MOST_MOVING_DOTS = 150

Options = ParamSpec("Options")


def keeps_its_data(
    describe: Callable[Concatenate[Data, Options], Figure],
) -> Callable[Concatenate[Data, Options], Figure]:
    """Give a figure its own copy of the data, so that no later cell can change it."""

    @wraps(describe)
    def with_a_copy(data: Data, /, *given: Options.args, **named: Options.kwargs) -> Figure:
        if not isinstance(data, Data):
            raise TypeError("A figure needs a data set: pass read_data(path) or Data(x, y).")
        return describe(Data(data.x, data.y, data.x_names, data.y_name), *given, **named)

    return with_a_copy


def dots(pen: Pen, width: float = 9) -> Pen:
    return Pen(pen.colour, width, dots=True)


def data_dots(x: Array, y: Array) -> Stroke:
    """Smaller dots for more points, so that a crowd keeps its shape."""
    return dots(DATA, 6 if len(y) <= 60 else 3.5 if len(y) <= 2000 else 1.5)(x, y)


def a_few_rows(m: int) -> Array:
    """As many rows as can move smoothly, the same ones every time."""
    return np.sort(np.random.default_rng(0).choice(m, min(m, MOST_MOVING_DOTS), replace=False))


def single_feature(data: Data) -> Array:
    if data.x.ndim != 1:
        raise ValueError(f"This figure needs one x column, but the data has {len(data.x_names)}.")
    return data.x


def fit_panel(data: Data, legend: dict[str, Pen], *, from_zero: bool = False) -> Panel:
    """The data as dots. `from_zero` makes room for the flat line that θ = 0 gives."""
    y = np.append(data.y, 0) if from_zero else data.y
    x_axis = Axis.around(data.x_names[0], single_feature(data))
    y_axis = Axis.around(data.y_name, y, 0.14 if from_zero else 0.2)
    return Panel(x_axis, y_axis, [data_dots(data.x, data.y)], {"data": DATA} | legend)


def loss_panel(
    across: Axis, low: float, high: float, legend: dict[str, Pen], label: str = "loss J"
) -> Panel:
    """A loss on a logarithmic axis."""
    high = high or 1.0
    return Panel(across, Axis(label, min(low, high / 1.2) or high / 1e6, high, "log"), (), legend)


def excess_panel(across: Axis, first: float, decades: float, legend: dict[str, Pen]) -> Panel:
    """How far the loss is above its least value: a straight line means a steady rate."""
    return loss_panel(across, first / 10**decades, 30 * first, legend, "J − J*")


def contour_panel(
    centre: Array,
    reach: float,
    legend: dict[str, Pen],
    still: Sequence[Stroke] = (),
    labels: tuple[str, str] = ("θ₀", "θ₁"),
) -> Panel:
    """The plane of two parameters, seen from above, with the bottom of the bowl at its centre."""
    x, y = (Axis(label, c - reach, c + reach) for label, c in zip(labels, centre, strict=True))
    bottom = dots(EXACT)
    return Panel(x, y, [*still, bottom(*centre)], {"least J": bottom} | legend, square=True)


def contours(bowl: Bowl, centre: Array, reach: float, count: int = 9) -> Stroke:
    """Curves of equal loss. Each is an ellipse, narrowest along the steepest direction."""
    angles = np.linspace(0, 2 * np.pi, 61)
    stretch = np.sqrt(bowl.curvatures[0] / bowl.curvatures)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) * stretch @ bowl.directions
    radii = 1.6 * reach * (np.arange(1, count + 1)[:, None] / count) ** 1.6
    return GUIDE(centre[0] + radii * ring[:, 0], centre[1] + radii * ring[:, 1])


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


def arrow(tail: Array, tip: Array, head: float, pen: Pen) -> list[Stroke]:
    """For a square panel. `head` is the length of the arrowhead."""
    length = np.hypot(*(tip - tail))
    if not length:
        return []
    back = (tail - tip) * min(head / length, 0.5)
    side = 0.5 * np.array([-back[1], back[0]])
    return [
        pen(*np.array([tail, tip]).T),
        pen(*np.array([tip + back + side, tip, tip + back - side]).T),
    ]
