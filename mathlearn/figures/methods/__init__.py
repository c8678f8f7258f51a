"""The figures of lessons 08 to 11."""

from .chance import averages, sample_steps
from .heavy_ball import momentum, moving_average
from .overfitting import extrapolation, five_folds, sensitivity, validation
from .penalty import penalty_contours
from .regimes import regimes, steady_factors
from .reruns import resampled
from .sgd import race, stochastic
from .shrinking import early_stopping, ridge

__all__ = [
    "averages",
    "early_stopping",
    "extrapolation",
    "five_folds",
    "momentum",
    "moving_average",
    "penalty_contours",
    "race",
    "regimes",
    "resampled",
    "ridge",
    "sample_steps",
    "sensitivity",
    "steady_factors",
    "stochastic",
    "validation",
]
