"""The bottom of the bowl: where it is, how slowly descent nears it, and when it is a trough."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, Perspective, dots, linear, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.formula import number
from ..explorer import BROAD, TO_COME, iterations_slider, past_and_future, run_to_draw, steps_axis
from ..panels import (
    ACCENT,
    CURRENT,
    DATA,
    EXACT,
    GUIDE,
    RIVAL,
    keeps_its_data,
    labelled_rings,
    loss_panel,
)
from ..polynomials import MOST_DEGREE, Polynomials
from ..sentences import descent_report, rounding_loss


def zero_slopes() -> Figure:
    """The two lines on which one slope of the loss is zero, for (1, 2), (2, 3) and (3, 7)."""
    X, y = np.array([[1, 1], [1, 2], [1, 3]]), np.array([2, 3, 7])
    bowl, ends = Bowl.of(X, y), np.array([-20, 20])
    pens = {"∂J/∂θ₀ = 0": RIVAL, "∂J/∂θ₁ = 0": ACCENT}
    lines = [
        pen(ends, (total - a * ends) / b)
        for pen, (a, b), total in zip(pens.values(), X.T @ X, X.T @ y, strict=True)
    ]

    def moved(x: float, y: float) -> dict[str, float]:
        return {"theta0": round(x, 1), "theta1": round(y, 1)}

    def draw(theta0: float, theta1: float) -> Frame:
        slopes = bowl.gradient(np.array([theta0, theta1])).round(9) + 0.0
        return Frame(
            [[CURRENT.handle(theta0, theta1, moved, "θ")]],
            tr(
                "∂J/∂θ₀ = {first} and ∂J/∂θ₁ = {second}.",
                first=number(slopes[0]),
                second=number(slopes[1]),
            ),
            facts={"slopes": slopes},
        )

    still: Marks = [labelled_rings(bowl, np.array([1, 4, 10, 20])), lines, dots(EXACT)(*bowl.best)]
    return Figure(
        tr(
            "A map of the loss. Each slope is zero along a line, and the lines cross at the bottom."
        ),
        [Panel(Axis("θ₀", -8, 6), Axis("θ₁", -1, 6), still, pens, height=360)],
        draw,
        theta0=linear("θ₀", 0, -8, 6, 0.1),
        theta1=linear("θ₁", 1, -1, 6, 0.1),
    )


@keeps_its_data
def closing_in(data: Data) -> Figure:
    """Descent with a safe η chosen for each degree, and its distance from the exact fit."""
    fits = Polynomials(data, MOST_DEGREE)
    first = float(fits.bowl(0).loss(np.zeros(1)))

    def draw(degree: int, iterations: int) -> Frame:
        bowl, least = fits.bowl(degree), fits.exact.at(degree).loss
        eta = bowl.eta_limit / 2
        steps, thetas, now = run_to_draw(bowl, eta, iterations)
        excess = np.maximum(
            bowl.excess(thetas) + max(bowl.least_loss - least, 0), rounding_loss(bowl)
        )
        curves = [fits.curve(thetas[now], BROAD), fits.exact_curve(degree, EXACT)]
        sentence, facts = descent_report(bowl, eta, iterations, least=least)
        return Frame(
            [curves, past_and_future(steps, excess, now)],
            sentence,
            [tr("η = {eta}, half of the limit at this degree.", eta=number(eta))],
            facts | {"eta": eta},
        )

    legend = {tr("descent"): CURRENT, tr("steps to come"): TO_COME}
    lowest = max(1e-7 * fits.exact.at(0).loss, 1e-28 * first)
    losses = loss_panel(steps_axis(), lowest, 30 * first, legend, "J − J*", decades=30)
    # Far from y = 0, descent needs more steps to come into the picture.
    enough = next((k for k in range(20) if draw(2, k).facts["status"] == "converged"), 20)
    return Figure(
        tr(
            "Gradient descent closing in on the exact fit, and how far its loss is above the least."
        ),
        [fits.panel(tr("descent")), losses],
        draw,
        degree=whole(tr("degree"), 2, 1, MOST_DEGREE),
        iterations=iterations_slider(enough),
    )


def trough() -> Figure:
    """Two samples on the line y = 1 + x move together, until many lines fit them equally well."""
    thetas, pens = np.array([[1.0, 1], [2, 0], [0, 2]]), (EXACT, CURRENT, RIVAL)
    ends = np.array([-0.5, 2.5])
    lines = [pen(ends, a + b * ends) for pen, (a, b) in zip(pens, thetas, strict=True)]
    box = Axis("θ₀", -0.6, 2.6), Axis("θ₁", -0.6, 2.6), Axis(tr("loss J"), 0, 2.2)
    # A mesh whose lines run along the floor of the trough and across it.
    along, across = np.meshgrid(np.linspace(-1, 1, 13), np.linspace(-0.65, 0.65, 11))
    mesh = np.stack([1 + across + along, 1 + across - along], axis=-1)

    def draw(gap: float, view: tuple[float, float]) -> Frame:
        x = 1 + np.array([-gap, gap]) / 2
        bowl, space = Bowl.of(np.column_stack([[1, 1], x]), 1 + x), Perspective(*box, view)
        losses = bowl.loss(thetas).round(12)
        surface = space.surface(Pen(GUIDE.colour), mesh[..., 0], mesh[..., 1], bowl.loss(mesh))
        spots = [
            dots(pen)(*space(a, b, J)) for pen, (a, b), J in zip(pens, thetas, losses, strict=True)
        ]
        return Frame(
            [[replace(DATA, width=10)(x, 1 + x)], [space.box(), surface, spots]],
            tr(
                "The green line has the loss 0. Each of the other two has {loss}.",
                loss=number(losses[1]),
            ),
            facts={"losses": losses},
        )

    legend = {f"θ = ({a:g}, {b:g})": pen for pen, (a, b) in zip(pens, thetas, strict=True)}
    return Figure(
        tr(
            "As two samples move together, the bowl of the loss becomes a trough with a flat floor."
        ),
        [Panel(Axis("x", *ends), Axis("y", -1, 5), lines, legend), Perspective.panel()],
        draw,
        gap=linear(tr("gap"), 2, 0, 2, 0.05),
        view=Perspective.control(-65, 20),
    )
