"""Momentum in a narrow valley, and the moving average behind it (lesson 09)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import Axis, Figure, Frame, Panel, dots, linear, logarithmic, position, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import (
    ACCENT,
    CURRENT,
    EXACT,
    RIVAL,
    contour_panel,
    excess_panel,
    history,
    keeps_its_data,
    rings,
    single_feature,
    trail,
)
from ..sentences import beside
from .words import excess_text

MOST_STEPS, MOST_BETA = 100, 0.99
ORIGIN = np.zeros(2)


def amounts(first: float, eta_mu: float, beta: float, steps: int) -> Array:
    """The error along one eigenvector, at the start and after each step: equation (9.2)."""
    a, errors = 1 + beta - eta_mu, [first, first]  # it starts at rest
    for _ in range(steps):
        errors.append(a * errors[-1] - beta * errors[-2])
    return np.array(errors[1:])


def moving_average() -> Figure:
    """Plain descent in a narrow valley, its two slopes at each step, and their moving averages."""
    curvatures, eta, steps = np.array([0.02, 1]), 1.97, np.arange(30)
    path = np.array([-12, 3]) * (1 - eta * curvatures) ** steps[:, None]
    slopes = curvatures * path

    def draw(beta: float) -> Frame:
        averages = [np.zeros(2)]
        for slope in slopes:
            averages.append(beta * averages[-1] + (1 - beta) * slope)
        smooth = np.array(averages[1:])
        along, across = abs(smooth[15:]).mean(axis=0) / abs(slopes[15:]).mean(axis=0)
        return Frame(
            [[], [CURRENT(steps, smooth[:, 1])], [CURRENT(steps, smooth[:, 0])]],
            tr(
                "In the second half of the run, the average has {across:.0%} of the size of "
                "the slope across, and {along:.0%} of the slope along.",
                across=across,
                along=along,
            ),
            facts={"across": across, "along": along},
        )

    def slope_panel(label: str, values: Array) -> Panel:
        reach = 1.15 * abs(values).max()
        still = [replace(ACCENT, width=0.8)(steps, values), dots(ACCENT, 5)(steps, values)]
        legend = {tr("slope"): dots(ACCENT, 5), tr("average"): CURRENT}
        return Panel(Axis(tr("step"), -1, 30, "whole"), Axis(label, -reach, reach), still, legend)

    bowl = Bowl.of(np.diag(np.sqrt(2 * curvatures)), ORIGIN)
    valley = Panel(
        Axis(tr("along the valley"), -13, 2),
        Axis(tr("across the valley"), -7.5, 7.5),
        [rings(bowl, ORIGIN, 4.5, 6), dots(EXACT)(0, 0), trail(path, RIVAL, ORIGIN, 13)],
        {tr("plain descent"): RIVAL, tr("least J"): dots(EXACT)},
    )
    return Figure(
        tr(
            "Descent zigzags down a valley. The slope across changes sign; the "
            "slope along does not."
        ),
        [
            valley,
            slope_panel(tr("slope across"), slopes[:, 1]),
            slope_panel(tr("slope along"), slopes[:, 0]),
        ],
        draw,
        beta=linear("β", 0.3, 0, 0.95, 0.01),
    )


@keeps_its_data
def momentum(data: Data) -> Figure:
    """Momentum beside plain descent, which always gets the best η for its number of steps."""
    bowl = Bowl.of(design_matrix(single_feature(data), 1, "none"), data.y)
    mu, U = bowl.curvatures, bowl.directions * np.sign(bowl.directions[:, :1] + 1e-300)
    reach = float(f"{np.std(data.y):.1g}") or 1.0
    first_error = reach * np.array([0.3, -0.95]) @ U
    first = mu @ (U @ first_error) ** 2 / 2
    rates = bowl.eta_limit * np.arange(1, 1000) / 1000
    squared_factors = (1 - rates[:, None] * mu) ** 2
    best_eta, best_beta = bowl.best_momentum
    can_be_set = best_beta <= MOST_BETA
    advice = (
        tr(
            "In the long run, momentum is best at η = {best_eta}, β = {best_beta:.2f}.",
            best_eta=number(best_eta, 3),
            best_beta=best_beta,
        )
        if can_be_set
        else tr("This valley is too narrow for any β on the slider. Standardise x first.")
    )

    def draw(eta: float, beta: float, iterations: int, start: tuple[float, float]) -> Frame:
        c, steps = U @ start, np.arange(iterations + 1)
        tuned = rates[np.argmin(squared_factors**iterations @ (mu * c**2))]
        plain = c * (1 - tuned * mu) ** steps[:, None]
        heavy = np.column_stack(
            [amounts(float(c[j]), float(eta * mu[j]), beta, iterations) for j in (0, 1)]
        )
        ours, theirs = heavy**2 @ mu / 2, plain**2 @ mu / 2
        paths = [
            trail(run @ U, pen, ORIGIN, reach) for run, pen in [(plain, RIVAL), (heavy, CURRENT)]
        ]
        limit = beside(bowl.eta_limit * (1 + beta), eta)
        sentence = {
            "below": tr("Stable: η is below momentum's limit {limit}.", limit=limit),
            "at": tr("Bouncing: η is exactly at momentum's limit {limit}.", limit=limit),
            "above": tr("Unstable: η is above momentum's limit {limit}.", limit=limit),
        }[bowl.stability(eta, beta)]
        result = tr(
            "J − J* is {ours} with momentum, and {theirs} for plain descent at its best "
            "η, {tuned}.",
            ours=excess_text(ours[-1], first),
            theirs=excess_text(theirs[-1], first),
            tuned=number(tuned, 3),
        )
        return Frame(
            [
                [
                    paths,
                    CURRENT.handle(*start, "start", tr("start")),
                    CURRENT.label(*start, tr("start")),
                ],
                [history(steps, theirs, RIVAL), history(steps, ours, CURRENT)],
            ],
            sentence,
            [result, advice],
            {
                "momentum": ours,
                "plain": theirs,
                "tuned": tuned,
                "path": heavy @ U,
                "advice": (best_eta, best_beta) if can_be_set else None,
            },
        )

    legend, power = {tr("momentum"): CURRENT, tr("plain"): RIVAL}, np.log10(bowl.eta_limit)
    still = [rings(bowl, ORIGIN, reach)]
    return Figure(
        tr("Descent with and without momentum: the paths across a valley, and the losses."),
        [
            contour_panel(ORIGIN, reach, legend, still, ("θ₀ − θ₀*", "θ₁ − θ₁*")),
            excess_panel(Axis(tr("iterations"), 0, MOST_STEPS), first, 10, legend),
        ],
        draw,
        eta=logarithmic(
            "η", float(f"{0.6 * bowl.eta_limit:.1g}"), np.floor(power - 1), power + 0.4, 0.01
        ),
        beta=linear("β", 0, 0, MOST_BETA, 0.01),
        iterations=whole(tr("iterations"), 40, 0, MOST_STEPS),
        start=position(first_error),
    )
