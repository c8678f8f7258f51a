"""Lesson 02: derivatives and the gradient."""

import numpy as np

from ...language import to_translate
from ...numerics.inputs import Array
from ..exercise import Calculation, Exercise, Mistake
from .lesson_01 import a_line_and_three_points, residuals


def two_slopes(theta: Array, x: Array, y: Array) -> Array:
    r = residuals(theta, x, y)
    return np.array([np.mean(r), np.mean(r * x)])


TWO_SLOPES = Calculation(
    two_slopes,
    given=(np.array([4, 0]), np.array([1, 2, 3]), np.array([2, 3, 7])),
    inputs=a_line_and_three_points,
    question=to_translate(
        "Find [∂J/∂θ₀, ∂J/∂θ₁] at [θ₀, θ₁] = {theta}, for the points with x = {x} and y = {y}."
    ),
    equation="2.4",
    mistakes=[
        Mistake(
            "The signs are reversed. A residual is prediction minus target (1.2).",
            lambda *given: -two_slopes(*given),
        ),
        Mistake("The sums are not divided by m.", lambda *given: 3 * two_slopes(*given)),
        Mistake(
            "The results are half of the slopes. The 2 from the chain rule cancels the half.",
            lambda *given: two_slopes(*given) / 2,
        ),
        Mistake(
            "The two slopes are in the wrong order.",
            lambda *given: two_slopes(*given)[::-1],
            reread=False,
        ),
        Mistake(
            "In the second slope, each residual must be multiplied by its own x.",
            lambda theta, x, y: np.mean(residuals(theta, x, y)) * np.array([1, 1]),
            lambda theta, x, y: np.mean(residuals(theta, x, y)) * np.array([1, np.mean(x)]),
        ),
    ],
)


def slope_of_square(a: float, b: float, t: float) -> float:
    """The derivative of (at + b)²."""
    return 2 * (a * t + b) * a


SLOPE_OF_SQUARE = Exercise(
    slope_of_square,
    inputs=lambda rng: tuple(rng.integers(3, 20, 3) / 2),
    equation="2.2",
    mistakes=[
        Mistake("The slope of the first stage is missing.", lambda a, b, t: 2 * (a * t + b)),
        Mistake("The 2 from the square is missing.", lambda a, b, t: (a * t + b) * a),
        Mistake(
            "The square's slope is twice the whole first stage, at + b.",
            lambda a, b, t: 2 * t * a,
            lambda a, b, t: 2 * a * t * a,
            lambda a, b, t: 2 * a,
        ),
        Mistake(
            "The slopes of the two stages are added. They must be multiplied.",
            lambda a, b, t: 2 * (a * t + b) + a,
        ),
    ],
)


def third_slope(r: Array, x: Array) -> float:
    """∂J/∂θ₂ for the model θ₀ + θ₁x + θ₂x²."""
    return np.mean(r * x**2)


THIRD_SLOPE = Exercise(
    third_slope,
    inputs=lambda rng: [
        (rng.integers(1, 9, m) - 3.5, rng.integers(2, 9, m) / 2) for m in (3, 4, 7)
    ],
    equation="2.4",
    mistakes=[
        Mistake(
            "This differentiates x², but x is a constant here. Only θ₂ moves.",
            lambda r, x: np.mean(r * 2 * x),
        ),
        Mistake("This is the slope for θ₁. What does θ₂ multiply?", lambda r, x: np.mean(r * x)),
        Mistake("The sum is not divided by m.", lambda r, x: np.sum(r * x**2)),
        Mistake(
            "The residual is squared, but the chain rule leaves it without a square.",
            lambda r, x: np.mean((r * x) ** 2),
        ),
        Mistake(
            "The result is half of the slope. The 2 from the chain rule cancels the half.",
            lambda r, x: np.mean(r * x**2) / 2,
        ),
    ],
)
