"""Recipes for sliders and buttons. A figure makes fresh widgets from them each time it is shown."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from traitlets import Int

Control = partial[Any]


def whole(label: str, value: int, low: int, high: int) -> Control:
    return partial(widgets.IntSlider, description=label, value=value, min=low, max=high)


def linear(label: str, value: float, low: float, high: float, step: float) -> Control:
    decimals = max(0, -int(np.floor(np.log10(step))))
    scale = {"min": low, "max": high, "step": step, "readout_format": f".{decimals}f"}
    return partial(widgets.FloatSlider, description=label, value=value, **scale)


def logarithmic(label: str, value: float, low: float, high: float, step: float = 0.02) -> Control:
    """From 10 to the power `low` up to 10 to the power `high`."""
    scale = {"min": low, "max": high, "step": step, "readout_format": ".3g"}
    return partial(widgets.FloatLogSlider, description=label, value=value, **scale)


def among(label: str, value: int, values: Sequence[int]) -> Control:
    options = [(f"{each:,}", each) for each in sorted({*values, value})]
    return partial(widgets.SelectionSlider, description=label, value=value, options=options)


def choice(label: str, value: object, options: Mapping[str, object]) -> Control:
    return partial(widgets.Dropdown, description=label, value=value, options=list(options.items()))


class _Counter(widgets.Button):
    """A button whose value is the number of times that it has been pressed."""

    value = Int()

    def click(self) -> None:
        self.value += 1


def counter(label: str) -> Control:
    return partial(_Counter, description=label, value=0)


def player(slider: Any) -> widgets.Play:
    """Play, pause and rewind for a slider. Its value only counts ticks, so drags don't touch it."""
    play = widgets.Play(value=1, max=10**9, interval=120, show_repeat=False)
    listed = isinstance(slider, widgets.SelectionSlider)
    place, last = ("index", len(slider.options) - 1) if listed else ("value", slider.max)

    def tick(_: object) -> None:
        if play.value == 0:  # the stop button
            setattr(slider, place, 0)
            play.value = 1
        elif play.playing and getattr(slider, place) < last:
            setattr(slider, place, getattr(slider, place) + 1)
        else:
            play.playing = False

    def start(_: object) -> None:
        if play.playing and getattr(slider, place) == last:
            setattr(slider, place, 0)

    play.observe(tick, "value")
    play.observe(start, "playing")
    return play
