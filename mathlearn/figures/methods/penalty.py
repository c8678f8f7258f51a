"""Where the penalty's contours meet the loss's (lesson 11)."""

import numpy as np

from ...kit import Axis, Figure, Frame, Marks, Panel, dots, logarithmic, position
from ...language import tr
from ...numerics.formula import number
from ..panels import ACCENT, CURRENT, EXACT, FAINT, GUIDE

CURVATURES = np.array([1.8, 0.2])  # of two standardised columns that look alike
DIRECTIONS = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
LAMBDAS = np.logspace(-3, 3, 60)


def penalty_contours() -> Figure:
    """The ridge solution for two parameters, where a contour of J touches one of the penalty."""
    angles = np.linspace(0, 2 * np.pi, 81)
    circle = np.array([np.cos(angles), np.sin(angles)])
    ellipse = DIRECTIONS.T @ (circle / np.sqrt(CURVATURES)[:, None])  # on which J − J* is ½

    def draw(lam: float, best: tuple[float, float]) -> Frame:
        kept = CURVATURES / (CURVATURES + np.append(LAMBDAS, lam)[:, None])  # (11.5)
        thetas = kept * (DIRECTIONS @ best) @ DIRECTIONS
        theta, centre = thetas[-1], np.array(best)[:, None]
        excess = CURVATURES @ (DIRECTIONS @ (theta - best)) ** 2 / 2
        first, second = map(number, theta.round(2))
        sizes = np.array([0.5, 1, 2, 3])[:, None]
        marks: Marks = [
            GUIDE(best[0] + sizes * ellipse[0], best[1] + sizes * ellipse[1]),
            FAINT(*thetas[:-1].T),
            EXACT(*(centre + np.sqrt(2 * excess) * ellipse)),
            ACCENT(*(np.linalg.norm(theta) * circle)),
            EXACT.handle(*best, "best", tr("least-squares solution")),
            EXACT.label(*best, "θ*", "below"),
            dots(CURRENT, 11)(*theta),
        ]
        return Frame(
            [marks],
            tr("Ridge chooses θ₁ = {first} and θ₂ = {second}.", first=first, second=second),
            [
                tr(
                    "The sum of their squares is {squares:.2f}, and J − J* is {excess:.2f}.",
                    squares=theta @ theta,
                    excess=excess,
                )
            ],
            {"theta": theta, "squares": theta @ theta, "excess": excess},
        )

    legend = {tr("equal loss"): EXACT, tr("equal penalty"): ACCENT, tr("ridge"): dots(CURRENT)}
    zero: Marks = [dots(ACCENT, 7)(0, 0), ACCENT.label(0, 0, "θ = 0", "below")]
    return Figure(
        tr("An oval of equal loss touches a circle of equal penalty at the ridge solution."),
        [Panel(Axis("θ₁", -3, 7), Axis("θ₂", -3.2, 3.2), zero, legend, square=True, height=360)],
        draw,
        lam=logarithmic("λ", 0.2, -2, 2),
        best=position((4, 0)),
    )
