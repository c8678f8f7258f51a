"""Round numbers along an axis."""

from typing import NamedTuple

import numpy as np

from ..numerics.formula import number, superscript
from ..numerics.inputs import Array
from .panel import Axis


class Ticks(NamedTuple):
    values: Array
    texts: list[str]
    label: str  # the axis label, with any offset or power of ten that the texts leave out


def ticks(axis: Axis, most: int) -> Ticks:
    """At most about this many."""
    if axis.ticks is not None:
        return Ticks(np.array(list(axis.ticks), float), list(axis.ticks.values()), axis.label)
    if axis.scale == "steps" or (axis.scale == "log" and axis.high > 5 * axis.low):
        return _powers(axis, most)
    return _evenly(axis, most)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20, … (or their tenths, and so on) that is at least this."""
    power = 10.0 ** np.floor(np.log10(least))
    return float(next(power * each for each in (1, 2, 5, 10) if power * each >= 0.999 * least))


def _evenly(axis: Axis, most: int) -> Ticks:
    span, label = axis.high - axis.low, axis.label
    step = max(round_step(span / most), 1 if axis.scale == "whole" else 0)
    values = step * np.arange(np.ceil(axis.low / step - 1e-9), axis.high / step + 1e-9)
    if len(values) < 2 and most < 12:  # one number alone gives no scale
        return _evenly(axis, most + 1)
    offset = 0.0
    if abs(axis.low) > 1e4 * span:  # the numbers would differ only in their last digits
        unit = 10.0 ** np.ceil(np.log10(span))
        offset = unit * np.floor(axis.low / unit)
        label += f" {'−' if offset > 0 else '+'} {abs(offset):,.15g}"
    power = int(np.floor(np.log10(max(abs(axis.low - offset), abs(axis.high - offset)))))
    power = 0 if -3 <= power <= 5 else power
    decimals = max(0, power - int(np.floor(np.log10(step) + 0.01)))
    shown = (values - offset) / 10.0**power
    comma = "," * bool(abs(shown).max(initial=0) >= 1e4)  # not in a year
    texts = [f"{value:z{comma}.{decimals}f}".replace("-", "−") for value in shown]
    return Ticks(values, texts, label + (f" (×10{superscript(power)})" if power else ""))


def _powers(axis: Axis, most: int) -> Ticks:
    first = 0 if axis.scale == "steps" else np.ceil(np.log10(axis.low))
    powers = np.arange(first, np.floor(np.log10(axis.high)) + 1)
    if len(powers) < 2:
        values = np.outer(10.0 ** np.arange(first - 1, first + 2), [1, 2, 5]).ravel()
        values = values[(values >= max(axis.low, axis.scale == "steps")) & (values <= axis.high)]
        return Ticks(values, [number(value) for value in values], axis.label)
    powers = powers[powers % np.ceil(len(powers) / (most + 1)) == 0]
    plain = powers.min() >= -3 and powers.max() <= 3
    texts = [number(10.0**p) if plain or p == 0 else f"10{superscript(int(p))}" for p in powers]
    if axis.scale == "steps":  # 0 is so near to 1 that there is room for only one of them
        return Ticks(np.append(0, 10.0 ** powers[1:]), ["0", *texts[1:]], axis.label)
    return Ticks(10.0**powers, texts, axis.label)
