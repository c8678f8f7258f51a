"""`check` marks an exercise and names the mistake. See docs/exercises.md."""

from .attempt import describe_error
from .catalogue import EXERCISES
from .checker import check
from .exercise import Calculation, Exercise, Mistake, Trap
from .feedback import Feedback

__all__ = [
    "EXERCISES",
    "Calculation",
    "Exercise",
    "Feedback",
    "Mistake",
    "Trap",
    "check",
    "describe_error",
]
