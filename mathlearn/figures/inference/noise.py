"""Lesson 14: the shape of the noise, and the loss that it leads to."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, dots, filled, linear
from ...language import tr
from ...numerics.formula import number
from ...numerics.inputs import as_vector
from ..panels import ACCENT, CURRENT, DATA, FAINT, GUIDE
from .robust import PENS
from .shapes import THREE_X, THREE_Y, bell, histogram


def noise_bell(residuals: ArrayLike, label: str | None = None) -> Figure:
    """A histogram of residuals, with the Gaussian density of the same standard deviation."""
    r = as_vector(residuals, "residuals")
    sigma = float(r.std())
    if not sigma:
        raise ValueError(tr("These residuals are all equal, so they have no shape to draw."))
    grid, middle = sigma * np.linspace(-4, 4, 121), sigma * np.linspace(-1, 1, 31)
    bars = histogram(GUIDE, r, sigma * np.linspace(-4, 4, 17))
    marks: Marks = [
        bars,
        filled(CURRENT)([-sigma, *middle, sigma], [0, *bell(middle, sigma), 0]),
        CURRENT(grid, bell(grid, sigma)),
        CURRENT.label(-sigma, 0.25 / sigma, "−σ", "left"),
        CURRENT.label(sigma, 0.25 / sigma, "σ"),
    ]
    up = Axis(tr("density"), 0, 1.1 * max(bars[0].y.max(), 0.4 / sigma))
    legend = {tr("histogram"): filled(GUIDE, 0.5), tr("Gaussian density"): CURRENT}
    return Figure(
        tr("A histogram of residuals, and a bell-shaped curve over it."),
        [
            Panel(
                Axis(tr("residual") if label is None else label, grid[0], grid[-1]),
                up,
                marks,
                legend,
            )
        ],
    )


def likelihood() -> Figure:
    """A bell on the line at each of three points, and the product of the three densities."""
    x, y, intercept = THREE_X, THREE_Y, -1
    slopes, ends, widening = np.linspace(1, 4, 121), np.array([0, 4]), 1.1
    every_r = intercept + slopes[:, None] * x - y
    losses = np.mean(every_r**2, axis=1) / 2

    def draw(slope: float, sigma: float) -> Frame:
        r = intercept + slope * x - y
        densities, every = bell(r, sigma), bell(every_r, sigma).prod(axis=1)
        product, loss = densities.prod(), np.mean(r**2) / 2
        noise = sigma * np.linspace(-3, 3, 41)
        fit: Marks = [
            FAINT(x[:, None], (y + r)[:, None] + noise[[0, -1]]),
            Pen(CURRENT.colour, 1.2)(
                x[:, None] + widening * bell(noise, sigma), (y + r)[:, None] + noise
            ),
            CURRENT(ends, intercept + slope * ends),
            replace(ACCENT, width=5)(np.column_stack([x, x + widening * densities]), y[:, None]),
            dots(DATA, 7)(x, y),
            [
                ACCENT.label(a, b, f"{p:.3f}", "left")
                for a, b, p in zip(x, y, densities, strict=True)
            ],
        ]
        hill = [ACCENT(slopes, every / every.max()), dots(ACCENT)(slope, product / every.max())]
        factors = " × ".join(f"{density:.3f}" for density in densities)
        return Frame(
            [fit, hill, [dots(CURRENT)(slope, loss)]],
            tr(
                "The likelihood is {factors} = {product:.3g}. The loss is {loss}.",
                factors=factors,
                product=product,
                loss=number(loss),
            ),
            facts={"likelihood": product, "best": slopes[every.argmax()], "curve": every},
        )

    across = Axis(tr("slope θ₁"), 1, 4)
    return Figure(
        tr("A line with a bell at each of three points, its likelihood, and its loss."),
        [
            Panel(Axis("x", 0.2, 4), Axis("y", -2, 10), (), {tr("density at the point"): ACCENT}),
            Panel(across, Axis(tr("likelihood ÷ its highest value"), 0, 1.05)),
            Panel(across, Axis(tr("loss J"), 0, 6), [CURRENT(slopes, losses)]),
        ],
        draw,
        slope=linear(tr("slope θ₁"), 2, 1, 4, 0.05),
        sigma=linear(tr("noise σ"), 1, 0.5, 2, 0.1),
    )


def three_noises() -> Figure:
    """Three densities, the loss that each gives to one residual, and the slope of that loss."""
    r = np.linspace(-12, 12, 481)
    clipped = np.clip(r, -1, 1)
    losses = [r**2 / 2, abs(r), clipped * (r - clipped / 2)]
    densities = [np.exp(-loss) / np.trapezoid(np.exp(-loss), r) for loss in losses]
    across, near = Axis(tr("residual r"), -4, 4), abs(r) <= 4
    return Figure(
        tr("Three shapes of noise, their losses, and the slopes of those losses."),
        [
            Panel(
                across,
                up,
                [pen(r[near], each[near]) for pen, each in zip(PENS.values(), curves, strict=True)],
                dict(zip(names, PENS.values(), strict=True)),
            )
            for up, curves, names in (
                (
                    Axis(tr("density p"), 1e-4, 3, "log"),
                    densities,
                    (tr("Gaussian"), tr("Laplace"), "Huber"),
                ),
                (Axis(tr("loss ℓ"), 0, 6), losses, map(tr, PENS)),
                (Axis(tr("slope of ℓ"), -3, 3), [r, np.sign(r), clipped], map(tr, PENS)),
            )
        ],
    )
