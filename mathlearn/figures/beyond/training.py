"""A small network, trained by descent with momentum (lesson 18)."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, dots, logarithmic, whole
from ...language import tr
from ...numerics import network as model
from ...numerics.descend import descend
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import (
    ACCENT,
    CURRENT,
    FAINT,
    GUIDE,
    MOST_DRAGGED_DOTS,
    fit_panel,
    keeps_its_data,
    single_feature,
)
from .kept import MOST_STEPS, KeptRun, sample_notes, steps_axis, steps_slider

MOMENTUM = 0.9
MIDDLE = dots(ACCENT)


class Standardised:
    """The data as a network sees it, and the way back to the data's own axes."""

    def __init__(self, data: Data, panel: Panel) -> None:
        x, y = single_feature(data), data.y
        self._level, self._spread = y.mean(), y.std() or 1.0
        rows = np.sort(np.random.default_rng(0).permutation(len(y))[:MOST_DRAGGED_DOTS])
        self.grid = np.linspace(panel.x.low, panel.x.high, 80)
        self.x, self.on_grid = ((each - x.mean()) / (x.std() or 1) for each in (x[rows], self.grid))
        self.y = (y[rows] - self._level) / self._spread
        self.notes = sample_notes(len(rows), len(y))

    def heights(self, predictions: Array) -> Array:
        return self._level + self._spread * predictions


@keeps_its_data
def network(data: Data) -> Figure:
    """Sliders for η, the number of hidden units, the iterations and the seed of the start."""
    names = {tr("network"): CURRENT, tr("each unit's part"): FAINT, tr("middle"): MIDDLE}
    panel = fit_panel(data, names)
    # Each unit's part swings to both sides of y's mean.
    mirrored = np.append(data.y, 2 * data.y.mean() - data.y)
    level = GUIDE([panel.x.low, panel.x.high], data.y.mean())
    panel = replace(panel, y=Axis.around(data.y_name, mirrored, 0.12), still=[level, panel.still])
    seen = Standardised(data, panel)
    inputs = np.array([seen.x, np.ones_like(seen.x)])

    def loss(params: Array) -> Array:
        return np.mean((model.predict(params, seen.x) - seen.y) ** 2, axis=-1) / 2

    @lru_cache(1)
    def run(eta: float, units: int, seed: int) -> KeptRun:
        def gradient(params: Array) -> Array:
            return model.gradient(params, inputs, seen.y)

        start = model.random_start(units, seed)
        return KeptRun(descend(gradient, start, eta, MOST_STEPS, momentum=MOMENTUM), loss)

    def draw(eta: float, units: int, iterations: int, seed: int) -> Frame:
        params, losses, history = run(eta, units, seed).at(iterations)
        diverged = not losses[-1] <= 10 * losses[0]
        w, b = params[:units], params[units : 2 * units]
        middles = np.interp(-b / w, seen.on_grid, seen.grid)  # one out of sight stays at the edge
        curves = [
            FAINT(seen.grid, seen.heights(model.parts(params, seen.on_grid))),
            CURRENT(seen.grid, seen.heights(model.predict(params, seen.on_grid))),
            MIDDLE(middles, data.y.mean()),
        ]
        return Frame(
            [[FAINT([], []), CURRENT([], []), MIDDLE([], [])] if diverged else curves, history],
            tr("Diverging: η is too large, and the loss has grown far above its start.")
            if diverged
            else tr(
                "The loss is {loss}, with {n} parameters.", loss=number(losses[-1]), n=len(params)
            ),
            seen.notes,
            {"loss": losses[-1], "diverged": diverged, "params": params},
        )

    mean = GUIDE([0, MOST_STEPS], [np.var(seen.y) / 2] * 2)
    legend = {tr("descent"): CURRENT, tr("predicting the mean"): GUIDE}
    return Figure(
        tr("A network's curve with the part that each hidden unit adds, and its loss history."),
        [
            panel,
            Panel(
                steps_axis(),
                Axis(tr("loss J, for standardised y"), 0.003, 3, "log"),
                [mean],
                legend,
            ),
        ],
        draw,
        eta=logarithmic("η", 0.1, -3, 0.5),
        units=whole(tr("units"), 2, 1, 8),
        iterations=steps_slider(),
        seed=whole(tr("seed"), 0, 0, 20),
    )
