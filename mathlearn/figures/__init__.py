"""The figures of the course. Leave one at the end of a cell to see it."""

from .chooser import Chooser
from .explorer import closing_in, explore
from .line import descent, line_and_loss, slopes
from .methods import momentum, stochastic, valley
from .overfitting import extrapolation, resampled, validation
from .own_code import train_with_epoch, train_with_step
from .shrinking import early_stopping, ridge
from .stills import loss_histories, points, projection, residuals, training_and_validation

__all__ = [
    "Chooser",
    "closing_in",
    "descent",
    "early_stopping",
    "explore",
    "extrapolation",
    "line_and_loss",
    "loss_histories",
    "momentum",
    "points",
    "projection",
    "resampled",
    "residuals",
    "ridge",
    "slopes",
    "stochastic",
    "train_with_epoch",
    "train_with_step",
    "training_and_validation",
    "valley",
    "validation",
]
