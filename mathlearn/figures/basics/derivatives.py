"""What a derivative is, and why the slopes of two stages multiply (lesson 02)."""

from dataclasses import replace

import numpy as np

from ...kit import INK, Axis, Figure, Frame, Marks, Panel, Pen, dots, linear, logarithmic
from ...language import tr
from ...numerics.formula import number
from ..panels import ACCENT, CURRENT, RIVAL

CURVE = Pen(INK, 2)
TANGENT = replace(ACCENT, dashed=True)


def _stair(x: float, y: float, across: float, rise: float, pens: tuple[Pen, Pen]) -> Marks:
    """From one point of a curve to another: first across, then up, with both lengths."""
    first, second = (replace(pen, width=4) for pen in pens)
    return [
        first([x, x + across], y),
        second(x + across, [y, y + rise]),
        Pen().label(x + across / 2, y, number(across, 4), "below"),
        Pen().label(x + across, y + 0.7 * rise, number(rise, 4)),
        dots(CURVE, 7)([x, x + across], [y, y + rise]),
    ]


def secant() -> Figure:
    """The secant of t² closes on the tangent as its two points come together."""
    ts, ends = np.linspace(-2.2, 3.6, 101), np.array([-2.2, 3.6])

    def draw(h: float, t: float) -> Frame:
        rise = h * (2 * t + h)  # (t + h)² − t², without losing digits for a tiny h
        slope = rise / h
        marks: Marks = [
            TANGENT(ends, t**2 + 2 * t * (ends - t)),
            CURRENT(ends, t**2 + slope * (ends - t)),
            _stair(t, t**2, h, rise, (RIVAL, RIVAL)),
            dots(CURRENT).handle(t + h, t**2 + rise, lambda x, _: {"h": round(x - t, 6)}, "h"),
        ]
        division = f"{number(rise, 6)} / {number(h, 6)} = {number(slope, 6)}"
        return Frame(
            [marks],
            tr("The secant's slope is its rise divided by h: {division}.", division=division),
            facts={"rise": rise, "slope": slope},
        )

    legend = {"F(t) = t²": CURVE, tr("secant"): CURRENT, tr("tangent"): TANGENT}
    panel = Panel(Axis("t", *ends), Axis("F", -1.5, 10), [CURVE(ts, ts**2)], legend, height=330)
    return Figure(
        tr(
            "A parabola with its tangent at one point, and the secant from there to a second point."
        ),
        [panel],
        draw,
        h=logarithmic("h", 2, -2, 0.3),
        t=linear("t", 1, -2, 1, 0.1),
    )


def chain_rule() -> Figure:
    """A change in t passes through F = 3t + 2, and then through the square."""
    ts, Fs = np.array([0.6, 2.2]), np.linspace(3.8, 8.6, 41)

    def draw(h: float) -> Frame:
        middle = 3 * h
        last = middle * (2 * 5 + middle)  # (5 + middle)² − 5²
        factor, slope = number(last / middle, 5), last / h
        return Frame(
            [
                _stair(1, 5, h, middle, (RIVAL, ACCENT)),
                _stair(5, 25, middle, last, (ACCENT, CURRENT)),
            ],
            tr(
                "The first stage multiplies the change by 3, and the second by {factor}. "
                "Together they multiply it by 3 × {factor} = {slope}.",
                factor=factor,
                slope=number(slope, 5),
            ),
            facts={"changes": (middle, last), "slope": slope},
        )

    first = Panel(
        Axis("t", *ts),
        Axis("F", Fs[0], Fs[-1]),
        [CURVE(ts, 3 * ts + 2)],
        {tr("change in t"): RIVAL, tr("change in F"): ACCENT},
        title=tr("first stage: F = 3t + 2"),
    )
    second = Panel(
        Axis("F", Fs[0], Fs[-1]),
        Axis("F²", 12, 75),
        [CURVE(Fs, Fs**2)],
        {tr("change in F"): ACCENT, tr("change in F²"): CURRENT},
        title=tr("second stage: F²"),
    )
    description = tr("Two graphs. The rise in the first is the distance across in the second.")
    return Figure(description, [first, second], draw, h=linear("h", 0.5, 0.01, 1, 0.01))
