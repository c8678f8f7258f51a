"""The figures of lessons 08 to 11."""

from .overfitting import extrapolation, resampled, validation
from .runs import momentum, stochastic
from .shrinking import early_stopping, ridge

__all__ = [
    "early_stopping",
    "extrapolation",
    "momentum",
    "resampled",
    "ridge",
    "stochastic",
    "validation",
]
