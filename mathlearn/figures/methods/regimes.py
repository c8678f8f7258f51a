"""The four things that momentum can do in one direction, over η and β (lesson 09)."""

from dataclasses import replace

import numpy as np

from ...kit import Axis, Figure, Frame, Marks, Panel, Pen, dots, filled, linear
from ...kit.controls import Slider
from ...language import to_translate, tr
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, EXACT, GUIDE, RIVAL, VALIDATION
from .heavy_ball import MOST_BETA, amounts

STEPS = np.arange(31)
SENTENCES = {
    "creeps": to_translate("It creeps: the error stays on one side, and shrinks."),
    "swings": to_translate(
        "It swings: the error passes zero and comes back, and shrinks in the long run."
    ),
    "zigzags": to_translate(
        "It zigzags: the error changes sign at every step, and shrinks in the long run."
    ),
    "bounces": to_translate("It bounces: the error changes sign at every step, and never shrinks."),
    "diverges": to_translate("It diverges: the error changes sign at every step, and grows."),
}


def regimes() -> Figure:
    """A map of the settings, for one parameter with μ = 1, and the run at the chosen one."""

    def draw(eta: float, beta: float) -> Frame:
        errors = amounts(1, eta, beta, STEPS[-1])
        run = [replace(CURRENT, width=1.3)(STEPS, errors), dots(CURRENT, 5)(STEPS, errors)]
        regime, factor = _regime(eta, beta), _factor(eta, beta)
        return Frame(
            [_setting(eta, beta), run],
            tr(SENTENCES[regime]),
            [
                tr(
                    "In the long run, its height changes by a factor of {factor:.3f} per step.",
                    factor=factor,
                )
            ],
            {"regime": regime, "factor": factor, "errors": errors},
        )

    axes = Axis(tr("step"), -0.5, STEPS[-1] + 0.5, "whole"), Axis(tr("error"), -3, 3)
    return Figure(
        tr("A map of η and β in four regions, and the error at each step for the chosen setting."),
        [_map(), Panel(*axes, [EXACT([-1, 31], [0, 0])])],
        draw,
        **_sliders(),
    )


def steady_factors() -> Figure:
    """The same map, beside the parabola of equation (9.3) and its roots."""
    rho = np.linspace(-1.6, 1.6, 65)

    def draw(eta: float, beta: float) -> Frame:
        a, roots = 1 + beta - eta, _roots(eta, beta)
        sentence = (
            tr(
                "The roots are {first:.2f} and {second:.2f}.", first=roots[0], second=roots[1]
            ).replace("-", "−")
            if len(roots)
            else tr("The parabola stays above zero, so there is no real root.")
        )
        curve = [CURRENT(rho, rho**2 - a * rho + beta), dots(ACCENT)(roots, 0 * roots)]
        facts = {"roots": roots, "regime": _regime(eta, beta)}
        return Frame(
            [_setting(eta, beta), curve], sentence, [tr(SENTENCES[_regime(eta, beta)])], facts
        )

    shrinks = filled(GUIDE, 0.15)
    still = [shrinks([-1, 1, 1, -1], [-1, -1, 2, 2]), Pen(width=1)([-2, 2], [0, 0])]
    axes = Axis(tr("factor ρ"), -1.5, 1.5), Axis("ρ² − aρ + β", -0.3, 0.7)
    return Figure(
        tr("A map of η and β in four regions, and a parabola whose roots are the steady factors."),
        [
            _map(),
            Panel(*axes, still, {tr("roots"): dots(ACCENT), tr("factors that shrink"): shrinks}),
        ],
        draw,
        **_sliders(),
    )


def _sliders() -> dict[str, Slider]:
    return {"eta": linear("η", 0.1, 0.01, 4, 0.01), "beta": linear("β", 0.1, 0, MOST_BETA, 0.01)}


def _setting(eta: float, beta: float) -> Marks:
    return [CURRENT.handle(eta, beta, ("eta", "beta"), tr("η and β"))]


def _map() -> Panel:
    root = np.linspace(0, 1, 41)
    beta, low, high = root**2, (1 - root) ** 2, (1 + root) ** 2
    borders = [0 * beta, low, high, 2 * (1 + beta), 0 * beta + 4]
    regions = [
        filled(pen, 0.25)([*left, *right[::-1]], [*beta, *beta[::-1]])
        for pen, left, right in zip(
            (RIVAL, EXACT, ACCENT, VALIDATION), borders, borders[1:], strict=False
        )
    ]
    names: Marks = [
        Pen(width=1)([0.35, 0.6], [0.04, 0.33]),  # two regions are too thin to hold their names
        Pen().label(0.6, 0.33, tr("creeps"), "above"),
        Pen().label(1.4, 0.7, tr("swings"), "on"),
        Pen(width=1)([1.85, 1.5], [0.04, 0.33]),
        Pen().label(1.5, 0.33, tr("zigzags"), "above"),
        Pen().label(3.3, 0.25, tr("diverges"), "on"),
    ]
    lines = GUIDE(borders[1:4], beta)
    return Panel(Axis("η", 0, 4), Axis("β", 0, 1), [regions, lines, names])


def _roots(eta: float, beta: float) -> Array:
    a = 1 + beta - eta
    gap = round(a * a - 4 * beta, 12)  # so that a setting on a border counts as on it
    return (a + np.array([1, -1]) * np.sqrt(gap)) / 2 if gap >= 0 else np.empty(0)


def _factor(eta: float, beta: float) -> float:
    return float(np.max(abs(_roots(eta, beta)), initial=np.sqrt(beta)))


def _regime(eta: float, beta: float) -> str:
    roots = _roots(eta, beta)
    if not len(roots):
        return "swings"
    lowest = round(float(roots[1]), 9)
    if lowest <= -1:
        return "diverges" if lowest < -1 else "bounces"
    return "zigzags" if lowest < 0 else "creeps"
