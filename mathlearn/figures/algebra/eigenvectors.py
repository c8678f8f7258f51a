"""What one small curvature matrix does to arrows, and so to the error of descent (lesson 07)."""

from dataclasses import replace

import numpy as np

from ...kit import INK, Axis, Figure, Frame, Marks, Panel, Pen, among, dots, linear, whole
from ...language import tr
from ...numerics.bowl import Bowl
from ...numerics.formula import number
from ..panels import ACCENT, CURRENT, EXACT, GUIDE, RIVAL, rings

X = np.array([[1, -0.5], [1, 1], [1, 2.5]])
H = X.T @ X / len(X)
BOWL = Bowl.of(X, np.zeros(len(X)))  # its bottom is at 0, so θ is the error
ORIGIN = np.zeros(2)
STEEP, GENTLE = replace(RIVAL, width=3), replace(ACCENT, width=3)
NOTCH = 3  # degrees: fine enough to find an eigenvector, and coarse enough to hit it by hand


def turning() -> Figure:
    """An arrow u of length 1 that can be dragged round, and the arrow Hu."""
    angles = np.linspace(0, 2 * np.pi, 61)
    eigen_angles = np.degrees(np.arctan2(BOWL.directions[:, 1], BOWL.directions[:, 0]))

    def moved(x: float, y: float) -> dict[str, int]:
        return {"angle": NOTCH * round(np.degrees(np.arctan2(y, x)) / NOTCH) % 360}

    def draw(angle: int) -> Frame:
        u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        Hu = H @ u
        stretch = float(np.linalg.norm(Hu))
        turn = np.degrees(np.arccos(min(u @ Hu / stretch, 1)))
        lined_up = bool(abs((angle - eigen_angles + 90) % 180 - 90).min() < 0.6)
        marks: Marks = [
            replace(GUIDE, dashed=True)(*np.outer([-9, 9], u).T),
            replace(CURRENT, width=2).arrow(ORIGIN, u),
            STEEP.arrow(ORIGIN, Hu),
            CURRENT.handle(u[0], u[1], moved, "u"),
        ]
        return Frame(
            [marks],
            tr(
                "The arrows lie on one line, or very nearly. Hu is {stretch} times u.",
                stretch=number(stretch, 2),
            )
            if lined_up
            else tr(
                "H turns this arrow by {turn:.0f}°, and multiplies its length by {stretch}.",
                turn=turn,
                stretch=number(stretch, 2),
            ),
            facts={"stretch": stretch, "turn": turn, "lined_up": lined_up},
        )

    axes = Axis(tr("first entry"), -2, 2), Axis(tr("second entry"), -2.9, 2.9)
    circle = GUIDE(np.cos(angles), np.sin(angles))
    return Figure(
        tr(
            "An arrow u and the arrow Hu. In two directions, H changes the length "
            "but does not turn."
        ),
        [Panel(*axes, [circle], {"u": CURRENT, "Hu": STEEP}, square=True, height=400)],
        draw,
        angle=among(tr("angle (°)"), 0, [*range(0, 360, NOTCH), 360]),
    )


def error_parts() -> Figure:
    """The error (4, 3) and its part along each eigenvector, step by step."""
    start = np.array([4.0, 3.0])
    amounts = BOWL.directions @ start

    def draw(steps: int, eta: float) -> Frame:
        path = BOWL.theta_after(eta, np.arange(steps + 1), start)
        error, now = path[-1], BOWL.directions @ path[-1]
        parts, shares = now[:, None] * BOWL.directions, now / amounts
        marks: Marks = [
            Pen(INK, 1, dashed=True, opacity=0.6)(*np.transpose([parts[0], error, parts[1]])),
            dots(CURRENT, 5)(*path.T),
            STEEP.arrow(ORIGIN, parts[0]),
            GENTLE.arrow(ORIGIN, parts[1]),
            CURRENT.arrow(ORIGIN, error),
        ]
        e, steep, gentle = (
            "({}, {})".format(*map(number, each.round(2) + 0.0)) for each in (error, *parts)
        )
        return Frame(
            [marks],
            tr(
                "The error {e} is the steep part {steep} plus the gentle part {gentle}.",
                e=e,
                steep=steep,
                gentle=gentle,
            ),
            [
                tr(
                    "The parts are now {steep:.0%} and {gentle:.0%} as long as at the start.",
                    steep=abs(shares[0]),
                    gentle=abs(shares[1]),
                )
            ],
            {"parts": parts, "shares": shares},
        )

    axes = Axis("θ₀ − θ₀*", -2, 5), Axis("θ₁ − θ₁*", -2.5, 4.5)
    legend = {tr("error"): CURRENT, tr("steep part"): STEEP, tr("gentle part"): GENTLE}
    still = [rings(BOWL, ORIGIN, 3, 5), dots(EXACT)(0, 0)]
    return Figure(
        tr(
            "An error split into two perpendicular parts. "
            "Each step shrinks them by different factors."
        ),
        [Panel(*axes, still, legend, square=True, height=380)],
        draw,
        steps=whole(tr("steps"), 0, 0, 20, play=True),
        eta=linear("η", 0.2, 0.05, 0.7, 0.01),
    )


def factors() -> Figure:
    """The size of each direction's factor against η, and the larger of the two."""
    steepest, limit, best = BOWL.curvatures[0], BOWL.eta_limit, BOWL.best_eta
    etas = np.array([0, 1 / steepest, best, 0.8])  # the lines are straight between these
    sizes = abs(1 - np.outer(BOWL.curvatures, etas))
    worst = Pen(CURRENT.colour, 9, opacity=0.3)
    still: Marks = [
        GUIDE([0, 0.8], [1, 1]),
        worst(etas, sizes.max(axis=0)),
        RIVAL(etas, sizes[0]),
        ACCENT(etas, sizes[1]),
        dots(EXACT)(best, sizes[0, 2]),
        EXACT.label(best, sizes[0, 2] - 0.1, tr("lowest")),
        dots(Pen(), 7)(limit, 1),
        Pen().label(limit, 1.07, tr("the limit"), "left"),
    ]
    legend = {
        tr("steep: size of 1 − 3η"): RIVAL,
        tr("gentle: 1 − 0.5η"): ACCENT,
        tr("worst"): worst,
    }
    return Figure(
        tr(
            "The gentle factor falls as η grows. "
            "The steep one falls to zero, and then grows in size. "
            "The worst factor is lowest where they meet."
        ),
        [
            Panel(
                Axis("η", 0, 0.8), Axis(tr("size of the factor"), 0, 1.4), still, legend, height=330
            )
        ],
    )
