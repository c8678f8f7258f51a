"""Three dimensions on a flat panel, from a viewpoint that the reader can drag."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..language import tr
from ..numerics.inputs import Array
from .controls import Position, position
from .marks import INK, Mark, Marks, Pen, filled
from .panel import Axis, Panel

EYE = 9  # its distance from the middle of the box, whose sides have length 2
EDGES = Pen(INK, 1, opacity=0.4)


@dataclass(frozen=True)
class Perspective:
    """A box with these three axes. `view` is the value of the control named "view"."""

    x: Axis
    y: Axis
    z: Axis
    view: Sequence[float]

    @staticmethod
    def panel(legend: dict[str, Pen] | None = None, title: str = "") -> Panel:
        hint = Pen("#888888").label(1.6, -1.6, tr("drag to turn"), "left")
        axis = Axis("", -1.65, 1.65)
        return Panel(axis, axis, [hint], legend or {}, square=True, title=title, axes=False)

    @staticmethod
    def control(turn: float = 30, tilt: float = 25) -> Position:
        """The first view, in degrees: round the upright axis, and up from the floor."""
        return position((turn / 110, (45 - tilt) / 27))

    def __call__(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> tuple[Array, Array]:
        """Where these points appear in the panel: `pen(*perspective(x, y, z))` draws them."""
        turn, tilt = np.radians([110 * self.view[0], np.clip(45 - 27 * self.view[1], 0, 90)])
        east, north, up = 2 * self.x.share(x) - 1, 2 * self.y.share(y) - 1, 2 * self.z.share(z) - 1
        across = east * np.cos(turn) - north * np.sin(turn)
        away = east * np.sin(turn) + north * np.cos(turn)
        depth = away * np.cos(tilt) - up * np.sin(tilt)
        nearness = 0.92 * EYE / np.maximum(EYE + depth, 1)
        return across * nearness, (up * np.cos(tilt) + away * np.sin(tilt)) * nearness

    def box(self) -> Marks:
        """The floor, the upright axis, their names, and the handle that turns the view."""
        x, y = self.x.value([0, 1, 1, 0, 0]), self.y.value([0, 0, 1, 1, 0])
        across, up = self(x, y, self.z.low)
        marks: list[Mark] = [EDGES(across, up), filled(EDGES, 0.04)(across, up)]
        for axis, sides in (self.x, (0, 2)), (self.y, (1, 3)):
            near = min(sides, key=lambda side: up[side] + up[side + 1])
            middle = across[near : near + 2].mean(), up[near : near + 2].mean()
            marks.append(Pen().label(*middle, axis.label, "below"))
        corner = across.argmin()
        post = self(x[corner], y[corner], [self.z.low, self.z.high])
        marks += [EDGES(*post), Pen().label(post[0][1], post[1][1], self.z.label, "above")]
        return [*marks, Pen(opacity=0).handle(self.view[0], self.view[1], "view", tr("view"))]

    def surface(self, pen: Pen, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Marks:
        """A mesh through a table of points: a square grid, or rings and spokes for a bowl."""
        across, up = self(x, y, z)
        a, b = (
            np.stack([t[:-1, :-1], t[:-1, 1:], t[1:, 1:], t[1:, :-1]], -1) for t in (across, up)
        )
        # The two faces are shaded separately, so where one lies behind the other it is darker.
        facing = (a[..., 2] - a[..., 0]) * (b[..., 3] - b[..., 1]) > (a[..., 3] - a[..., 1]) * (
            b[..., 2] - b[..., 0]
        )
        shade, wire = filled(pen, 0.12), replace(pen, width=0.8, opacity=0.55, dashed=False)
        faces = [shade(a[side], b[side]) for side in (facing, ~facing)]
        return [*faces, wire(across, up), wire(across.T, up.T)]
