"""Descent in a long valley (lesson 07)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Figure,
    Frame,
    Panel,
    Pen,
    Stroke,
    choice,
    logarithmic,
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
from ..sentences import descent_sentence

MOST_STEPS = 100
ORIGIN = np.zeros(2)
EIGENVECTOR = replace(ACCENT, width=1.2, dashed=True)


class Valley:
    """Runs drawn by their error θ − θ*, all from the same spot, high on the valley's side."""

    def __init__(self, line: Line) -> None:
        steep, gentle = line.bowl.directions * np.sign(line.bowl.directions[:, :1])
        self.reach = 0.6 * line.reach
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
    """Plain descent in the valley that each way of scaling x makes."""
    x, view = single_feature(data), Valley(Line(data))
    versions = {"as given": x, "centred": x - x.mean(), "standardised": design_matrix(x)[:, 1]}
    bowls = {name: Bowl.of(design_matrix(z, 1, "none"), data.y) for name, z in versions.items()}
    ringed = {name: rings(bowl, ORIGIN, view.reach, 6) for name, bowl in bowls.items()}

    def draw(eta: float, iterations: int, scaling: str) -> Frame:
        bowl = bowls[scaling]
        start = bowl.best + view.error
        steps, losses = view.strokes(
            bowl, bowl.theta_after(eta, np.arange(iterations + 1), start), CURRENT
        )
        steep, gentle = (number(round(factor, 9)) for factor in 1 - eta * bowl.curvatures)
        note = (
            f"Each step multiplies the error by {steep} across the valley and by {gentle} along it."
            f" κ = {number(bowl.condition_number)}."
        )
        sentence = descent_sentence(bowl, eta, iterations, start)
        ends = 2 * view.reach * bowl.directions[:, :, None] * [-1, 1]
        axes = EIGENVECTOR(ends[:, 0], ends[:, 1])
        return Frame([[ringed[scaling], axes, *steps], losses], sentence, [note])

    limit = bowls["as given"].eta_limit
    return Figure(
        "The path of descent across a valley of contours, and its loss above the least.",
        view.panels({"descent": CURRENT}, []),
        draw,
        eta=logarithmic("η", float(f"{limit / 5:.1g}"), np.floor(np.log10(limit) - 1), 0.4, 0.01),
        iterations=whole("iterations", 40, 0, MOST_STEPS, play=True),
        scaling=choice("scaling", "as given", {name: name for name in versions}),
    )
