"""Train with a learner's update function, for a figure. It is judged as `check` judges it."""

import numpy as np

from ..numerics.inputs import Array
from . import slips
from .attempt import attempt
from .catalogue import EXERCISES
from .checker import check, wrong_shape
from .exercise import Function
from .feedback import Finding, finding
from .values import same_numbers

LARGEST = 1e100  # a run stops here, before its numbers overflow


class Training:
    def __init__(self, function: Function, name: str, X: Array, y: Array) -> None:
        self.function, self.exercise, self.X, self.y = function, EXERCISES[name], X, y
        self.feedback = check(function, name, seed=0)
        # Set for a function that is not worth calling. An endless one would stall every frame.
        self.refusal: Finding | None = None
        if not self.feedback.attempted:
            self.refusal = (*self.feedback.findings, finding("idle"))[0]
        elif self.feedback.kinds[0] in ("endless", "signature"):
            self.refusal = self.feedback.findings[0]

    def follow(self, correct: Array, eta: float, diverged: bool) -> tuple[Array, Finding]:
        """Their path, as far as it gets beside the correct one, and what to say about it."""
        path, trouble = [correct[0]], self.refusal
        while not trouble and len(path) < len(correct) and abs(path[-1]).max() < LARGEST:
            call = attempt(self.function, (self.X, self.y, path[-1], eta))
            if call.numbers is None:
                trouble = slips.no_answer(self.function, call)[0]
                self.refusal = trouble if call.endless else None
            elif call.numbers.size != path[-1].size:
                trouble = wrong_shape(self.exercise, [call])[0]
            else:
                path.append(call.numbers.ravel())
        return np.array(path), trouble or self._compare(np.array(path), correct, diverged)

    def _compare(self, theirs: Array, correct: Array, diverged: bool) -> Finding:
        if len(correct) == 1 and not diverged:
            return finding("not_started")
        # Measured by the size of θ, so that an entry which passes through 0 is not held to 0.
        size = abs(correct[: len(theirs)]).max(axis=1, keepdims=True) + np.finfo(float).tiny
        theirs, correct = theirs / size, correct[: len(theirs)] / size
        if not same_numbers(theirs, correct):
            apart = [not same_numbers(a, b) for a, b in zip(theirs, correct, strict=True)]
            return finding("leaves", call=apart.index(True))
        if not self.feedback.passed:
            return finding("matches_here", fault=self.feedback.paragraphs[0])
        return finding("diverges" if diverged else "matches")
