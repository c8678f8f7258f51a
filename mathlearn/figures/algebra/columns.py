"""Powers as columns: what a square adds, and how alike the high powers are (lesson 05)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, dots, linear, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.features import Features
from ...numerics.formula import number, spread_of
from ..panels import (
    ACCENT,
    CURRENT,
    GUIDE,
    RIVAL,
    a_few_rows,
    fit_panel,
    keeps_its_data,
    single_feature,
)
from ..polynomials import MOST_DEGREE

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@keeps_its_data
def bend(data: Data) -> Figure:
    """The best line on standardised x, with a square added by hand."""
    features = Features(single_feature(data), 2, "x")
    bowl = Bowl.of(features.matrix(data.x), data.y)
    intercept, slope = bowl.first(2).best
    fit = fit_panel(data, {"θ₀ + θ₁z + θ₂z²": CURRENT, tr("best line"): GUIDE})
    x = np.linspace(fit.x.low, fit.x.high, 60)
    ones, z, square = features.matrix(x).T
    spread = spread_of(data.y)
    step = 10 ** np.floor(np.log10(spread / 50))
    centre, reach = step * np.round(np.array([intercept, spread]) / step)

    def draw(theta2: float, theta0: float) -> Frame:
        loss = float(bowl.loss(np.array([theta0, slope, theta2])))
        curve = theta0 * ones + slope * z + theta2 * square
        return Frame(
            [[ACCENT(z, theta2 * square)], [CURRENT(x, curve)]],
            tr(
                "The loss is {loss}. The best line has {least}.",
                loss=number(loss),
                least=number(bowl.first(2).least_loss),
            ),
            facts={"loss": loss},
        )

    half = (fit.y.high - fit.y.low) / 2  # the same scale in both panels
    term = Panel(Axis("z", z[0], z[-1]), Axis(data.y_name, -half, half), legend={"θ₂z²": ACCENT})
    return Figure(
        tr("The term θ₂z² alone, and the curve that it makes when it is added to the best line."),
        [term, replace(fit, still=[GUIDE(x, intercept + slope * z), *fit.still])],
        draw,
        theta2=linear("θ₂", 0, -reach, reach, step),
        theta0=linear("θ₀", centre, centre - reach, centre + reach, step),
    )


@keeps_its_data
def alike_powers(data: Data) -> Figure:
    """One standardised power, beside a lower one and beside the closest mix of all lower ones."""
    x = single_feature(data)
    features, z = Features(x, MOST_DEGREE), (x - x.mean()) / x.std()
    X = Bowl.of(features.matrix(x), data.y).X  # a few rows, with the same lengths and angles
    rows, grid = a_few_rows(len(x)), np.linspace(z.min(), z.max(), 80)
    at_dots, at_grid = features.matrix(x[rows]), features.matrix(x.mean() + x.std() * grid)

    def draw(power: int) -> Frame:
        lower = np.eye(power)[power - 2]
        closest = np.linalg.lstsq(X[:, :power], X[:, power], rcond=None)[0]
        column = [CURRENT(grid, at_grid[:, power]), dots(CURRENT, 7)(z[rows], at_dots[:, power])]
        marks, gaps = list[Marks](), []
        for mix in (lower, closest):
            curve, entries = at_grid[:, :power] @ mix, at_dots[:, :power] @ mix
            marks.append([column, RIVAL(grid, curve), dots(RIVAL, 4)(z[rows], entries)])
            gaps.append(np.linalg.norm(X[:, :power] @ mix - X[:, power]) / np.sqrt(len(x)))
        high, low = (f"z{each}".translate(RAISED) for each in (power, power - 2))
        return Frame(
            marks,
            tr(
                "{high} typically differs from {low} by {from_lower}, and from the closest "
                "mix by {from_mix}.",
                high=high,
                low=low,
                from_lower=number(gaps[0], 2),
                from_mix=number(gaps[1], 2),
            ),
            facts={"from_lower": gaps[0], "from_mix": gaps[1]},
        )

    axes = Axis.around("z", z), Axis(tr("standardised column"), -3.6, 4.2)
    return Figure(
        tr(
            "A high power of z looks like the power two lower, and even more like "
            "a mix of lower ones."
        ),
        [
            Panel(*axes, legend={tr("this power"): CURRENT, rival: RIVAL})
            for rival in (tr("two lower"), tr("closest mix"))
        ],
        draw,
        power=whole(tr("power"), 3, 3, MOST_DEGREE),
    )
