"""Lesson 18: a small network."""

import numpy as np
from numpy.random import Generator

from ...language import to_translate
from ...numerics import network
from ...numerics.inputs import Array
from ..exercise import Arguments, Calculation, Exercise, Mistake
from .samples import numbers


def _slopes(x: float, r: float, a: float, delta: float) -> list[float]:
    return [r * a, delta, delta * x]


def unit_slopes(x: float, r: float, a: float, theta: float) -> list[float]:
    return _slopes(x, r, a, r * theta * (1 - a**2))


UNIT_SLOPES = Calculation(
    unit_slopes,
    given=(3, 2, 0.5, -2),
    inputs=lambda rng: (
        rng.integers(2, 6),
        rng.choice([-4, -2, 2, 4]),
        rng.choice([-0.5, 0.2, 0.5, 0.6]),
        rng.choice([-3, -2, 2, 3]),
    ),
    question=to_translate(
        "For one sample, x = {x} and r = {r}. A tanh unit has the activation aⱼ = {a}, and "
        "θⱼ = {theta}. Find the slopes of the cost along θⱼ, bⱼ and wⱼ, in that order."
    ),
    equation="18.4",
    mistakes=[
        Mistake("The slope of tanh is missing.", lambda x, r, a, t: _slopes(x, r, a, r * t)),
        Mistake(
            "The way back from the prediction to the unit goes through θⱼ.",
            lambda x, r, a, t: unit_slopes(x, r, a, 1),
        ),
        Mistake(
            "The slope of tanh is not right.",
            lambda x, r, a, t: _slopes(x, r, a, r * t * (1 - a)),
            lambda x, r, a, t: _slopes(x, r, a, r * t * a * (1 - a)),
            lambda x, r, a, t: _slopes(x, r, a, r * t * (1 - np.tanh(a) ** 2)),
        ),
        Mistake(
            "The slopes along bⱼ and wⱼ are swapped.",
            lambda *given: np.take(unit_slopes(*given), [0, 2, 1]),
        ),
    ],
)


def network_output(x: Array, w: Array, b: Array, theta: Array) -> Array:
    return network.predict(np.concatenate([w, b, theta]), x)


def small_networks(rng: Generator) -> list[Arguments]:
    return [
        tuple(numbers(rng, size, whole=m < 5) / 2 for size in (m, units, units, units + 1))
        for m, units in [(2, 1), (3, 2), (7, 3), (5, 8)]
    ]


NETWORK_OUTPUT = Exercise(
    network_output,
    inputs=small_networks,
    equation="18.2",
    mistakes=[
        Mistake("θ₀ is missing.", lambda x, w, b, t: network_output(x, w, b, t) - t[0]),
        Mistake(
            "The scores have not been put through tanh.",
            lambda x, w, b, t: t[0] + (np.outer(x, w) + b) @ t[1:],
        ),
        Mistake(
            "The bias belongs inside tanh, as in (18.1).",
            lambda x, w, b, t: t[0] + (np.tanh(np.outer(x, w)) + b) @ t[1:],
            lambda x, w, b, t: network_output(x, w, 0 * b, t),
        ),
        Mistake(
            "Only the hidden units use tanh. The output does not.",
            lambda *given: np.tanh(network_output(*given)),
        ),
    ],
)


def relu_slope(x: float, z: float, r: float, theta1: float) -> float:
    return r * theta1 * x * (z > 0)


def on_both_sides(rng: Generator) -> list[Arguments]:
    signs = [(1, 1, 1, 1), (1, -1, 1, 1), (-1, 1, 1, 1), (1, 1, -1, 1), (-1, -1, 1, -1)]
    return [tuple(each * rng.choice([1.5, 2, 3, 4, 5], 4, replace=False)) for each in signs]


RELU_SLOPE = Exercise(
    relu_slope,
    inputs=on_both_sides,
    equation="18.5",
    mistakes=[
        Mistake("Where z is negative, the ReLU is flat.", lambda x, z, r, t: r * t * x),
        Mistake(
            "This multiplies by the ReLU's value, but the chain rule needs its slope.",
            lambda x, z, r, t: r * t * x * max(z, 0),
        ),
        Mistake("This is the slope along b.", lambda x, z, r, t: relu_slope(1, z, r, t)),
        Mistake(
            "The way back from the prediction to the unit goes through θ₁.",
            lambda x, z, r, t: relu_slope(x, z, r, 1),
        ),
    ],
)
