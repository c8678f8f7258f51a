"""The five things that descent on one parameter can do (lesson 07)."""

from dataclasses import replace

import numpy as np

from ...kit import Figure, Frame, Marks, Panel, Pen, dots
from ...language import tr, tr_as
from ...numerics.bowl import Bowl
from ..panels import CURRENT, EXACT, GUIDE

RATES = (0.125, 0.25, 0.4, 0.5, 0.55)
CORNERS = ((2, 6), (6, 6), (10, 6), (4, 1), (8, 1))  # the bottom of each parabola on the sheet


def five_parabolas() -> Figure:
    """Three steps from θ = 2 on the loss of the single sample (2, 2), at five learning rates."""
    bowl = Bowl.of([[2]], [2])
    errors = {
        eta: (bowl.theta_after(eta, np.arange(4), np.array([2.0])) - bowl.best).ravel().round(12)
        for eta in RATES
    }
    curve, marks = np.linspace(-1.8, 1.8, 41), list[Marks]()
    for (eta, error), (x, y) in zip(errors.items(), CORNERS, strict=True):
        path = np.column_stack([x + error, y + error**2])
        moves = np.diff(error) != 0
        marks.append(
            [
                replace(GUIDE, width=2)(x + curve, y + curve**2),
                dots(EXACT)(x, y),
                replace(CURRENT, width=1.3).arrow(path[:-1][moves], path[1:][moves]),
                dots(CURRENT, 5)(*path.T),
                CURRENT.label(path[0, 0], path[0, 1], tr("start")),
                GUIDE([x - 1.8, x + 1.8], [y, y]),
                [GUIDE([x + e] * 2, [y - 0.1, y + 0.1]) for e in (-1, 1)],
                [Pen().label(x + e, y - 0.05, str(1 + e), "below") for e in (-1, 0, 1)],
                Pen().label(x + 1.8, y, "θ", "below"),
                Pen().label(x, y + 2.9, f"η = {eta}", "above"),
            ]
        )
    sheet = Panel.blank(13, 9.4, pixels=380)
    return Figure(
        tr(
            "Descent on five parabolas. As η grows it is slow, arrives in one step, overshoots and "
            "converges, bounces for ever, and diverges."
        ),
        [
            replace(
                sheet,
                legend={
                    tr_as("arrows of descent", "steps"): CURRENT,
                    tr("the bottom, θ* = 1"): dots(EXACT),
                },
            )
        ],
        lambda: Frame([marks], facts={"errors": errors}),
    )
