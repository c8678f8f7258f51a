"""From a score to a probability, and from a probability to a decision (lesson 17)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, dots, linear
from ...language import tr
from ...numerics.exact import fit
from ...numerics.features import Features
from ...numerics.formula import number
from ...numerics.inputs import Array
from ...numerics.logistic import cross_entropy, fit_logistic, sigmoid
from ..column_names import column_name
from ..panels import ACCENT, CURRENT, EXACT, GUIDE, a_few_rows
from .classes import CLASS_LEGEND, CLASS_PENS, WRONG, checked_classes, tally, tally_sentence

THRESHOLDS = np.arange(1, 100) / 100


def line_on_classes(classes: Data) -> Figure:
    """The least-squares line through two classes, which leaves the range of a probability."""
    x, y = checked_classes(classes, 1)
    rows, ends = a_few_rows(len(y)), np.array([x.min(), x.max()])
    panel, heights = _probability_panel(classes, x[rows], y[rows]), fit(x, y).predict(ends)
    marks: Marks = [
        GUIDE([panel.x.low, panel.x.high], [[0], [1]]),
        panel.still,
        [EXACT(ends, heights), dots(EXACT)(ends, heights)],
    ]
    up = Axis.around(column_name(classes.y_name), np.append(heights, [0, 1]), 0.1)
    return Figure(
        tr("A straight line through two classes, with guides at the heights 0 and 1."),
        [Panel(panel.x, up, marks, CLASS_LEGEND | {tr("exact fit"): EXACT})],
    )


def s_curve(classes: Data) -> Figure:
    """A sigmoid to fit by hand, and what each sample costs."""
    x, y = checked_classes(classes, 1)
    rows, features = a_few_rows(len(y)), Features(x)
    panel = _probability_panel(classes, x[rows], y[rows])
    grid = np.linspace(panel.x.low, panel.x.high, 120)
    X, drawn, y = features.matrix(x[rows]), features.matrix(grid), y[rows]
    chances = np.geomspace(0.005, 1, 60)

    def draw(theta0: float, theta1: float) -> Frame:
        z = X @ [theta0, theta1]
        of_the_truth, loss = sigmoid((2 * y - 1) * z), float(cross_entropy(z, y))
        gaps = replace(ACCENT, width=1, opacity=0.6)(x[rows, None], np.c_[y, sigmoid(z)])
        costs = [
            pen(of_the_truth[y == k], -np.log(of_the_truth[y == k]))
            for k, pen in enumerate(CLASS_PENS)
        ]
        mean = CURRENT([0, 1], [loss, loss])
        return Frame(
            [[gaps, CURRENT(grid, sigmoid(drawn @ [theta0, theta1]))], [costs, mean]],
            tr("The mean cost of the {n} dots is J = {loss}.", n=len(y), loss=number(loss)),
            facts={"loss": loss, "worst": -np.log(of_the_truth.min())},
        )

    cost_panel = Panel(
        Axis(tr("probability given to the true class"), -0.03, 1.03),
        Axis(tr("cost"), -0.2, 5),
        [GUIDE(chances, -np.log(chances))],
        {tr("mean cost J"): CURRENT},
    )
    return Figure(
        tr("An S-shaped curve of probability through two classes, and the cost of each sample."),
        [replace(panel, legend=CLASS_LEGEND | {"p": CURRENT}), cost_panel],
        draw,
        theta0=linear("θ₀", 0, -6, 6, 0.1),
        theta1=linear("θ₁", 1.5, -5, 20, 0.1),
    )


def cut_off(classes: Data) -> Figure:
    """The best fit, a threshold to move, and the precision and recall that follow."""
    x, y = checked_classes(classes, 1)
    model, rows = fit_logistic(x, y), a_few_rows(len(y))
    p, panel = model.predict(x), _probability_panel(classes, x[rows], y[rows])
    grid = np.linspace(panel.x.low, panel.x.high, 120)
    every = tally(p >= THRESHOLDS[:, None], y)
    known = ~np.isnan(every["precision"])

    def draw(threshold: float) -> Frame:
        counts = tally(p >= threshold, y)
        wrong = rows[(p[rows] >= threshold) != y[rows]]
        intercept, slope = model.coefficients
        cut = (np.log(threshold / (1 - threshold)) - intercept) / slope
        marks: Marks = [
            WRONG(x[wrong], y[wrong]),
            CURRENT([grid[0], cut, cut], [threshold, threshold, -1]),
            CURRENT([cut, cut], [threshold, 2]),
            CURRENT.handle(panel.x.value(0.04), threshold, (None, "threshold"), tr("threshold")),
        ]
        shares = [
            dots(CURRENT)(threshold, counts["precision"]),
            dots(ACCENT)(threshold, counts["recall"]),
        ]
        return Frame(
            [marks, shares],
            tally_sentence(counts),
            [
                tr(
                    "True positives: {tp:,}. False positives: {fp:,}. "
                    "False negatives: {fn:,}. True negatives: {tn:,}.",
                    **counts,
                )
            ],
            counts | {"cut": cut},
        )

    legend = {"p": EXACT, tr("threshold"): CURRENT, tr("wrong"): replace(WRONG, width=11)}
    curves = [
        CURRENT(THRESHOLDS[known], every["precision"][known]),
        ACCENT(THRESHOLDS, every["recall"]),
    ]
    names = {tr("precision"): CURRENT, tr("recall"): ACCENT}
    return Figure(
        tr("A threshold on the probability, the wrong predictions, and precision and recall."),
        [
            replace(panel, still=[*panel.still, EXACT(grid, model.predict(grid))], legend=legend),
            Panel(Axis(tr("threshold"), 0, 1), Axis(tr("share"), 0, 1.05), curves, names),
        ],
        draw,
        threshold=linear(tr("threshold"), 0.5, 0.01, 0.99, 0.01),
    )


def _probability_panel(classes: Data, x: Array, y: Array) -> Panel:
    points = [pen(x[y == k], y[y == k]) for k, pen in enumerate(CLASS_PENS)]
    up = Axis(tr("probability of {name}", name=column_name(classes.y_name)), -0.08, 1.08)
    return Panel(Axis.around(column_name(classes.x_names[0]), x), up, points)
