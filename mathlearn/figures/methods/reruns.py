"""One experiment, done many times: bias, variance and noise (lesson 10)."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...kit import Axis, Figure, Frame, Panel, dots, filled, linear, whole
from ...language import tr, tr_as
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, DATA, EXACT, FAINT, GUIDE, RIVAL, VALIDATION, loss_panel
from .overfitting import degree_axis
from .splits import DEGREES, MOST_DEGREE

DRAWN, MOST_POINTS = 10, 100


def resampled() -> Figure:
    """Fits to many noisy samples of sin 2πx, and their squared miss split into its three parts."""
    grid = np.linspace(0, 1, 61)
    truth = np.sin(2 * np.pi * grid)
    noises = np.random.default_rng(0).normal(size=(MOST_POINTS, DRAWN))
    columns = np.polynomial.legendre.legvander  # the same curves as powers, but less alike
    on_grid = columns(2 * grid - 1, MOST_DEGREE)
    gap, noise_pen = filled(RIVAL, 0.45), replace(GUIDE, width=2)

    @cache
    def prepared(m: int) -> tuple[Array, Array, Array, Array]:
        """A fit is linear in y: the fit to the truth, plus σ times the fit to unit noise."""
        x = np.linspace(0, 1, m)
        Q, R = np.linalg.qr(columns(2 * x - 1, MOST_DEGREE))
        shapes = np.linalg.solve(R.T, on_grid.T).T  # each degree adds one of these
        return x, shapes, Q.T @ np.sin(2 * np.pi * x), Q.T @ noises[:m]

    def draw(degree: int, size: int, noise: float) -> Frame:
        x, shapes, of_truth, of_noise = prepared(size)
        averages = np.cumsum(shapes * of_truth, axis=1)[:, 1:]
        bias = ((averages - truth[:, None]) ** 2).mean(axis=0)
        variance = noise**2 * np.cumsum((shapes**2).mean(axis=0))[1:]
        total, here = bias + variance + noise**2, degree - 1
        average = averages[:, here]
        fits = average + noise * (shapes[:, : degree + 1] @ of_noise[: degree + 1]).T
        curves = [
            gap([*grid, *grid[::-1]], [*average, *truth[::-1]]),
            FAINT(grid, fits),
            CURRENT(grid, average),
            EXACT(grid, truth),
            dots(DATA, 4.5)(x, np.sin(2 * np.pi * x) + noise * noises[:size, 0]),
        ]
        parts = [
            noise_pen([0, MOST_DEGREE + 1], [noise**2] * 2),
            RIVAL(DEGREES, bias),
            ACCENT(DEGREES, variance),
            VALIDATION(DEGREES, total),
            dots(VALIDATION)(degree, total[here]),
        ]
        return Frame(
            [curves, parts],
            tr(
                "bias² {bias:.3f} + variance {variance:.3f} + noise {noise:.3f} = {total:.3f}",
                bias=bias[here],
                variance=variance[here],
                noise=noise**2,
                total=total[here],
            ),
            facts={"bias": bias[here], "variance": variance[here], "totals": total},
        )

    curves = {tr("truth"): EXACT, tr("fits"): FAINT, tr("average fit"): CURRENT, tr("bias"): gap}
    parts = {
        tr("bias²"): RIVAL,
        tr("variance"): ACCENT,
        tr("noise"): noise_pen,
        tr_as("of three parts", "sum"): VALIDATION,
    }
    return Figure(
        tr("Fits to many reruns of one experiment, and their miss as bias², variance and noise."),
        [
            Panel(Axis("x", -0.03, 1.03), Axis("y", -2.2, 2.2), (), curves),
            loss_panel(degree_axis(), 1e-3, 10, parts, tr("expected squared miss")),
        ],
        draw,
        degree=whole(tr("degree"), 1, 1, MOST_DEGREE),
        size=whole(tr("sample size"), 15, 15, MOST_POINTS),
        noise=linear(tr("noise σ"), 0.3, 0.05, 1, 0.01),
    )
