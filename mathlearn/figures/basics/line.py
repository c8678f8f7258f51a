"""A straight line and the bowl of its two parameters (lessons 01 to 03)."""

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Control,
    Figure,
    Frame,
    Panel,
    Pen,
    Stroke,
    dots,
    linear,
    logarithmic,
    whole,
)
from ...numerics.bowl import Bowl
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..panels import (
    ACCENT,
    CURRENT,
    GUIDE,
    a_few_rows,
    contour_panel,
    fit_panel,
    history,
    keeps_its_data,
    loss_panel,
    rings,
    single_feature,
    trail,
)
from ..sentences import descent_sentence, least_text


class Line:
    """The model θ₀ + θ₁x on one data set, with x as it is given."""

    def __init__(self, data: Data) -> None:
        self.data = data
        self.X = design_matrix(single_feature(data), 1, "none")
        self.bowl = Bowl.of(self.X, data.y)
        self.reach = 1.3 * float(abs(self.bowl.best).max()) or 1.0  # keeps θ = 0 in view
        axis = Axis.around("", data.x)
        self._x = np.linspace(axis.low, axis.high, 20)  # the ends alone may be far off the panel

    def drawn(self, theta: Array, pen: Pen) -> Stroke:
        return pen(self._x, theta[0] + theta[1] * self._x)

    def contour_panel(self, legend: dict[str, Pen]) -> Panel:
        best = self.bowl.best
        return contour_panel(best, self.reach, legend, [rings(self.bowl, best, self.reach)])

    def descent_panels(self, across: Axis, legend: dict[str, Pen]) -> list[Panel]:
        first = float(self.bowl.loss(np.zeros(2)))
        return [
            fit_panel(self.data, legend, from_zero=True),
            self.contour_panel(legend),
            loss_panel(across, max(self.bowl.least_loss, 1e-6 * first) / 2, 20 * first, legend),
        ]

    def descent_strokes(self, path: Array, pen: Pen) -> list[list[Stroke]]:
        """A run, for the three panels above."""
        return [
            [self.drawn(path[-1], pen)],
            trail(path, pen, self.bowl.best, self.reach),
            history(np.arange(len(path)), self.bowl.loss(path), pen),
        ]

    def theta_sliders(self, start: Array) -> dict[str, Control]:
        step = 10 ** np.floor(np.log10(self.reach / 100))
        low, high = (
            step * np.round((self.bowl.best + side * self.reach * 0.95) / step) for side in (-1, 1)
        )
        start = step * np.round(start / step)
        return {f"theta{j}": linear("θ" + "₀₁"[j], start[j], low[j], high[j], step) for j in (0, 1)}

    def eta_slider(self) -> Control:
        power = np.log10(self.bowl.eta_limit)
        return logarithmic(
            "η", float(f"{10 ** (power - 1):.1g}"), np.floor(power - 2), round(power + 0.3, 1)
        )


@keeps_its_data
def line_and_loss(data: Data) -> Figure:
    """Move the line by hand, and watch its residuals and its loss."""
    line, rows = Line(data), a_few_rows(len(data.y))
    x, y = data.x[rows], data.y[rows]

    def draw(theta0: float, theta1: float) -> Frame:
        theta = np.array([theta0, theta1])
        residuals = ACCENT(x[:, None], np.column_stack([y, theta0 + theta1 * x]))
        loss = number(line.bowl.loss(theta), 4)
        return Frame(
            [[residuals, line.drawn(theta, CURRENT)], [dots(CURRENT)(*theta)]],
            f"The loss of this line is {loss}. The least possible is {least_text(line.bowl)}.",
        )

    panels = [
        fit_panel(data, {"line": CURRENT, "residuals": ACCENT}, from_zero=True),
        line.contour_panel({"this line": dots(CURRENT), "equal J": GUIDE}),
    ]
    description = "A line with its residuals, and the same line as a dot on a map of the loss."
    return Figure(description, panels, draw, **line.theta_sliders(line.bowl.best * [2, 0.25]))


@keeps_its_data
def slopes(data: Data) -> Figure:
    """The two slices of J through one point with their tangents, and the gradient on the map."""
    line = Line(data)
    bowl, reach = line.bowl, line.reach
    offsets = np.linspace(-reach, reach, 41)
    highest = float(bowl.loss(bowl.best + reach))

    def draw(theta0: float, theta1: float) -> Frame:
        theta = np.array([theta0, theta1])
        loss, gradient = bowl.loss(theta), bowl.gradient(theta)
        strokes = []
        for j in (0, 1):
            along = np.tile(theta, (len(offsets), 1))
            along[:, j] = bowl.best[j] + offsets
            nudge = np.array([-0.4, 0.4]) * reach
            tangent = ACCENT(theta[j] + nudge, loss + gradient[j] * nudge)
            strokes.append(
                [CURRENT(along[:, j], bowl.loss(along)), tangent, dots(CURRENT)(theta[j], loss)]
            )
        at_bottom = abs(theta - bowl.best).max() < reach / 200  # as near as a slider can get
        tip = theta + (0 if at_bottom else 0.35 * reach * gradient / np.hypot(*gradient))
        strokes.append([ACCENT.arrow(theta, tip), dots(CURRENT)(*theta)])
        first, second = map(number, gradient)
        verdict = "This is the bottom, or very nearly." if at_bottom else "The arrow points uphill."
        return Frame(strokes, f"∂J/∂θ₀ = {first} and ∂J/∂θ₁ = {second}. {verdict}")

    slices = [
        Panel(
            Axis(name, bowl.best[j] - reach, bowl.best[j] + reach),
            Axis("loss J", -0.1 * highest, highest),
            legend={f"only {name} moves": CURRENT, "tangent": ACCENT},
        )
        for j, name in enumerate(("θ₀", "θ₁"))
    ]
    return Figure(
        "Two slices of the loss with their tangents, and the gradient as an arrow on the contours.",
        [*slices, line.contour_panel({"gradient": ACCENT})],
        draw,
        **line.theta_sliders(bowl.best + [0.4 * reach, -0.55 * reach]),
    )


@keeps_its_data
def descent(data: Data) -> Figure:
    """Plain descent from θ = 0: the line, the path of θ, and the loss history."""
    line = Line(data)

    def draw(eta: float, iterations: int) -> Frame:
        path = line.bowl.theta_after(eta, np.arange(iterations + 1))
        return Frame(
            line.descent_strokes(path, CURRENT), descent_sentence(line.bowl, eta, iterations)
        )

    return Figure(
        "Gradient descent on a line: the fit, the path across the contours, and the loss history.",
        line.descent_panels(Axis("iterations", 0, 100), {"descent": CURRENT}),
        draw,
        eta=line.eta_slider(),
        iterations=whole("iterations", 20, 0, 100, play=True),
    )
