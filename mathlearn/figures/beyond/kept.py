"""A run with no closed form. Its path is kept, so that the iterations slider only picks a row."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...kit import Axis, Marks, Slider, among
from ...language import tr
from ...numerics.inputs import Array
from ..panels import CURRENT, FAINT, history

MOST_STEPS = 500  # each move of η repeats them all
STEPS = np.array([*range(20), *range(20, 100, 4), *range(100, MOST_STEPS + 1, 10)])


def steps_axis() -> Axis:
    return Axis(tr("iterations"), 0, MOST_STEPS, "steps")


def steps_slider() -> Slider:
    return among(tr("iterations"), MOST_STEPS, STEPS.tolist(), play=True)


def sample_notes(n: int, m: int) -> list[str]:
    """Say so, if the run uses only n of the m rows."""
    return [tr("It fits {n} of the {m:,} rows.", n=n, m=m)] if n < m else []


@dataclass(frozen=True)
class KeptRun:
    path: Array
    loss: Callable[[Array], Array]  # of each row of a table of parameters

    def at(self, iterations: int) -> tuple[Array, Array, Marks]:
        """The parameters, the losses so far, and the history with its future in pale blue."""
        # A run that bounces can look calm on even steps alone, so odd ones are drawn too.
        steps = np.union1d(STEPS, [iterations, *(STEPS[20:] - 1)])
        losses, now = self.loss(self.path[steps]), int(np.searchsorted(steps, iterations))
        past = slice(now + 1)
        marks: Marks = [
            FAINT(steps[now:], losses[now:]),
            history(steps[past], losses[past], CURRENT),
        ]
        return self.path[iterations], losses[past], marks
