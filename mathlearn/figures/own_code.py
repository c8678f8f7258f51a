"""The learner's own function trains a line, beside the correct run (lessons 03 and 08)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..data import Data
from ..exercises import describe_error
from ..kit import Axis, Figure, Frame, whole
from ..numerics.descent import gradient_descent
from ..numerics.inputs import Array
from .basics.line import Line
from .panels import ACCENT, CURRENT, keeps_its_data

MOST_CALLS = 50  # their function runs this often for each picture
BROAD = replace(CURRENT, width=5)  # so that it still shows under a run that matches it

Update = Callable[[Array, Array, Array, float], Any]


@keeps_its_data
def train_with_step(data: Data, step: Update) -> Figure:
    """`step(X, y, theta, eta)` should return θ after one step of batch descent."""
    return _race(data, step, "iterations", batch_size=len(data.y))


@keeps_its_data
def train_with_epoch(data: Data, sgd_epoch: Update) -> Figure:
    """`sgd_epoch(X, y, theta, eta)` should return θ after one update on each row, in order."""
    return _race(data, sgd_epoch, "epochs", batch_size=1)


def _race(data: Data, function: Update, unit: str, batch_size: int) -> Figure:
    line = Line(data)
    per_call = len(data.y) // batch_size

    def draw(eta: float, **count: int) -> Frame:
        calls = count[unit]
        correct = gradient_descent(
            line.X, data.y, eta, calls * per_call, batch_size=batch_size, shuffle=False
        )
        right = correct.path[::per_call]
        theirs, trouble = _their_path(function, line.X, data.y, eta, calls)
        both = zip(
            line.descent_strokes(right, BROAD), line.descent_strokes(theirs, ACCENT), strict=True
        )
        sentence = trouble or _comparison(theirs, right, correct.status == "diverged")
        return Frame([ours + yours for ours, yours in both], sentence)

    return Figure(
        "Your function training a line, beside the correct run.",
        line.descent_panels(Axis(unit, 0, MOST_CALLS), {"correct": BROAD, "yours": ACCENT}),
        draw,
        eta=line.eta_slider(),
        **{unit: whole(unit, 20, 0, MOST_CALLS, play=True)},
    )


def _their_path(function: Update, X: Array, y: Array, eta: float, calls: int) -> tuple[Array, str]:
    """The path as far as it gets, and what stopped it. Copies keep their mistakes to themselves."""
    path, trouble = [np.zeros(2)], ""
    try:
        while len(path) <= calls and not trouble and abs(path[-1]).max() < 1e100:
            result = function(X.copy(), y.copy(), path[-1].copy(), eta)
            if result is None:
                trouble = "Your function returned nothing. It should return the new θ."
            elif np.size(result) != 2:
                trouble = f"Your function returned shape {np.shape(result)}, but θ has 2 entries."
            else:
                path.append(np.array(result, dtype=float).ravel())
    except NotImplementedError:
        trouble = "Your function is not attempted yet, so only the correct run moves."
    except Exception as error:
        trouble = describe_error(error, function)
    return np.array(path), trouble


def _comparison(theirs: Array, right: Array, diverged: bool) -> str:
    if len(theirs) == 1:
        return "Not started: your function has not been called."
    shared = min(len(theirs), len(right))
    gaps = abs(theirs[:shared] - right[:shared]).max(axis=1)
    apart = np.flatnonzero(~(gaps <= 1e-7 * abs(right[:shared]).max(axis=1)))
    if len(apart):
        return f"Your run leaves the correct one at call {apart[0]}."
    return "Your run matches the correct one" + (": at this η both diverge." if diverged else ".")
