"""The helper package of the mathlearn course. Lessons use it as `import mathlearn as ml`."""

from .data import Data
from .numerics.model import gradient, loss, residuals, step

__all__ = ["Data", "gradient", "loss", "residuals", "step"]
