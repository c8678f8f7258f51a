"""One parameter: the slope is held still, so the loss is a parabola (lessons 01 and 03)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, dots, whole
from ...kit.ticks import ticks
from ...language import tr
from ...numerics.descend import descend
from ...numerics.formula import number
from ...numerics.inputs import Array, as_count, as_positive
from ..panels import ACCENT, CURRENT, EXACT, GUIDE, keeps_its_data
from ..sentences import loss_text
from .line import Line
from .loss_map import slider_across
from .misses import roomy_panel

MOST_STEPS = 30
CURVE = replace(GUIDE, width=2)


class Parabola:
    """The loss as θ₀ moves, while θ₁ keeps its starting value."""

    def __init__(self, line: Line) -> None:
        self._bowl = line.bowl
        self.start, self.theta1 = line.map.start
        self.bottom = float(np.mean(line.data.y - self.theta1 * line.data.x))
        self.reach = 2.2 * max(abs(self.start - self.bottom), np.sqrt(line.map.levels[0]) / 2)

    def loss(self, theta0: ArrayLike) -> Array:
        return self._bowl.loss(np.stack(np.broadcast_arrays(theta0, self.theta1), axis=-1))

    def panel(self, legend: dict[str, Pen]) -> Panel:
        theta0 = self.bottom + np.linspace(-self.reach, self.reach, 61)
        losses = self.loss(theta0)
        still = [CURVE(theta0, losses), dots(EXACT)(self.bottom, losses.min())]
        up = Axis(tr("loss J"), max(0, losses.min() - 0.12 * np.ptp(losses)), losses.max())
        return Panel(Axis("θ₀", theta0[0], theta0[-1]), up, still, legend)


@keeps_its_data
def loss_curve(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """Move the line up and down, and watch its loss move along a parabola."""
    line = Line(data, start)
    parabola = Parabola(line)

    def draw(theta0: float) -> Frame:
        theta, loss = np.array([theta0, parabola.theta1]), float(parabola.loss(theta0))
        return Frame(
            [
                [line.bars(theta), line.drawn(theta, CURRENT)],
                [dots(CURRENT, 11).handle(theta0, loss, ("theta0", None), "θ₀")],
            ],
            tr(
                "θ₁ stays at {theta1}. The loss of this line is {loss}.",
                theta1=number(parabola.theta1, 6),
                loss=loss_text(line.bowl, loss),
            ),
            facts={"loss": loss},
        )

    panels = [
        roomy_panel(line, {tr("line"): CURRENT, tr("residuals"): ACCENT}),
        parabola.panel({tr("this line"): dots(CURRENT), tr("lowest point"): dots(EXACT)}),
    ]
    slider = slider_across("θ₀", parabola.start, parabola.bottom, parabola.reach)
    description = tr("A line that moves up and down, and its loss as a dot on a parabola.")
    return Figure(description, panels, draw, theta0=slider)


@keeps_its_data
def parabola_steps(
    data: Data,
    *,
    etas: Sequence[float] = (0.1, 0.5, 1, 1.8, 2.2),
    start: ArrayLike | None = None,
    iterations: int = 3,
) -> Figure:
    """Descent on θ₀ alone, with a panel for each η."""
    parabola = Parabola(Line(data, start))
    etas = [as_positive(eta, "eta (η)") for eta in etas]
    iterations = min(as_count(iterations, "iterations"), MOST_STEPS)

    def slope(theta0: Array) -> Array:
        return theta0 - parabola.bottom  # the average residual, (2.3)

    runs = np.array([descend(slope, [parabola.start], eta, MOST_STEPS)[:, 0] for eta in etas])

    def draw(iterations: int) -> Frame:
        paths = runs[:, : iterations + 1]
        marks: list[Marks] = []
        for path, losses in zip(paths, parabola.loss(paths), strict=True):
            points = np.column_stack([path, losses])
            points = points[: 1 + np.sum(abs(slope(path)) <= parabola.reach)]  # one may leave
            steps = replace(CURRENT, width=1.5).arrow(points[:-1], points[1:])
            name = Pen().label(path[0], losses[0], tr("start"), "left")
            marks.append([steps, dots(CURRENT, 5)(*points.T), name])
        distances = ";  ".join(number(abs(each)) for each in slope(paths[:, -1]))
        return Frame(
            marks,
            tr("Distance from the bottom: {distances}.", distances=distances),
            facts={"paths": paths},
        )

    panel = parabola.panel({})
    up = replace(panel.y, ticks={})  # numbers would leave five narrow panels no room
    values, texts, label = ticks(panel.x, 5)  # the steps end near the bottom, so number that part
    near = np.flatnonzero(abs(values - parabola.bottom) < 0.7 * parabola.reach)
    across = replace(panel.x, label=label, ticks={values[k]: texts[k] for k in near})
    panels = [replace(panel, x=across, y=up, title=f"η = {eta:g}", height=250) for eta in etas]
    description = tr(
        "Steps of gradient descent on a parabola, with one panel for each learning rate."
    )
    slider = whole(tr("iterations"), iterations, 0, MOST_STEPS, play=True)
    return Figure(description, panels, draw, iterations=slider)
