"""The figures of lessons 16 to 18."""

from .boundaries import boundary
from .corners import diamond, lasso_path, soft_corner
from .probabilities import cut_off, line_on_classes, s_curve
from .training import network
from .units import network_diagram, two_units, two_valleys

__all__ = [
    "boundary",
    "cut_off",
    "diamond",
    "lasso_path",
    "line_on_classes",
    "network",
    "network_diagram",
    "s_curve",
    "soft_corner",
    "two_units",
    "two_valleys",
]
