"""The figures of lessons 01 to 03."""

from .derivatives import chain_rule, secant
from .misses import line_and_loss, residual_bars, residual_squares
from .parabola import loss_curve, parabola_steps
from .runs import descent, standard_axis, standardising
from .slices import loss_bowl, slopes

__all__ = [
    "chain_rule",
    "descent",
    "line_and_loss",
    "loss_bowl",
    "loss_curve",
    "parabola_steps",
    "residual_bars",
    "residual_squares",
    "secant",
    "slopes",
    "standard_axis",
    "standardising",
]
