"""Descent beside the exact fit, and the fit as a projection (lesson 06)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Figure,
    Frame,
    Panel,
    whole,
)
from ...numerics.formula import number
from ..explorer import STEPS_AXIS, iterations_slider, past_and_future, run_to_draw
from ..panels import (
    ACCENT,
    CURRENT,
    DATA,
    EXACT,
    GUIDE,
    excess_panel,
    keeps_its_data,
)
from ..polynomials import MOST_DEGREE, Polynomials
from ..sentences import descent_sentence, rounding_loss


@keeps_its_data
def closing_in(data: Data) -> Figure:
    """Descent with a safe η chosen for each degree, and its distance from the exact fit."""
    fits = Polynomials(data, MOST_DEGREE)
    first = float(fits.bowl(0).loss(np.zeros(1)))

    def draw(degree: int, iterations: int) -> Frame:
        bowl = fits.bowl(degree)
        eta = bowl.eta_limit / 4
        steps, thetas, now = run_to_draw(bowl, eta, iterations)
        excess = np.maximum(bowl.excess(thetas), rounding_loss(bowl))
        curves = [fits.curve(thetas[now], CURRENT), fits.curve(bowl.best, EXACT)]
        return Frame(
            [curves, past_and_future(steps, excess, now)],
            descent_sentence(bowl, eta, iterations),
            [f"η = {number(eta)}, a quarter of the limit at this degree."],
        )

    return Figure(
        "Gradient descent closing in on the exact fit, and how far its loss is above the least.",
        [fits.panel("descent"), excess_panel(STEPS_AXIS, first, 8, {"descent": CURRENT})],
        draw,
        degree=whole("degree", 2, 1, MOST_DEGREE),
        iterations=iterations_slider(3),
    )


def projection() -> Figure:
    """Least squares with two samples and one parameter, drawn in the plane of predictions."""
    column, y, origin = np.array([2.0, 1.0]), np.array([3.0, 4.0]), np.zeros(2)
    nearest = column * (column @ y) / (column @ column)
    target = replace(DATA, dots=False, width=2)
    strokes = [
        GUIDE(*np.outer([-2, 5], column).T),
        target.arrow(origin, y),
        CURRENT.arrow(origin, nearest),
        ACCENT.arrow(y, nearest),
        replace(target, width=1)(*(nearest + 0.15 * np.array([[2, 1], [1, 3], [-1, 2]])).T),
    ]
    legend = {"y": target, "every Xθ": GUIDE, "best Xθ": CURRENT, "residual r": ACCENT}
    panel = Panel(Axis("sample 1", -0.5, 6), Axis("sample 2", -0.4, 4.4), strokes, legend, True)
    return Figure("The best prediction is the foot of a perpendicular from y to a line.", [panel])
