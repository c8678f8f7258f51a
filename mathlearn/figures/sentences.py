"""The sentence under a figure that says what plain descent is doing."""

import numpy as np

from ..numerics.bowl import Bowl
from ..numerics.formula import number
from ..numerics.inputs import Array


def descent_sentence(
    bowl: Bowl, eta: float, steps: int, start: Array | None = None, best: Bowl | None = None
) -> str:
    """`best` is the same problem, better scaled, to take the least loss from."""
    best = best or bowl
    before, now = bowl.loss(bowl.theta_after(eta, [max(steps - 1, 0), steps], start))
    limit, stability = number(bowl.eta_limit), bowl.stability(eta)
    if steps == 0:
        return f"Not started: no step has been taken, and the loss is {loss_text(bowl, now)}."
    if stability == "at":
        return f"Bouncing: η is exactly at the limit {limit}, so the overshoot never shrinks."
    if stability == "above" and now <= before < np.inf:
        return f"Unstable: η is above the limit {limit}, so the loss will turn and grow."
    if stability == "above":
        return f"Diverging: η is above the limit {limit}, so every step overshoots further."
    losses = f"the loss is {loss_text(bowl, now)}, and the least possible is {least_text(best)}"
    if now <= 1.001 * best.least_loss + rounding_loss(bowl):
        return f"Converged: {losses}."
    if eta > 0.75 * bowl.eta_limit:
        return f"Descending, with overshoot: {losses}."
    return f"Descending: {losses}."


def rounding_loss(bowl: Bowl) -> float:
    """A loss this small cannot be told from zero."""
    return 1e-20 * float(bowl.y @ bowl.y) / bowl.m


def loss_text(bowl: Bowl, loss: float, digits: int = 4) -> str:
    return "0" if loss <= rounding_loss(bowl) else number(loss, digits)


def least_text(bowl: Bowl) -> str:
    return loss_text(bowl, bowl.least_loss)
