"""What the figures of two classes share (lesson 17)."""

from typing import Any

import numpy as np

from ...data import Data
from ...kit import Pen, dots
from ...language import tr
from ...numerics.inputs import Array
from ...numerics.logistic import as_classes
from ..panels import ACCENT, DATA, RIVAL

CLASS_PENS = dots(DATA, 7), dots(RIVAL, 7)
WRONG = Pen(ACCENT.colour, 17, dots=True, opacity=0.55)  # drawn behind a point
CLASS_LEGEND = {"y = 0": CLASS_PENS[0], "y = 1": CLASS_PENS[1]}


def checked_classes(classes: Data, columns: int) -> tuple[Array, Array]:
    """Copies of x and y, so that no later cell can change the figure."""
    if not isinstance(classes, Data):
        raise TypeError(tr("A figure needs a data set: pass read_data(path) or Data(x, y)."))
    if len(classes.x_names) != columns:
        raise ValueError(
            tr(
                "The number of x columns must be {wanted} for this figure, not {n}.",
                wanted=columns,
                n=len(classes.x_names),
            )
        )
    return classes.x.copy(), as_classes(classes.y).copy()


def tally(said_one: Array, y: Array) -> dict[str, Any]:
    """The four counts, and the shares made from them. A share of nothing is NaN."""
    tp, fp = np.sum(said_one & (y == 1), axis=-1), np.sum(said_one & (y == 0), axis=-1)
    fn, tn = np.sum(y == 1) - tp, np.sum(y == 0) - fp
    with np.errstate(invalid="ignore"):
        shares = {"precision": tp / (tp + fp), "recall": tp / (tp + fn)}
    return {"tp": tp, "fp": fp, "fn": fn, "tn": tn, "wrong": fp + fn} | shares


def tally_sentence(counts: dict[str, Any]) -> str:
    if np.isnan(counts["precision"]):
        return tr("No point is predicted to be 1. So recall is 0%, and precision has no value.")
    return tr(
        "Wrong predictions: {wrong:,}. Precision is {precision:.0%} and recall is {recall:.0%}.",
        **counts,
    )
