"""How the batch size and momentum shape a run (lessons 08 and 09)."""

from dataclasses import replace

import numpy as np

from ...data import Data
from ...kit import (
    Axis,
    Figure,
    Frame,
    choice,
    counter,
    dots,
    linear,
    logarithmic,
    whole,
)
from ...numerics.bowl import Bowl
from ...numerics.descent import gradient_descent
from ...numerics.features import design_matrix
from ...numerics.formula import number
from ...numerics.inputs import Array
from ..algebra.valleys import MOST_STEPS, ORIGIN, Valley
from ..basics.line import Line
from ..panels import (
    CURRENT,
    FAINT,
    RIVAL,
    contour_panel,
    excess_panel,
    history,
    keeps_its_data,
    rings,
    single_feature,
    trail,
)
from ..sentences import loss_text

MOST_UPDATES = 2000


@keeps_its_data
def momentum(data: Data) -> Figure:
    """Momentum beside plain descent, in the same valley with the same η."""
    line = Line(data)
    bowl, view = line.bowl, Valley(line)
    start = bowl.best + view.error
    best_eta, best_beta = bowl.best_momentum

    def draw(eta: float, beta: float, iterations: int) -> Frame:
        run = gradient_descent(line.X, data.y, eta, iterations, start=start, momentum=beta)
        plain = bowl.theta_after(eta, np.arange(iterations + 1), start)
        both = zip(
            view.strokes(bowl, plain, RIVAL), view.strokes(bowl, run.path, CURRENT), strict=True
        )
        limit = number(bowl.eta_limit * (1 + beta))
        sentence = {
            "below": f"Stable: η is below momentum's limit {limit}.",
            "at": f"Bouncing: η is exactly at momentum's limit {limit}.",
            "above": f"Unstable: η is above momentum's limit {limit}.",
        }[bowl.stability(eta, beta)]
        ours, theirs = (_excess_text(bowl, theta) for theta in (run.theta, plain[-1]))
        ours = ours if run.steps == iterations else "off the chart"
        notes = [
            f"J − J* is {ours} with momentum and {theirs} without.",
            f"Plain descent's limit is {number(bowl.eta_limit)}. "
            f"Momentum's best setting is η = {number(best_eta)}, β = {number(best_beta, 2)}.",
        ]
        return Frame([first + second for first, second in both], sentence, notes)

    power = np.log10(bowl.eta_limit)
    return Figure(
        "Descent with and without momentum: the paths across a valley, and the losses.",
        view.panels({"momentum": CURRENT, "plain": RIVAL}, [rings(bowl, ORIGIN, view.reach)]),
        draw,
        eta=logarithmic(
            "η", 10 ** np.floor(power), np.floor(power - 1), round(power + 0.4, 1), 0.01
        ),
        beta=linear("β", 0.7, 0, 0.99, 0.01),
        iterations=whole("iterations", 40, 0, MOST_STEPS, play=True),
    )


@keeps_its_data
def stochastic(data: Data) -> Figure:
    """Stochastic descent on standardised x, beside batch descent with the same η."""
    rows = np.sort(np.random.default_rng(0).permutation(len(data.y))[: MOST_UPDATES // 20])
    X, y = design_matrix(single_feature(data)[rows]), data.y[rows]
    bowl, m = Bowl.of(X, y), len(y)
    most_epochs = min(100, MOST_UPDATES // m)
    first = float(bowl.excess(ORIGIN))
    reach = 2 * np.sqrt(2 * max(bowl.least_loss, 1e-6 * first)) or 1.0

    def draw(eta: float, batch_size: int, epochs: int, decay: bool, seed: int) -> Frame:
        per_epoch = -(-m // batch_size)
        run = gradient_descent(
            X, y, eta, epochs * per_epoch, batch_size=batch_size, seed=seed, decay=eta * decay
        )
        batch = bowl.theta_after(eta, np.arange(epochs + 1))
        # A stride with no factor in common with an epoch, whose ends are unusually calm.
        stride = next(s for s in range(run.steps // 250 + 1, 999) if np.gcd(s, per_epoch) == 1)
        drawn = np.append(np.arange(0, run.steps, stride), run.steps)
        near = [
            *trail(batch, RIVAL, bowl.best, reach),
            FAINT(*run.path[:60].T),
            dots(CURRENT, 3.5)(*run.path[drawn[len(drawn) // 2 :]].T),
            dots(CURRENT)(*run.theta),
        ]
        losses = [
            *history(drawn / per_epoch, bowl.excess(run.path[drawn]), replace(CURRENT, width=1.2)),
            *history(np.arange(epochs + 1), bowl.excess(batch), RIVAL),
        ]
        if epochs == 0:
            sentence = "Not started: no update has been made."
        elif run.status == "diverged":
            sentence = "Diverging: at this η the updates overshoot more than they correct."
        else:
            ours, theirs = (_excess_text(bowl, theta) for theta in (run.theta, batch[-1]))
            sentence = f"J − J* is {ours} after {run.steps:,} updates. "
            sentence += f"Batch descent has made {epochs}, and is at {theirs}."
        notes = [f"The figure uses {m} of the {len(data.y):,} rows."] if m < len(data.y) else []
        return Frame([near, losses], sentence, notes)

    legend = {"stochastic": CURRENT, "batch": RIVAL}
    return Figure(
        "Stochastic and batch descent: a close-up of the bottom of the bowl, and the losses.",
        [
            contour_panel(bowl.best, reach, legend, [rings(bowl, bowl.best, reach)]),
            excess_panel(Axis("epochs", 0, most_epochs), first, 8, legend),
        ],
        draw,
        eta=logarithmic("η", 0.1, -3, 0.4),
        batch_size=whole("batch size", 1, 1, m),
        epochs=whole("epochs", most_epochs // 2, 0, most_epochs, play=True),
        decay=choice("decay", False, {"off": False, "on": True}),
        seed=counter("reshuffle"),
    )


def _excess_text(bowl: Bowl, theta: Array) -> str:
    return loss_text(bowl, float(bowl.excess(theta)), 3)
