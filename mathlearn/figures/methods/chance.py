"""Expectation and variance, in pictures (lesson 08)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, counter, dots, filled, position, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.formula import number
from ..panels import (
    ACCENT,
    CURRENT,
    EXACT,
    contour_panel,
    keeps_its_data,
    rings,
)
from .sgd import some_rows

ETA, MOST_ARROWS = 0.35, 30
CARDS = np.array([2, 3, 7])
TRIES, MOST_PICKS = 200, 25


@keeps_its_data
def sample_steps(data: Data) -> Figure:
    """The step that each sample asks for, and their average, from a θ that can be dragged."""
    X, y, notes = some_rows(data, MOST_ARROWS)
    bowl = Bowl.of(X, y)
    reach = 4 * np.sqrt(2 * bowl.least_loss) + 0.01 * np.std(y) or 1.0
    thin, thick = replace(ACCENT, width=1.2), replace(CURRENT, width=3.5)

    def draw(theta: tuple[float, float]) -> Frame:
        steps = -ETA * (X @ theta - y)[:, None] * X
        average = steps.mean(axis=0)
        length, typical = np.linalg.norm(average), np.linalg.norm(steps, axis=1).mean()
        marks: Marks = [
            thin.arrow(theta, theta + steps),
            thick.arrow(theta, theta + average),
            CURRENT.handle(*theta, "theta", "θ"),
        ]
        return Frame(
            [marks],
            tr(
                "One sample's step has a typical length of {typical}. The average step has "
                "length {length}.",
                typical=number(typical, 2),
                length=number(round(length / reach, 6) * reach, 2),
            ),
            notes,
            {"average": length, "typical": typical, "steps": steps, "best": bowl.best},
        )

    legend = {tr("one sample"): thin, tr("average"): thick}
    panel = contour_panel(bowl.best, reach, legend, [rings(bowl, bowl.best, 1.5 * reach)])
    return Figure(
        tr("A map of the loss, with an arrow for each sample's step and one for their average."),
        [replace(panel, height=360)],
        draw,
        theta=position(bowl.best - reach * np.array([1.1, 0.35])),
    )


def averages() -> Figure:
    """Many tries at averaging a few picks from the cards 2, 3 and 7."""
    mean, ends = CARDS.mean(), np.array([0, TRIES + 1])
    band, each_try = filled(EXACT, 0.15), dots(CURRENT, 5)

    def draw(picks: int, seed: int) -> Frame:
        results = np.random.default_rng(seed).choice(CARDS, (picks, TRIES)).mean(axis=0)
        variance = CARDS.var() / picks
        spread = np.sqrt(variance)
        marks = [
            band(ends[[0, 1, 1, 0]], mean + spread * np.array([-1, -1, 1, 1])),
            each_try(np.arange(1, TRIES + 1), results),
        ]
        return Frame(
            [marks],
            tr(
                "The variance is {variance:.2f}, and the standard deviation is {spread:.2f}.",
                variance=variance,
                spread=spread,
            ),
            [
                tr(
                    "Measured on these {n} tries, the variance is {variance:.2f}.",
                    n=TRIES,
                    variance=results.var(),
                )
            ],
            {"variance": variance, "spread": spread, "results": results},
        )

    legend = {
        tr("one try"): each_try,
        tr("expectation"): EXACT,
        tr("± one standard deviation"): band,
    }
    axes = Axis(tr("try"), 0, TRIES + 1, "whole"), Axis(tr("average of the picks"), 0.5, 7.5)
    return Figure(
        tr("The average of some random picks, tried many times, scattered around its expectation."),
        [Panel(*axes, [EXACT(ends, [mean, mean])], legend)],
        draw,
        picks=whole(tr("picks b"), 1, 1, MOST_PICKS),
        seed=counter(tr("try again")),
    )
