"""Two ways to keep parameters small: ridge, and stopping early (lesson 11)."""

from typing import Any

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, Pen, among, dots, logarithmic, whole
from ...language import tr
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import CURRENT, FAINT, RIVAL, VALIDATION, MovablePoints, keeps_its_data, loss_panel
from .overfitting import x_axis
from .splits import DEGREES, MOST_DEGREE, Splits, standardised_powers, training_rows

ALL_ROWS = 5  # the part that comes after the five folds
ETA = 0.1  # the limit is at least 2/12 for twelve standardised columns
ROUND_NUMBERS = np.outer(10.0 ** np.arange(-8, 10), [1, 2, 3, 4, 5, 7]).ravel()
LAMBDAS = ROUND_NUMBERS[ROUND_NUMBERS <= 1e4]
STEPS = ROUND_NUMBERS[(ROUND_NUMBERS >= 1) & (ROUND_NUMBERS <= 1e9)]


@keeps_its_data
def ridge(data: Data) -> Figure:
    """The ridge fit and the five folds' fits, the parameters, and the validation loss."""
    movable, size = _movable(data), float(np.std(data.y)) or 1.0

    def draw(lam: float, degree: int, points: Any = None) -> Frame:
        fits = movable.prepared(points)
        thetas = _ridge(fits.directions(degree), np.append(LAMBDAS, lam))
        losses, theta, j = _cross_validated(fits, thetas), thetas[ALL_ROWS, -1], DEGREES[:degree]
        curve, here = losses[:-1], losses[-1]
        training = fits.training_losses(thetas[:, -1:])[ALL_ROWS, 0]
        best = LAMBDAS[curve.argmin()]
        folds = [fits.curve(fold, thetas[fold, -1], FAINT) for fold in range(ALL_ROWS)]
        fit = fits.curve(ALL_ROWS, theta, CURRENT)
        stems = CURRENT(j[:, None], np.outer(abs(theta), [0, 1]))
        return Frame(
            [
                [folds, fit, movable.marks(points)],
                [stems, dots(CURRENT, 7)(j, abs(theta))],
                [VALIDATION(LAMBDAS, curve), dots(VALIDATION)(lam, here)],
            ],
            tr(
                "The training loss is {training} and the validation loss is {valid}.",
                training=number(training),
                valid=number(here),
            ),
            [tr("At this degree the validation loss is least near λ = {best}.", best=number(best))],
            {"training": training, "validation": here, "best": best, "theta": theta, "fit": fit.y},
        )

    fits = movable.prepared()
    every = [_cross_validated(fits, _ridge(fits.directions(d), LAMBDAS)) for d in DEGREES.tolist()]
    j_axis = Axis("j", 0.3, MOST_DEGREE + 0.7, "whole")
    return Figure(
        tr("A ridge fit, the sizes of its parameters, and the validation loss at each λ."),
        [
            movable.panel({tr("fit"): CURRENT, tr("folds"): FAINT}),
            Panel(j_axis, Axis(tr("size of parameter j"), size / 1e3, size * 1e3, "log")),
            _validation_panel(Axis("λ", LAMBDAS[0], LAMBDAS[-1], "log"), np.array(every), {}),
        ],
        draw,
        lam=logarithmic("λ", 1e-8, -8, 4, 0.1),
        degree=whole(tr("degree"), MOST_DEGREE, 1, MOST_DEGREE),
        **movable.controls,
    )


@keeps_its_data
def early_stopping(data: Data) -> Figure:
    """Descent at degree 12 from the flat line at the mean, beside ridge with λ = 1/(ηk)."""
    movable = _movable(data)

    def both(fits: Splits, steps: Array) -> tuple[Array, Array]:
        mu, U, slopes = directions = fits.directions(MOST_DEGREE)
        covered = 1 - (1 - ETA * mu) ** steps[:, None]  # (7.9)
        return -covered * slopes / mu @ U, _ridge(directions, 1 / (ETA * steps))

    def draw(iterations: int, points: Any = None) -> Frame:
        fits = movable.prepared(points)
        stopped, shrunk = both(fits, np.append(STEPS, iterations))
        ours, theirs = _cross_validated(fits, stopped), _cross_validated(fits, shrunk)
        runs = [(RIVAL, shrunk, theirs), (CURRENT, stopped, ours)]
        curves = [fits.curve(ALL_ROWS, thetas[ALL_ROWS, -1], pen) for pen, thetas, _ in runs]
        losses = [[pen(STEPS, J[:-1]), dots(pen)(iterations, J[-1])] for pen, _, J in runs]
        return Frame(
            [[curves, movable.marks(points)], losses],
            tr(
                "The validation loss is {ours} for descent stopped here, and {theirs} for "
                "ridge with λ = {lam}.",
                ours=number(ours[-1]),
                theirs=number(theirs[-1]),
                lam=number(1 / (ETA * iterations)),
            )
            if iterations
            else tr("Not started: both fits are the flat line at the mean."),
            facts={"descent": ours[-1], "ridge": theirs[-1]},
        )

    legend, fits = {tr("descent"): CURRENT, tr("ridge"): RIVAL}, movable.prepared()
    every = np.array([_cross_validated(fits, thetas) for thetas in both(fits, STEPS)])
    return Figure(
        tr("Descent stopped early beside the matching ridge fit, and their validation losses."),
        [
            movable.panel(legend),
            _validation_panel(Axis(tr("iterations"), 0, STEPS[-1], "steps"), every, legend),
        ],
        draw,
        iterations=among(tr("iterations"), 10, [0, *STEPS]),
        **movable.controls,
    )


def _movable(data: Data) -> MovablePoints[Splits]:
    axis, trained = x_axis(data), training_rows(len(data.y))
    return MovablePoints(data, lambda moved: Splits(moved, trained, standardised_powers, axis))


def _ridge(directions: tuple[Array, Array, Array], lambdas: Array) -> Array:
    """Equation (11.5), for every part and every λ."""
    mu, U, slopes = directions
    return -slopes / (mu + lambdas[:, None]) @ U


def _cross_validated(fits: Splits, thetas: Array) -> Array:
    return fits.validation_losses(thetas)[:ALL_ROWS].mean(axis=0)


def _validation_panel(across: Axis, losses: Array, legend: dict[str, Pen]) -> Panel:

    high = min(2 * losses.max(), 1e4 * np.median(losses))
    return loss_panel(across, losses.min() / 2, high, legend, tr("validation loss"))
