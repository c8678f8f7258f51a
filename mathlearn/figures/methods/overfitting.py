"""Fitting the noise, and how to notice it (lesson 10)."""

from dataclasses import replace
from functools import cache

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, dots, linear, whole
from ...numerics.features import Features
from ...numerics.formula import number
from ...numerics.inputs import Array
from ...numerics.validation import cross_validate, folds
from ..panels import (
    ACCENT,
    CURRENT,
    DATA,
    EXACT,
    FAINT,
    GUIDE,
    MOST_MOVING_DOTS,
    RIVAL,
    VALIDATION,
    data_dots,
    fit_panel,
    keeps_its_data,
    loss_panel,
    single_feature,
)
from ..polynomials import MOST_DEGREE, Polynomials
from ..sentences import least_text

DEGREES = np.arange(1, MOST_DEGREE + 1)
DEGREE_AXIS = Axis("degree", 0.5, MOST_DEGREE + 0.5, "whole")
HELD_OUT = dots(VALIDATION, 7)


@keeps_its_data
def validation(data: Data) -> Figure:
    """One fold's fit with its held-out points, and the losses averaged over all five folds."""
    x, y, splits = single_feature(data), data.y, folds(len(data.y))
    fits = [Polynomials(Data(x[train], y[train]), MOST_DEGREE, drawn_over=x) for train, _ in splits]
    training = np.mean([[each.bowl(d).least_loss for d in DEGREES] for each in fits], axis=0)
    held_out = cross_validate(x, y, DEGREES)
    best = DEGREES[held_out.argmin()]
    pen = HELD_OUT if len(y) <= 60 else dots(VALIDATION, 5)

    def draw(degree: int, fold: int) -> Frame:
        fit, valid = fits[fold - 1], splits[fold - 1][1][:MOST_MOVING_DOTS]
        losses = training[degree - 1], held_out[degree - 1]
        return Frame(
            [
                [pen(x[valid], y[valid]), fit.curve(fit.bowl(degree).best, CURRENT)],
                [dots(CURRENT)(degree, losses[0]), dots(VALIDATION)(degree, losses[1])],
            ],
            f"Over five folds, the training loss is {number(losses[0])} "
            f"and the validation loss is {number(losses[1])}.",
            [f"The validation loss is least at degree {best}."],
        )

    high = min(1.3 * held_out.max(), 1e4 * held_out.min())
    losses = loss_panel(
        DEGREE_AXIS,
        max(training.min(), 1e-5 * high) / 1.3,
        high,
        {"training": CURRENT, "validation": VALIDATION},
    )
    return Figure(
        "A fit with its held-out points, and the training and validation losses at each degree.",
        [
            fit_panel(data, {"held out": pen, "fit": CURRENT}),
            replace(losses, still=[CURRENT(DEGREES, training), VALIDATION(DEGREES, held_out)]),
        ],
        draw,
        degree=whole("degree", 1, 1, MOST_DEGREE),
        fold=whole("fold", 1, 1, len(splits)),
    )


def resampled() -> Figure:
    """Fits to many noisy samples of sin 2πx, and their error split into its three parts."""
    grid = np.linspace(0, 1, 61)
    truth = np.sin(2 * np.pi * grid)
    rng = np.random.default_rng(0)
    noises, new_noises = rng.normal(size=(100, 400)), rng.normal(size=(len(grid), 400))

    @cache
    def prepared(m: int) -> tuple[Array, Array, Array, Array]:
        """A fit is linear in y: the fit to the truth, plus σ times the fit to unit noise."""
        x = np.linspace(0, 1, m)
        features = Features(x, MOST_DEGREE)
        Q, R = np.linalg.qr(features.matrix(x))
        shapes = np.linalg.solve(R.T, features.matrix(grid).T).T  # each degree adds one of these
        return x, shapes, Q.T @ np.sin(2 * np.pi * x), Q.T @ noises[:m]

    def draw(degree: int, size: int, noise: float) -> Frame:
        x, shapes, of_truth, of_noise = prepared(size)
        average = np.cumsum(shapes * of_truth, axis=1)[:, 1:]
        bias = ((average - truth[:, None]) ** 2).mean(axis=0)
        variance = noise**2 * np.cumsum((shapes**2).mean(axis=0))[1:]
        total = bias + variance + noise**2
        here = degree - 1
        fits = average[:, [here]] + noise * shapes[:, : degree + 1] @ of_noise[: degree + 1]
        measured = np.mean((fits - truth[:, None] - noise * new_noises) ** 2)
        sample = data_dots(x, np.sin(2 * np.pi * x) + noise * noises[:size, 0])
        parts = [GUIDE([0, 13], [noise**2] * 2), RIVAL(DEGREES, bias), ACCENT(DEGREES, variance)]
        return Frame(
            [
                [FAINT(grid, fits[:, 1:12].T), sample, CURRENT(grid, fits[:, 0])],
                [*parts, VALIDATION(DEGREES, total), dots(VALIDATION)(degree, total[here])],
            ],
            f"bias² {bias[here]:.3f} + variance {variance[here]:.3f} + noise {noise**2:.3f}"
            f" = {total[here]:.3f}",
            [f"Measured on new points, over 400 resampled fits: {measured:.3f}. Twelve are drawn."],
        )

    curves = {"truth": EXACT, "one rerun": DATA, "fits": CURRENT}
    parts = {"bias²": RIVAL, "variance": ACCENT, "noise": GUIDE, "sum": VALIDATION}
    return Figure(
        "Fits to many reruns of one experiment, and their miss as bias², variance and noise.",
        [
            Panel(Axis("x", -0.03, 1.03), Axis("y", -2.5, 2.5), [EXACT(grid, truth)], curves),
            loss_panel(DEGREE_AXIS, 8e-4, 3, parts, "expected squared miss"),
        ],
        draw,
        degree=whole("degree", 3, 1, MOST_DEGREE),
        size=whole("sample size", 15, 14, 100),
        noise=linear("noise σ", 0.3, 0.05, 1, 0.01),
    )


@keeps_its_data
def extrapolation(data: Data, until: float) -> Figure:
    """Fit the points up to x = `until`, and predict the rest."""
    x, y = single_feature(data), data.y
    past = x <= until
    if past.all() or past.sum() < 2:
        raise ValueError(f"until={until} must leave two points to fit and one to predict.")
    fits = Polynomials(Data(x[past], y[past]), MOST_DEGREE, drawn_over=x)
    last = fits.features.matrix([x.max()])[0]

    def draw(degree: int) -> Frame:
        bowl = fits.bowl(degree)
        return Frame(
            [[fits.curve(bowl.best, CURRENT)]],
            f"At {x.max():g} the fit predicts {number(last[: degree + 1] @ bowl.best)}. "
            f"The measured value is {number(y[x.argmax()])}.",
            [f"The training loss is {least_text(bowl)}."],
        )

    panel = fit_panel(data, {"held out": HELD_OUT, "fit": CURRENT})
    return Figure(
        "A polynomial fitted to the early points and continued over the later ones.",
        [replace(panel, still=[*panel.still, HELD_OUT(x[~past], y[~past])])],
        draw,
        degree=whole("degree", 2, 1, MOST_DEGREE),
    )
