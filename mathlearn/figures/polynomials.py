"""Every polynomial fit of one data set, prepared once so that no slider touches the data again."""

from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from ..data import Data
from ..kit import Axis, Panel, Pen, Stroke, dots
from ..language import tr
from ..numerics.bowl import Bowl
from ..numerics.exact import ExactFits
from ..numerics.features import Features
from ..numerics.formula import Formula, spread_of
from ..numerics.inputs import Array
from .panels import CURRENT, EXACT, GUIDE, a_few_rows, fit_panel

MOST_DEGREE = 12


class Polynomials:
    """Fits up to one degree, under one scaling. A lower degree uses the first columns of X."""

    def __init__(
        self, data: Data, degree: int, scaling: str = "columns", drawn_over: Array | None = None
    ) -> None:
        self.data = data
        self.features = Features(data.x, degree, scaling)
        whole = Bowl.of(self.features.matrix(data.x), data.y)
        self.bowl = cache(lambda degree: whole.first(1 + self.features.n * degree))
        self.exact_curve = cache(self._exact_curve)
        self.rows = a_few_rows(len(data.y))
        if data.x.ndim == 1:  # closer together at the ends, where polynomials bend most
            axis = Axis.around("", data.x if drawn_over is None else drawn_over)
            self.grid = (
                axis.low + (axis.high - axis.low) * np.sin(np.linspace(0, np.pi / 2, 110)) ** 2
            )
        self._drawn_x = self.grid if data.x.ndim == 1 else data.x[self.rows]
        self._drawn = self.features.matrix(self._drawn_x)
        self._spread = spread_of(data.y)

    def panel(self, label: str) -> Panel:
        """Curves over the data for one feature; predicted against actual y for several."""
        data = self.data
        if data.x.ndim == 1:
            near_zero = abs(data.y).min() < self._spread
            return fit_panel(data, {label: CURRENT, tr("exact fit"): EXACT}, from_zero=near_zero)
        actual = Axis.around(tr("actual {y}", y=data.y_name), data.y)
        predicted = Axis.around(tr("predicted {y}", y=data.y_name), data.y, 0.3)
        ends = [actual.low, actual.high]
        legend = {label: dots(CURRENT, 6), tr("exact fit"): dots(EXACT, 4), tr("perfect"): GUIDE}
        return Panel(actual, predicted, [GUIDE(ends, ends)], legend)

    def curve(self, thetas: Array, pen: Pen) -> Stroke:
        """The predictions of one θ, or of each row of a table of them."""
        return self._through(thetas @ self._drawn[:, : thetas.shape[-1]].T, pen)

    @cached_property
    def exact(self) -> ExactFits:
        """Surer than the bottom of `bowl`, whose columns can be too alike to tell apart."""
        return ExactFits(self.data.x, self.data.y, self.features.degree)

    def _exact_curve(self, degree: int, pen: Pen = EXACT) -> Stroke:
        return self._through(self.exact.at(degree).predict(self._drawn_x), pen)

    def _through(self, predictions: Array, pen: Pen) -> Stroke:
        if self.data.x.ndim == 1:
            return pen(self.grid, predictions)
        return replace(pen, dots=True, dashed=False, width=3 if pen == EXACT else 6)(
            self.data.y[self.rows], predictions
        )

    def formula(self, theta: Array) -> str:
        """Rounded by less than the width of the drawn line."""
        names = [f"[{name}]" for name in self.data.x_names] if self.data.x.ndim > 1 else []
        return self._formula.write(theta, 0.003 * self._spread, names, left="f(x) = ")

    @cached_property
    def _formula(self) -> Formula:
        return Formula(self.features)
