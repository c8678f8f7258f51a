"""Figures without sliders."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np
from numpy.typing import ArrayLike

from ..data import Data
from ..kit import Axis, Figure, Panel, dots
from ..language import to_translate, tr
from ..numerics.exact import fit
from ..numerics.inputs import as_vector
from .column_names import own_copy
from .panels import (
    ACCENT,
    CURRENT,
    EXACT,
    RIVAL,
    VALIDATION,
    data_dots,
    loss_panel,
    single_feature,
)


def points(data: Data, *more: Data, degree: int | None = None) -> Figure:
    """Up to four data sets side by side, each with its exact fit if a degree is given."""
    panels, sets = [], _up_to_four(data, more)
    x_all, y_all = np.concatenate([[single_feature(each), each.y] for each in sets], axis=1)
    for each in sets:
        axes = Axis.around(each.x_names[0], x_all), Axis.around(each.y_name, y_all, 0.12)
        panel = Panel(*axes, [data_dots(each.x, each.y)])
        if degree is not None:
            x = np.linspace(panel.x.low, panel.x.high, 200)
            curve = EXACT(x, fit(each.x, each.y, degree).predict(x))
            panel = replace(
                panel,
                still=[curve, *panel.still],
                legend={tr("degree {degree}", degree=degree): EXACT},
            )
        panels.append(panel)
    description = (
        to_translate("A scatter plot of {y} against {x}.")
        if degree is None
        else to_translate(
            "A scatter plot of {y} against {x}, with the exact fit of degree {degree}."
        )
    )
    return Figure(tr(description, y=sets[0].y_name, x=sets[0].x_names[0], degree=degree), panels)


def residuals(data: Data, *more: Data, degree: int = 1, titles: Sequence[str] = ()) -> Figure:
    """The residuals of each data set's exact fit, against x or, for several x, the predictions."""
    panels = []
    for each, title in zip(_up_to_four(data, more), chain(titles, repeat("")), strict=False):
        predictions = fit(each.x, each.y, degree).predict(each.x)
        x, label = (
            (each.x, each.x_names[0]) if each.x.ndim == 1 else (predictions, tr("prediction"))
        )
        r, axis = predictions - each.y, Axis.around(label, x)
        reach = 1.15 * max(abs(r).max(), 1e-9 * abs(each.y).max()) or 1
        zero = EXACT([axis.low, axis.high], [0, 0])
        up = Axis(tr("residual"), -reach, reach)
        panels.append(Panel(axis, up, [zero, data_dots(x, r)], title=title))
    return Figure(tr("The residuals of the exact fit of degree {degree}.", degree=degree), panels)


def loss_histories(runs: Mapping[str, ArrayLike], across: str = "", label: str = "") -> Figure:
    """Up to three lists of losses, by name."""
    losses = {name: as_vector(values, name) for name, values in runs.items()}
    if not 1 <= len(losses) <= 3:
        raise ValueError(tr("Give one to three loss histories, not {n}.", n=len(losses)))
    pens = dict(zip(losses, (CURRENT, RIVAL, ACCENT), strict=False))
    every = np.concatenate(list(losses.values()))
    axis = Axis(across or tr("iterations"), 0, max(2, *map(len, losses.values())) - 1, "whole")
    panel = loss_panel(axis, every.min() / 2, 2 * every.max(), pens, label)
    lines = [pens[name](np.arange(len(values)), values) for name, values in losses.items()]
    return Figure(
        tr("The loss history of: {names}.", names="; ".join(losses)), [replace(panel, still=lines)]
    )


def training_and_validation(
    x: ArrayLike, training: ArrayLike, validation: ArrayLike, across: str
) -> Figure:
    """The two losses against whatever was varied, such as the degree or the number of rows."""
    x = as_vector(x, across)
    low, high = np.min(training), np.max(validation)
    pens = {tr("training"): CURRENT, tr("validation"): VALIDATION}
    panel = loss_panel(
        replace(Axis.around(across, x), scale="whole"),
        low / 1.3,
        1.3 * min(high, 300 * np.min(validation)),
        pens,
    )
    lines = [
        pen(x, as_vector(losses, name))
        for (name, line), losses in zip(pens.items(), (training, validation), strict=True)
        for pen in (line, dots(line, 6))
    ]
    return Figure(
        tr("Training and validation loss against {across}.", across=across),
        [replace(panel, still=lines)],
    )


def _up_to_four(first: Data, more: Sequence[Data]) -> list[Data]:
    if len(more) > 3:
        raise ValueError(tr("At most four data sets fit side by side, not {n}.", n=len(more) + 1))
    return [own_copy(each) for each in (first, *more)]
