"""Fitting the noise, and how to notice it (lesson 10)."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, dots, filled, whole
from ...numerics.features import Features
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import (
    CURRENT,
    EXACT,
    GUIDE,
    MOST_MOVING_DOTS,
    VALIDATION,
    MovablePoints,
    keeps_its_data,
    loss_panel,
    single_feature,
)
from .splits import DEGREES, MOST_DEGREE, Splits, products, training_rows

DEGREE_AXIS = Axis("degree", 0.5, MOST_DEGREE + 0.5, "whole")
HELD_OUT = dots(VALIDATION, 13)  # wide enough to show around a data point
TIE = 1.0005  # losses closer than this ratio look the same in a sentence


def x_axis(data: Data) -> Axis:
    Features(data.x)  # refuses a constant x
    return Axis.around(data.x_names[0], single_feature(data))


@keeps_its_data
def sensitivity(data: Data) -> Figure:
    """How far the exact fit moves when one point is dragged."""
    axis, everything = x_axis(data), np.ones((1, len(data.y)), dtype=bool)
    movable = MovablePoints(data, lambda moved: Splits(moved, everything, products, axis))
    before = movable.prepared()
    within = (data.x.min() <= before.grid) & (before.grid <= data.x.max())

    def draw(degree: int, points: Any = None) -> Frame:
        fits = movable.prepared(points)
        old, thetas = before.curve(0, before.exact()[0, degree - 1], EXACT), fits.exact()
        new, loss = fits.curve(0, thetas[0, degree - 1], CURRENT), fits.training_losses(thetas)
        moved = abs(new.y - old.y)[0, within].max()
        return Frame(
            [[new, old, movable.marks(points)]],
            f"The loss is {number(loss[0, degree - 1], 3)}. Between the first dot and the last, "
            f"the curve has moved by up to {number(moved, 2)}.",
            facts={"loss": loss[0, degree - 1], "moved": moved},
        )

    return Figure(
        "A polynomial fitted to points that can be dragged, beside the fit before any was moved.",
        [movable.panel({"fit now": CURRENT, "fit before": EXACT})],
        draw,
        degree=whole("degree", MOST_DEGREE, 1, MOST_DEGREE),
        **movable.controls,
    )


def five_folds(m: int = 20) -> Figure:
    """Which of m rows each fold holds out."""
    pens = {"training": filled(CURRENT, 0.3), "held out": filled(VALIDATION, 0.9)}
    across, up = 0.42 * np.array([-1, 1, 1, -1]), 0.38 * np.array([-1, -1, 1, 1])
    trained = training_rows(m)[:5]
    squares = [
        pen(rows[:, None] + 1 + across, 5 - parts[:, None] + up)
        for pen, (parts, rows) in zip(
            pens.values(), (trained.nonzero(), (~trained).nonzero()), strict=True
        )
    ]
    fits = Axis("fit", 0.4, 5.6, ticks={6 - fold: str(fold) for fold in range(1, 6)})
    panel = Panel(Axis("sample", 0.3, m + 0.7, "whole"), fits, squares, pens, height=220)
    return Figure("Five fits. Each sample is held out of exactly one of them.", [panel])


@keeps_its_data
def validation(data: Data) -> Figure:
    """One fold's fit with its held-out points, and the losses averaged over all five folds."""
    axis, trained = x_axis(data), training_rows(len(data.y))[:5]
    held_out = [np.flatnonzero(~part) for part in trained]
    held_out = [rows[:: 1 + len(rows) // MOST_MOVING_DOTS] for rows in held_out]

    def prepare(moved: Data) -> tuple[Data, Splits, Array, Array, Array]:
        fits = Splits(moved, trained, products, axis)
        thetas = fits.exact()
        return moved, fits, thetas, fits.training_losses(thetas), fits.validation_losses(thetas)

    movable = MovablePoints(data, prepare)
    pen = HELD_OUT if movable.controls else dots(VALIDATION, 5)

    def draw(degree: int, fold: int, points: Any = None) -> Frame:
        moved, fits, thetas, *by_fold = movable.prepared(points)
        training, valid = np.mean(by_fold, axis=1)
        here, rows = (fold - 1, degree - 1), held_out[fold - 1]
        best = DEGREES[valid <= TIE * valid.min()][0]  # in a tie, the simplest
        fit = [pen(moved.x[rows], moved.y[rows]), fits.curve(fold - 1, thetas[here], CURRENT)]
        # A logarithmic axis has no place for 0, so an exact fit lies along its lower edge.
        drawn = [np.where(losses, losses, 1.1 * panel.y.low) for losses in (training, valid)]
        curves = [
            [line(DEGREES, losses), dots(line)(degree, losses[degree - 1])]
            for line, losses in zip((CURRENT, VALIDATION), drawn, strict=True)
        ]
        return Frame(
            [[fit, movable.marks(points)], curves],
            f"Over five folds, the training loss is {number(training[degree - 1])} "
            f"and the validation loss is {number(valid[degree - 1])}.",
            [
                f"On this fold alone, the validation loss is {number(by_fold[1][here])}.",
                f"The validation loss is least at degree {best}.",
            ],
            {"training": training, "validation": valid, "best": best, "fold": by_fold[1][here]},
        )

    training, valid = np.mean(movable.prepared()[3:], axis=1)
    variance = float(np.var(data.y))
    high = min(2 * valid.max(), max(1e4 * valid.min(), 10 * variance)) or variance
    legend = {"training": CURRENT, "validation": VALIDATION}
    panel = loss_panel(DEGREE_AXIS, max(training.min(), 1e-5 * high) / 1.3, high, legend)
    return Figure(
        "A fit with its held-out points, and the training and validation losses at each degree.",
        [
            movable.panel({"held out": dots(VALIDATION), "fit": CURRENT}),
            panel,
        ],
        draw,
        degree=whole("degree", 1, 1, MOST_DEGREE),
        fold=whole("fold", 1, 1, len(trained)),
        **movable.controls,
    )


@keeps_its_data
def extrapolation(data: Data, until: float) -> Figure:
    """Fit the points up to x = `until`, and predict the rest."""
    axis, past, last = x_axis(data), data.x <= until, int(data.x.argmax())
    if past.all() or past.sum() < 2:
        raise ValueError(f"until={until} must leave two points to fit and one to predict.")
    later = np.flatnonzero(~past)[:: 1 + (~past).sum() // MOST_MOVING_DOTS]
    movable = MovablePoints(data, lambda moved: (moved, Splits(moved, past[None], products, axis)))
    pen = dots(VALIDATION, 11 if movable.controls else 5)

    def draw(degree: int, points: Any = None) -> Frame:
        moved, fits = movable.prepared(points)
        thetas = fits.exact()
        theta, loss = thetas[0, degree - 1], fits.training_losses(thetas)[0, degree - 1]
        forecast = fits.prediction(0, theta, last)
        marks = [pen(moved.x[later], moved.y[later]), fits.curve(0, theta, CURRENT)]
        return Frame(
            [[marks, movable.marks(points)]],
            f"At {moved.x[last]:.10g} the fit predicts {number(forecast)}. "
            f"The measured value is {number(moved.y[last])}.",
            [f"The training loss is {number(loss, 2)}."],
            {"forecast": forecast, "measured": moved.y[last], "loss": loss},
        )

    panel = movable.panel({"held out": dots(VALIDATION), "fit": CURRENT})
    border = GUIDE([until, until], [panel.y.low, panel.y.high])
    return Figure(
        "A polynomial fitted to the early points and continued over the later ones.",
        [replace(panel, still=[*panel.still, border])],
        draw,
        degree=whole("degree", 2, 1, MOST_DEGREE),
        **movable.controls,
    )
