"""Two ways to keep parameters small: ridge, and stopping early (lesson 11)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, Pen, dots, logarithmic, whole
from ...numerics.bowl import Bowl
from ...numerics.formula import number
from ...numerics.inputs import Array
from ...numerics.validation import fold_bowls
from ..explorer import DRAWN_STEPS, STEPS_AXIS, iterations_slider
from ..panels import (
    CURRENT,
    EXACT,
    RIVAL,
    VALIDATION,
    fit_panel,
    keeps_its_data,
    loss_panel,
    single_feature,
)
from ..polynomials import MOST_DEGREE, Polynomials

LAMBDAS = np.logspace(-8, 2, 51)

Folds = list[tuple[Bowl, Bowl]]


@keeps_its_data
def ridge(data: Data) -> Figure:
    """The ridge fit, its parameters, and its validation loss."""
    fits, folds = _prepare(data)
    by_degree = {d: _validation_losses(folds, d, LAMBDAS) for d in range(1, MOST_DEGREE + 1)}
    size = float(np.std(data.y)) or 1.0

    def draw(lam: float, degree: int) -> Frame:
        bowl, curve = fits.bowl(degree), by_degree[degree]
        theta, here = (
            _ridge_thetas(bowl, np.array([lam]))[0],
            _validation_losses(folds, degree, np.array([lam]))[0],
        )
        j = np.arange(1, degree + 1)
        sizes = np.column_stack([0 * j, abs(theta[1:])])
        return Frame(
            [
                [fits.curve(bowl.best, EXACT), fits.curve(theta, CURRENT)],
                [
                    dots(EXACT, 7)(j, abs(bowl.best[1:])),
                    CURRENT(j[:, None], sizes),
                    dots(CURRENT, 7)(j, sizes[:, 1]),
                ],
                [VALIDATION(LAMBDAS, curve), dots(VALIDATION)(lam, here)],
            ],
            f"The training loss is {number(bowl.loss(theta))} "
            f"and the validation loss is {number(here)}.",
            [
                f"At this degree the validation loss is least, {number(curve.min())}, "
                f"near λ = {number(LAMBDAS[curve.argmin()], 1)}."
            ],
        )

    legend = {"ridge": CURRENT, "λ = 0": EXACT}
    j_axis = Axis("j", 0.3, MOST_DEGREE + 0.7, "whole")
    return Figure(
        "A ridge fit, the sizes of its parameters, and the validation loss at each λ.",
        [
            fit_panel(data, legend),
            Panel(
                j_axis,
                Axis("size of parameter j", size / 1e3, size * 1e3, "log"),
                (),
                {"ridge": dots(CURRENT, 7), "λ = 0": dots(EXACT, 7)},
            ),
            _validation_panel(
                Axis("λ", LAMBDAS[0], LAMBDAS[-1], "log"),
                np.array(list(by_degree.values())),
                {"five folds": VALIDATION},
            ),
        ],
        draw,
        lam=logarithmic("λ", 1e-6, -8, 2, 0.1),
        degree=whole("degree", MOST_DEGREE, 1, MOST_DEGREE),
    )


@keeps_its_data
def early_stopping(data: Data) -> Figure:
    """Descent at degree 12 stopped after k steps, beside ridge with λ = 1/(ηk)."""
    fits, folds = _prepare(data)
    bowl, eta = fits.bowl(MOST_DEGREE), 0.1  # the limit is at least 2/12 for standardised columns

    def lambdas(steps: Array) -> Array:
        return 1 / (eta * np.maximum(steps, 1e-9))

    def losses(steps: Array) -> tuple[Array, Array]:
        stopped = [valid.loss(train.theta_after(eta, steps)) for train, valid in folds]
        return np.mean(stopped, axis=0), _validation_losses(folds, MOST_DEGREE, lambdas(steps))

    def draw(iterations: int) -> Frame:
        k = np.array([iterations])
        (stopped,), (shrunk,) = losses(k)
        lam = f"λ = {number(lambdas(k)[0])}" if iterations else "an infinite λ"
        return Frame(
            [
                [
                    fits.curve(_ridge_thetas(bowl, lambdas(k)), RIVAL),
                    fits.curve(bowl.theta_after(eta, k), CURRENT),
                ],
                [dots(RIVAL)(k, shrunk), dots(CURRENT)(k, stopped)],
            ],
            f"The validation loss is {number(stopped)} for descent stopped here, "
            f"and {number(shrunk)} for ridge with {lam}.",
        )

    legend = {"descent": CURRENT, "ridge": RIVAL}
    stopped, shrunk = losses(DRAWN_STEPS)
    panel = _validation_panel(STEPS_AXIS, np.array([stopped, shrunk]), legend)
    return Figure(
        "Descent stopped early beside the matching ridge fit, and their validation losses.",
        [
            fit_panel(data, legend),
            replace(panel, still=[RIVAL(DRAWN_STEPS, shrunk), CURRENT(DRAWN_STEPS, stopped)]),
        ],
        draw,
        iterations=iterations_slider(1000),
    )


def _prepare(data: Data) -> tuple[Polynomials, Folds]:
    x = single_feature(data)[:, None]
    return Polynomials(data, MOST_DEGREE), list(fold_bowls(x, data.y, MOST_DEGREE))


def _ridge_thetas(bowl: Bowl, lambdas: Array) -> Array:
    """Equation (11.4) for many λ at once. The smallest here still keeps it well conditioned."""
    penalised = np.diag(np.arange(bowl.X.shape[1]) > 0)
    left = bowl.X.T @ bowl.X + bowl.m * lambdas[:, None, None] * penalised
    return np.linalg.solve(left, bowl.X.T @ bowl.y)


def _validation_losses(folds: Folds, degree: int, lambdas: Array) -> Array:
    size = degree + 1
    losses = [
        valid.first(size).loss(_ridge_thetas(train.first(size), lambdas)) for train, valid in folds
    ]
    return np.mean(losses, axis=0)


def _validation_panel(across: Axis, losses: Array, legend: dict[str, Pen]) -> Panel:
    high = min(2 * losses.max(), 1e4 * losses.min())
    return loss_panel(across, losses.min() / 2, high, legend, "validation loss")
