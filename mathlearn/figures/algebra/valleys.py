"""Descent in a long valley (lesson 07)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Figure,
    Frame,
    Marks,
    Panel,
    Pen,
    Stroke,
    choice,
    logarithmic,
    position,
    whole,
)
from ...numerics.bowl import Bowl
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..basics.line import Line
from ..panels import (
    ACCENT,
    CURRENT,
    contour_panel,
    excess_panel,
    history,
    keeps_its_data,
    rings,
    single_feature,
    trail,
)
from ..sentences import descent_report

MOST_STEPS = 100
ORIGIN = np.zeros(2)
EIGENVECTOR = replace(ACCENT, width=1.2, dashed=True)


class Valley:
    """Runs drawn by their error θ − θ*, all from the same spot, high on the valley's side."""

    def __init__(self, line: Line) -> None:
        steep, gentle = line.bowl.directions * np.sign(line.bowl.directions[:, :1])
        self.reach = 0.78 * float(abs(line.bowl.best).max()) or 1.0
        self.error = self.reach * (0.35 * steep - 1.1 * gentle)
        self._first = float(line.bowl.excess(line.bowl.best + self.error))

    def panels(self, legend: dict[str, Pen], still: list[Stroke]) -> list[Panel]:
        return [
            contour_panel(ORIGIN, self.reach, legend, still, ("θ₀ − θ₀*", "θ₁ − θ₁*")),
            excess_panel(Axis("iterations", 0, MOST_STEPS), self._first, 8, legend),
        ]

    def strokes(self, bowl: Bowl, path: Array, pen: Pen) -> list[list[Stroke]]:
        return [
            trail(path - bowl.best, pen, ORIGIN, self.reach),
            history(np.arange(len(path)), bowl.excess(path), pen),
        ]


@keeps_its_data
def valley(data: Data) -> Figure:
    """Plain descent in the valley that each way of scaling x makes. The start can be dragged."""
    x, view = single_feature(data), Valley(Line(data))
    versions = {"as given": x, "centred": x - x.mean(), "standardised": design_matrix(x)[:, 1]}
    bowls = {name: Bowl.of(design_matrix(z, 1, "none"), data.y) for name, z in versions.items()}
    ringed = {name: rings(bowl, ORIGIN, view.reach, 6) for name, bowl in bowls.items()}

    def draw(eta: float, iterations: int, scaling: str, start: tuple[float, float]) -> Frame:
        bowl = bowls[scaling]
        path = bowl.theta_after(eta, np.arange(iterations + 1), bowl.best + start)
        steps, losses = view.strokes(bowl, path, CURRENT)
        factors = (1 - eta * bowl.curvatures).round(12)
        steep, gentle = map(number, factors)
        note = (
            f"Each step multiplies the error by {steep} across the valley and by {gentle} along it."
        )
        sentence, facts = descent_report(bowl, eta, iterations, path[0])
        ends = 3 * view.reach * bowl.directions[:, :, None] * [-1, 1]
        handle: Marks = [CURRENT.label(*start, "start"), CURRENT.handle(*start, "start", "start")]
        return Frame(
            [[ringed[scaling], EIGENVECTOR(ends[:, 0], ends[:, 1]), steps, handle], losses],
            sentence,
            [note],
            facts | {"factors": factors, "errors": path - bowl.best},
        )

    limit = bowls["as given"].eta_limit
    return Figure(
        "The path of descent across a valley of contours, and its loss above the least.",
        view.panels({"descent": CURRENT}, []),
        draw,
        eta=logarithmic("η", float(f"{limit / 5:.1g}"), np.floor(np.log10(limit) - 1), 0.4, 0.01),
        iterations=whole("iterations", 40, 0, MOST_STEPS, play=True),
        scaling=choice("scaling", "as given", {name: name for name in versions}),
        start=position(view.error.clip(-0.9 * view.reach, 0.9 * view.reach)),
    )
