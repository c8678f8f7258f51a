"""Gradient descent on a line, and what standardising does to it (lesson 03)."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, among, dots, filled, position
from ...language import tr
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array, as_count, as_positive
from ..panels import CURRENT, EXACT, RIVAL, fit_panel, keeps_its_data, single_feature
from ..sentences import descent_report, least_text, loss_text
from .line import Line, without_dots

MOST_STEPS = 1500
STOPS = [*range(50), *range(50, 200, 10), *range(200, MOST_STEPS + 1, 50)]
EVERY_STEP = 60  # after so many, a path is drawn through only some of its steps


def drawn_steps(iterations: int) -> Array:
    """The stride is odd, so that a path that swings from side to side still does."""
    stride = 1 + 2 * (iterations // 200)
    return np.unique(
        [*range(min(iterations, EVERY_STEP)), *range(EVERY_STEP, iterations, stride), iterations]
    )


@keeps_its_data
def descent(
    data: Data, *, eta: float | None = None, iterations: int = 20, start: ArrayLike | None = None
) -> Figure:
    """Plain descent: the line, the path of θ, and the loss history.

    Unless `start` is given, it starts from θ = 0, or from a poor line if 0 is far off the map.
    """
    if start is None:
        around = Line(data).map
        start = np.zeros(2) if around.distance(np.zeros(2)) < 3 else around.hillside
    line = Line(data, start)
    if as_count(iterations, "iterations") > MOST_STEPS:
        raise ValueError(
            tr(
                "This figure takes at most {most:,} iterations, not {iterations:,}.",
                most=MOST_STEPS,
                iterations=iterations,
            )
        )
    movable = line.movable()

    def draw(eta: float, iterations: int, start: Any, points: Any = None) -> Frame:
        now, start, steps = movable.prepared(points), np.array(start), drawn_steps(iterations)
        path = now.bowl.theta_after(eta, steps, start)
        fit, trail, history = now.descent_strokes(path, CURRENT, steps)
        sentence, facts = descent_report(now.bowl, eta, iterations, start)
        handle = dots(RIVAL, 11).handle(start[0], start[1], "start", tr("start"))
        return Frame(
            [[fit, movable.marks(points)], [now.contours, trail, handle], history],
            sentence,
            [
                tr(
                    "The run starts at θ₀ = {theta0} and θ₁ = {theta1}.",
                    theta0=number(start[0], 12),
                    theta1=number(start[1], 12),
                )
            ],
            facts | {"path": path, "steps": steps},
        )

    legend = {tr("descent"): CURRENT}
    panels = [
        without_dots(line.fit_panel(legend), movable),
        line.map.panel({tr("start"): dots(RIVAL)}),
        line.history_panel(Axis(tr("iterations"), 0, MOST_STEPS, "steps"), line.map.start, legend),
    ]
    return Figure(
        tr(
            "Gradient descent on a line: the fit, the path across the contours, "
            "and the loss history."
        ),
        panels,
        draw,
        eta=line.eta_slider(None if eta is None else as_positive(eta, "eta (η)")),
        iterations=among(tr("iterations"), iterations, STOPS, play=True),
        start=position(line.map.start),
        **movable.controls,
    )


def _standardised(data: Data) -> Data:
    return Data(design_matrix(single_feature(data))[:, 1], data.y, "z", data.y_name)


@keeps_its_data
def standard_axis(data: Data) -> Figure:
    """The data before and after standardising, with the mean and the standard deviation marked."""

    def marked(each: Data, title: str) -> Panel:
        panel, mean, s = fit_panel(each, {}), each.x.mean(), each.x.std()
        low, high, arrows = panel.y.low, panel.y.high, float(panel.y.value(0.88))
        shown_mean = 0 if abs(mean) < 1e-9 * s else mean
        marks: Marks = [
            filled(RIVAL, 0.15)(mean + s * np.array([-1, 1, 1, -1]), [low, low, high, high]),
            replace(RIVAL, dashed=True)(mean, [low, high]),
            RIVAL.arrow([mean, arrows], [[mean - s, arrows], [mean + s, arrows]]),
            [Pen().label(mean + half, arrows, number(s), "above") for half in (-s / 2, s / 2)],
            Pen().label(mean, float(panel.y.value(0.06)), number(shown_mean, 4)),
        ]
        legend = {tr("mean"): replace(RIVAL, dashed=True), tr("standard deviation"): RIVAL}
        return replace(panel, still=[marks, panel.still], legend=legend, title=title)

    panels = [marked(data, tr("before")), marked(_standardised(data), tr("after standardising"))]
    return Figure(
        tr("The same dots twice. Only the numbers on the horizontal axis differ."), panels
    )


@keeps_its_data
def standardising(data: Data) -> Figure:
    """Descent from θ = 0 before and after standardising, each with an η of its own."""
    before, after = lines = [Line(each, np.zeros(2)) for each in (data, _standardised(data))]

    stretched = tr(
        "The first map's axes have different scales. The true length of its valley, "
        "divided by its width, is {ratio}.",
        ratio=number(np.sqrt(before.bowl.condition_number)),
    )

    def draw(eta_before: float, eta_after: float, iterations: int) -> Frame:
        steps = drawn_steps(iterations)
        paths = before.bowl.theta_after(eta_before, steps), after.bowl.theta_after(eta_after, steps)
        losses = [float(lines[k].bowl.loss(paths[k][-1])) for k in (0, 1)]
        first, second = (loss_text(after.bowl, loss) for loss in losses)
        return Frame(
            [lines[k].map.trail(paths[k], CURRENT) for k in (0, 1)],
            tr(
                "The loss is {first} on the first map, and {second} on the second. The least "
                "possible is {least}.",
                first=first,
                second=second,
                least=least_text(after.bowl),
            ),
            [] if before.map.to_scale else [stretched],
            {"losses": losses},
        )

    def panel(line: Line, title: str) -> Panel:
        bottom = dots(EXACT, 14)(*line.bowl.best)  # large enough to show round a run that arrives
        return line.map.panel({tr("descent"): CURRENT}, [line.contours, bottom], title)

    # Each η starts at about the same share of its own limit.
    etas = [float(f"{line.bowl.eta_limit / 4:.2g}") for line in lines]
    return Figure(
        tr("Two maps of the loss: a long valley before standardising, and a round bowl after it."),
        [panel(before, tr("before")), panel(after, tr("after standardising"))],
        draw,
        eta_before=before.eta_slider(etas[0], tr("η before")),
        eta_after=after.eta_slider(etas[1], tr("η after")),
        iterations=among(tr("iterations"), 20, STOPS, play=True),
    )
