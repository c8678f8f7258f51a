"""The learner's own function trains a line, beside the correct run (lessons 03 and 08)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..data import Data
from ..kit import Axis, Figure, Frame, whole
from ..language import tr
from ..numerics.descent import gradient_descent
from ..numerics.inputs import Array
from .basics.line import Line
from .panels import ACCENT, CURRENT, keeps_its_data

MOST_CALLS = 50  # their function runs this often for each picture
MOST_ROWS = 200  # it may loop over the rows in Python
BROAD = replace(CURRENT, width=5)  # so that it still shows under a run that matches it

Update = Callable[[Array, Array, Array, float], Any]


@keeps_its_data
def train_with_step(data: Data, step: Update) -> Figure:
    """`step(X, y, theta, eta)` should return θ after one step of batch descent."""
    return _race(data, step, "step", "iterations", by_row=False)


@keeps_its_data
def train_with_epoch(data: Data, sgd_epoch: Update) -> Figure:
    """`sgd_epoch(X, y, theta, eta)` should return θ after one update on each row, in order."""
    return _race(data, sgd_epoch, "sgd_epoch", "epochs", by_row=True)


def _race(data: Data, function: Update, exercise: str, unit: str, by_row: bool) -> Figure:
    from ..exercises.training import Training  # slow to load, and no other figure needs it

    notes = []
    if len(data.y) > MOST_ROWS:
        notes = [
            tr(
                "Both runs use {used} of the {rows:,} rows, evenly spaced.",
                used=MOST_ROWS,
                rows=len(data.y),
            )
        ]
        rows = np.linspace(0, len(data.y) - 1, MOST_ROWS).astype(int)
        data = Data(data.x[rows], data.y[rows], data.x_names, data.y_name)
    line = Line(data)
    training = Training(function, exercise, line.X, data.y)
    per_call, batch_size = (len(data.y), 1) if by_row else (1, len(data.y))

    label = tr("epochs") if by_row else tr("iterations")
    legend = {tr("correct"): BROAD, tr("yours"): ACCENT}

    def draw(eta: float, **count: int) -> Frame:
        run = gradient_descent(
            line.X, data.y, eta, count[unit] * per_call, batch_size=batch_size, shuffle=False
        )
        correct = run.path[::per_call]
        theirs, said = training.follow(correct, eta, run.status == "diverged")
        both = zip(
            line.descent_strokes(correct, BROAD), line.descent_strokes(theirs, ACCENT), strict=True
        )
        facts = {"outcome": said.kind, "theta": theirs[-1]}
        return Frame(
            [ours + yours for ours, yours in both], said.text.replace("`", ""), notes, facts
        )

    return Figure(
        tr("Your function training a line, beside the correct run."),
        line.descent_panels(Axis(label, 0, MOST_CALLS), legend),
        draw,
        eta=line.eta_slider(),
        **{unit: whole(label, 20, 0, MOST_CALLS, play=True)},
    )
