"""Fitting the noise, and how to notice it (lesson 10)."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, dots, filled, whole
from ...language import tr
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

HELD_OUT = dots(VALIDATION, 13)  # wide enough to show around a data point
TIE = 1.0005  # losses closer than this ratio look the same in a sentence


def degree_axis() -> Axis:
    return Axis(tr("degree"), 0.5, MOST_DEGREE + 0.5, "whole")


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
            tr(
                "The loss is {loss}. Between the first dot and the last, the curve has moved "
                "by up to {moved}.",
                loss=number(loss[0, degree - 1], 3),
                moved=number(moved, 2),
            ),
            facts={"loss": loss[0, degree - 1], "moved": moved},
        )

    return Figure(
        tr(
            "A polynomial fitted to points that can be dragged, beside the fit "
            "before any was moved."
        ),
        [movable.panel({tr("fit now"): CURRENT, tr("fit before"): EXACT})],
        draw,
        degree=whole(tr("degree"), MOST_DEGREE, 1, MOST_DEGREE),
        **movable.controls,
    )


def five_folds(m: int = 20) -> Figure:
    """Which of m rows each fold holds out."""
    pens = {tr("training"): filled(CURRENT, 0.3), tr("held out"): filled(VALIDATION, 0.9)}
    across, up = 0.42 * np.array([-1, 1, 1, -1]), 0.38 * np.array([-1, -1, 1, 1])
    trained = training_rows(m)[:5]
    squares = [
        pen(rows[:, None] + 1 + across, 5 - parts[:, None] + up)
        for pen, (parts, rows) in zip(
            pens.values(), (trained.nonzero(), (~trained).nonzero()), strict=True
        )
    ]
    fits = Axis(tr("fit"), 0.4, 5.6, ticks={6 - fold: str(fold) for fold in range(1, 6)})
    panel = Panel(Axis(tr("sample"), 0.3, m + 0.7, "whole"), fits, squares, pens, height=220)
    return Figure(tr("Five fits. Each sample is held out of exactly one of them."), [panel])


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
            tr(
                "Over five folds, the training loss is {training} and the validation loss is "
                "{valid}.",
                training=number(training[degree - 1]),
                valid=number(valid[degree - 1]),
            ),
            [
                tr(
                    "On this fold alone, the validation loss is {loss}.",
                    loss=number(by_fold[1][here]),
                ),
                tr("The validation loss is least at degree {best}.", best=best),
            ],
            {"training": training, "validation": valid, "best": best, "fold": by_fold[1][here]},
        )

    training, valid = np.mean(movable.prepared()[3:], axis=1)
    variance = float(np.var(data.y))
    high = min(2 * valid.max(), max(1e4 * valid.min(), 10 * variance)) or variance
    legend = {tr("training"): CURRENT, tr("validation"): VALIDATION}
    panel = loss_panel(degree_axis(), max(training.min(), 1e-5 * high) / 1.3, high, legend)
    return Figure(
        tr(
            "A fit with its held-out points, and the training and validation losses at each degree."
        ),
        [
            movable.panel({tr("held out"): dots(VALIDATION), tr("fit"): CURRENT}),
            panel,
        ],
        draw,
        degree=whole(tr("degree"), 1, 1, MOST_DEGREE),
        fold=whole(tr("fold"), 1, 1, len(trained)),
        **movable.controls,
    )


@keeps_its_data
def extrapolation(data: Data, until: float) -> Figure:
    """Fit the points up to x = `until`, and predict the rest."""
    axis, past, last = x_axis(data), data.x <= until, int(data.x.argmax())
    if past.all() or past.sum() < 2:
        raise ValueError(
            tr("until={until} must leave two points to fit and one to predict.", until=until)
        )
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
            tr(
                "At {x:.10g} the fit predicts {forecast}. The measured value is {y}.",
                x=moved.x[last],
                forecast=number(forecast),
                y=number(moved.y[last]),
            ),
            [tr("The training loss is {loss}.", loss=number(loss, 2))],
            {"forecast": forecast, "measured": moved.y[last], "loss": loss},
        )

    panel = movable.panel({tr("held out"): dots(VALIDATION), tr("fit"): CURRENT})
    border = GUIDE([until, until], [panel.y.low, panel.y.high])
    return Figure(
        tr("A polynomial fitted to the early points and continued over the later ones."),
        [replace(panel, still=[*panel.still, border])],
        draw,
        degree=whole(tr("degree"), 2, 1, MOST_DEGREE),
        **movable.controls,
    )
