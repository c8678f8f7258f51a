"""Settings at which to try a figure."""

import itertools
import random

from mathlearn.kit.controls import Choice, Counter, Slider


def stops(control):
    if isinstance(control, Slider):
        return control.stops
    if isinstance(control, Choice):
        return list(control.options.values())
    return range(5) if isinstance(control, Counter) else [control.value]


def settings(figure, count):
    """All the corners, then seeded random settings."""
    values = {name: stops(control) for name, control in figure.controls.items()}
    ends = [each if len(each) <= 3 else (each[0], each[-1]) for each in values.values()]
    rng = random.Random(0)
    corners = list(itertools.product(*ends))
    scattered = ([rng.choice(each) for each in values.values()] for _ in range(count))
    chosen = *rng.sample(corners, min(len(corners), 32)), *scattered
    return [dict(zip(values, each, strict=True)) for each in chosen]
