"""Descent in a long valley (lesson 07)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Marks, choice, logarithmic, position, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.features import design_matrix
from ..panels import (
    ACCENT,
    CURRENT,
    contour_panel,
    history,
    keeps_its_data,
    loss_panel,
    rings,
    single_feature,
    trail,
)
from ..sentences import beside, descent_report

MOST_STEPS = 100
ORIGIN = np.zeros(2)
EIGENVECTOR = replace(ACCENT, width=1.2, dashed=True)


@keeps_its_data
def valley(data: Data) -> Figure:
    """The error θ − θ* of plain descent, in the valley that each way of scaling x makes."""
    x = single_feature(data)
    versions = {"as given": x, "centred": x - x.mean(), "standardised": design_matrix(x)[:, 1]}
    bowls = {name: Bowl.of(design_matrix(z, 1, "none"), data.y) for name, z in versions.items()}
    given = bowls["as given"]
    reach = 0.8 * float(abs(given.best).max()) or 1.0
    ringed = {name: rings(bowl, ORIGIN, reach, 6) for name, bowl in bowls.items()}

    def draw(eta: float, iterations: int, scaling: str, start: tuple[float, float]) -> Frame:
        bowl = bowls[scaling]
        path = bowl.theta_after(eta, np.arange(iterations + 1), bowl.best + start)
        errors, ends = path - bowl.best, 3 * reach * bowl.directions[:, :, None] * [-1, 1]
        on_the_map: Marks = [
            ringed[scaling],
            EIGENVECTOR(ends[:, 0], ends[:, 1]),
            trail(errors, CURRENT, ORIGIN, reach),
            CURRENT.label(*start, tr("start")),
            CURRENT.handle(*start, "start", tr("start")),
        ]
        factors = (1 - eta * bowl.curvatures).round(12)
        steep, gentle = (beside(factor, np.copysign(1, factor)) for factor in factors)
        sentence, facts = descent_report(bowl, eta, iterations, path[0])
        return Frame(
            [on_the_map, history(np.arange(len(path)), bowl.excess(path), CURRENT)],
            sentence,
            [
                tr(
                    "Each step multiplies the steep part by {steep} and the gentle part by "
                    "{gentle}.",
                    steep=steep,
                    gentle=gentle,
                ),
            ],
            facts | {"factors": factors, "errors": errors},
        )

    # The loss axis must show a run that has only reached the valley's floor, under any scaling.
    walls = np.array([bowl.curvatures for bowl in bowls.values()]) * reach**2
    legend, across = {tr("descent"): CURRENT}, Axis(tr("iterations"), 0, MOST_STEPS)
    steep, gentle = given.directions * np.copysign(1, given.directions[:, :1])
    limit = given.eta_limit
    return Figure(
        tr("The path of descent across a valley of contours, and its loss above the least."),
        [
            contour_panel(ORIGIN, reach, legend, labels=("θ₀ − θ₀*", "θ₁ − θ₁*")),
            loss_panel(across, walls.min() / 1e5, 3 * walls.max(), legend, "J − J*", decades=24),
        ],
        draw,
        eta=logarithmic("η", float(f"{limit / 5:.1g}"), np.floor(np.log10(limit) - 1), 0.4, 0.01),
        iterations=whole(tr("iterations"), 40, 0, MOST_STEPS, play=True),
        scaling=choice(
            tr("scaling"),
            "as given",
            {
                tr("as given"): "as given",
                tr("centred"): "centred",
                tr("standardised"): "standardised",
            },
        ),
        start=position(reach * (0.35 * steep - 0.9 * gentle)),
    )
