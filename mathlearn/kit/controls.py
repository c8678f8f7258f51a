"""Sliders, menus, buttons and positions, as plain descriptions."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..language import to_translate, tr
from ..numerics.inputs import as_numbers


@dataclass(frozen=True)
class Slider:
    """Its knob rests on one of the stops, but a value between them can be typed."""

    label: str
    value: Any
    stops: Sequence[float]
    scale: str  # "whole", "linear" or "log"
    play: bool = False

    def checked(self, value: Any) -> Any:
        low, high = self.stops[0], self.stops[-1]
        given = float(value) if isinstance(value, Real) else math.nan
        value = f"{given:.15g}" if isinstance(value, Real) else value
        if self.scale == "log":  # it has no natural ends
            if not 0 < given < math.inf:
                raise ValueError(
                    tr(
                        "{name} must be a positive number, not {value}.",
                        name=self.label,
                        value=value,
                    )
                )
        elif not low <= given <= high or (self.scale == "whole" and given % 1):
            rule = (
                to_translate("{name} must be a whole number from {low} to {high}, not {value}.")
                if self.scale == "whole"
                else to_translate("{name} must be a number from {low} to {high}, not {value}.")
            )
            ends = {"low": self.text(low), "high": self.text(high)}
            raise ValueError(tr(rule, name=self.label, value=value, **ends))
        return int(given) if self.scale == "whole" else given

    def place(self, value: float) -> int:
        """The number of the nearest stop."""
        after = min(int(np.searchsorted(self.stops, value)), len(self.stops) - 1)
        return after - (after > 0 and value < (self.stops[after - 1] + self.stops[after]) / 2)

    def nearest(self, value: float) -> Any:
        """The value in its range that is nearest to where a handle was dragged."""
        value = max(self.stops[0], min(value, self.stops[-1]))
        return round(value) if self.scale == "whole" else value

    def text(self, value: float) -> str:
        return f"{value:,}" if self.scale == "whole" else f"{value + 0.0:.15g}".replace("e-0", "e-")


@dataclass(frozen=True)
class Choice:
    label: str
    value: Any
    options: Mapping[str, Any]

    def checked(self, value: Any) -> Any:
        if value not in self.options.values():
            known = ", ".join(map(repr, self.options.values()))
            raise ValueError(
                tr(
                    "{name} must be one of {known}, not {value!r}.",
                    name=self.label,
                    known=known,
                    value=value,
                )
            )
        return value

    def place(self, value: Any) -> int:
        return list(self.options.values()).index(value)

    def text(self, value: Any) -> str:
        return list(self.options)[self.place(value)]


@dataclass(frozen=True)
class Counter:
    label: str
    value: int = 0

    def checked(self, value: Any) -> int:
        return Slider(self.label, 0, (0, 10**9), "whole").checked(value)


@dataclass(frozen=True)
class Position:
    value: Any

    def checked(self, value: ArrayLike) -> Any:
        """As tuples, so that work done for one position can be cached."""
        points = as_numbers(value, "position")
        if points.ndim not in (1, 2) or points.shape[-1] != 2:
            raise ValueError(tr("A position is a point (x, y), or a list of such points."))
        return tuple(points.tolist() if points.ndim == 1 else map(tuple, points.tolist()))


Control = Slider | Choice | Counter | Position


def whole(label: str, value: int, low: int, high: int, *, play: bool = False) -> Slider:
    """Whole numbers. With `play`, a button steps through them."""
    return among(label, value, range(low, high + 1, 1 + (high - low) // 5000), play=play)


def among(label: str, value: int, values: Sequence[int], *, play: bool = False) -> Slider:
    """Whole numbers, with the knob stopping only at these."""
    return Slider(label, int(value), sorted({*map(int, values), int(value)}), "whole", play)


def linear(label: str, value: float, low: float, high: float, step: float) -> Slider:
    if not (step > 0 and 1 <= (high - low) / step <= 100_000):
        raise ValueError(
            tr(
                "{name} cannot go from {low} to {high} in steps of {step}.",
                name=label,
                low=low,
                high=high,
                step=step,
            )
        )
    decimals = 3 - math.floor(math.log10(step))
    stops = [round(float(low + i * step), decimals) for i in range(round((high - low) / step) + 1)]
    value = round(float(value), decimals)
    return Slider(label, value, sorted({*stops, value}), "linear")


def logarithmic(label: str, value: float, low: float, high: float, step: float = 0.02) -> Slider:
    """From 10 to the power `low` up to 10 to the power `high`, in numbers of three digits."""
    powers = low + step * np.arange(round((high - low) / step) + 1)
    stops = {float(f"{10**power:.3g}") for power in powers.tolist()}
    return Slider(label, float(value), sorted({*stops, float(value)}), "log")


def choice(label: str, value: object, options: Mapping[str, object]) -> Choice:
    """A menu. `options` leads from what the reader sees to what the figure gets."""
    return Choice(label, value, dict(options))


def counter(label: str) -> Counter:
    """A button whose value is the number of times that it has been pressed."""
    return Counter(label)


def position(value: ArrayLike) -> Position:
    """A point (x, y), or a list of points, that only a handle moves."""
    return Position(Position(None).checked(value))
