"""The sentence under a figure that says what plain descent is doing."""

from typing import Any

import numpy as np

from ..language import to_translate, tr
from ..numerics.bowl import Bowl
from ..numerics.formula import number
from ..numerics.inputs import Array

SENTENCES = {
    "not started": to_translate("Not started: no step has been taken, and the loss is {loss}."),
    "bouncing": to_translate(
        "Bouncing: η is exactly at the limit {limit}, so the overshoot never shrinks."
    ),
    "unstable": to_translate(
        "Unstable: η is above the limit {limit}, so the loss will turn and grow."
    ),
    "diverging": to_translate(
        "Diverging: η is above the limit {limit}, so every step overshoots further."
    ),
    "converged": to_translate("Converged: the loss is {loss}, and the least possible is {least}."),
    "overshooting": (
        to_translate(
            "Descending, with overshoot: the loss is {loss}, and the least possible is {least}."
        )
    ),
    "descending": to_translate(
        "Descending: the loss is {loss}, and the least possible is {least}."
    ),
}


def descent_report(
    bowl: Bowl, eta: float, steps: int, start: Array | None = None, least: float | None = None
) -> tuple[str, dict[str, Any]]:
    """The sentence, and the facts behind it. `least` is the least loss, if it is known better."""
    least = bowl.least_loss if least is None else least
    thetas = bowl.theta_after(eta, [max(steps - 1, 0), steps], start)
    (before, now), stability = bowl.loss(thetas), bowl.stability(eta)
    if steps == 0:
        status = "not started"
    elif stability == "at":
        status = "bouncing"
    elif stability == "above":
        status = "unstable" if now <= before < np.inf else "diverging"
    elif now <= 1.001 * least + rounding_loss(bowl):
        status = "converged"
    else:
        status = "overshooting" if eta > 0.75 * bowl.eta_limit else "descending"
    sentence = tr(
        SENTENCES[status],
        loss=loss_text(bowl, now),
        least=loss_text(bowl, least),
        limit=beside(bowl.eta_limit, eta),
    )
    facts = {"loss": float(now), "least_loss": least, "limit": bowl.eta_limit}
    return sentence, facts | {"status": status, "theta": thetas[1]}


def beside(limit: float, value: float) -> str:
    """A limit, with enough digits to show which side of it the value is on."""
    for digits in range(3, 13):
        if (float(f"{limit:.{digits}g}") - value) * (limit - value) > 0:
            return number(limit, digits)
    return number(limit, 12)


def rounding_loss(bowl: Bowl) -> float:
    """A loss this small cannot be told from zero. A bowl's first row holds only y's level."""
    return float(1e-28 * bowl.y[0] ** 2 + 1e-20 * bowl.y[1:] @ bowl.y[1:]) / bowl.m


def loss_text(bowl: Bowl, loss: float, digits: int = 4) -> str:
    return "0" if loss <= rounding_loss(bowl) else number(loss, digits)


def least_text(bowl: Bowl) -> str:
    return loss_text(bowl, bowl.least_loss)
