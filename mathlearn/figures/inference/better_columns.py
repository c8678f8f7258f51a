"""Lesson 13: categories, interactions and logarithms."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...data import Data
from ...kit import INK, Axis, Figure, Frame, Marks, Panel, Pen, choice, dots
from ...language import tr
from ...numerics.exact import fit
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, GUIDE, keeps_its_data

GROUPS = [Pen(colour, 2.5) for colour in ("#cc79a7", "#e69f00", "#0072b2", "#56b4e9", "#009e73")]
AVERAGE = Pen(INK, 3)
MOST_DOTS, STRIPS = 300, 8


def logarithm() -> Figure:
    """The curve of ln, with the equal steps that doubling makes."""
    a, doubles = np.geomspace(0.2, 9, 80), 2.0 ** np.arange(4)
    heights = np.log(doubles)
    marks: Marks = [
        GUIDE([0, 9], 0),
        CURRENT(a, np.log(a)),
        ACCENT(np.repeat(doubles, 2)[1:], np.repeat(heights, 2)[:-1]),
        dots(CURRENT)(doubles, heights),
        [ACCENT.label(at, np.log(at / 2) + 0.3, f"+{np.log(2):.3f}") for at in doubles[1:]],
    ]
    across = Axis("a", 0, 9.5, ticks={at: f"{at:g}" for at in (0, *doubles)})
    return Figure(
        tr("The curve of ln a rises by the same amount from 1 to 2, from 2 to 4 and from 4 to 8."),
        [Panel(across, Axis("ln a", -1.5, 2.5), marks)],
    )


@keeps_its_data
def column_choices(data: Data, groups: Sequence[str]) -> Figure:
    """A fit and its residuals, as columns are switched on and off.

    The data's first column is a number and the others are the 0/1 columns of one category.
    `groups` names the category's values, the baseline first.
    """
    if not (1 < len(groups) == len(data.x_names) <= len(GROUPS)):
        raise ValueError(
            tr(
                "This figure needs a column of numbers, then a category of 2 to {most} "
                "values, and a name for each of those values.",
                most=len(GROUPS),
            )
        )
    x, zero_one, y = data.x[:, 0], data.x[:, 1:], data.y
    group = (zero_one @ np.arange(1, len(groups))).astype(int)
    few = np.random.default_rng(0).permutation(len(y))[:MOST_DOTS]
    members = [few[group[few] == k] for k in range(len(groups))]
    strip = np.digitize(x, np.linspace(x.min(), x.max(), STRIPS + 1)[1:-1])
    strips = [strip == k for k in np.unique(strip)]

    @cache
    def draw(number: str, category: bool, interaction: bool) -> Frame:
        def columns(x: Array, zero_one: Array) -> Array:
            first = (np.log(x) if number == "ln" else x)[:, None]
            products = [first * zero_one] * (interaction and number != "off")
            chosen = [first] * (number != "off") + [zero_one] * category + products
            return np.hstack(chosen or [first])

        anything = number != "off" or category
        best = fit(columns(x, zero_one), y, degree=int(anything))
        r = best.predict(columns(x, zero_one)) - y
        curves, scatter = [], []
        for k, rows in enumerate(members):
            if len(rows):
                grid = np.linspace(x[group == k].min(), x[group == k].max(), 30)
                pattern = np.tile(np.eye(len(groups))[k, 1:], (len(grid), 1))
                curves.append(GROUPS[k](grid, best.predict(columns(grid, pattern))))
                scatter.append(_faint(k)(x[rows], r[rows]))
        if not (category or interaction and number != "off"):  # one curve serves every group
            curves = [Pen(INK, 2.5)(curve.x, curve.y) for curve in curves]
        averages = np.array([(x[rows].mean(), r[rows].mean()) for rows in strips])
        count = len(best.coefficients)
        return Frame(
            [curves, [scatter, AVERAGE(*averages.T), dots(AVERAGE, 7)(*averages.T)]],
            tr(
                "R² = {r_squared:z.3f}. Columns in X, with the ones: {count}.",
                r_squared=best.r_squared,
                count=count,
            ),
            facts={"r_squared": best.r_squared, "averages": averages[:, 1], "fit": best},
        )

    across, reach = Axis.around(data.x_names[0], x), 2.2 * y.std() or 1
    points = [_faint(k)(x[rows], y[rows]) for k, rows in enumerate(members)]
    legend = {name: dots(pen) for name, pen in zip(groups, GROUPS, strict=False)}
    zero = GUIDE([across.low, across.high], 0)
    switch = {tr("off"): False, tr("on"): True}
    forms = {tr("off"): "off", tr("as it is"): "plain"}
    if x.min() > 0:
        forms[tr("logarithm")] = "ln"
    return Figure(
        tr("A fit to several groups, and its residuals, as columns are switched on and off."),
        [
            Panel(across, Axis.around(data.y_name, y, 0.12), points, legend),
            Panel(
                across, Axis(tr("residual"), -reach, reach), [zero], {tr("local average"): AVERAGE}
            ),
        ],
        draw,
        number=choice(data.x_names[0], "plain", forms),
        category=choice(tr("category"), False, switch),
        interaction=choice(tr("interaction"), False, switch),
    )


def _faint(group: int) -> Pen:
    return Pen(GROUPS[group].colour, 4.5, dots=True, opacity=0.55)
