"""What hidden units draw, how they are connected, and why their loss is no bowl (lesson 18)."""

import numpy as np

from ...data import Data
from ...kit import INK, Axis, Figure, Frame, Marks, Panel, Pen, linear
from ...language import tr
from ...numerics.exact import least_squares
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import ACCENT, CURRENT, GUIDE, RIVAL, fit_panel, keeps_its_data
from .training import Standardised

STEEPNESS = 4


def two_units() -> Figure:
    """One unit that stays still, one to move, and their sum."""
    x = np.linspace(-3, 3, 121)
    first = np.tanh(2 * x + 2)

    def draw(w: float, b: float, theta: float) -> Frame:
        second = np.tanh(w * x + b)
        return Frame(
            [[ACCENT(x, second)], [CURRENT(x, first + theta * second)]],
            tr("Unit 2 crosses zero at x = {x}.", x=number(-b / w))
            if w
            else tr("With w₂ = 0, unit 2 is flat."),
            facts={"sum": first + theta * second, "middle": -b / w if w else np.nan},
        )

    across = Axis("x", -3, 3)
    return Figure(
        tr("Two S-shaped units, and the curve that is their weighted sum."),
        [
            Panel(
                across,
                Axis(tr("activation"), -1.3, 1.3),
                [RIVAL(x, first)],
                {"a₁": RIVAL, "a₂": ACCENT},
            ),
            Panel(across, Axis(tr("prediction"), -3.2, 3.2), (), {"a₁ + θ₂ a₂": CURRENT}),
        ],
        draw,
        w=linear("w₂", 2, -8, 8, 0.1),
        b=linear("b₂", -2, -8, 8, 0.1),
        theta=linear("θ₂", 1, -2, 2, 0.1),
    )


def network_diagram() -> Figure:
    """A network of two units, as the chain of values from x to the residual."""
    ink, node = Pen(INK, 1.5), Pen(CURRENT.colour, 36, dots=True, opacity=0.2)
    places = {"x": (0.6, 2), "z₁": (3.2, 3.2), "z₂": (3.2, 0.8), "a₁": (5.6, 3.2)}
    places |= {"a₂": (5.6, 0.8), "f": (8, 2), "r": (10.4, 2)}
    links = [("x", "z₁", "w₁, b₁"), ("x", "z₂", "w₂, b₂"), ("z₁", "a₁", "tanh")]
    links += [("z₂", "a₂", "tanh"), ("a₁", "f", "θ₁"), ("a₂", "f", "θ₂"), ("f", "r", "− y")]
    marks: list[Marks] = [[node(*at), ink.label(*at, name, "on")] for name, at in places.items()]
    for start, end, text in links:
        tail, way = np.array(places[start]), np.subtract(places[end], places[start])
        x, y = tail + way / 2
        side, shift = ("above", 0.25) if y >= 2 else ("below", -0.25)
        marks.append([ink.arrow(tail + 0.24 * way, tail + 0.76 * way)])
        marks.append([CURRENT.label(x, y + shift, text, side)])
    marks.append([CURRENT.label(8, 1.5, "+ θ₀", "below")])
    return Figure(
        tr(
            "Arrows lead from x through the scores z and the activations a to the prediction f "
            "and the residual r."
        ),
        [Panel.blank(11, 4, marks, pixels=210)],
    )


@keeps_its_data
def two_valleys(data: Data) -> Figure:
    """One unit of fixed steepness slides along x, with the best θ₀ and θ₁ at each place."""
    panel = fit_panel(data, {tr("one unit"): CURRENT})
    seen = Standardised(data, panel)

    def columns(x: Array, middle: float) -> Array:
        return np.column_stack([np.ones_like(x), np.tanh(STEEPNESS * (x - middle))])

    def best(middle: float) -> tuple[Array, float]:
        X = columns(seen.x, middle)
        theta = least_squares(X, seen.y).theta
        return theta, float(np.mean((X @ theta - seen.y) ** 2) / 2)

    middles = np.linspace(-1.6, 1.6, 65)
    losses = np.array([best(middle)[1] for middle in middles])

    def draw(middle: float) -> Frame:
        theta, loss = best(middle)
        curve = CURRENT(seen.grid, seen.heights(columns(seen.on_grid, middle) @ theta))
        return Frame(
            [[curve], [CURRENT.handle(middle, loss, ("middle", None), tr("middle of the unit"))]],
            tr("With the unit's middle here, the least loss is {loss}.", loss=number(loss)),
            seen.notes,
            {"loss": loss, "middles": middles, "losses": losses},
        )

    across = Axis(tr("middle of the unit, in standardised x"), -1.7, 1.7)
    up = Axis.around(tr("loss J, for standardised y"), losses, 0.15)
    return Figure(
        tr("One unit's curve on the data, and the loss for each place of the unit."),
        [panel, Panel(across, up, [Pen(GUIDE.colour, 2)(middles, losses)])],
        draw,
        middle=linear(tr("middle"), -1.1, -1.6, 1.6, 0.05),
    )
