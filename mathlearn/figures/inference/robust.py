"""Lesson 14: one outlier, under three losses."""

from dataclasses import replace

import numpy as np

from ...kit import Axis, Figure, Frame, Panel, dots, linear
from ...language import to_translate, tr
from ...numerics.descend import descend
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, DATA, RIVAL, VALIDATION

PENS = {
    to_translate("squared"): CURRENT,
    to_translate("absolute"): replace(RIVAL, width=3.5),
    "Huber": replace(ACCENT, width=2.5, dashed=True),
}
TENTH = dots(VALIDATION, 12)
NINE_X = np.linspace(1, 5, 9)
NINE_Y = np.array([3.3, 3.1, 4.2, 4.9, 4.6, 5.7, 5.8, 6.9, 6.8])  # made up, near 2 + x


def outlier() -> Figure:
    """Nine fixed points, one that moves, and the best line under each loss."""
    ends = np.array([0, 17])

    def draw(x: float, y: float, tau: float) -> Frame:
        xs, ys = np.append(NINE_X, x), np.append(NINE_Y, y)
        X = np.column_stack([np.ones(len(xs)), xs])
        squared, absolute = np.linalg.lstsq(X, ys)[0], _least_absolute(xs, ys)
        huber = _huber(X, ys, tau, absolute)
        lines = dict(zip(PENS, (squared, absolute, huber), strict=True))
        marks = [PENS[name](ends, theta[0] + theta[1] * ends) for name, theta in lines.items()]
        return Frame(
            [[marks, TENTH.handle(x, y, ("x", "y"), tr("tenth point"))]],
            tr(
                "Slopes: squared {squared:z.2f}, absolute {absolute:z.2f}, Huber {huber:z.2f}.",
                squared=squared[1],
                absolute=absolute[1],
                huber=huber[1],
            ),
            facts={"squared": squared[1], "absolute": absolute[1], "huber": huber[1]},
        )

    return Figure(
        tr("Ten points, of which one can be moved, and the best line under three losses."),
        [
            Panel(
                Axis("x", 0, 17),
                Axis("y", 0, 21),
                [DATA(NINE_X, NINE_Y)],
                {tr(name): pen for name, pen in PENS.items()} | {tr("tenth point"): TENTH},
            )
        ],
        draw,
        x=linear("x", 5.5, 0.5, 16, 0.1),
        y=linear("y", 7.5, 0.5, 20, 0.1),
        tau=linear(tr("Huber's τ"), 0.5, 0.3, 10, 0.1),
    )


def _least_absolute(x: Array, y: Array) -> Array:
    """One of the best lines always passes through two of the points, so try every pair."""
    a, b = np.nonzero(x[:, None] < x)
    slopes = (y[b] - y[a]) / (x[b] - x[a])
    intercepts = y[a] - slopes * x[a]
    best = abs(intercepts[:, None] + slopes[:, None] * x - y).sum(axis=1).round(9).argmin()
    return np.array([intercepts[best], slopes[best]])


def _huber(X: Array, y: Array, tau: float, start: Array) -> Array:
    """Descend on perpendicular columns of length 1, where a rate of 1 is always safe."""
    Q, R = np.linalg.qr(X)
    path = descend(lambda t: Q.T @ (Q @ t - y).clip(-tau, tau), R @ start, 1, 60, momentum=0.7)
    return np.linalg.solve(R, path[-1])
