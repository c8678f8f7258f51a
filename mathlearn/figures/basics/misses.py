"""How far a line misses the points: as bars, as squares, and as a place on the map (lesson 01)."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Control, Figure, Frame, Panel, Pen, dots, filled
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, GUIDE, fit_panel, keeps_its_data
from ..sentences import least_text, loss_text
from .line import Line, without_dots
from .loss_map import NAMES, slider_across

MOST_LABELS = 6
BAR = replace(ACCENT, width=3.5)


def roomy_panel(line: Line, legend: dict[str, Pen]) -> Panel:
    """The data, with room for the first line and for marks beside the outer points."""
    data, (theta0, theta1) = line.data, line.map.start
    return replace(
        fit_panel(data, legend),
        x=Axis.around(data.x_names[0], data.x, 0.45),
        y=Axis.around(data.y_name, [data.y, theta0 + theta1 * data.x], 0.2),
    )


def _wide_sliders(line: Line) -> dict[str, Control]:
    start, centre, reaches = line.map.start, line.map.centre, 2 * line.map.reaches
    return {f"theta{j}": slider_across(NAMES[j], start[j], centre[j], reaches[j]) for j in (0, 1)}


def _misses(line: Line, theta: Array) -> tuple[Array, Array, Array]:
    """The x, y and residual of each point that is drawn, without rounding error in a zero."""
    x, y = line.data.x[line.rows], line.data.y[line.rows]
    r = theta[0] + theta[1] * x - y
    return x, y, np.where(abs(r) < 1e-14 * abs(y).max(), 0, r)


@keeps_its_data
def residual_bars(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """A line, with a bar from it to each point."""
    line = Line(data, start)
    movable = line.movable()

    def draw(theta0: float, theta1: float, points: Any = None) -> Frame:
        now, theta = movable.prepared(points), np.array([theta0, theta1])
        x, y, r = _misses(now, theta)
        labelled = range(len(r) if len(r) <= MOST_LABELS else 0)
        labels = [Pen().label(x[i], y[i] + r[i] / 2, number(r[i])) for i in labelled]
        return Frame(
            [[now.bars(theta, BAR), line.drawn(theta, CURRENT), labels, movable.marks(points)]],
            "A residual is positive where the line is above the point, and negative where below.",
            facts={"residuals": r},
        )

    panel = without_dots(roomy_panel(line, {"line": CURRENT, "residuals": BAR}), movable)
    description = "A line, with a vertical bar from it to each point."
    return Figure(description, [panel], draw, **_wide_sliders(line), **movable.controls)


@keeps_its_data
def residual_squares(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """A square on each residual. The loss is half their average area."""
    line = Line(data, start)
    movable = line.movable()

    def draw(theta0: float, theta1: float, points: Any = None) -> Frame:
        now, theta = movable.prepared(points), np.array([theta0, theta1])
        x, y, r = _misses(now, theta)
        squares = [pen.squares(x, y, y + r) for pen in (filled(ACCENT), replace(ACCENT, width=1))]
        labelled = range(len(r) if len(r) <= MOST_LABELS else 0)
        labels = [Pen().label(x[i], y[i] + r[i] / 2, number(r[i] ** 2)) for i in labelled]
        total = 2 * now.bowl.m * float(now.bowl.loss(theta))
        return Frame(
            [[squares, now.bars(theta), line.drawn(theta, CURRENT), labels, movable.marks(points)]],
            f"The total area of the squares is {loss_text(now.bowl, total)}.",
            facts={"areas": r**2, "total": total},
        )

    legend = {"line": CURRENT, "squared residuals": filled(ACCENT, 0.4)}
    panel = without_dots(roomy_panel(line, legend), movable)
    description = "A line, with a square drawn on each of its residuals."
    return Figure(description, [panel], draw, **_wide_sliders(line), **movable.controls)


@keeps_its_data
def line_and_loss(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """Move the line by hand, and watch its residuals and its loss."""
    line = Line(data, start)
    movable = line.movable()

    def draw(theta0: float, theta1: float, points: Any = None) -> Frame:
        now, theta = movable.prepared(points), np.array([theta0, theta1])
        bowl, loss = now.bowl, float(now.bowl.loss(theta))
        return Frame(
            [
                [now.bars(theta), line.drawn(theta, CURRENT), movable.marks(points)],
                [now.contours, line.map.handle(theta)],
            ],
            f"The loss of this line is {loss_text(bowl, loss)}. "
            f"The least possible is {least_text(bowl)}.",
            facts={"theta": theta, "loss": loss, "least_loss": bowl.least_loss},
        )

    panels = [
        without_dots(line.fit_panel({"line": CURRENT, "residuals": ACCENT}), movable),
        line.map.panel({"this line": dots(CURRENT), "contours": GUIDE}),
    ]
    description = "A line with its residuals, and the same line as a dot on a map of the loss."
    return Figure(description, panels, draw, **line.map.sliders(), **movable.controls)
