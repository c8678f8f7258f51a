"""Lesson 15: how sure a fit to real data is."""

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Figure, Panel, dots, filled
from ...language import tr
from ...numerics.exact import fit
from ...numerics.inputs import as_vector
from ..panels import CURRENT, DATA, GUIDE, RIVAL, data_dots, keeps_its_data, single_feature
from .shapes import bell, histogram


@keeps_its_data
def bands(data: Data, others: Data | None = None) -> Figure:
    """The 95% intervals for the line and for a new point. `others` are points not fitted."""
    x = single_feature(data)
    line, extra = fit(x, data.y), [others] if others else []
    across = Axis.around(data.x_names[0], np.concatenate([x, *map(single_feature, extra)]))
    grid = np.linspace(across.low, across.high, 40)
    wide, narrow = line.prediction_interval(grid), line.line_interval(grid)
    legend = {tr("for a new point"): filled(RIVAL, 0.22), tr("for the line"): filled(CURRENT, 0.35)}
    marks = [
        pen(np.append(grid, grid[::-1]), np.append(band[:, 0], band[::-1, 1]))
        for pen, band in zip(legend.values(), (wide, narrow), strict=True)
    ]
    legend[tr("fitted")] = DATA
    if others:
        legend[tr("not fitted")] = dots(GUIDE, 4)
        marks.append(dots(GUIDE, 4)(others.x, others.y))
    marks += [CURRENT(grid, line.predict(grid)), data_dots(x, data.y)]
    up = Axis.around(data.y_name, np.append(wide, data.y))
    return Figure(
        tr("A fitted line, in a narrow band for the true line and a wide band for a new point."),
        [Panel(across, up, marks, legend, height=330)],
    )


def bootstrap_slopes(slopes: ArrayLike, middle: float, standard_error: float) -> Figure:
    """A histogram of bootstrap slopes, with the bell that the standard error gives."""
    offsets = standard_error * np.linspace(-4, 4, 97)
    bars = histogram(CURRENT, as_vector(slopes, "slopes"), middle + offsets[::4])
    curve = RIVAL(middle + offsets, bell(offsets, standard_error))
    up = Axis(tr("density"), 0, 1.1 * max(bars[0].y.max(), curve.y.max()))
    legend = {tr("bootstrap"): filled(CURRENT, 0.4), tr("the formula"): RIVAL}
    return Figure(
        tr("A histogram of bootstrap slopes, and the bell curve that the formula gives."),
        [Panel(Axis.around(tr("slope"), middle + offsets, 0), up, [bars, curve], legend)],
    )
