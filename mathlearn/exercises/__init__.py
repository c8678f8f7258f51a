"""`check(function)` marks an exercise and names the mistake. See docs/exercises.md."""

from .attempt import describe_error
from .catalogue import EXERCISES
from .checker import check
from .feedback import Feedback

__all__ = ["EXERCISES", "Feedback", "check", "describe_error"]
