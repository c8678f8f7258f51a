"""Moving θ, and knowing when to stop."""

from functools import partial
from operator import le, lt
from typing import Any

import numpy as np
from numpy.random import Generator

from ...numerics import model
from ...numerics.inputs import Array
from ..exercise import Arguments, Exercise, Mistake, Trap
from .common import (
    ADDED_Y,
    BROADCAST,
    ONLY_A_LINE,
    STAR,
    WRONG_TARGETS,
    WRONG_Y,
    Part,
    column,
    unchanged,
)
from .gradients import ANY_X_MISTAKES, FACTORS_OF_TWO, gradient_from, gradient_mistakes
from .samples import SQUARE, TALL, samples

DESCENTS = ["gradient_descent", "descend", "update"]


def all_at_once(theta: Array, move: Part) -> Array:
    return theta + move(theta)


def one_by_one(theta: Array, move: Part, direction: int = 1) -> Array:
    theta = theta.copy()
    for j in range(len(theta))[::direction]:
        theta[j] += move(theta)[j]
    return theta


UPDATE_MISTAKES = [
    Mistake(
        "A sign is flipped, so the step goes uphill. Step against the gradient, whose residual is "
        "prediction minus y (1.2).",
        label="sign",
        sign=[-1],
    ),
    Mistake(
        "The parameters are updated one after another, so later derivatives see a θ that has "
        "already moved. The update must be simultaneous: find every derivative from the same θ.",
        label="one_by_one",
        update=[one_by_one, lambda theta, move: one_by_one(theta, move, -1)],
    ),
    Mistake(
        BROADCAST,
        label="broadcast",
        reread=False,
        update=[
            lambda theta, move: theta + column(move(theta)),
            lambda theta, move: theta.reshape(len(theta), -1) + move(theta),
        ],
    ),
    Mistake(
        "The gradient is not multiplied by the learning rate η.",
        label="no_eta",
        rate=[lambda eta: 1],
    ),
]

ONLY_THE_CHANGE = Mistake(
    "This is the size of the step, not where it lands. Return the new θ.",
    label="only_the_change",
    update=[lambda theta, move: move(theta), lambda theta, move: -move(theta)],
)


def step_from(
    X: Array,
    y: Array,
    theta: Array,
    eta: float,
    update: Part = all_at_once,
    rate: Part = unchanged,
    **parts: Any,
) -> Array:
    start = parts["columns"](X, theta)[1] if "columns" in parts else theta
    return update(start, lambda theta: -rate(eta) * gradient_from(X, y, theta, **parts))


STEP = Exercise(
    model.step,
    name="step",
    equation="3.2",
    formula=step_from,
    mistakes=[
        *UPDATE_MISTAKES,
        ONLY_THE_CHANGE,
        *gradient_mistakes(),
        ONLY_A_LINE,
        *ANY_X_MISTAKES,
    ],
    helpers=DESCENTS,
    inputs=samples("X", "y", "theta", "eta", any_X=True),
    probes=samples("X", "y", "theta", "eta", shapes=SQUARE),
)


def sgd_answer(X: Array, y: Array, theta: Array, eta: float) -> Array:
    for i in range(len(y)):
        theta = model.step(X[i : i + 1], y[i : i + 1], theta, eta)
    return theta


def sgd_from(
    X: Array,
    y: Array,
    theta: Array,
    eta: float,
    rows: Part = range,
    predict_with: Part = lambda now, start: now,
    predict: Part = np.matmul,
    targets: Part = unchanged,
    pick: Part = lambda y, i, theta: y[i],
    subtract: Part = np.subtract,
    update: Part = all_at_once,
    rate: Part = unchanged,
    count: Part = lambda X: 1,
    factor: float = 1,
    sign: float = 1,
) -> Array:
    start, y, size = theta, targets(y), sign * factor * rate(eta) / count(X)
    for i in rows(len(X)):

        def move(now: Array, i: int = i) -> Array:
            prediction = predict(X[i], predict_with(now, start))
            return -size * subtract(prediction, pick(y, i, start)) * X[i]

        theta = update(theta, move)
    return theta


SGD_EPOCH = Exercise(
    sgd_answer,
    name="sgd_epoch",
    equation="8.2",
    helpers=["gradient_descent"],
    formula=sgd_from,
    mistakes=[
        Mistake(
            "Every prediction uses the θ from the start of the epoch, as when predictions are "
            "computed once before the loop, or all rows go into one batch step. Each row must see "
            "the θ that the previous row left.",
            label="stale_theta",
            predict_with=[lambda now, start: start],
            count=[lambda X: 1, len],
        ),
        Mistake(
            "Each update is divided by m. One sample's gradient has no 1/m: there is nothing to "
            "average.",
            label="extra_m",
            count=[len],
        ),
        Mistake(
            "Only one row's update reaches the result, but an epoch visits every row. Carry θ "
            "from each row to the next, and return after the loop has ended.",
            *(partial(sgd_from, rows=lambda m, i=i: [i]) for i in range(TALL[-1][0])),
            label="one_row",
            at_random=True,
            rows=[lambda m: [0], lambda m: [m - 1]],
            reread=False,
        ),
        Mistake(
            "The first or last row is skipped. An epoch visits every row.",
            rows=[lambda m: range(1, m), lambda m: range(m - 1)],
        ),
        Mistake(
            "The rows are visited backwards. Keep their order.", rows=[lambda m: range(m)[::-1]]
        ),
        *UPDATE_MISTAKES,
        *FACTORS_OF_TWO,
        WRONG_TARGETS,
        Mistake(
            WRONG_Y,
            label="wrong_y",
            pick=[lambda y, i, theta: y[: len(theta)], lambda y, i, theta: y],
        ),
        Mistake(STAR, label="star", reread=False, predict=[np.multiply]),
        ADDED_Y,
    ],
    inputs=samples("X", "y", "theta", "eta"),
    probes=samples("X", "y", "theta", "eta", shapes=SQUARE),
)


def heavy_ball_from(
    X: Array,
    y: Array,
    theta: Array,
    previous: Array,
    eta: float,
    beta: float,
    velocity: Part = lambda theta, previous, descent: theta - previous,
    update: Part = all_at_once,
    rate: Part = unchanged,
    look: Part = lambda theta, previous, beta: theta,
    **parts: Any,
) -> Array:
    def move(theta: Array) -> Array:
        descent = -rate(eta) * gradient_from(X, y, look(theta, previous, beta), **parts)
        return descent + beta * velocity(theta, previous, descent)

    return update(theta, move)


HEAVY_BALL = Exercise(
    lambda X, y, theta, previous_theta, eta, beta: model.update(
        X, y, theta, theta - previous_theta, eta, beta
    )[0],
    name="heavy_ball",
    equation="9.1",
    helpers=DESCENTS,
    formula=heavy_ball_from,
    mistakes=[
        Mistake(
            "The momentum's sign is flipped. The ball keeps going the way it last moved, from the "
            "previous θ towards this one.",
            label="momentum_sign",
            velocity=[lambda theta, previous, descent: previous - theta],
        ),
        Mistake(
            "There is no momentum: this is a step of plain descent.",
            velocity=[lambda theta, previous, descent: 0],
        ),
        Mistake(
            "The last move is measured from a θ that has already taken the gradient step. Both "
            "terms start from the θ that was passed in.",
            label="stale_momentum",
            velocity=[lambda theta, previous, descent: theta + descent - previous],
        ),
        Mistake(
            "β multiplies a position. It should multiply the last move, a difference of two.",
            velocity=[lambda theta, previous, _: previous, lambda theta, previous, _: theta],
        ),
        Mistake(
            "The gradient is taken at the wrong point. The heavy ball takes it at the current θ, "
            "not at the previous one or after the momentum.",
            label="wrong_point",
            look=[
                lambda theta, previous, beta: previous,
                lambda theta, previous, beta: theta + beta * (theta - previous),
            ],
        ),
        Mistake(
            BROADCAST,
            label="broadcast",
            reread=False,
            velocity=[lambda theta, previous, _: column(theta - previous)],
            update=[all_at_once, lambda theta, move: column(theta) + move(theta)],
        ),
        *UPDATE_MISTAKES,
        ONLY_THE_CHANGE,
        *gradient_mistakes(),
    ],
    inputs=samples("X", "y", "theta", "previous_theta", "eta", "beta"),
    probes=samples("X", "y", "theta", "previous_theta", "eta", "beta", shapes=SQUARE),
)


def stop_from(
    previous: float,
    new: float,
    tol: float,
    fall: Part = lambda previous, new: previous - new,
    lower: Part = le,
    upper: Part = le,
) -> bool:
    return lower(0, fall(previous, new)) and upper(fall(previous, new), tol)


def falls_and_rises(rng: Generator) -> list[Arguments]:
    """Changes on, and each side of, both ends of the rule. Powers of 2 subtract exactly."""
    cases = []
    for tol, least in ((1.0, 9), (0.25, 200), (2.0**-10, 2)):
        previous = float(rng.integers(least, 2 * least))
        for fall in (0.5, 4, -0.5, -4, 0, 1, -1, 1.125, 0.125, -0.125):
            cases.append((previous, previous - fall * tol, tol))
    return cases


SHOULD_STOP = Exercise(
    lambda previous_loss, new_loss, tol: stop_from(previous_loss, new_loss, tol),
    name="should_stop",
    equation="3.4",
    formula=stop_from,
    mistakes=[
        Mistake(
            "The rule takes a rising loss for convergence: it stops when the loss goes up a "
            "little. The size of the change is not enough; its direction matters too.",
            label="rising_loss",
            fall=[lambda previous, new: abs(previous - new)],
        ),
        Mistake(
            "The rule takes a rising loss for convergence: it stops however far the loss goes up. "
            "A rise is a negative fall, and that is below any tolerance.",
            label="rising_loss",
            lower=[lambda zero, fall: True],
        ),
        Mistake(
            "The sign of the change is flipped, so a small rising loss is taken for convergence. "
            "The fall is the previous loss minus the new one.",
            label="sign",
            fall=[lambda previous, new: new - previous],
            lower=[le, lt, lambda zero, fall: True],
        ),
        Mistake(
            "A loss that does not change at all has converged, but the rule goes on.",
            label="no_change",
            lower=[lt],
        ),
        Mistake(
            "A change of exactly tol is small enough, but the rule goes on.",
            label="exactly_tol",
            upper=[lt],
        ),
    ],
    inputs=falls_and_rises,
    traps=[
        Trap(
            "A run that diverges ends with losses of `inf` and `nan`, and your rule takes that "
            "for convergence. Every comparison with `nan` is false, so say True only when the "
            "comparisons that you need are true.",
            [(9.0, np.nan, 1.0), (np.nan, np.nan, 1.0), (np.inf, np.inf, 1.0), (9.0, np.inf, 1.0)],
        )
    ],
)
