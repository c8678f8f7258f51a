"""The bowl and its two slices: in perspective (lesson 01), and with their tangents (lesson 02)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, Perspective, dots
from ...language import tr
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, EXACT, GUIDE, RIVAL, keeps_its_data
from ..sentences import loss_text
from .line import Line
from .loss_map import NAMES, ring

SLICES = (replace(RIVAL, width=2.5), Pen("#56b4e9", 2.5))
SPOKES = np.linspace(0, 2 * np.pi, 33)


def _legend(j: int) -> dict[str, Pen]:
    return {tr("only {name} moves", name=NAMES[j]): SLICES[j]}


def slice_through(line: Line, theta: Array, j: int, top: float) -> Array:
    """The values of θ that differ from this one only in θⱼ, and whose loss is at most `top`."""
    bowl, along = line.bowl, np.eye(2)[j]
    curvature = np.sum(bowl.X[:, j] ** 2) / bowl.m
    lowest = theta - bowl.gradient(theta)[j] / curvature * along
    half = np.sqrt(2 * max(top - float(bowl.loss(lowest)), 0) / curvature)
    return lowest + np.linspace(-half, half, 31)[:, None] * along


def _slices_from_above(line: Line, theta: Array) -> Marks:
    across, up = line.map.centre[:, None] + line.map.reaches[:, None] * [-4, 4]
    first, second = (replace(pen, width=1.5) for pen in SLICES)
    return [first(across, theta[1]), second(theta[0], up)]


@keeps_its_data
def loss_bowl(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """The loss as a bowl that can be turned, with two slices through θ, beside its map."""
    line = Line(data, start)
    bowl, reaches = line.bowl, 1.7 * line.map.reaches
    # The widest ring that fits the box, unless the valley is too long for any ring to close.
    spread = line.map.spread
    widest = spread * min(reaches[0] / np.hypot(line.mean, spread), reaches[1])
    radii = widest * np.linspace(0.001, 1, 8)
    mesh = bowl.best + ring(line.mean, line.spread, radii, widest / spread, SPOKES)
    heights = bowl.loss(mesh)
    rim = float(heights.max())
    box = [Axis(NAMES[j], bowl.best[j] - reaches[j], bowl.best[j] + reaches[j]) for j in (0, 1)]
    up = Axis(
        tr("loss J"), max(0, 1.1 * bowl.least_loss - 0.1 * rim), 1.25 * rim - bowl.least_loss / 4
    )

    def draw(theta0: float, theta1: float, view: Sequence[float]) -> Frame:
        theta, seen = np.array([theta0, theta1]), Perspective(box[0], box[1], up, view)
        loss = float(bowl.loss(theta))
        cuts = [slice_through(line, theta, j, rim) for j in (0, 1)]
        surface: Marks = [
            seen.box(),
            seen.surface(GUIDE, mesh[..., 0], mesh[..., 1], heights),
            [SLICES[j](*seen(cuts[j][:, 0], cuts[j][:, 1], bowl.loss(cuts[j]))) for j in (0, 1)],
            dots(EXACT)(*seen(bowl.best[0], bowl.best[1], bowl.least_loss)),
            dots(CURRENT, 11)(*seen(theta0, theta1, loss)),
        ]
        sentence = tr("The height of the blue dot is its loss, {loss}.", loss=loss_text(bowl, loss))
        if loss > rim:
            sentence += " " + tr("That is above the part of the bowl that is drawn.")
        return Frame(
            [surface, [_slices_from_above(line, theta), line.map.handle(theta)]],
            sentence,
            facts={"loss": loss, "slices": cuts, "rim": rim},
        )

    panels = [
        Perspective.panel(_legend(0) | _legend(1)),
        line.map.panel({tr("contours"): GUIDE}, line.contours),
    ]
    return Figure(
        tr("The loss as a bowl with two slices through it, and the same bowl from above as a map."),
        [replace(panel, height=340) for panel in panels],
        draw,
        **line.map.sliders(),
        view=Perspective.control(50, 35),
    )


@keeps_its_data
def slopes(data: Data, *, start: ArrayLike | None = None) -> Figure:
    """The two slices of J through one point with their tangents, and the gradient on the map."""
    line = Line(data, Line(data).map.hillside if start is None else start)
    bowl, reaches = line.bowl, line.map.reaches
    rise = max((0.7 * reaches[0]) ** 2 / 2, 1.5 * float(bowl.excess(line.map.start)))
    up = Axis(tr("loss J"), bowl.least_loss - 0.12 * rise, bowl.least_loss + rise)

    def draw(theta0: float, theta1: float) -> Frame:
        theta = np.array([theta0, theta1])
        loss, gradient = float(bowl.loss(theta)), bowl.gradient(theta)
        marks: list[Marks] = []
        for j in (0, 1):
            cut, across = slice_through(line, theta, j, up.high), np.array([-0.4, 0.4]) * reaches[j]
            tangent = ACCENT(theta[j] + across, loss + gradient[j] * across)
            dot = dots(CURRENT)(theta[j], loss)
            marks.append([SLICES[j](cut[:, j], bowl.loss(cut)), tangent, dot])
        sentence = tr(
            "∂J/∂θ₀ = {first} and ∂J/∂θ₁ = {second}.",
            first=number(gradient[0]),
            second=number(gradient[1]),
        )
        if line.map.distance(theta) < 0.01 or not gradient.any():  # as near as a drag can get
            sentence += " " + tr("This is the bottom, or very nearly.")
            marks.append(line.map.handle(theta))
        else:
            sentence += " " + tr("The arrow points towards higher loss.")
            own = line.map.rings(line.mean, line.spread, bowl, np.array([loss]))[0]
            tip = theta + 0.4 * gradient / np.hypot(*(gradient / reaches))
            arrow = replace(ACCENT, width=3).arrow(theta, tip)
            marks.append([replace(CURRENT, width=1.3)(*own.T), arrow, line.map.handle(theta)])
        notes = []
        if loss > up.high:
            notes.append(tr("The loss here is above the top of the first two panels."))
        if not line.map.to_scale:
            notes.append(tr("The map's axes have different scales, so its angles are not true."))
        facts = {"theta": theta, "loss": loss, "gradient": gradient}
        return Frame(marks, sentence, notes, facts)

    rings, _, bottom = line.contours  # a height could be mistaken for that of the blue ring
    slices = [
        Panel(line.map.axes[j], up, legend=_legend(j) | {tr("tangent"): ACCENT}) for j in (0, 1)
    ]
    return Figure(
        tr(
            "Two slices of the loss with their tangents, and the gradient as an "
            "arrow on the contours."
        ),
        [*slices, line.map.panel({tr("gradient"): ACCENT}, [rings, bottom])],
        draw,
        **line.map.sliders(),
    )
