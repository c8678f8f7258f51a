"""Least squares as a projection (lesson 06)."""

import numpy as np

from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, dots, linear
from ...language import tr
from ...numerics.formula import number
from ..panels import ACCENT, CURRENT, DATA, EXACT, GUIDE

COLUMN, TARGETS = np.array([2.0, 1.0]), np.array([3.0, 4.0])


def projection() -> Figure:
    """Two samples and one parameter, drawn in the plane of the predictions."""
    nearest = COLUMN * (COLUMN @ TARGETS) / (COLUMN @ COLUMN)
    corner = Pen(width=1)(*(nearest + 0.13 * np.array([[2, 1], [1, 3], [-1, 2]])).T)

    def moved(x: float, y: float) -> dict[str, float]:
        return {"theta": round(20 * float(COLUMN @ [x, y] / (COLUMN @ COLUMN))) / 20}

    def draw(theta: float) -> Frame:
        predictions = theta * COLUMN
        r = predictions - TARGETS
        length, away = np.linalg.norm(r), np.linalg.norm(predictions - nearest)
        angle = np.degrees(np.arccos(away / length))
        (x, y), middle = predictions, TARGETS + r / 2
        marks: Marks = [
            ACCENT.arrow(TARGETS, predictions),
            ACCENT.label(middle[0], middle[1], "r", "left"),
            CURRENT.label(x + 0.1, y - 0.15, f"Xθ = ({x:g}, {y:g})"),
            CURRENT.handle(x, y, moved, "Xθ"),
        ]
        return Frame(
            [marks],
            tr(
                "The length of r is {length}. Its angle with the line is {angle:.0f}°.",
                length=number(length, 4),
                angle=angle,
            ),
            facts={
                "predictions": predictions,
                "residuals": r,
                "length": length,
                "angle": angle,
                "moved": away,
            },
        )

    still: Marks = [
        GUIDE(*np.outer([-3, 6], COLUMN).T),
        EXACT(*np.transpose([TARGETS, nearest])),
        corner,
        dots(DATA)(*TARGETS),
        DATA.label(TARGETS[0], TARGETS[1], "y = (3, 4)", "above"),
    ]
    axes = Axis(tr("sample 1"), -0.5, 6.5), Axis(tr("sample 2"), -0.5, 4.7)
    legend = {tr("every possible Xθ"): GUIDE, tr("the shortest r"): EXACT}
    return Figure(
        tr("The predictions move along a line. The nearest to y is where r makes a right angle."),
        [Panel(*axes, still, legend, square=True, height=360)],
        draw,
        theta=linear("θ", 0.5, 0, 3, 0.05),
    )
