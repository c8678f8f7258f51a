"""Why the lasso's corners give zeros (lesson 16)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    choice,
    dots,
    filled,
    linear,
    logarithmic,
    position,
)
from ...language import tr, tr_as
from ...numerics.bowl import Bowl
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array
from ...numerics.lasso import lasso_slopes, soft_threshold
from ..panels import ACCENT, CURRENT, EXACT, GUIDE, RIVAL, VALIDATION, keeps_its_data

MOST_LINES = 12
COLUMN_PENS = [CURRENT, VALIDATION, replace(EXACT, dashed=False), ACCENT, RIVAL, GUIDE]
ANGLES = np.linspace(0, 2 * np.pi, 81)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def soft_corner() -> Figure:
    """One parameter: the loss, the penalty and their sum, and where the sum is least."""
    t = np.linspace(-4, 4, 81)

    def draw(lam: float, a: float) -> Frame:
        theta, ridge = float(soft_threshold(a, lam)), a / (1 + lam)
        loss, penalty = (t - a) ** 2 / 2, lam * abs(t)
        lowest = dots(CURRENT)(theta, (theta - a) ** 2 / 2 + lam * abs(theta))
        results = [RIVAL(t, t / (1 + lam)), CURRENT(t, soft_threshold(t, lam))]
        return Frame(
            [
                [EXACT(t, loss), ACCENT(t, penalty), CURRENT(t, loss + penalty), lowest],
                [results, dots(RIVAL, 7)(a, ridge), CURRENT.handle(a, theta, ("a", None))],
            ],
            tr("The sum is least at θ = {theta}.", theta=number(theta))
            if theta
            else tr("The sum is least at θ = 0 exactly, in the corner."),
            [tr("Ridge, with the same λ, would give θ = {theta}.", theta=number(ridge))],
            {"theta": theta, "ridge": ridge},
        )

    curves = {tr("loss"): EXACT, tr("penalty"): ACCENT, tr("sum"): CURRENT}
    return Figure(
        tr("A parabola plus a V-shaped penalty, and the lowest point of their sum for each a."),
        [
            Panel(Axis("θ", -2, 4), Axis(tr("height"), -0.3, 7), (), curves),
            Panel(
                Axis(tr("a, the best θ with no penalty"), -4, 4),
                Axis(tr("best θ with the penalty"), -4, 4),
                [GUIDE(t, t)],
                {tr("lasso"): CURRENT, tr("ridge"): RIVAL, tr("no penalty"): GUIDE},
            ),
        ],
        draw,
        lam=linear("λ", 1, 0, 4, 0.05),
        a=linear("a", 3, -2, 3.5, 0.05),
    )


def diamond() -> Figure:
    """Two parameters: the fit is where a ring of the loss touches a ring of the penalty."""
    curvature = np.array([[1, 0.5], [0.5, 1]])  # two standardised columns that are fairly alike
    rows = np.linalg.cholesky(curvature).T
    ellipse = CIRCLE @ np.linalg.inv(rows).T

    def draw(lam: float, method: str, bottom: tuple[float, float]) -> Frame:
        bowl = Bowl(rows, rows @ bottom, 1, np.ones(2))
        if method == "lasso":
            theta = lasso_slopes(bowl, lam).round(12) + 0.0
            edge = abs(theta).sum() * CIRCLE[::20]
        else:
            theta = bowl.ridge_thetas(np.array([lam]))[0]
            edge = np.linalg.norm(theta) * CIRCLE
        rings = bottom + np.array([0.4, 0.8, 1.2, 1.6, 2])[:, None, None] * ellipse
        touching = bottom + np.sqrt(2 * bowl.loss(theta)) * ellipse
        zeros = int((theta == 0).sum())
        marks: Marks = [
            [GUIDE(rings[..., 0], rings[..., 1]), filled(ACCENT)(*edge.T), ACCENT(*edge.T)],
            [CURRENT(*touching.T), EXACT.handle(*bottom, "bottom", tr("bottom of the bowl"))],
            dots(CURRENT, 10)(*theta),
        ]
        sentence = tr(
            "The fit is θ₁ = {first} and θ₂ = {second}.",
            first=number(theta[0]),
            second=number(theta[1]),
        )
        notes = [
            tr("Neither parameter is zero."),
            tr("One parameter is exactly zero."),
            tr("Both are zero."),
        ]
        return Frame([marks], sentence, [notes[zeros]], {"theta": theta, "zeros": zeros})

    axes = GUIDE([[-20, 20], [0, 0]], [[0, 0], [-20, 20]])
    legend = {
        tr("fit"): dots(CURRENT),
        tr("least J"): dots(EXACT),
        tr("same J"): CURRENT,
        tr("same penalty"): ACCENT,
    }
    return Figure(
        tr("An ellipse of equal loss touching a diamond, or for ridge a circle, of equal penalty."),
        [Panel(Axis("θ₁", -3, 4), Axis("θ₂", -2.4, 3), [axes], legend, square=True, height=360)],
        draw,
        lam=linear("λ", 0.8, 0, 3, 0.05),
        method=choice(tr("penalty"), "lasso", {tr("lasso"): "lasso", tr("ridge"): "ridge"}),
        bottom=position((2, 1)),
    )


@keeps_its_data
def lasso_path(data: Data) -> Figure:
    """Every parameter against λ, for the lasso and for ridge."""
    names = data.x_names
    if len(names) > MOST_LINES:
        raise ValueError(
            tr(
                "This figure takes at most {most} x columns, not {n}.",
                most=MOST_LINES,
                n=len(names),
            )
        )
    bowl = Bowl.of(design_matrix(data.x)[:, 1:], data.y - data.y.mean())
    all_zero = abs(bowl.gradient(np.zeros(len(names)))).max() or 1
    top = np.ceil(2 * np.log10(1.1 * all_zero)) / 2
    lambdas = np.logspace(top - 3, top, 151)
    ridge_lambdas = np.logspace(-2, 2.3, 44)
    lasso = np.array([lasso_slopes(bowl, lam) for lam in lambdas])
    ridge = bowl.ridge_thetas(ridge_lambdas)
    pens = [replace(COLUMN_PENS[j % 6], dashed=j >= 6) for j in range(len(names))]
    sizes = Axis.around(tr("parameter θⱼ"), np.append(np.vstack([lasso, ridge]), 0), 0.1)
    exits = sorted(
        (np.flatnonzero(path)[-1] + 1, j) for j, path in enumerate(lasso.T) if path.any()
    )
    bar = np.array([0, 0.08 * (sizes.high - sizes.low)])
    leaving = [  # up and down in turn, so that two close bars do not hide each other
        replace(pens[j], width=3, dashed=False)(lambdas[row], (-1) ** turn * bar)
        for turn, (row, j) in enumerate(exits)
    ]

    def panel(title: str, lambdas: Array, thetas: Array, marks: Marks = ()) -> Panel:
        lines = [pen(lambdas, path) for pen, path in zip(pens, thetas.T, strict=True)]
        across = Axis("λ", lambdas[0], lambdas[-1], "log")
        return Panel(
            across, sizes, [lines, marks], dict(zip(names, pens, strict=True)), title=title
        )

    def draw(lam: float) -> Frame:
        theta = lasso_slopes(bowl, lam)
        here = [dots(pen)(lam, value) for pen, value in zip(pens, theta, strict=True)]
        kept = [name for name, value in zip(names, theta, strict=True) if value]
        loss = float(bowl.loss(theta))
        return Frame(
            [[GUIDE([lam, lam], [sizes.low, sizes.high]), here], []],
            tr(
                "The lasso keeps: {names}.",
                names=tr_as("between the items of a list", ", ").join(kept),
            )
            if kept
            else tr("The lasso keeps no column."),
            [tr("The training loss is {loss}.", loss=number(loss))],
            {"theta": theta, "kept": len(kept), "loss": loss, "ridge": ridge},
        )

    return Figure(
        tr("Each parameter against λ. The lasso's reach zero one by one, and ridge's only shrink."),
        [panel(tr("lasso"), lambdas, lasso, leaving), panel(tr("ridge"), ridge_lambdas, ridge)],
        draw,
        lam=logarithmic("λ", float(f"{lambdas[0]:.3g}"), top - 3, top),
    )
