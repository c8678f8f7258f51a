"""Lesson 15: one made-up experiment, run many times with new noise."""

from functools import cache

import numpy as np

from ...kit import Axis, Control, Figure, Frame, Panel, Pen, among, choice, dots, linear
from ...language import tr
from ...numerics.inputs import Array
from ...numerics.student import t_multiplier
from ..panels import CURRENT, DATA, EXACT, FAINT, VALIDATION
from .shapes import histogram

RERUNS, SHOWN = 2000, 50
TRUTH = np.array([2.0, 1.0])
SIZES = (4, 5, 6, 8, 10, 15, 20, 30, 40, 60, 80)


def _sliders() -> dict[str, Control]:
    return {"m": among(tr("samples m"), 10, SIZES), "sigma": linear(tr("noise σ"), 2, 0.5, 4, 0.1)}


@cache
def _noise() -> Array:
    """A row for each rerun, with σ = 1."""
    return np.random.default_rng(1).normal(size=(RERUNS, max(SIZES)))


@cache
def _line_reruns(m: int) -> tuple[Array, Array, Array]:
    """x, each rerun's error in θ, and its slope's standard error. Both grow in step with σ."""
    x, noise = (np.arange(m) + 0.5) * 10 / m, _noise()[:, :m]
    X = np.column_stack([np.ones(m), x])
    errors = noise @ np.linalg.pinv(X).T
    squares = np.einsum("ki,ki->k", noise, noise) - np.einsum("kj,kj->k", errors, noise @ X)
    return x, errors, np.sqrt(squares / (m - 2) / (m * x.var()))


def slope_reruns() -> Figure:
    """The lines that reruns give, and a histogram of their slopes."""
    ends, edges = np.array([0, 10]), np.linspace(-0.5, 2.5, 61)

    def draw(m: int, sigma: float) -> Frame:
        x, errors, _ = _line_reruns(m)
        thetas = TRUTH + sigma * errors
        lines = [
            FAINT(ends, thetas[:25, :1] + thetas[:25, 1:] * ends),
            dots(DATA, 5)(x, TRUTH[0] + TRUTH[1] * x + sigma * _noise()[0, :m]),
            Pen(EXACT.colour, 3, dashed=True)(ends, TRUTH[0] + TRUTH[1] * ends),
        ]
        mean, spread = thetas[:, 1].mean(), thetas[:, 1].std()
        return Frame(
            [lines, [histogram(CURRENT, thetas[:, 1], edges), EXACT(TRUTH[1], [0, 5])]],
            tr(
                "{reruns:,} slopes have the mean {mean:.2f} and the standard deviation "
                "{spread:.2f}.",
                reruns=RERUNS,
                mean=mean,
                spread=spread,
            ),
            facts={"mean": mean, "spread": spread, "x": x},
        )

    legend = {tr("truth"): EXACT, tr("25 reruns"): FAINT, tr("data of one rerun"): DATA}
    return Figure(
        tr("The lines fitted to many reruns of one experiment, and a histogram of their slopes."),
        [
            Panel(Axis("x", 0, 10), Axis("y", -4, 18), (), legend),
            Panel(Axis(tr("fitted slope"), -0.5, 2.5), Axis(tr("density"), 0, 5)),
        ],
        draw,
        **_sliders(),
    )


def coverage() -> Figure:
    """Each rerun's interval for the slope, and how many of them contain the truth."""
    order, miss = np.arange(1, SHOWN + 1), Pen(VALIDATION.colour, 4)

    def draw(m: int, sigma: float, student: bool) -> Frame:
        _, errors, standard_errors = _line_reruns(m)
        multiplier = t_multiplier(0.95, m - 2) if student else 1.96
        slopes, reach = TRUTH[1] + sigma * errors[:, 1], multiplier * sigma * standard_errors
        hit = abs(slopes - TRUTH[1]) <= reach
        ends = np.column_stack([slopes - reach, slopes + reach])[:SHOWN]
        marks = [
            [pen(order[rows, None], ends[rows]), dots(pen, 5)(order[rows], slopes[:SHOWN][rows])]
            for pen, rows in ((Pen(CURRENT.colour, 1.5), hit[:SHOWN]), (miss, ~hit[:SHOWN]))
            if rows.any()
        ]
        shown, share = int(hit[:SHOWN].sum()), hit.mean()
        return Frame(
            [marks],
            tr(
                "{shown} of these {n} intervals contain the true slope. Of {reruns:,} "
                "intervals, {share:.1%} do.",
                shown=shown,
                n=SHOWN,
                reruns=RERUNS,
                share=share,
            ),
            [
                tr(
                    "The multiplier is {multiplier:.2f}. The average width is {width:.2f}.",
                    multiplier=multiplier,
                    width=2 * reach.mean(),
                )
            ],
            facts={"shown": shown, "share": share, "width": 2 * reach.mean(), "ends": ends},
        )

    legend = {tr("true slope"): EXACT, tr("contains it"): CURRENT, tr("misses it"): miss}
    truth = EXACT([0, SHOWN + 1], TRUTH[1])
    return Figure(
        tr("The intervals for the slope from many reruns. A few of them miss the true slope."),
        [Panel(Axis(tr("rerun"), 0, SHOWN + 1), Axis(tr("slope"), -2, 4), [truth], legend)],
        draw,
        **_sliders(),
        student=choice(tr("multiplier"), True, {tr("Student's t"): True, tr("always 1.96"): False}),
    )


def collinear() -> Figure:
    """Two features that grow alike, and the two parameters that reruns give them."""
    m = 40
    random = np.column_stack([np.ones(m), _noise()[-2:, :m].T])
    first, other = np.sqrt(m) * np.linalg.qr(random)[0][:, 1:].T  # standardised and uncorrelated

    def draw(rho: float) -> Frame:
        second = rho * first + np.sqrt(1 - rho**2) * other
        thetas = 1 + _noise()[:-2, :m] @ np.linalg.pinv(np.column_stack([first, second])).T
        spread, of_sum = thetas[:, 0].std(), thetas.sum(axis=1).std()
        cloud = Pen(CURRENT.colour, 4, dots=True, opacity=0.5)(*thetas[:150].T)
        return Frame(
            [[DATA(first, second)], [cloud, dots(EXACT)(1, 1)]],
            tr(
                "The standard deviation of θ₁ is {spread:.2f}. That of θ₁ + θ₂ is {of_sum:.2f}.",
                spread=spread,
                of_sum=of_sum,
            ),
            facts={"spread": spread, "of_sum": of_sum, "thetas": thetas, "m": m},
        )

    legend = {tr("truth"): dots(EXACT), tr("reruns"): dots(CURRENT, 5)}
    return Figure(
        tr("Two features plotted against each other, and their parameters in many reruns."),
        [
            Panel(Axis("x₁", -3, 3), Axis("x₂", -3, 3), square=True, title=tr("the two features")),
            Panel(Axis("θ₁", -1.5, 3.5), Axis("θ₂", -1.5, 3.5), (), legend, square=True),
        ],
        draw,
        rho=linear(tr("correlation ρ"), 0, 0, 0.99, 0.01),
    )
