"""Lesson 05: polynomial regression."""

from numpy.random import Generator

from ...language import to_translate
from ..exercise import Arguments, Calculation, Mistake


def own_units(theta0: float, theta1: float, mean: float, s: float) -> list[float]:
    return [theta0 - theta1 * mean / s, theta1 / s]


def a_standardised_line(rng: Generator) -> Arguments:
    s = rng.choice([2, 4, 5, 20])
    return 10 * rng.integers(1, 40), s * rng.integers(2, 9), 10 * rng.integers(1, 9), s


OWN_UNITS = Calculation(
    own_units,
    given=(370, 120, 150, 75),
    inputs=a_standardised_line,
    question=to_translate(
        "A line was fitted to standardised data, with mean {mean} and standard deviation "
        "{s}. It has θ₀ = {theta0} and θ₁ = {theta1}. Find [intercept, slope] in x's own units."
    ),
    equation="5.4",
    mistakes=[
        Mistake(
            "The intercept changes too. θ₀ is the prediction at the mean of x, not at x = 0.",
            lambda theta0, theta1, mean, s: [theta0, theta1 / s],
        ),
        Mistake(
            "A sign is wrong in the intercept. The mean is subtracted from x.",
            lambda theta0, theta1, mean, s: own_units(theta0, theta1, -mean, s),
        ),
        Mistake(
            "In the intercept, the mean is not divided by the standard deviation.",
            lambda theta0, theta1, mean, s: [theta0 - theta1 * mean, theta1 / s],
        ),
        Mistake(
            "The two are swapped. Give the intercept first.",
            lambda *given: own_units(*given)[::-1],
        ),
    ],
)

STRAIGHT = ["θ₀ + θ₁ x", "θ₀ − θ₁ x"]
CURVED = ["θ₀ + θ₁ √x", "θ₀ + θ₁ sin x + θ₂ cos x", "θ₀ + θ₁ / x", "θ₀ + θ₁ x³", "θ₀ + θ₁ 2ˣ"]
PARAMETER_INSIDE = ["θ₀ + sin(θ₁ x)", "θ₀ + 1 / (θ₁ + x)", "θ₀ + √(θ₁ + x)", "θ₀ + cos(x + θ₁)"]


def linear_models(a: str, b: str, c: str) -> list[bool]:
    return [model not in PARAMETER_INSIDE for model in (a, b, c)]


def three_models(rng: Generator) -> Arguments:
    kinds = CURVED, PARAMETER_INSIDE, STRAIGHT + CURVED + PARAMETER_INSIDE
    return tuple(rng.permutation([rng.choice(kind) for kind in kinds]).tolist())


LINEAR_MODELS = Calculation(
    linear_models,
    given=(CURVED[0], CURVED[1], PARAMETER_INSIDE[0]),
    inputs=three_models,
    question=to_translate(
        "Can each of these models be fitted as Xθ, by choosing the right columns? Answer "
        "True or False for each: {a}, {b}, {c}."
    ),
    equation="5.2",
    mistakes=[
        Mistake(
            "A column may be any function of x. The curve does not have to be straight.",
            lambda *models: [model in STRAIGHT for model in models],
        ),
        Mistake(
            "The columns are worked out before any parameter is known, so no parameter may be "
            "inside one.",
            lambda *models: [True] * len(models),
        ),
    ],
)
