"""A straight line on one data set: what the figures of its two parameters share."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Control, Marks, Panel, Pen, Stroke, logarithmic
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.features import design_matrix
from ...numerics.inputs import Array, as_vector
from ..panels import (
    ACCENT,
    MovablePoints,
    a_few_rows,
    fit_panel,
    history,
    loss_panel,
    single_feature,
)
from .loss_map import LossMap


def as_start(start: ArrayLike) -> Array:
    theta = as_vector(start, "start")
    if len(theta) != 2:
        raise ValueError(tr("start must be two numbers, θ₀ and θ₁, but it has {n}.", n=len(theta)))
    return theta


class Line:
    """The model θ₀ + θ₁x, with x as it is given. Its map has room for `start`."""

    def __init__(
        self, data: Data, start: ArrayLike | None = None, shown_on: LossMap | None = None
    ) -> None:
        self.data = data
        self.X = design_matrix(single_feature(data), 1, "none")
        self.bowl = Bowl.of(self.X, data.y)
        self.mean, self.spread = float(data.x.mean()), float(data.x.std())
        self.map = shown_on or LossMap(data, self.bowl, None if start is None else as_start(start))
        self.rows = a_few_rows(len(data.y))
        axis = Axis.around("", data.x, 0.5)
        self._x = np.linspace(axis.low, axis.high, 20)  # the ends alone may be far off the panel

    def movable(self) -> "MovablePoints[Line]":
        """Dragging a point gives a new line on the same map."""
        return MovablePoints(self.data, lambda moved: Line(moved, shown_on=self.map))

    @cached_property
    def contours(self) -> Marks:
        return self.map.contours(self.mean, self.spread, self.bowl)

    def drawn(self, theta: Array, pen: Pen) -> Stroke:
        return pen(self._x, theta[0] + theta[1] * self._x)

    def bars(self, theta: Array, pen: Pen = ACCENT) -> Stroke:
        """The residuals, each from its point to the line."""
        x, y = self.data.x[self.rows], self.data.y[self.rows]
        return pen(x[:, None], np.column_stack([y, theta[0] + theta[1] * x]))

    def fit_panel(self, legend: dict[str, Pen]) -> Panel:
        """It reaches to y = 0 only if that leaves the dots enough room."""
        y = self.data.y
        return fit_panel(self.data, legend, from_zero=bool(abs(y).min() <= np.ptp(y)))

    def history_panel(self, across: Axis, start: Array, legend: dict[str, Pen]) -> Panel:
        first = max(float(self.bowl.loss(start)), self.map.levels[-2])
        return loss_panel(across, max(self.bowl.least_loss, 1e-6 * first) / 2, 20 * first, legend)

    def descent_panels(self, across: Axis, legend: dict[str, Pen]) -> list[Panel]:
        """The fit, the map and the loss history, for a run from θ = 0."""
        return [
            self.fit_panel(legend),
            self.map.panel(legend, self.contours),
            self.history_panel(across, np.zeros(2), legend),
        ]

    def descent_strokes(
        self, path: Array, pen: Pen, steps: Array | None = None
    ) -> list[list[Stroke]]:
        """A run, for those three panels. `steps` numbers the rows of a path that skips some."""
        steps = np.arange(len(path)) if steps is None else steps
        return [
            [self.drawn(path[-1], pen)],
            self.map.trail(path, pen),
            history(steps, self.bowl.loss(path), pen),
        ]

    def eta_slider(self, eta: float | None = None, label: str = "η") -> Control:
        power = np.log10(self.bowl.eta_limit)
        eta = float(f"{10 ** (power - 1):.1g}") if eta is None else eta
        return logarithmic(label, eta, np.floor(power - 2), round(power + 0.3, 1))


def without_dots(panel: Panel, movable: "MovablePoints[Line]") -> Panel:
    """Dots that can be dragged are drawn with each frame instead."""
    return replace(panel, still=()) if movable.controls else panel
