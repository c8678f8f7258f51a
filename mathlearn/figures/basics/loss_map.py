"""The map of a line's loss: which part of it to show, its contours, and sliders to cross it."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Control, Marks, Panel, Pen, Stroke, dots, linear
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import CURRENT, EXACT, GUIDE, trail

NAMES = ("θ₀", "θ₁")
LONGEST_VALLEY = 20  # in widths: of a longer one, the map shows only the middle
TURN = np.linspace(0, 2 * np.pi, 49)
HEIGHTS = Pen("#777777")


def ring(mean: float, spread: float, radii: Array, furthest: float, turn: Array = TURN) -> Array:
    """The moves δ from the bottom that raise J by radius² / 2: a row of them for each radius.

    That rise is ((δ₀ + x̄δ₁)² + (sδ₁)²) / 2. No δ₁ is beyond `furthest`, so a long ring is cut.
    """
    radii = radii[:, None]
    tilt = radii / np.maximum(spread, radii / furthest) * np.sin(turn)
    lift = np.sign(np.cos(turn)) * np.sqrt(np.maximum(radii**2 - (spread * tilt) ** 2, 0))
    return np.stack([lift - mean * tilt, tilt], axis=-1)


def slider_across(label: str, value: float, centre: float, reach: float) -> Control:
    step = float(round_unit(reach))
    low, high = step * np.round((centre + np.array([-reach, reach])) / step)
    return linear(label, value, low, high, step)


def round_unit(reach: float | Array) -> Array:
    """A power of ten that is fine enough to cross this distance smoothly."""
    return 10 ** np.floor(np.log10(reach / 30))


class LossMap:
    """The lines around the best one that differ from it by about as much as y varies."""

    def __init__(self, data: Data, bowl: Bowl, start: Array | None = None) -> None:
        self._x, self.centre = data.x, bowl.best
        size = float(np.sqrt(np.mean(data.x**2)))
        self.spread = max(float(data.x.std()), size / LONGEST_VALLEY)
        y_spread = max(float(data.y.std()), 1e-10 * float(abs(data.y).max())) or 1.0
        # One scale for both axes keeps right angles, but it suits only an x of about size 1.
        self.to_scale = 1 / 3 < size < 3
        self.reaches = 1.3 * y_spread / self.spread * np.array([1 if self.to_scale else size, 1])
        self.start = self._poor_line(y_spread) if start is None else start
        self.reaches *= max(1, 1.15 * self.distance(self.start))
        self.axes = [
            Axis(name, middle - reach, middle + reach)
            for name, middle, reach in zip(NAMES, self.centre, self.reaches, strict=True)
        ]
        corner = self.reaches[0] + size * self.reaches[1]
        rises = np.geomspace(0.2 * self.spread * self.reaches[1], 0.7 * corner, 5) ** 2 / 2
        units = 10 ** np.floor(np.log10(rises))
        self.levels = units * np.round((bowl.least_loss + rises) / units)

    @property
    def hillside(self) -> Array:
        """A place on the valley's side, from which downhill is not the way to the bottom."""
        return self.rounded(self.centre + [0.55, -0.15] * self.reaches)

    def distance(self, theta: Array) -> float:
        """From 0 at the map's centre to 1 at its edge."""
        return float(abs((theta - self.centre) / self.reaches).max())

    def rounded(self, theta: Array) -> Array:
        return round_unit(self.reaches) * np.round(theta / round_unit(self.reaches))

    def panel(self, legend: dict[str, Pen], still: Marks = (), title: str = "") -> Panel:
        legend = {tr("least J"): dots(EXACT)} | legend
        return Panel(self.axes[0], self.axes[1], still, legend, self.to_scale, title)

    def sliders(self, widen: float = 1) -> dict[str, Control]:
        reaches = widen * self.reaches
        return {
            f"theta{j}": slider_across(NAMES[j], self.start[j], self.centre[j], reaches[j])
            for j in (0, 1)
        }

    def handle(self, theta: Array) -> Marks:
        return [dots(CURRENT, 11).handle(theta[0], theta[1], ("theta0", "theta1"), "θ")]

    def rings(self, mean: float, spread: float, bowl: Bowl, levels: Array) -> Array:
        """The points of the contours at these losses, for data that may have been dragged."""
        furthest = (4 + self.distance(bowl.best)) * self.reaches[1]
        return bowl.best + ring(mean, spread, np.sqrt(2 * (levels - bowl.least_loss)), furthest)

    def contours(self, mean: float, spread: float, bowl: Bowl) -> Marks:
        """The contours with their heights, and the bottom."""
        levels = self.levels[self.levels > bowl.least_loss]
        rings = self.rings(mean, spread, bowl, levels)
        labels, taken = [], [*np.linspace(0, (self.start - self.centre) / self.reaches, 8)]
        for k, (level, points) in enumerate(zip(levels, rings, strict=True)):
            # Each height goes far from the edges, the other heights, and the way to the bottom.
            spots = (points - self.centre) / self.reaches
            apart = np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1)
            room = np.minimum(apart, 2.5 * (1 - abs(spots).max(axis=1)))
            others = np.delete(rings, k, axis=0).reshape(-1, 2)
            across, up = (abs(points[:, j, None] - others[:, j]) / self.reaches[j] for j in (0, 1))
            crossed = ((across < 0.22) & (up < 0.06)).any(axis=1)  # by another ring
            best = np.where(crossed, room / 4, room).argmax()
            if apart[best] < 0.25:  # no room on so small a ring
                continue
            taken.append(spots[best])
            text = number(level, 4 if level >= 1000 else 6)
            labels.append(HEIGHTS.label(points[best, 0], points[best, 1], text, "on"))
        return [GUIDE(rings[..., 0], rings[..., 1]), labels, dots(EXACT)(*bowl.best)]

    def trail(self, path: Array, pen: Pen) -> list[Stroke]:
        (x, y), (across, up) = self.centre, self.reaches
        strokes = trail((path - self.centre) / self.reaches, pen, np.zeros(2), 1)
        return [replace(each, x=x + across * each.x, y=y + up * each.y) for each in strokes]

    def _poor_line(self, y_spread: float) -> Array:
        """A line that crosses the data, but is too low and has the wrong slope."""
        tilt = self.rounded(self.centre - self.reaches / 2)[1] - self.centre[1]
        return self.rounded(self.centre + [-self._x.mean() * tilt - 0.3 * y_spread, tilt])
