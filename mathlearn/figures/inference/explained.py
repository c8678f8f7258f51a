"""Lesson 13: R² and covariance, as areas."""

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, dots, linear
from ...language import tr
from ...numerics.formula import number
from ..panels import ACCENT, CURRENT, DATA, GUIDE, RIVAL, keeps_its_data, single_feature
from .shapes import THREE_X, THREE_Y, rectangles


def against_the_mean() -> Figure:
    """The squared residuals of three points, from their mean and from their best line."""
    x, ends = THREE_X, np.array([-20.0, 20.0])

    def draw(third: float) -> Frame:
        y = np.append(THREE_Y[:2], third)
        slope = np.mean((x - x.mean()) * y) / x.var()
        marks: list[Marks] = []
        totals = []
        for pen, tilt in (RIVAL, 0), (CURRENT, slope):
            r = y.mean() + tilt * (x - x.mean()) - y
            totals.append(float(r @ r))
            marks.append(
                [
                    rectangles(ACCENT, x, x - r, y, y + r),
                    pen(ends, y.mean() + tilt * (ends - x.mean())),
                    dots(DATA)(x[:2], y[:2]),
                    dots(DATA).handle(x[2], third, (None, "third"), tr("third point")),
                    Pen().label(4, 0.6, tr("total area {area}", area=number(round(totals[-1], 2)))),
                ]
            )
        r_squared = 1 - totals[1] / totals[0]
        sentence = tr(
            "R² = {r_squared:z.3f}: the line removes {r_squared:z.1%} of the area.",
            r_squared=r_squared,
        )
        return Frame(marks, sentence, facts={"r_squared": r_squared, "slope": slope})

    axes = Axis("x", -1, 8), Axis("y", 0, 9)
    titles = tr("predict the mean"), tr("predict with the best line")
    return Figure(
        tr(
            "Three points, with the squares of their residuals from the mean and "
            "from the best line."
        ),
        [Panel(*axes, square=True, title=title) for title in titles],
        draw,
        third=linear(tr("third y"), THREE_Y[2], 1, 8, 0.1),
    )


@keeps_its_data
def covariance(data: Data) -> Figure:
    """Each point's distances from the two means: for three points, and for a data set."""
    x, y = THREE_X, THREE_Y
    areas = (x - x.mean()) * (y - y.mean())
    labels = [
        Pen().label(a, b, tr("area {area:g}", area=abs(area)), side)
        for a, b, area, side in zip(x, y, areas, ("below", "right", "above"), strict=True)
    ]
    small: Marks = [rectangles(CURRENT, x, x.mean(), y, y.mean()), dots(DATA)(x, y), labels]

    across, up = single_feature(data), data.y
    products = (across - across.mean()) * (up - up.mean())
    same_sign, largest = products >= 0, [abs(products).argmax()]
    sides = {
        tr("product above 0"): (CURRENT, same_sign),
        tr("product below 0"): (RIVAL, ~same_sign),
    }
    its_pen = CURRENT if same_sign[largest].all() else RIVAL
    crowd: Marks = [
        rectangles(its_pen, across[largest], across.mean(), up[largest], up.mean()),
        [dots(pen, 4)(across[rows], up[rows]) for pen, rows in sides.values()],
    ]

    means = Pen(GUIDE.colour, 2, dashed=True)
    panels = []
    for (a, b), names, marks, legend in (
        ((x, y), ("x", "y"), small, {tr("the two means"): means}),
        (
            (across, up),
            (data.x_names[0], data.y_name),
            crowd,
            {name: dots(pen) for name, (pen, _) in sides.items()},
        ),
    ):
        h, v = Axis.around(names[0], a, 0.15), Axis.around(names[1], b, 0.15)
        cross = [means([h.low, h.high], b.mean()), means(a.mean(), [v.low, v.high])]
        panels.append(Panel(h, v, [cross, marks], legend))
    return Figure(tr("Points, and the lines through the mean of x and the mean of y."), panels)
