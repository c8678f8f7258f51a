"""Where things go in a panel, in pixels. The PNG and the SVG both follow it, so they line up."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from ...numerics.formula import number, superscript
from ...numerics.inputs import Array
from .marks import Axis, Panel, Stroke

FONT = 13
LETTER = 8.3  # about the width of one letter or digit
SIZES = {1: (560, 300), 2: (420, 300), 3: (280, 300), 4: (210, 230)}  # by the number of panels


class Ticks(NamedTuple):
    values: Array
    texts: list[str]
    label: str  # the axis label, with any power of ten that the texts leave out


class Layout:
    def __init__(self, panel: Panel, panels_in_figure: int) -> None:
        self.panel = panel
        self.width, self.height = SIZES[panels_in_figure]
        self.top, self.bottom = 44 if panels_in_figure == 3 else 28, self.height - 44
        self.right = self.width - 14
        self.x, self.y = panel.x, panel.y
        widest = 4 if panel.square else 0  # widening an axis can lengthen its numbers
        widest = max(widest, *map(len, _ticks(self.y, 6).texts))
        self.left = round(30 + LETTER * widest)
        across, up = self.right - self.left, self.bottom - self.top
        edge = 0 if panel.square else 4  # room for a dot at step 0
        self.plot_area = self.left - edge, self.top, across + 2 * edge, up
        if panel.square:
            unit = max((self.x.high - self.x.low) / across, (self.y.high - self.y.low) / up)
            self.x, self.y = _spanning(self.x, unit * across), _spanning(self.y, unit * up)
        room = max(38, 12 + LETTER * max(map(len, _ticks(self.x, 6).texts)))
        self.x_ticks = _ticks(self.x, max(2, min(7, int(across / room))))
        self.y_ticks = _ticks(self.y, 6)
        x_label, y_label = self.x_ticks.label, self.y_ticks.label
        # Each label with the position of its middle, and its rotation.
        self.labels = [
            (_shortened(x_label, across + 30), (self.left + self.right) / 2, self.height - 12, 0),
            (_shortened(y_label, up + 60), 11, (self.top + self.bottom) / 2, 90),
        ]

    def pixels(self, stroke: Stroke) -> tuple[Array, Array]:
        """A stroke's points, measured from the panel's top left corner."""
        return self.across(stroke.x), self.down(stroke.y)

    def across(self, x: Array) -> Array:
        return self.left + self.x.share(x) * (self.right - self.left)

    def down(self, y: Array) -> Array:
        return self.bottom - self.y.share(y) * (self.bottom - self.top)


def _spanning(axis: Axis, span: float) -> Axis:
    middle = (axis.low + axis.high) / 2
    return replace(axis, low=middle - span / 2, high=middle + span / 2)


def _shortened(label: str, room: float) -> str:
    label, most = " ".join(label.split()), int(room / 6.8)
    return label if len(label) <= most else f"{label[: most - 11]}…{label[-10:]}"


def _ticks(axis: Axis, most: int) -> Ticks:
    """At most about this many round values along an axis."""
    if axis.scale in ("log", "steps"):
        first = 0 if axis.scale == "steps" else np.ceil(np.log10(axis.low))
        powers = np.arange(first, np.floor(np.log10(axis.high)) + 1)
        if len(powers) > 1:
            powers = powers[powers % np.ceil(len(powers) / (most + 1)) == 0]
            values = 10.0**powers
            plain = powers.min() >= -3 and powers.max() <= 3
            texts = [
                number(10.0**p) if plain or p == 0 else f"10{superscript(int(p))}" for p in powers
            ]
            if axis.scale == "steps":
                values, texts = np.append(0, values[1:]), ["0", *texts[1:]]
            return Ticks(values, texts, axis.label)
        if axis.high > 4 * axis.low:
            values = np.outer(10.0 ** np.arange(first - 1, first + 2), [1, 2, 5]).ravel()
            values = values[(values >= axis.low) & (values <= axis.high)]
            return Ticks(values, [number(value) for value in values], axis.label)
    locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=axis.scale == "whole")
    values = np.asarray(locator.tick_values(axis.low, axis.high))
    gap = values[1] - values[0]
    values = values[(values >= axis.low) & (values <= axis.high)]
    power = int(np.floor(np.log10(max(abs(axis.low), abs(axis.high)))))
    power = 0 if -3 <= power <= 5 else power
    decimals = max(0, power - int(np.floor(np.log10(gap) + 0.01)))
    texts = [f"{value / 10.0**power:z.{decimals}f}".replace("-", "−") for value in values]
    return Ticks(values, texts, axis.label + (f" (×10{superscript(power)})" if power else ""))
