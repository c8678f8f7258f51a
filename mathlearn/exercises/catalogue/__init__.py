"""The exercises, in the order of the lessons. Each is written beside its known mistakes."""

from .columns import POWERS, STANDARDISE
from .gradients import GRADIENT, RIDGE_GRADIENT
from .losses import LOSS, RESIDUALS, VALIDATION_LOSS
from .matrices import BEST_ETA, NORMAL_EQUATION
from .steps import HEAVY_BALL, SGD_EPOCH, SHOULD_STOP, STEP

EXERCISES = {
    exercise.name: exercise
    for exercise in (
        LOSS,
        GRADIENT,
        STEP,
        SHOULD_STOP,
        STANDARDISE,
        RESIDUALS,
        POWERS,
        NORMAL_EQUATION,
        BEST_ETA,
        SGD_EPOCH,
        HEAVY_BALL,
        RIDGE_GRADIENT,
        VALIDATION_LOSS,
    )
}
