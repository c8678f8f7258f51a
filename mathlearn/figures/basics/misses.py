"""How far a line misses the points: as bars, as squares, and as a place on the map (lesson 01)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, dots, filled
from ...language import tr
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, GUIDE, fit_panel, keeps_its_data
from ..sentences import least_text, loss_text
from .line import Line, without_dots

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


def _labels(line: Line, theta: Array, values: Array) -> Marks:
    """A number beside each residual's bar, unless there are too many to read."""
    if len(values) > MOST_LABELS:
        return []
    x, heights = line.data.x, line.bars(theta).y.mean(axis=1)
    return [Pen().label(x[i], heights[i], number(values[i])) for i in range(len(values))]


def _residuals(line: Line, theta: Array) -> Array:
    """Those that are drawn, with no rounding error in place of a zero."""
    targets, predictions = line.bars(theta).y.T
    r = predictions - targets
    return np.where(abs(r) < 1e-14 * abs(targets).max(), 0, r)


def _one_panel(
    description: str, line: Line, legend: dict[str, Pen], mark: Callable[[Line, Array], Frame]
) -> Figure:
    """A line and points that both move. `mark` draws what lies between them."""
    movable = line.movable()

    def draw(theta0: float, theta1: float, points: Any = None) -> Frame:
        theta = np.array([theta0, theta1])
        frame = mark(movable.prepared(points), theta)
        marks: Marks = [frame.marks[0], line.drawn(theta, CURRENT), movable.marks(points)]
        return replace(frame, marks=[marks])

    panel = without_dots(roomy_panel(line, {tr("line"): CURRENT} | legend), movable)
    return Figure(description, [panel], draw, **line.map.sliders(2), **movable.controls)


@keeps_its_data
def residual_bars(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """A line, with a bar from it to each point."""

    def mark(line: Line, theta: Array) -> Frame:
        r = _residuals(line, theta)
        return Frame(
            [[line.bars(theta, BAR), _labels(line, theta, r)]],
            tr(
                "A residual is positive where the line is above the point, and "
                "negative where below."
            ),
            facts={"residuals": r},
        )

    description = tr("A line, with a vertical bar from it to each point.")
    return _one_panel(description, Line(data, start), {tr("residuals"): BAR}, mark)


@keeps_its_data
def residual_squares(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """A square on each residual. The loss is half their average area."""

    def mark(line: Line, theta: Array) -> Frame:
        bars, areas = line.bars(theta), _residuals(line, theta) ** 2
        pens = filled(ACCENT), replace(ACCENT, width=1)
        squares = [pen.squares(bars.x[:, 0], bars.y[:, 0], bars.y[:, 1]) for pen in pens]
        total = 2 * line.bowl.m * float(line.bowl.loss(theta))
        return Frame(
            [[squares, bars, _labels(line, theta, areas)]],
            tr("The total area of the squares is {total}.", total=loss_text(line.bowl, total)),
            facts={"areas": areas, "total": total},
        )

    description = tr("A line, with a square drawn on each of its residuals.")
    legend = {tr("squared residuals"): filled(ACCENT, 0.4)}
    return _one_panel(description, Line(data, start), legend, mark)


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
            tr(
                "The loss of this line is {loss}. The least possible is {least}.",
                loss=loss_text(bowl, loss),
                least=least_text(bowl),
            ),
            facts={"theta": theta, "loss": loss, "least_loss": bowl.least_loss},
        )

    panels = [
        without_dots(line.fit_panel({tr("line"): CURRENT, tr("residuals"): ACCENT}), movable),
        line.map.panel({tr("this line"): dots(CURRENT), tr("contours"): GUIDE}),
    ]
    description = tr("A line with its residuals, and the same line as a dot on a map of the loss.")
    return Figure(description, panels, draw, **line.map.sliders(), **movable.controls)
