"""The figures of the course, and the kit and pens to make more. Leave one at a cell's end."""

# ruff: noqa: F401, F403  (each part lists its own names)
from ..kit import *
from .algebra import *
from .basics import *
from .beyond import *
from .chooser import Chooser
from .explorer import explore
from .inference import *
from .methods import *
from .own_code import train_with_epoch, train_with_step
from .panels import ACCENT, CURRENT, DATA, EXACT, FAINT, GUIDE, RIVAL, VALIDATION
from .plots import loss_histories, points, residuals, training_and_validation
