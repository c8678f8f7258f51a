"""`mathlearn homework`: an nbgrader assignment from the lessons. See docs/homework.md."""

from .assignment import make_homework

__all__ = ["make_homework"]
