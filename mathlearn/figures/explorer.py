"""The explorer: descent on a polynomial, beside the exact fit (lessons 00, 04 to 06, 12)."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ..data import Data
from ..kit import Axis, Control, Figure, Frame, Slider, Stroke, among, choice, logarithmic, whole
from ..language import tr
from ..numerics.bowl import Bowl
from ..numerics.inputs import Array, as_count, as_positive
from .panels import (
    CURRENT,
    EXACT,
    FAINT,
    MOST_MOVING_DOTS,
    MovablePoints,
    history,
    keeps_its_data,
    loss_panel,
)
from .polynomials import MOST_DEGREE, Polynomials
from .sentences import beside, descent_report

MOST_COLUMNS = 48  # of X, besides the column of ones; several features lower the top degree
BROAD = replace(CURRENT, width=7, opacity=0.58)  # it still shows under the exact fit
TO_COME = replace(CURRENT, width=1.5, dashed=True, opacity=0.65)
FIRST_STEPS = np.outer(10 ** np.arange(3, 9), [1, 2, 5]).ravel()
SWINGS = replace(FAINT, width=2, opacity=0.5)
DRAWN_STEPS = np.unique(np.append(0, np.logspace(0, 9, 120).round())).astype(int)


def steps_axis() -> Axis:
    return Axis(tr("iterations"), 0, 1e9, "steps")


def iterations_slider(value: int = 1000) -> Control:
    """0, 1, 2, … 20, then ten stops to each power of ten, up to 10⁹."""
    tenths = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
    stops = [each * 10**power for power in range(8) for each in tenths]
    stops = [*range(20), *stops, 10**9]
    return among(tr("iterations"), as_count(value, "iterations"), stops, play=True)


@keeps_its_data
def explore(
    data: Data,
    *,
    eta: float = 0.01,
    degree: int | None = None,
    iterations: int | None = None,
    scaling: str = "columns",
    max_degree: int = MOST_DEGREE,
) -> Figure:
    """Sliders for η, degree and iterations, which start at the values given."""
    n = len(data.x_names)
    if n > MOST_COLUMNS:
        raise ValueError(
            tr("The explorer takes at most {most} x columns, not {n}.", most=MOST_COLUMNS, n=n)
        )
    top = min(as_count(max_degree, "max_degree", 1), MOST_DEGREE, MOST_COLUMNS // n)
    degree = min(top, 2 if n == 1 else 1) if degree is None else as_count(degree, "degree", 1)
    if degree > top:
        raise ValueError(
            tr(
                "With this data the explorer's degree goes up to {top}, not {degree}.",
                top=top,
                degree=degree,
            )
        )
    eta_power = np.log10(as_positive(eta, "eta (η)"))

    movable = MovablePoints(data, lambda data: cache(lambda how: Polynomials(data, top, how)))
    first = movable.prepared()("columns")  # the exact fit is the same under any scaling
    panel = first.panel(tr("descent"))
    if movable.controls:
        panel = replace(panel, still=(), legend={**panel.legend, tr("descent"): BROAD})
    first_loss = float(first.bowl(1).loss(np.zeros(n + 1)))
    lowest = max(first.exact.at(top).loss, 1e-6 * first.exact.at(0).loss, 1e-28 * first_loss) / 2
    legend = {tr("descent"): CURRENT, tr("steps to come"): TO_COME, tr("least possible"): EXACT}
    losses = loss_panel(steps_axis(), lowest, 20 * first_loss, legend, decades=30)
    if iterations is None:  # far from y = 0, descent needs longer to come into the picture
        thetas = first.bowl(degree).theta_after(eta, FIRST_STEPS)
        iterations = int(FIRST_STEPS[_in_view(first.curve(thetas, CURRENT), panel.y).argmax()])

    @cache
    def eta_slider(scaling: str) -> Slider:
        """It goes low enough for a stable η at every degree."""
        limit = movable.prepared()(scaling).bowl(top).eta_limit
        low = float(np.floor(min(-4, eta_power, np.log10(limit) - 1)))
        return logarithmic("η", eta, low, max(0.6, eta_power))

    def draw(
        eta: float, iterations: int, scaling: str, degree: int = 1, points: Any = None
    ) -> Frame:
        scaled = movable.prepared(points)
        fits, best = scaled(scaling), scaled("columns").exact.at(degree)
        bowl, exact_curve = fits.bowl(degree), scaled("columns").exact_curve(degree)
        steps, thetas, now = run_to_draw(bowl, eta, iterations)
        sentence, facts = descent_report(bowl, eta, iterations, least=best.loss)
        limit = beside(bowl.eta_limit, eta)
        remarks = [tr("The largest stable η at degree {d} is {limit}.", d=degree, limit=limit)]
        if best.rank < len(thetas[now]):
            remarks.append(tr("The data cannot fix this many parameters, so many fits tie."))
        if len(fits.rows) < len(data.y) and n > 1:
            remarks.append(
                tr("The dots are {n} of the {m:,} rows.", n=MOST_MOVING_DOTS, m=len(data.y))
            )
        curve = fits.curve(thetas[now], BROAD)
        facts |= {"curve": curve.y[0], "fit": exact_curve.y[0]}
        if _in_view(curve, panel.y)[0]:
            note = fits.formula(thetas[now])
        elif bowl.stability(eta) != "above":
            note = tr(
                "The fit is outside the picture: {formula}", formula=fits.formula(thetas[now])
            )
        else:
            curve, note = _last_swings(fits, bowl, eta, steps[:now], panel.y)
        least = EXACT([0, 1e9], [best.loss] * 2)
        return Frame(
            [
                [curve, exact_curve, movable.marks(points)],
                [least, past_and_future(steps, bowl.loss(thetas), now)],
            ],
            sentence,
            [" ".join(remarks), note],
            facts,
            {"eta": eta_slider(scaling)},
        )

    controls: dict[str, Control] = {
        "eta": eta_slider(scaling),
        "degree": whole(tr("degree"), degree, 1, top),
        "iterations": iterations_slider(iterations),
        "scaling": choice(
            tr("scaling"),
            scaling,
            {tr("every column"): "columns", tr("x only"): "x", tr("none"): "none"},
        ),
        **movable.controls,
    }
    if top == 1:
        del controls["degree"]
    description = tr(
        "The fit that gradient descent has reached, the exact fit, and the loss history."
    )
    return Figure(description, [panel, losses], draw, **controls)


def run_to_draw(bowl: Bowl, eta: float, iterations: int) -> tuple[Array, Array, int]:
    """The steps worth drawing, θ at each of them, and which of them is the present."""
    now = int(np.searchsorted(DRAWN_STEPS, iterations))
    steps = np.concatenate([DRAWN_STEPS[:now], [iterations], DRAWN_STEPS[now:]])
    return steps, bowl.theta_after(eta, steps), now


def _last_swings(
    fits: Polynomials, bowl: Bowl, eta: float, steps: Array, axis: Axis
) -> tuple[Stroke, str]:
    """A diverging fit at the last steps when it could still be seen, with a note to say so."""
    steps = np.union1d(steps, steps + 1)  # it swings to one side on odd steps, the other on even
    seen = steps[_in_view(fits.curve(bowl.theta_after(eta, steps), SWINGS), axis)]
    seen = seen[-6:] if fits.features.n == 1 else seen[-1:]  # clouds of dots would only mingle
    note = tr("The fit has swung out of the picture.")
    if len(seen) and seen[-1]:
        note += " " + tr("Pale blue shows it on its way out, up to step {k:,}.", k=seen[-1])
    elif len(seen):
        note = tr(
            "The very first step threw the fit out of the picture. Pale blue shows its start."
        )
    return fits.curve(bowl.theta_after(eta, seen), SWINGS), note


def _in_view(curves: Stroke, axis: Axis) -> Array:
    """For each curve: is a fair part of it inside the panel?"""
    return np.mean((axis.low < curves.y) & (curves.y < axis.high), axis=1) > 0.2


def past_and_future(steps: Array, losses: Array, now: int) -> list[Stroke]:
    return [
        TO_COME(steps[now:], losses[now:]),
        *history(steps[: now + 1], losses[: now + 1], CURRENT),
    ]
