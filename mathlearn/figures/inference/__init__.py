"""The figures of lessons 13 to 15."""

from .better_columns import column_choices, logarithm
from .explained import against_the_mean, covariance
from .intervals import bands, bootstrap_slopes
from .noise import likelihood, noise_bell, three_noises
from .reruns import collinear, coverage, slope_reruns
from .robust import outlier

__all__ = [
    "against_the_mean",
    "bands",
    "bootstrap_slopes",
    "collinear",
    "column_choices",
    "covariance",
    "coverage",
    "likelihood",
    "logarithm",
    "noise_bell",
    "outlier",
    "slope_reruns",
    "three_noises",
]
