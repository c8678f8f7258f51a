"""The figures of lessons 04 to 07."""

from .exact_fit import closing_in, projection
from .valleys import valley

__all__ = ["closing_in", "projection", "valley"]
