"""The drawing kit: figures as plain descriptions, in NumPy alone. It knows no regression."""

from .contours import contours, round_levels
from .controls import Control, Slider, among, choice, counter, linear, logarithmic, position, whole
from .figure import Figure, Frame
from .grids import number_grid
from .marks import INK, Marks, Pen, Stroke, dots, filled
from .panel import Axis, Panel
from .perspective import Perspective

__all__ = [
    "INK",
    "Axis",
    "Control",
    "Figure",
    "Frame",
    "Marks",
    "Panel",
    "Pen",
    "Perspective",
    "Slider",
    "Stroke",
    "among",
    "choice",
    "contours",
    "counter",
    "dots",
    "filled",
    "linear",
    "logarithmic",
    "number_grid",
    "position",
    "round_levels",
    "whole",
]
