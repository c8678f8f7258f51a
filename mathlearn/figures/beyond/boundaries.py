"""Descent on the cross-entropy with two features, and the boundary that it draws (lesson 17)."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    Pen,
    contours,
    linear,
    logarithmic,
    position,
    whole,
)
from ...language import to_translate, tr
from ...numerics.descend import descend
from ...numerics.features import Features
from ...numerics.formula import number
from ...numerics.inputs import Array
from ...numerics.logistic import SeparableError, cross_entropy, fit_logistic
from ..column_names import column_name
from ..panels import CURRENT, EXACT, MOST_DRAGGED_DOTS
from .classes import CLASS_LEGEND, CLASS_PENS, WRONG, checked_classes, tally, tally_sentence
from .kept import MOST_STEPS, KeptRun, sample_notes, steps_axis, steps_slider

MOST_DEGREE = 5
FINENESS = 40  # squares along each side of the grid on which the boundary is traced
SHADE = Pen(CURRENT.colour, 2.5, dots=True, opacity=0.35)
SEPARABLE = to_translate(
    "At this degree the classes are separable. The loss can always go lower as θ grows, "
    "so there is no best fit."
)


def boundary(classes: Data) -> Figure:
    """Sliders for η, degree, iterations and the threshold. Every point can be dragged."""
    x, y = checked_classes(classes, 2)
    rows = np.random.default_rng(0).permutation(len(y))[:MOST_DRAGGED_DOTS]
    aside = sample_notes(len(rows), len(y))
    starts = [x[rows][y[rows] == k] for k in (0, 1)]
    if not all(map(len, starts)):
        raise ValueError(tr("One class is too rare to show in a sample of {n} rows.", n=len(rows)))
    y = np.repeat([0.0, 1.0], [len(each) for each in starts])
    features = Features(np.vstack(starts), MOST_DEGREE)
    across, up = (
        Axis.around(column_name(name), x[rows, j], 0.1) for j, name in enumerate(classes.x_names)
    )

    shares = np.linspace(0, 1, FINENESS + 1)
    grid = np.dstack(np.meshgrid(across.value(shares), up.value(shares)))
    shaded = grid[1::2, 1::2].reshape(-1, 2)

    @cache
    def on_grid(degree: int) -> Array:
        return features.matrix(grid.reshape(-1, 2))[:, : features.size(degree)]

    @lru_cache(1)
    def problem(points: Any, degree: int) -> tuple[Array, float | None, str]:
        """X, and the least loss or the reason why there is none."""
        X = features.matrix(points)[:, : features.size(degree)]
        try:
            return X, fit_logistic(points, y, degree).loss, ""
        except ValueError as error:
            return X, None, tr(SEPARABLE) if isinstance(error, SeparableError) else str(error)

    @lru_cache(1)
    def run(points: Any, degree: int, eta: float) -> KeptRun:
        X = problem(points, degree)[0]
        # Xᵀ(p − y) / m, with p = ½ + ½ tanh(z / 2), so that a step is only four operations.
        half, half_mean, at_zero = X / 2, X.T / (2 * len(y)), X.T @ (0.5 - y) / len(y)

        def gradient(theta: Array) -> Array:
            return at_zero + half_mean.dot(np.tanh(half.dot(theta)))

        path = descend(gradient, 0 * X[0], eta, MOST_STEPS)
        return KeptRun(path, lambda thetas: cross_entropy(thetas @ X.T, y))

    def draw(
        eta: float, degree: int, iterations: int, threshold: float, zeros: Any, ones: Any
    ) -> Frame:
        X, least, reason = problem(zeros + ones, degree)
        theta, losses, history = run(zeros + ones, degree, eta).at(iterations)
        level = np.log(threshold / (1 - threshold))  # the score at which p is the threshold
        scores = (on_grid(degree) @ theta).reshape(grid.shape[:2])
        said_one = X @ theta >= level
        counts = tally(said_one, y)
        points = np.array(zeros + ones)
        marks: Marks = [
            SHADE(*shaded[scores[1::2, 1::2].ravel() >= level].T),
            contours(
                lambda *_: scores, across, up, CURRENT, level, heights=False, fineness=FINENESS
            ),
            WRONG(*points[said_one != y].T),
            CLASS_PENS[0].handle(
                points[y == 0, 0], points[y == 0, 1], "zeros", tr("point of class 0")
            ),
            CLASS_PENS[1].handle(
                points[y == 1, 0], points[y == 1, 1], "ones", tr("point of class 1")
            ),
        ]
        status, sentence = _progress(losses, least)
        length = float(np.linalg.norm(theta))
        best = reason or tr("The least possible loss is {least}.", least=number(least))
        return Frame(
            [marks, [EXACT([0, MOST_STEPS], least) if least else EXACT([], []), history]],
            sentence.format(loss=number(losses[-1]), length=number(length)),
            [tally_sentence(counts), best, *aside],
            counts | {"loss": losses[-1], "least_loss": least, "status": status, "length": length},
        )

    legend = CLASS_LEGEND | {tr("boundary"): CURRENT, tr("wrong"): replace(WRONG, width=11)}
    losses = {tr("descent"): CURRENT, tr("least possible"): EXACT}
    return Figure(
        tr("Two classes of points, the boundary that descent has reached, and the loss history."),
        [
            Panel(across, up, (), legend),
            Panel(steps_axis(), Axis(tr("loss J"), 0.03, 3, "log"), (), losses),
        ],
        draw,
        eta=logarithmic("η", 1, -2, 2),
        degree=whole(tr("degree"), 1, 1, MOST_DEGREE),
        iterations=steps_slider(),
        threshold=linear(tr("threshold"), 0.5, 0.01, 0.99, 0.01),
        zeros=position(starts[0]),
        ones=position(starts[1]),
    )


def _progress(losses: Array, least: float | None) -> tuple[str, str]:
    if len(losses) == 1:
        return "not started", tr("Not started: every probability is 0.5, and the loss is {loss}.")
    if least and losses[-1] <= 1.001 * least:
        return "converged", tr("Converged: the loss is {loss}, and the length of θ is {length}.")
    if (np.diff(losses[-8:]) > 0).any():
        return "bouncing", tr(
            "Bouncing: η is so large that some steps raise the loss. It is {loss}."
        )
    return "descending", tr("Descending: the loss is {loss}, and the length of θ is {length}.")
